"""The two lock files beside a SQLite database. The system frees a lock when its process ends, however it ends."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from api.runtime.errors import SetupError
from api.storage.driver import result_code, sqlite3


def migration_lock(database: Path) -> FileLock:
    return FileLock(f"{database}.lock")


def mark_in_use(database: Path) -> sqlite3.Connection:
    """Keeps a restore away until the result is closed. Any number of processes may do this at once.

    The database's own locks would not do, since a server goes on running when its file is deleted.
    """
    lock = _open_use_lock(database, wait_seconds=60)
    try:
        lock.execute("BEGIN")
        lock.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.Error as error:
        lock.close()
        raise SetupError(f"Cannot open the database at {database}, which may be being restored: {error}") from None
    return lock


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Refuses if any of our processes is using the database. Those that start meanwhile wait."""
    with ExitStack() as held:
        lock = held.enter_context(closing(_open_use_lock(database, wait_seconds=0)))
        try:
            held.enter_context(migration_lock(database).acquire(blocking=False))
            lock.execute("PRAGMA journal_mode = MEMORY")
            lock.execute("BEGIN EXCLUSIVE")
        except Timeout:
            raise in_use_error(database) from None
        except sqlite3.Error as error:
            if result_code(error) == sqlite3.SQLITE_BUSY:
                raise in_use_error(database) from None
            raise
        yield


def in_use_error(database: Path) -> SetupError:
    return SetupError(f"{database} is in use. Stop every server, and every `devils-dice mcp`, and try again.")


def _open_use_lock(database: Path, wait_seconds: float) -> sqlite3.Connection:
    """The file is an empty SQLite database, since SQLite has shared and exclusive locks on every system."""
    return sqlite3.connect(f"{database}.in-use", timeout=wait_seconds, isolation_level=None)
