"""Does the work of the commands that migrate the database, or use its games without a server."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import URL

from api.cli.opening import (
    find_existing_database,
    find_migrated_database,
    open_services,
    read_database_url,
    read_settings,
)
from api.games import GAMES
from api.runtime.errors import SetupError
from api.shared.exporting import stream_export, stream_journal_text
from api.storage.database import migrate
from api.storage.urls import describe_url
from domain.core.access import Caller
from domain.core.errors import NotFound
from domain.core.game import Game
from domain.journal.writing.narrator import Style
from domain.ports import Services
from domain.services.queries.games import load_game
from domain.services.seating import tokens
from domain.services.story.chapters import PartRequest, find_part
from domain.services.story.journal import stream_journal_blocks

_USUAL_SERVER_URL = "http://127.0.0.1:8000"
_HOST = Caller(id="host", role="owner")
"""Whoever runs the command line reads a game as its owner does."""


class PreparedDatabase(NamedTuple):
    """A database that is ready to be served."""

    url: URL
    is_new: bool


def prepare_database() -> PreparedDatabase:
    """Creates the database, or migrates it if it exists."""
    database = read_database_url()
    is_new = migrate(database)
    return PreparedDatabase(url=database, is_new=is_new)


def migrate_existing_database() -> str:
    """Migrates the database, which must exist, and returns where it is."""
    database = find_existing_database()
    migrate(database)
    return describe_url(database)


def issue_owner_token(game_id: str) -> tokens.Rescue:
    """Issues a new owner token for a game, in place of the last one that this command issued."""
    database = find_migrated_database()

    async def issue() -> tokens.Rescue:
        async with open_services(database) as services:
            return await tokens.rescue(services, game_id, "devils-dice token")

    try:
        return asyncio.run(issue())
    except NotFound:
        raise SetupError(f"There is no game {game_id} in {describe_url(database)}.") from None


def build_play_link(rescue: tokens.Rescue, game_id: str) -> str:
    """Returns the link that opens a game on `/play` with a token. The token is in the part that no server is sent."""
    server_url = read_settings().public_url or _USUAL_SERVER_URL
    return f"{server_url}/play#join/{rescue.game_kind}/{game_id}/{rescue.secret}"


def write_journal(game_id: str, style: Style, wanted: PartRequest, write: Callable[[bytes], None]) -> None:
    """Passes a game's journal to `write`, a piece at a time."""
    database = find_migrated_database()

    async def write_parts() -> None:
        async with open_services(database) as services:
            game = await _load_game(services, database, game_id)
            part = await find_part(services, game, wanted)
            async for piece in stream_journal_text(stream_journal_blocks(services, game, style, part=part)):
                write(piece)

    asyncio.run(write_parts())


def write_export(game_id: str, write: Callable[[bytes], None]) -> None:
    """Passes a game's export to `write`, one part at a time."""
    database = find_migrated_database()

    async def write_parts() -> None:
        async with open_services(database) as services:
            game = await _load_game(services, database, game_id)
            async for part in stream_export(services, GAMES.get_type_of(game), game, _HOST):
                write(part)

    asyncio.run(write_parts())


async def _load_game(services: Services, database: URL, game_id: str) -> Game[Any]:
    try:
        return await load_game(services, game_id)
    except NotFound:
        raise SetupError(
            f"There is no game {game_id} in {describe_url(database)}. `devils-dice games` lists them."
        ) from None
