"""The subcommands that every game has."""

import asyncio
import gzip
from typing import Any

from api.discord.erasing import erase
from api.discord.options import IN_SECRET, USER, option_of, options_for, text_option
from api.discord.replies import DINER_RED, Reply, cut, from_markdown, message
from api.discord.seat import Seat, Subcommand
from domain.core.errors import Refused
from domain.core.forms import form_of
from domain.services.cards import NewCard
from domain.services.games import game_and_recap
from domain.services.journal import journal_of
from domain.services.notes import Note
from domain.services.seats import seat_of
from domain.services.undo import Undo
from schemas.bodies import read

_PAGE, _ALL_EMBEDS = 4000, 6000


async def note(seat: Seat) -> Reply:
    given = seat.interaction.options
    if person := given.pop("to", None):
        given |= {"secret": True, "to": [await _seat_id_of(seat, str(person))]}
    return await seat.play(read(Note, given))


async def _seat_id_of(seat: Seat, person: str) -> str:
    if theirs := await seat_of(seat.services.repository, seat.game.id, person):
        return theirs.id
    raise Refused("unknown-seat", "They have no seat in this game, so nothing was written.")


async def undo(seat: Seat) -> Reply:
    return await seat.play(Undo())


async def card(seat: Seat) -> Reply:
    given = {name: value for name, value in seat.interaction.options.items() if value is not False}
    return await seat.play(read(NewCard, {"kind": "person"} | given))


async def recap(seat: Seat) -> Reply:
    text = from_markdown((await game_and_recap(seat.services, seat.game.id, seat.caller))[1])
    pages = [""]
    for each in cut(text, _ALL_EMBEDS).splitlines(keepends=True):
        if _units(pages[-1] + each) > _PAGE:
            pages.append("")
        pages[-1] += each
    return message("Where things stand.", private=True, embeds=[_page(each) for each in pages if each.strip()])


async def journal(seat: Seat) -> Reply:
    text = await journal_of(seat.services, seat.game)
    file = ("journal.md", text.encode(), "text/markdown")
    if len(file[1]) > seat.interaction.attachment_size_limit:
        file = ("journal.md.gz", await asyncio.to_thread(gzip.compress, file[1]), "application/gzip")
    pages = [_page(_latest_pages(text))]
    if len(file[1]) > seat.interaction.attachment_size_limit:
        return message("The journal is too long to attach. `token` opens all of it.", private=True, embeds=pages)
    return message("The journal, and its latest pages.", private=True, embeds=pages) | {"file": file}


def _latest_pages(text: str) -> str:
    blocks = from_markdown(text[-10 * _PAGE :]).split("\n\n")
    shown = [cut(blocks.pop(), _PAGE)]
    while blocks and (room := _PAGE - _units("\n\n".join(shown)) - 2) > 200:
        shown.insert(0, cut(blocks.pop(), room))
    return "\n\n".join(shown)


def _page(text: str) -> dict[str, Any]:
    return {"description": cut(text, _PAGE), "color": DINER_RED}


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


NOTE = Subcommand("note", "Write in the journal", note, [*options_for(Note, text="What to write"), IN_SECRET])
WHISPER = NOTE._replace(
    options=[*NOTE.options, text_option("to", "Whisper it to them. They read it in their recap", type=USER)]
)
STORY = (
    Subcommand(
        "card",
        "Add a person, a place or a lead to the dossier",
        card,
        [
            *options_for(NewCard, name="Its name"),
            option_of(form_of(NewCard)["kind"], "A person by default", required=None),
            *options_for(NewCard, text="What is known", secret="Keep it from the channel; the game's owner only"),
        ],
    ),
    Subcommand("undo", "Take back your last play", undo),
    Subcommand("recap", "Where was I?", recap, is_private=True),
    Subcommand("journal", "Get the story so far, as a file", journal, is_private=True),
    Subcommand("erase", "Erase something that you wrote, for good", erase, is_private=True),
)
