"""Does the work of the commands that list the games and erase the idle ones."""

import asyncio
from collections.abc import Callable, Iterator, Sequence

from api.cli.opening import find_existing_database, find_migrated_database, open_services
from api.runtime.system import RealSystem
from api.storage.inventory import StoredGame, list_stored_games
from domain.core.errors import NotFound, VersionMismatch
from domain.ports import Services
from domain.services.hosting import lifecycle
from domain.services.preconditions import Preconditions

_GAMES_PER_BATCH = 16
"""Erasures that run together share their waits for the disk."""


def list_all_games() -> Iterator[StoredGame]:
    """Returns every game, oldest first. The database need not have been migrated."""
    return list_stored_games(find_existing_database())


def list_idle_keyless_games(idle_days: int) -> list[StoredGame]:
    """Returns the games that belong to no API key, and have not been played for at least this many days."""
    now = RealSystem().now()
    idle_games = []
    for game in list_stored_games(find_migrated_database()):
        idle_time = now - game.last_played
        if game.key_name is None and idle_time.days >= idle_days:
            idle_games.append(game)
    return idle_games


def erase_unless_played(games: Sequence[StoredGame], on_erased: Callable[[StoredGame], None]) -> int:
    """Erases the games, except any that has been played since it was listed. Returns how many it erased."""
    database = find_migrated_database()

    async def erase_in_batches() -> int:
        erased_count = 0
        async with open_services(database) as services:
            for start in range(0, len(games), _GAMES_PER_BATCH):
                batch = games[start : start + _GAMES_PER_BATCH]
                erased_count += await _erase_batch(services, batch, on_erased)
        return erased_count

    return asyncio.run(erase_in_batches())


async def _erase_batch(services: Services, games: Sequence[StoredGame], on_erased: Callable[[StoredGame], None]) -> int:
    """Erases the games at the same time. If one fails, the others are reported before its error is raised."""
    erasures = [lifecycle.erase(services, game.id, Preconditions(versions=[game.version])) for game in games]
    outcomes = await asyncio.gather(*erasures, return_exceptions=True)

    erased_count = 0
    errors = []
    for game, outcome in zip(games, outcomes, strict=True):
        if isinstance(outcome, VersionMismatch | NotFound):
            # The game has been played or deleted since it was listed.
            continue
        if isinstance(outcome, BaseException):
            errors.append(outcome)
        else:
            erased_count += 1
            on_erased(game)
    if errors:
        raise errors[0]
    return erased_count
