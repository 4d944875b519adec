"""The story so far, as Markdown."""

import re
from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from domain.errors import no_such_game
from domain.game import Game
from domain.log import NOTE, Entry
from domain.markdown import inline, paragraphs
from domain.ports import House, Records

T = TypeVar("T")
PAGE = 100
_HEADING = 80
_PROSE = re.compile(r"(?<!Dr)\. |[(“]")


async def pages(
    house: House, game: Game[Any], read: Callable[[int, Records], Sequence[T]]
) -> AsyncIterator[Sequence[T]]:
    """The whole log, a page at a time, so that other games are served in between."""
    for after in range(0, game.version, PAGE):
        page = await house.repository.read(partial(read, after))
        if len(page) < min(PAGE, game.version - after):
            raise no_such_game()
        yield page


async def journal_of(house: House, game: Game[Any]) -> str:
    passages: dict[int, str] = {}
    async for entries in pages(house, game, lambda after, records: records.log.entries(game, after, PAGE)):
        for entry in entries:
            passages[entry.amends or entry.seq] = _passage(entry)
    frame = game.rules.frame(game.state)
    heading = f"# {inline(game.title or '') or game.rules.name}"
    return "\n\n".join(filter(None, [heading, *frame.opening, *passages.values(), *frame.closing])) + "\n"


def _passage(entry: Entry) -> str:
    if entry.withdrawn:
        return ""
    narration = paragraphs(entry.note or "")
    if entry.kind == NOTE or not entry.brief:
        return narration
    lead, colon, rest = entry.brief.partition(": ")
    is_heading = colon and len(lead) <= _HEADING and not _PROSE.search(lead)
    told = f"> **{inline(lead)}:** {inline(rest)}" if is_heading else f"> {inline(entry.brief)}"
    return f"{narration}\n\n{told}" if narration else told
