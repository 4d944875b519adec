"""Puts a backup in the place of a SQLite database.

The backup is copied to a draft, in a folder beside the database, where it is checked and made ready. One rename then
puts the draft in place, so a crash at any point leaves either the old games or the restored ones.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from api.runtime.errors import SetupError
from api.storage.database import migrate
from api.storage.driver import get_result_code, is_busy, sqlite3
from api.storage.sqlite.backup_checks import BadBackup, check_contents, check_file, check_tables
from api.storage.sqlite.disk import sync_file, sync_folder
from api.storage.sqlite.locks import DatabaseInUse, lock_exclusively
from api.storage.urls import build_sqlite_url

_JOURNAL_SUFFIXES = ("-wal", "-journal")
"""SQLite adds these to a database's name to name its journals, the files that hold its latest changes."""
_DATA_SUFFIXES = ("", *_JOURNAL_SUFFIXES)
"""These name all the files that hold a database's data: its own file, and then its journals."""
_SHARED_MEMORY_SUFFIX = "-shm"
_DAMAGED_DATABASE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_NO_GAMES_MESSAGE = (
    "has no games, but the database that it would replace has some. If you copy the database file while it is in "
    "use, the copy can miss recent games. Make backups with `devils-dice backup`"
)


class RestoreResult(NamedTuple):
    """Says what a restore did, for the command line to report."""

    database: Path
    game_count: int
    kept: Path | None
    """Where the replaced database has been kept, if there was one."""


def restore_database(backup: Path, database: Path, reseed: Callable[[Path], int]) -> RestoreResult:
    """Replaces the database with the backup, and keeps the replaced database beside it.

    `reseed` is called with the draft, once that has been migrated, and returns how many games the draft holds.
    """
    try:
        check_file(backup, database)
        database.parent.mkdir(parents=True, exist_ok=True)
        with lock_exclusively(database), _make_work_folder(database) as work_folder:
            draft = work_folder / "restored.db"
            _copy_with_journals(backup, draft)
            check_contents(draft)
            migrate(build_sqlite_url(draft))
            check_tables(draft)
            game_count = reseed(draft)
            if game_count == 0 and _has_games(database, work_folder):
                raise BadBackup(_NO_GAMES_MESSAGE)
            _flush_draft(draft)
            kept = _keep_old_database(database, work_folder)
            _swap_in(draft, database)
    except BadBackup as error:
        raise SetupError(f"{backup} {error}. Nothing was changed.") from None
    except (sqlite3.Error, OSError) as error:
        raise SetupError(f"Cannot restore {backup} to {database}: {error}") from None
    return RestoreResult(database=database, game_count=game_count, kept=kept)


@contextmanager
def _make_work_folder(database: Path) -> Iterator[Path]:
    """Makes a private folder for the block. Its name is fixed, so each restore clears away what a killed one left."""
    folder = database.with_name(f".unfinished-restore-{database.name}")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _has_games(database: Path, work_folder: Path) -> bool:
    """Returns whether any game can be read from the database.

    It looks in a copy, since even opening a database may change its files.
    """
    copy = work_folder / "present.db"
    _copy_with_journals(database, copy)
    try:
        with closing(sqlite3.connect(str(copy))) as connection:
            return bool(connection.execute("SELECT 1 FROM games LIMIT 1").fetchall())
    except sqlite3.Error:
        return False


def _flush_draft(draft: Path) -> None:
    """Moves the draft's WAL into its file, and puts that file on the disk.

    Closing a database moves the WAL too, but says nothing if that fails.
    """
    with closing(sqlite3.connect(str(draft))) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    sync_file(draft)


def _keep_old_database(database: Path, work_folder: Path) -> Path | None:
    """Copies the database to a new name beside it, and returns that name. Returns None if there is nothing to keep.

    If the database is too damaged to take in its WAL, the WAL is copied along with it.
    """
    copy = work_folder / "replaced.db"
    with _checkpoint_and_lock(database):
        suffixes = _copy_with_journals(database, copy)
    if not suffixes:
        return None

    kept = _choose_kept_name(database)
    # The journals go first, so that the kept file is never there without them.
    for suffix in reversed(suffixes):
        _add_suffix(copy, suffix).replace(_add_suffix(kept, suffix))
    sync_folder(database.parent)
    # If the database's own file was empty or missing, this names the journal.
    return _add_suffix(kept, suffixes[0])


@contextmanager
def _checkpoint_and_lock(database: Path) -> Iterator[None]:
    """Moves the WAL into the database, and keeps the database locked during the block.

    Raises `DatabaseInUse` if any other program has it open, such as an older release that takes no lock file.
    """
    if not _has_content(database):
        # SQLite would delete the WAL of a file that is empty or missing.
        yield
        return
    with closing(sqlite3.connect(str(database), timeout=0, isolation_level=None)) as connection:
        try:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
            connection.execute("ROLLBACK")
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            if is_busy(error):
                raise DatabaseInUse(database) from None
            if get_result_code(error) not in _DAMAGED_DATABASE_CODES:
                raise
        yield


def _choose_kept_name(database: Path) -> Path:
    """Returns an unused name for the replaced database. It holds the time and, if need be, a number."""
    dated_name = _add_suffix(database, f".replaced-{datetime.now(UTC):%Y%m%dT%H%M%SZ}")
    name = dated_name
    number = 1
    while any(_add_suffix(name, suffix).exists() for suffix in _DATA_SUFFIXES):
        number += 1
        name = _add_suffix(dated_name, f"-{number}")
    return name


def _swap_in(draft: Path, database: Path) -> None:
    """Renames the draft over the database."""
    # SQLite would apply an old journal to the new file, so the journals must be gone from the disk before the rename,
    # even if the power is cut.
    for suffix in _JOURNAL_SUFFIXES:
        _add_suffix(database, suffix).unlink(missing_ok=True)
    _add_suffix(database, _SHARED_MEMORY_SUFFIX).unlink(missing_ok=True)
    sync_folder(database.parent)

    draft.replace(database)
    sync_folder(database.parent)


def _copy_with_journals(source: Path, target: Path) -> list[str]:
    """Makes private copies of those of a database's files that hold anything, and returns their suffixes."""
    suffixes = [suffix for suffix in _DATA_SUFFIXES if _has_content(_add_suffix(source, suffix))]
    for suffix in suffixes:
        copy = _add_suffix(target, suffix)
        copy.touch(mode=0o600)
        shutil.copyfile(_add_suffix(source, suffix), copy)
        sync_file(copy)
    return suffixes


def _add_suffix(path: Path, suffix: str) -> Path:
    return Path(f"{path}{suffix}")


def _has_content(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0
