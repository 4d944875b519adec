"""What the command line does to a database."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from sqlalchemy import URL

from api import wiring
from api.cli.opening import configured_database, existing_database, migrated_database, open_services
from api.games import GAMES
from api.runtime.errors import SetupError
from api.runtime.system import RealSystem
from api.shared.exporting import export_of, journal_text
from api.storage.database import describe, migrate
from api.storage.inventory import StoredGame, stored_games
from domain.core.access import Caller
from domain.core.errors import NotFound, Stale
from domain.core.game import Game
from domain.journal.narrator import Style
from domain.ports import Services
from domain.services import lifecycle, tokens
from domain.services.games import game_of
from domain.services.journal import journal_blocks
from domain.services.play import Preconditions

_ERASED_AT_ONCE = 16
"""Erasures that run together share their waits for the disk."""


def ready_database() -> tuple[URL, bool]:
    """Creates or migrates the database. Returns it, and whether it was new."""
    database = configured_database()
    return database, migrate(database)


def migrate_existing_database() -> str:
    """Returns where the database is."""
    database = existing_database()
    migrate(database)
    return describe(database)


def new_owner_token(game_id: str) -> tokens.Rescue:
    database = migrated_database()
    try:
        return asyncio.run(_rescue(database, game_id))
    except NotFound:
        raise SetupError(f"There is no game {game_id} in {describe(database)}.") from None


def serve_mcp() -> None:
    async def serve(database: URL) -> None:
        async with open_services(database) as services:
            await wiring.serve_mcp(services)

    database, _ = ready_database()
    asyncio.run(serve(database))


def print_journal(game_id: str, style: Style, write: Callable[[bytes], None]) -> None:
    asyncio.run(_print(game_id, lambda services, game: journal_text(journal_blocks(services, game, style)), write))


def print_export(game_id: str, write: Callable[[bytes], None]) -> None:
    asyncio.run(
        _print(
            game_id,
            lambda services, game: export_of(services, GAMES.get_type_of(game), game, Caller("host", "owner")),
            write,
        )
    )


def all_games() -> Iterator[StoredGame]:
    return stored_games(existing_database())


def idle_keyless_games(days: int) -> Iterator[StoredGame]:
    now = RealSystem().now()
    games = stored_games(migrated_database())
    return (game for game in games if game.key_name is None and (now - game.last_played).days >= days)


def erase_unless_played(games: Iterable[StoredGame], on_erased: Callable[[StoredGame], None]) -> int:
    """Keeps any game that has been played since it was listed. Returns how many it erased."""
    return asyncio.run(_erase_all(migrated_database(), iter(games), on_erased))


async def _rescue(database: URL, game_id: str) -> tokens.Rescue:
    async with open_services(database) as services:
        return await tokens.rescue(services, game_id, "devils-dice token")


async def _print(
    game_id: str, parts_of: Callable[[Services, Game[Any]], AsyncIterator[bytes]], write: Callable[[bytes], None]
) -> None:
    database = migrated_database()
    async with open_services(database) as services:
        try:
            game = await game_of(services, game_id)
        except NotFound:
            raise SetupError(
                f"There is no game {game_id} in {describe(database)}. `devils-dice games` lists them."
            ) from None
        async for part in parts_of(services, game):
            write(part)


async def _erase_all(database: URL, games: Iterator[StoredGame], on_erased: Callable[[StoredGame], None]) -> int:
    erased = 0
    async with open_services(database) as services:
        while batch := list(islice(games, _ERASED_AT_ONCE)):
            erasures = [lifecycle.erase(services, game.id, Preconditions(versions=[game.version])) for game in batch]
            outcomes = await asyncio.gather(*erasures, return_exceptions=True)
            for game, outcome in zip(batch, outcomes, strict=True):
                if outcome is None:
                    erased += 1
                    on_erased(game)
            for outcome in outcomes:
                if outcome is not None and not isinstance(outcome, Stale | NotFound):
                    raise outcome
    return erased
