"""Manages the two lock files beside a SQLite database.

One is held during a migration, and the other for as long as a process uses the database. The operating system frees a
lock when its process ends, however it ends.
"""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from api.runtime.errors import SetupError
from api.storage.driver import is_busy, sqlite3

_RESTORE_WAIT_SECONDS = 60


class DatabaseInUse(SetupError):
    """Another process has the database open, so it cannot be replaced."""

    def __init__(self, database: Path) -> None:
        super().__init__(f"{database} is in use. Stop every server, and every `devils-dice mcp`, and try again.")


def build_migration_lock(database: Path) -> FileLock:
    return FileLock(f"{database}.lock")


def mark_in_use(database: Path) -> sqlite3.Connection:
    """Prevents a restore until the returned connection is closed. Any number of processes may do this at once.

    The database's own locks would not be enough, since a server goes on running when its file is deleted.
    """
    in_use_lock = _open_in_use_lock(database, wait_seconds=_RESTORE_WAIT_SECONDS)
    try:
        # A transaction that has read something holds a shared lock.
        in_use_lock.execute("BEGIN")
        in_use_lock.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.Error as error:
        in_use_lock.close()
        raise SetupError(
            f"Cannot open the database at {database}: {error}. If a restore is running, wait for it to finish."
        ) from None
    return in_use_lock


@contextmanager
def lock_exclusively(database: Path) -> Iterator[None]:
    """Holds both locks, so that any of our processes that starts during the block has to wait.

    Raises `DatabaseInUse` if one of our processes is already using the database.
    """
    with ExitStack() as locks:
        in_use_lock = locks.enter_context(closing(_open_in_use_lock(database, wait_seconds=0)))
        try:
            locks.enter_context(build_migration_lock(database).acquire(blocking=False))
            in_use_lock.execute("PRAGMA journal_mode = MEMORY")
            in_use_lock.execute("BEGIN EXCLUSIVE")
        except Timeout:
            raise DatabaseInUse(database) from None
        except sqlite3.Error as error:
            if is_busy(error):
                raise DatabaseInUse(database) from None
            raise
        yield


def _open_in_use_lock(database: Path, wait_seconds: float) -> sqlite3.Connection:
    """Opens the lock file. It is an empty database, since SQLite has shared and exclusive locks on every system."""
    return sqlite3.connect(f"{database}.in-use", timeout=wait_seconds, isolation_level=None)
