"""Does the work of the commands that back a database up, restore it, and give its games new seeds.

Each of these commands prints where the database is, so that a wrong setting is noticed.
"""

import asyncio
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL

from api.cli.opening import find_existing_database, find_migrated_database, open_services, read_database_url
from api.runtime.errors import SetupError
from api.storage.database import is_migrated
from api.storage.inventory import list_stored_games
from api.storage.sqlite.backup import copy_database
from api.storage.sqlite.restore import RestoreResult, restore_database
from api.storage.urls import build_sqlite_url, describe_url, get_sqlite_path, is_sqlite
from domain.core.errors import Unavailable
from domain.services.hosting import lifecycle


class ReseedResult(NamedTuple):
    """Says where the database is, and how many of its games have been given a new seed."""

    database: str
    game_count: int


def back_up(target: Path) -> Path:
    """Copies the SQLite database to a new file, and returns the database's path."""
    database = find_existing_database()
    if not is_sqlite(database):
        raise SetupError("This command copies only SQLite. For PostgreSQL, use pg_dump, as docs/backups.md shows.")
    path = get_sqlite_path(database)
    copy_database(path, target, finish_erasures=_finish_erasures)
    return path


def restore(backup: Path) -> RestoreResult:
    """Replaces the SQLite database with a backup, in which every game is first given a new seed."""
    database = read_database_url()
    if not is_sqlite(database):
        raise SetupError(
            "This command restores only SQLite, and has changed nothing. For PostgreSQL, use pg_restore and then "
            "`devils-dice reseed`, as docs/backups.md shows."
        )
    return restore_database(backup, get_sqlite_path(database), reseed=_reseed_draft)


def reseed() -> ReseedResult:
    """Gives every game in the database a new seed."""
    database = find_migrated_database()
    try:
        game_count = _reseed_all_games(database)
    except Unavailable:
        raise SetupError("The database failed before every game had a new seed. Run this again.") from None
    return ReseedResult(database=describe_url(database), game_count=game_count)


def _reseed_draft(draft: Path) -> int:
    """Gives a new seed to every game in a backup that is about to be restored. Returns how many there are."""
    try:
        return _reseed_all_games(build_sqlite_url(draft))
    except Unavailable:
        raise SetupError("The backup's games could not be given new seeds. Nothing was changed.") from None
    except ValueError:
        raise SetupError("One of the games in the backup is damaged. Nothing was changed.") from None


def _reseed_all_games(database: URL) -> int:
    game_ids = [game.id for game in list_stored_games(database)]

    async def reseed_games() -> int:
        async with open_services(database) as services:
            return await lifecycle.reseed(services, game_ids)

    return asyncio.run(reseed_games())


def _finish_erasures(draft: Path) -> bool:
    """Finishes the erasures that were under way when a backup was drafted. Returns whether there were any."""
    database = build_sqlite_url(draft)
    if not is_migrated(database):
        # Another release's database is copied as it is.
        return False

    async def finish() -> bool:
        async with open_services(database) as services:
            # Nobody else works on the draft, so whatever is half done in it counts as abandoned, however new it is.
            tomorrow = services.system.now() + timedelta(days=1)
            return await lifecycle.finish_erasures(services, tomorrow)

    return asyncio.run(finish())
