"""Does the work of the commands that migrate the database, or use its games without a server."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import URL

from api import wiring
from api.cli.opening import find_existing_database, find_migrated_database, open_services, read_database_url
from api.games import GAMES
from api.runtime.errors import SetupError
from api.shared.exporting import export_of, journal_text
from api.storage.database import migrate
from api.storage.urls import describe_url
from domain.core.access import Caller
from domain.core.errors import NotFound
from domain.core.game import Game
from domain.journal.narrator import Style
from domain.ports import Services
from domain.services import tokens
from domain.services.games import game_of
from domain.services.journal import journal_blocks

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


def serve_mcp() -> None:
    """Prepares the database, and serves MCP on standard input and output until the input ends."""
    database = prepare_database().url

    async def serve() -> None:
        async with open_services(database) as services:
            await wiring.serve_mcp(services)

    asyncio.run(serve())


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


def write_journal(game_id: str, style: Style, write: Callable[[bytes], None]) -> None:
    """Passes a game's journal to `write`, one part at a time."""
    database = find_migrated_database()

    async def write_parts() -> None:
        async with open_services(database) as services:
            game = await _load_game(services, database, game_id)
            async for part in journal_text(journal_blocks(services, game, style)):
                write(part)

    asyncio.run(write_parts())


def write_export(game_id: str, write: Callable[[bytes], None]) -> None:
    """Passes a game's export to `write`, one part at a time."""
    database = find_migrated_database()

    async def write_parts() -> None:
        async with open_services(database) as services:
            game = await _load_game(services, database, game_id)
            async for part in export_of(services, GAMES.get_type_of(game), game, _HOST):
                write(part)

    asyncio.run(write_parts())


async def _load_game(services: Services, database: URL, game_id: str) -> Game[Any]:
    try:
        return await game_of(services, game_id)
    except NotFound:
        raise SetupError(
            f"There is no game {game_id} in {describe_url(database)}. `devils-dice games` lists them."
        ) from None
