"""Putting a backup in the place of a SQLite database.

The backup is checked and made ready as a draft, in a folder beside the database. One rename then puts it in place, so
a crash at any point leaves either the old games or the restored ones.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from sqlmodel import SQLModel

from api.runtime.errors import SetupError
from api.storage.database import known_revisions, migrate, sqlite_url
from api.storage.disk import sync_file, sync_folder
from api.storage.driver import result_code, sqlite3
from api.storage.locks import in_use_error, sole_use

_SQLITE_HEADER = b"SQLite format 3\0"
_JOURNALS = ("-wal", "-journal")
"""What SQLite adds to a database's name for the files that hold its latest changes."""
_NO_GAMES = (
    "holds no game, and would replace a database that has some. A copy of a database that was in use lacks its latest "
    "games, so make backups with `devils-dice backup`"
)
_GAMES_WITH_GAPS = """
    SELECT id FROM games
    WHERE hidden_since IS NULL AND version != (SELECT count(*) FROM entries WHERE game_id = games.id)
"""


class Restored(NamedTuple):
    games: int
    kept: Path | None
    """Where the replaced database now is, if there was one."""


class _NotABackup(Exception):
    """Its message says what is wrong with the file."""


def restore_database(backup: Path, database: Path, reseed: Callable[[Path], int]) -> Restored:
    """`reseed` is given the draft, once it has been migrated, and returns how many games it holds."""
    try:
        _check_name_and_header(backup, database)
        database.parent.mkdir(parents=True, exist_ok=True)
        with sole_use(database), _work_folder(database) as folder:
            draft = folder / "restored.db"
            _copy_with_journals(backup, draft)
            _check_and_migrate(draft)
            games = reseed(draft)
            if not games and _holds_games(database, folder):
                raise _NotABackup(_NO_GAMES)
            _empty_wal_of_draft(draft)
            kept = _keep(database, folder)
            _swap_in(draft, database)
    except _NotABackup as error:
        raise SetupError(f"{backup} {error}. Nothing was changed.") from None
    except (sqlite3.Error, OSError) as error:
        raise SetupError(f"Cannot restore {backup} to {database}: {error}") from None
    return Restored(games, kept)


def _check_name_and_header(backup: Path, database: Path) -> None:
    if not backup.is_file():
        raise _NotABackup(f"is not a file: there is none at {backup.resolve()}")
    if database.exists() and backup.samefile(database):
        raise _NotABackup("is the database itself, and not a backup")
    with backup.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
            raise _NotABackup("is not a backup that `devils-dice backup` made")


@contextmanager
def _work_folder(database: Path) -> Iterator[Path]:
    """The name is fixed, so that each restore clears away what a killed one left."""
    folder = database.with_name(f".unfinished-restore-{database.name}")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _check_and_migrate(draft: Path) -> None:
    with _inspecting(draft) as connection:
        _check_pages(connection, draft)
        _check_release(connection)
        _check_rows(connection)
    migrate(sqlite_url(draft))
    with _inspecting(draft) as connection:
        for table in SQLModel.metadata.tables.values():
            columns = ", ".join(f'{table.name}."{column.name}"' for column in table.columns)
            connection.execute(f"SELECT {columns} FROM {table.name} WHERE 0")


@contextmanager
def _inspecting(draft: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(str(draft))) as connection:
            yield connection
    except sqlite3.Error as error:
        if result_code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise
        raise _NotABackup(f"is not a whole backup of ours: {error}") from None


def _check_pages(connection: sqlite3.Connection, draft: Path) -> None:
    # SQLite reads the missing end of a last page as zeros, and may find nothing wrong.
    (page_bytes,) = connection.execute("PRAGMA page_size").fetchone()
    if draft.stat().st_size % page_bytes:
        raise _NotABackup("is not a whole backup: it ends in the middle of a page")
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise _NotABackup("is not a whole backup: it fails SQLite's integrity check")


def _check_release(connection: sqlite3.Connection) -> None:
    connection.execute("SELECT seed, draws FROM games WHERE 0")
    revisions = {revision for (revision,) in connection.execute("SELECT version_num FROM alembic_version")}
    if not revisions:
        raise _NotABackup("is not a whole backup: it does not say which release wrote it")
    if not revisions <= known_revisions():
        raise _NotABackup("was written by a newer release. Upgrade devils-dice")


def _check_rows(connection: sqlite3.Connection) -> None:
    if connection.execute(_GAMES_WITH_GAPS).fetchall() or connection.execute("PRAGMA foreign_key_check").fetchall():
        raise _NotABackup("is not a whole backup: a part of a game is missing")
    if connection.execute("SELECT 1 FROM entries WHERE NOT json_valid(body) LIMIT 1").fetchall():
        raise _NotABackup("is not a whole backup: an entry is damaged")


def _holds_games(database: Path, folder: Path) -> bool:
    """Looks in a copy, since even opening a database may change its files."""
    copy = folder / "present.db"
    _copy_with_journals(database, copy)
    with suppress(sqlite3.Error), closing(sqlite3.connect(str(copy))) as connection:
        return bool(connection.execute("SELECT 1 FROM games LIMIT 1").fetchall())
    return False


def _empty_wal_of_draft(draft: Path) -> None:
    """Closing a database does this too, but says nothing if it fails."""
    with closing(sqlite3.connect(str(draft))) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    sync_file(draft)


def _keep(database: Path, folder: Path) -> Path | None:
    """Copies the database to a new name beside it. One too damaged to take in its WAL is copied along with that."""
    copy = folder / "replaced.db"
    with _settled(database):
        endings = _copy_with_journals(database, copy)
    if not endings:
        return None
    kept = _choose_kept_name(database)
    # The journals go first, so that the kept file is never there without them.
    for ending in reversed(endings):
        Path(f"{copy}{ending}").replace(f"{kept}{ending}")
    sync_folder(database.parent)
    return Path(f"{kept}{endings[0]}")


@contextmanager
def _settled(database: Path) -> Iterator[None]:
    """Moves the WAL into the database, and refuses if any other program has it open, such as an older release."""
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
            if result_code(error) == sqlite3.SQLITE_BUSY:
                raise in_use_error(database) from None
            if result_code(error) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                raise
        yield


def _choose_kept_name(database: Path) -> Path:
    first = f"{database}.replaced-{datetime.now(UTC):%Y%m%dT%H%M%SZ}"
    name = first
    numbers = count(2)
    while any(Path(f"{name}{ending}").exists() for ending in ("", *_JOURNALS)):
        name = f"{first}-{next(numbers)}"
    return Path(name)


def _swap_in(draft: Path, database: Path) -> None:
    # SQLite would apply an old journal to the new file, so none may outlast a power cut.
    for ending in (*_JOURNALS, "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{database}{ending}").unlink()
    sync_folder(database.parent)
    draft.replace(database)
    sync_folder(database.parent)


def _copy_with_journals(source: Path, target: Path) -> list[str]:
    """Makes private copies of the database's files that hold anything, and returns the endings of their names."""
    endings = [ending for ending in ("", *_JOURNALS) if _has_content(Path(f"{source}{ending}"))]
    for ending in endings:
        copy = Path(f"{target}{ending}")
        copy.touch(mode=0o600)
        shutil.copyfile(f"{source}{ending}", copy)
        sync_file(copy)
    return endings


def _has_content(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0
