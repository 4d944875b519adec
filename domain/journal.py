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
    house: House,
    game: Game[Any],
    read: Callable[[int, Records], Sequence[T]],
    after: int = 0,
    through: int | None = None,
) -> AsyncIterator[Sequence[T]]:
    """The log, a page at a time, so that other games are served in between."""
    while after < (game.version if through is None else through):
        page = await house.repository.read(partial(read, after))
        if not page:
            raise no_such_game()
        after += len(page)
        yield page


def slices(house: House, game: Game[Any], after: int, through: int) -> AsyncIterator[Sequence[Entry]]:
    def read(last: int, records: Records) -> list[Entry]:
        return records.log.slice(game, last, min(PAGE, through - last))

    return pages(house, game, read, after, through)


async def journal_of(house: House, game: Game[Any]) -> str:
    passages: dict[int, str] = {}
    async for entries in slices(house, game, 0, game.version):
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
