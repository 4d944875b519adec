"""Finds, migrates and opens the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from sqlalchemy import URL, Connection, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from api.runtime.errors import SetupError
from api.storage.driver import require_fixed_sqlite, sqlite3
from api.storage.engines import build_engine, connect
from api.storage.outages import summarize_error
from api.storage.revisions import is_up_to_date, list_known_revisions, read_revisions, run_migrations
from api.storage.sqlite.locks import build_migration_lock
from api.storage.sqlite.migration_room import compact, require_room_to_commit, require_room_to_migrate
from api.storage.sqlite.repository import SqliteRepository
from api.storage.stores.games import RulesByKind
from api.storage.urls import build_sqlite_url, describe_url, get_sqlite_path, is_sqlite
from domain.ports import Repository

_MIGRATION_LOCK_ID = int.from_bytes(b"devil", "big")
"""The number of the advisory lock that a process holds while it migrates PostgreSQL."""
_BAD_URL_MESSAGE = "DEVILS_DICE_DATABASE_URL must be sqlite:///path/to/games.db or postgresql://user@host/name."


class Database(Repository, Protocol):
    """A repository that its owner must close."""

    async def close(self) -> None: ...


def parse_database_url(setting: str) -> URL:
    """Parses and checks the setting `DEVILS_DICE_DATABASE_URL`. No error quotes it, since it may hold a password."""
    try:
        url = make_url(setting)
    except (ArgumentError, ValueError):
        raise SetupError(_BAD_URL_MESSAGE) from None

    backend = url.get_backend_name()
    if backend in ("postgresql", "postgres"):
        # Whatever follows an @ in a password is read as the host or the database's name, and messages show those.
        if "@" in f"{url.host}{url.database}":
            raise SetupError(
                "DEVILS_DICE_DATABASE_URL has more than one @. If the password includes an @, write that one as %40."
            )
        return url.set(drivername="postgresql+psycopg")
    if backend == "sqlite" and url.database and url.database != ":memory:":
        require_fixed_sqlite()
        return build_sqlite_url(Path(url.database).expanduser().resolve())
    raise SetupError(_BAD_URL_MESSAGE)


def open_repository(url: URL, rules: RulesByKind, connections: int) -> Database:
    """Opens a database that has been migrated. `connections` is the size of PostgreSQL's pool."""
    if is_sqlite(url):
        return SqliteRepository(build_engine(url), rules)

    # Most servers use SQLite, and are spared the time that it takes to import PostgreSQL's driver.
    from api.storage.postgresql import PostgresRepository

    return PostgresRepository(build_engine(url), rules, connections)


def migrate(url: URL) -> bool:
    """Brings the database up to this release, and returns whether it was new.

    The migration is all or nothing, however many processes start at once.
    """
    with _explain_errors(url):
        if is_sqlite(url):
            with _create_and_lock_file(get_sqlite_path(url)), connect(url) as connection:
                return _migrate_sqlite(connection, url)
        with connect(url) as connection:
            return _migrate_postgresql(connection, url)


def is_migrated(url: URL) -> bool:
    """Returns whether the database is at exactly this release's revision."""
    with _explain_errors(url), connect(url) as connection:
        return is_up_to_date(connection)


def require_migrated(url: URL) -> None:
    """Raises a `SetupError` unless the database is at this release's revision.

    A command that may run beside an older server calls this in place of `migrate`, since it must not change the
    database under that server.
    """
    with _explain_errors(url), connect(url) as connection:
        _refuse_newer_release(connection, url)
    if not is_migrated(url):
        raise SetupError(
            f"The database at {describe_url(url)} has not been migrated to this release, and has been left untouched. "
            "Take a backup, stop any older server, and run `devils-dice migrate` or `devils-dice serve`."
        )


def _migrate_sqlite(connection: Connection, url: URL) -> bool:
    """Migrates in one transaction, if the disk has room for it. Returns whether the database was new."""
    path = get_sqlite_path(url)
    _refuse_newer_release(connection, url)
    is_new = not read_revisions(connection)
    is_upgrade = not is_new and not is_up_to_date(connection)
    if is_upgrade:
        require_room_to_migrate(connection, path)

    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    connection.exec_driver_sql("BEGIN")
    run_migrations(connection)
    if is_upgrade:
        require_room_to_commit(connection, path)
    connection.commit()

    if is_upgrade:
        compact(connection, path)
    return is_new


def _migrate_postgresql(connection: Connection, url: URL) -> bool:
    """Migrates in one transaction, under an advisory lock. Returns whether the database was new."""
    # A process that waits for the lock must then see what the holder of the lock committed.
    connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK_ID})")
    _refuse_newer_release(connection, url)
    _require_unicode(connection, url)
    is_new = not read_revisions(connection)
    run_migrations(connection)
    connection.commit()
    return is_new


@contextmanager
def _create_and_lock_file(path: Path) -> Iterator[None]:
    """Creates SQLite's file if it is missing, and keeps other processes from migrating it during the block.

    This takes a file lock, because switching to WAL cannot happen inside a transaction.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with build_migration_lock(path):
        if not path.exists():
            # Only its owner may read the file, since it holds every game's secret seed.
            path.touch(mode=0o600)
        yield


def _require_unicode(connection: Connection, url: URL) -> None:
    """Refuses a PostgreSQL database whose encoding cannot hold every character."""
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    # SQL_ASCII keeps whatever bytes it is given.
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise SetupError(
            f"The database at {describe_url(url)} uses the encoding {encoding}, but the server needs UTF-8. "
            "Create a database with ENCODING 'UTF8'."
        )


def _refuse_newer_release(connection: Connection, url: URL) -> None:
    """Refuses a database that is at a revision which this release does not know."""
    if not read_revisions(connection).issubset(list_known_revisions()):
        raise SetupError(
            f"The database at {describe_url(url)} was written by a newer release, and has been left untouched. "
            "Upgrade devils-dice."
        )


@contextmanager
def _explain_errors(url: URL) -> Iterator[None]:
    """Turns a failure of the driver or the disk into a `SetupError` that says where the database is."""
    try:
        yield
    except DBAPIError as error:
        raise SetupError(f"Cannot open the database at {describe_url(url)}: {summarize_error(error.orig)}") from None
    except (sqlite3.Error, OSError) as error:
        raise SetupError(f"Cannot open the database at {describe_url(url)}: {summarize_error(error)}") from None
