"""Checks that the disk has room to migrate a SQLite database, and gives that room back afterwards.

A migration is one transaction, so every page that it writes goes to the WAL first. If the disk then has no room to copy
that commit into the database's file, the WAL can never be emptied, and the database refuses every write.
"""

import logging
import math
import shutil
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from api.runtime.errors import SetupError
from api.storage.outages import summarize_error
from api.storage.sqlite.disk import RESERVED_BYTES, Disk
from domain.core.limits import MIB

_ROOM_FOR_EACH_BYTE = 4
"""The WAL holds the old rows, overwritten, and the new ones, which are longer. The file then grows by the new ones."""

_logger = logging.getLogger("devils_dice")


def require_room_to_migrate(connection: Connection, database: Path) -> None:
    """Raises a `SetupError` if the disk has less room than the migration is estimated to need."""
    needed_bytes = _ROOM_FOR_EACH_BYTE * _measure_database(connection) + RESERVED_BYTES
    free_bytes = shutil.disk_usage(database.parent).free
    if free_bytes < needed_bytes:
        raise SetupError(
            f"Migrating the database at {database} needs {math.ceil(needed_bytes / MIB)} MiB free on its disk, "
            f"which has {free_bytes // MIB} MiB. It has been left untouched."
        )


def require_room_to_commit(connection: Connection, database: Path) -> None:
    """Checks the room again just before the commit, when the true size is known.

    The estimate may have been too low, or another program may have taken the room.
    """
    if not Disk(database).has_room_for(_measure_database(connection)):
        raise SetupError(
            f"The disk filled up while migrating the database at {database}, so it has been left as it was. "
            "Free some disk space, and try again."
        )


def compact(connection: Connection, database: Path) -> None:
    """Shrinks the database after a migration has been committed.

    A failure is only logged, since the games are safe and usable without this.
    """
    try:
        # The first checkpoint frees the room that VACUUM needs, and the second one shortens the file.
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.exec_driver_sql("VACUUM")
        was_blocked = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    except (DBAPIError, MemoryError) as error:
        reason = summarize_error(error)
        if not reason:
            reason = "out of memory"
        _logger.warning("The database at %s is migrated, but could not be made compact: %s", database, reason)
        return
    if was_blocked:
        _logger.warning("The database at %s is migrated. It will shrink once no other program is reading it.", database)


def _measure_database(connection: Connection) -> int:
    """Returns the size in bytes that the file will have once the WAL has been copied into it."""
    page_count: int = connection.exec_driver_sql("PRAGMA page_count").scalar_one()
    page_bytes: int = connection.exec_driver_sql("PRAGMA page_size").scalar_one()
    return page_count * page_bytes
