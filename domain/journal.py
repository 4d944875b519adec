"""The journal in one piece. `domain.story` writes it, and can give it a part at a time."""

from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from domain.errors import no_such_game
from domain.game import Game
from domain.ports import House, Records
from domain.story import journal_blocks

T = TypeVar("T")
PAGE = 100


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
    return "\n\n".join([block async for blocks in journal_blocks(house, game) for block in blocks]) + "\n"
