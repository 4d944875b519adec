"""A game's export, a part at a time, so that neither its size nor a slow reader costs the server anything."""

from collections.abc import AsyncIterable, AsyncIterator, Iterable
from functools import partial
from typing import Any

from domain.game import Game
from domain.journal import slices
from domain.oracles.tables import Table
from domain.ports import House, Records
from schemas.export import CLOSING, opening_of
from schemas.presenting import joined, kind_of

_BEFORE_THE_LOG = b'],"log":['


async def export_of(house: House, game: Game[Any]) -> AsyncIterator[bytes]:
    yield opening_of(kind_of(game), game, []).removesuffix(_BEFORE_THE_LOG)
    async for part in list_parts(tables_of(house, game.id)):
        yield part
    yield _BEFORE_THE_LOG
    async for part in list_parts(slices(house, game, 0, game.version)):
        yield part
    yield CLOSING


async def tables_of(house: House, game_id: str) -> AsyncIterator[list[Table]]:
    def read(slug: str, records: Records) -> list[Table]:
        table = records.tables.get(game_id, slug)
        return [table] if table else []

    for slug in await house.repository.read(lambda records: records.tables.sizes(game_id)):
        yield await house.repository.read(partial(read, slug))


async def list_parts(parts: AsyncIterable[Iterable[Any]]) -> AsyncIterator[bytes]:
    """The inside of a JSON list."""
    comma = b""
    async for items in parts:
        if part := joined(items):
            yield comma + part
            comma = b","
