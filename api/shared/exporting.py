"""A game's export and its journal, a part at a time, so that neither is ever held whole."""

from collections.abc import AsyncIterable, AsyncIterator, Iterable
from typing import Any

from orjson import Fragment

from domain.core.access import Caller
from domain.core.game import Game
from domain.core.log import Entry
from domain.ports import Services
from domain.services.dossier import cards_for
from domain.services.reading import exported_log
from domain.services.tables import tables_of
from schemas.codec import dumped
from schemas.export import opening_of
from schemas.game_types import GameType


async def export_of(
    services: Services, game_type: GameType[Any], game: Game[Any], caller: Caller
) -> AsyncIterator[bytes]:
    lists: dict[bytes, AsyncIterable[Iterable[Any]]] = {
        b"dossier": cards_for(services, game, caller),
        b"tables": tables_of(services, game.id),
        b"log": (map(_as_json, entries) async for entries in exported_log(services, game, caller)),
    }
    yield opening_of(game_type, game, caller, []).rpartition(b',"dossier":[')[0]
    for name, slices in lists.items():
        yield b',"%b":[' % name
        async for part in list_parts(slices):
            yield part
        yield b"]"
    yield b"}"


def _as_json(entry: Entry | str) -> Entry | Fragment:
    return Fragment(entry) if isinstance(entry, str) else entry


async def journal_text(parts: AsyncIterable[list[str]]) -> AsyncIterator[bytes]:
    gap = ""
    async for blocks in parts:
        if blocks:
            yield (gap + "\n\n".join(blocks) + "\n").encode()
            gap = "\n"


async def list_parts(parts: AsyncIterable[Iterable[Any]]) -> AsyncIterator[bytes]:
    """The inside of a JSON list."""
    comma = b""
    async for items in parts:
        part = b",".join(map(dumped, items))
        if part:
            yield comma + part
            comma = b","
