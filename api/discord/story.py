"""The subcommands that a session and a campaign share."""

import asyncio
import gzip
from typing import Any, Protocol

from api.discord.interaction import Interaction
from api.discord.replies import Reply, cut, from_markdown, message
from api.discord.sheet import DINER_RED
from domain.core.access import Caller
from domain.core.game import Game
from domain.journal.recap import recap_of
from domain.ports import Services
from domain.services.journal import journal_of
from domain.services.play import Command
from schemas.dossier import NewCard
from schemas.housekeeping import Undo
from schemas.words import Note

_PAGE, _ALL_EMBEDS = 4000, 6000


class Person(Protocol):
    @property
    def services(self) -> Services: ...
    @property
    def interaction(self) -> Interaction: ...
    @property
    def caller(self) -> Caller: ...
    @property
    def game(self) -> Game[Any]: ...
    async def play(self, command: Command[Any]) -> Reply: ...


async def note(person: Person) -> Reply:
    return await person.play(Note.model_validate(person.interaction.options).command())


async def undo(person: Person) -> Reply:
    return await person.play(Undo().command())


async def card(person: Person) -> Reply:
    given = {name: value for name, value in person.interaction.options.items() if value is not False}
    return await person.play(NewCard.model_validate({"kind": "person"} | given).command())


async def recap(person: Person) -> Reply:
    game = person.game
    text = from_markdown(await person.services.repository.read(lambda uow: recap_of(uow, game, person.caller)))
    pages = [""]
    for each in cut(text, _ALL_EMBEDS).splitlines(keepends=True):
        if _units(pages[-1] + each) > _PAGE:
            pages.append("")
        pages[-1] += each
    return message("Where things stand.", private=True, embeds=[_page(each) for each in pages if each.strip()])


async def journal(person: Person) -> Reply:
    text = await journal_of(person.services, person.game)
    file = ("journal.md", text.encode(), "text/markdown")
    if len(file[1]) > person.interaction.attachment_size_limit:
        file = ("journal.md.gz", await asyncio.to_thread(gzip.compress, file[1]), "application/gzip")
    pages = [_page(_latest_pages(text))]
    if len(file[1]) > person.interaction.attachment_size_limit:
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


SUBCOMMANDS = (note, card, undo, recap, journal)
