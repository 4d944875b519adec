"""Checks that a file is a whole backup which this release can use, before it is restored."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlmodel import SQLModel

from api.storage.driver import get_result_code, sqlite3
from api.storage.revisions import list_known_revisions
from api.storage.sqlite.pragmas import read_pragma

_SQLITE_HEADER = b"SQLite format 3\0"
_SELECT_GAMES_WITH_MISSING_ENTRIES = """
    SELECT id FROM games
    WHERE hidden_since IS NULL AND version != (SELECT count(*) FROM entries WHERE game_id = games.id)
"""


class BadBackup(Exception):
    """The file cannot be restored. The message says why, as the rest of a sentence that starts with the file's name."""


def check_file(backup: Path, database: Path) -> None:
    """Checks, without opening it as a database, that the backup is a SQLite file other than the database itself."""
    if not backup.is_file():
        raise BadBackup(f"is not a file. The command looked for it at {backup.resolve()}")
    if database.exists() and backup.samefile(database):
        raise BadBackup("is the database itself, and not a backup")
    with backup.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
            raise BadBackup("is not a backup that `devils-dice backup` made")


def check_contents(draft: Path) -> None:
    """Checks that a copy of the backup is undamaged, and that a known release wrote it."""
    with _open_for_checking(draft) as connection:
        _check_pages(connection, draft)
        _check_release(connection)
        _check_rows(connection)


def check_tables(draft: Path) -> None:
    """Checks that a copy of the backup, once migrated, has every table and column that this release uses."""
    with _open_for_checking(draft) as connection:
        for table in SQLModel.metadata.tables.values():
            columns = ", ".join(f'{table.name}."{column.name}"' for column in table.columns)
            connection.execute(f"SELECT {columns} FROM {table.name} WHERE 0")


@contextmanager
def _open_for_checking(draft: Path) -> Iterator[sqlite3.Connection]:
    """Opens the draft, and blames the backup for any error in the block that is not the disk's fault."""
    try:
        with closing(sqlite3.connect(str(draft))) as connection:
            yield connection
    except sqlite3.Error as error:
        if get_result_code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise
        raise BadBackup(f"is damaged, or is not a devils-dice backup: {error}") from None


def _check_pages(connection: sqlite3.Connection, draft: Path) -> None:
    """Checks that the file is neither cut short nor corrupt."""
    # SQLite reads the missing end of a last page as zeros, so its own check may find nothing wrong.
    page_bytes = read_pragma(connection, "page_size")
    if draft.stat().st_size % page_bytes != 0:
        raise BadBackup("is damaged or incomplete: it ends in the middle of a page")
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise BadBackup("is damaged or incomplete: it fails SQLite's integrity check")


def _check_release(connection: sqlite3.Connection) -> None:
    """Checks that this release or an older one wrote the database."""
    # This fails for another program's database, even one that Alembic manages.
    connection.execute("SELECT seed, draws FROM games WHERE 0")
    revisions = {revision for (revision,) in connection.execute("SELECT version_num FROM alembic_version")}
    if not revisions:
        raise BadBackup("is damaged or incomplete: it does not say which release wrote it")
    if not revisions.issubset(list_known_revisions()):
        raise BadBackup("was written by a newer release. Upgrade devils-dice")


def _check_rows(connection: sqlite3.Connection) -> None:
    """Checks that every game has all of its entries, that no row lacks its game, and that every entry is JSON."""
    if _has_rows(connection, _SELECT_GAMES_WITH_MISSING_ENTRIES) or _has_rows(connection, "PRAGMA foreign_key_check"):
        raise BadBackup("is damaged or incomplete: a part of a game is missing")
    if _has_rows(connection, "SELECT 1 FROM entries WHERE NOT json_valid(body) LIMIT 1"):
        raise BadBackup("is damaged or incomplete: an entry is damaged")


def _has_rows(connection: sqlite3.Connection, query: str) -> bool:
    return bool(connection.execute(query).fetchall())
