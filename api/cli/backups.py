"""The commands that back a database up, restore it, and give its games new seeds."""

import asyncio
from datetime import timedelta
from pathlib import Path

from sqlalchemy import URL

from api.cli.opening import configured_database, existing_database, migrated_database, open_services
from api.runtime.errors import SetupError
from api.storage.backup import copy_database
from api.storage.database import describe, is_migrated, sqlite_url
from api.storage.inventory import stored_games
from api.storage.restore import Restored, restore_database
from domain.core.errors import Unavailable
from domain.services import lifecycle


def back_up(target: Path) -> str:
    """Returns where the database is, as the other commands here do, so that a wrong setting shows."""
    database = existing_database()
    if database.drivername != "sqlite":
        raise SetupError("This command copies only SQLite. For PostgreSQL, use pg_dump, as docs/running.md shows.")
    copy_database(Path(str(database.database)), target, _finish_erasures)
    return describe(database)


def restore(backup: Path) -> tuple[str, Restored]:
    database = configured_database()
    if database.drivername != "sqlite":
        raise SetupError(
            "This command restores only SQLite, and has changed nothing. For PostgreSQL, use pg_restore and then "
            "`devils-dice reseed`, as docs/running.md shows."
        )
    restored = restore_database(backup, Path(str(database.database)), _reseed_draft)
    return describe(database), restored


def reseed() -> tuple[str, int]:
    """Returns the database, and how many of its games have a new seed."""
    database = migrated_database()
    try:
        return describe(database), _reseed_all(database)
    except Unavailable:
        raise SetupError("The database failed before every game had a new seed. Run this again.") from None


def _reseed_draft(draft: Path) -> int:
    try:
        return _reseed_all(sqlite_url(draft))
    except Unavailable:
        raise SetupError("The backup's games could not be given new seeds. Nothing was changed.") from None
    except ValueError:
        raise SetupError("The backup is not whole: one of its games is damaged. Nothing was changed.") from None


def _reseed_all(database: URL) -> int:
    game_ids = [game.id for game in stored_games(database)]

    async def run() -> int:
        async with open_services(database) as services:
            return await lifecycle.reseed(services, game_ids)

    return asyncio.run(run())


def _finish_erasures(draft: Path) -> bool:
    """Nobody else is working on the draft, so whatever is half done in it has been abandoned, however new it is."""

    async def run() -> bool:
        async with open_services(sqlite_url(draft)) as services:
            return await lifecycle.finish_erasures(services, services.system.now() + timedelta(days=1))

    # Another release's database is copied as it is.
    return is_migrated(sqlite_url(draft)) and asyncio.run(run())
