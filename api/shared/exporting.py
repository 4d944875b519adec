"""Streams a game's export and its journal a part at a time, so that neither is ever held whole."""

from collections.abc import AsyncIterable, AsyncIterator, Iterable
from typing import Any

from orjson import Fragment

from domain.core.access import Caller
from domain.core.game import Game
from domain.core.history.log import Entry
from domain.ports import Services
from domain.services.moves.tables import read_tables
from domain.services.queries.dossier import read_cards
from domain.services.queries.reading import read_log_for_export
from schemas.codec import encode
from schemas.export import write_opening
from schemas.game_types import GameType


async def stream_export(
    services: Services, game_type: GameType[Any], game: Game[Any], caller: Caller
) -> AsyncIterator[bytes]:
    """Yields the JSON of a game's export, as this caller may see it."""
    # The file ends with three long lists, of which the dossier is the first. They are cut off here, and streamed.
    opening = write_opening(game_type, game, caller, tables=[])
    yield opening.rpartition(b',"dossier":[')[0]

    slices_by_name: dict[bytes, AsyncIterable[Iterable[object]]] = {
        b"dossier": read_cards(services, game, caller),
        b"tables": read_tables(services, game.id),
        b"log": _read_log_slices(services, game, caller),
    }
    for name, slices in slices_by_name.items():
        yield b',"%b":[' % name
        async for part in list_parts(slices):
            yield part
        yield b"]"
    yield b"}"


async def stream_journal_text(parts: AsyncIterable[list[str]]) -> AsyncIterator[bytes]:
    """Yields a journal's Markdown blocks as UTF-8, with a blank line between each and the next."""
    separator = ""
    async for blocks in parts:
        if blocks:
            text = separator + "\n\n".join(blocks) + "\n"
            yield text.encode()
            separator = "\n"


async def list_parts(slices: AsyncIterable[Iterable[object]]) -> AsyncIterator[bytes]:
    """Yields the items of a JSON list a slice at a time, with the commas between them but without the brackets."""
    separator = b""
    async for items in slices:
        part = b",".join(map(encode, items))
        if part:
            yield separator + part
            separator = b","


async def _read_log_slices(services: Services, game: Game[Any], caller: Caller) -> AsyncIterator[Iterable[object]]:
    async for entries in read_log_for_export(services, game, caller):
        yield map(_wrap_stored_json, entries)


def _wrap_stored_json(entry: Entry | str) -> Entry | Fragment:
    """Marks an entry that is already JSON, so that it is written out as it is and not as a string."""
    if isinstance(entry, str):
        return Fragment(entry)
    return entry
