"""The disk room that migrating a SQLite database takes, and giving that room back afterwards.

A migration is one transaction, so every page that it writes goes to the WAL first. A commit that is larger than the
disk can then take in leaves a WAL that can never be emptied, and a database that refuses every write.
"""

import logging
import math
import shutil
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from api.runtime.errors import SetupError
from api.storage.disk import KEPT_FREE, Disk
from domain.core.limits import MIB

_ROOM_FOR_EACH_BYTE = 4
"""The WAL holds the old rows, overwritten, and the new ones, which are longer. The file then grows by the new ones."""
_logger = logging.getLogger("devils_dice")


def require_room_to_migrate(connection: Connection, database: Path) -> None:
    needed = _ROOM_FOR_EACH_BYTE * _measure(connection) + KEPT_FREE
    free = shutil.disk_usage(database.parent).free
    if free < needed:
        raise SetupError(
            f"Migrating the database at {database} needs {math.ceil(needed / MIB)} MiB free on its disk, which has "
            f"{free // MIB} MiB. It has been left untouched."
        )


def require_room_to_commit(connection: Connection, database: Path) -> None:
    """By now the true size is known. The estimate may have been low, or another program may have taken the room."""
    if not Disk(database).allows(_measure(connection)):
        raise SetupError(
            f"The disk filled up while migrating the database at {database}, so it has been left as it was. "
            "Free more room, and start again."
        )


def compact(connection: Connection, database: Path) -> None:
    """The migration has been committed, so the games are safe and usable even if this fails."""
    try:
        # The first checkpoint frees the room that VACUUM needs, and the second one shortens the file.
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.exec_driver_sql("VACUUM")
        was_kept_waiting = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    except (DBAPIError, MemoryError) as error:
        reason = str(error).partition("\n")[0] or "out of memory"
        _logger.warning("The database at %s is migrated, but could not be made compact: %s", database, reason)
        return
    if was_kept_waiting:
        _logger.warning("The database at %s is migrated. It will shrink once no other program is reading it.", database)


def _measure(connection: Connection) -> int:
    """Returns the bytes that the file will have once it has taken in the WAL."""
    pages: int = connection.exec_driver_sql("PRAGMA page_count").scalar_one()
    page_bytes: int = connection.exec_driver_sql("PRAGMA page_size").scalar_one()
    return pages * page_bytes
