"""Finding, migrating and opening the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from api.runtime.errors import SetupError
from api.storage.driver import require_fixed_sqlite, sqlite3
from api.storage.games import RulesByKind
from api.storage.locks import migration_lock
from api.storage.migration_room import compact, require_room_to_commit, require_room_to_migrate
from api.storage.sqlite import SqliteRepository
from domain.ports import Repository

_MIGRATION_LOCK = int.from_bytes(b"devil", "big")
_POSTGRES_DEFAULTS = {
    "connect_timeout": "3",
    "client_encoding": "utf8",
    "tcp_user_timeout": "10000",
    # That timeout covers only what was sent. These notice a database that vanishes while we wait for it.
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
}


class Database(Repository, Protocol):
    async def close(self) -> None: ...


def location_of(setting: str) -> URL:
    try:
        url = make_url(setting)
    except (ArgumentError, ValueError):
        url = URL.create("unreadable")
    if url.get_backend_name() in ("postgresql", "postgres"):
        # The rest of such a password is read as the host or the name, which messages show.
        if "@" in f"{url.host}{url.database}":
            raise SetupError("DEVILS_DICE_DATABASE_URL has an @ too many. In a password, write it as %40.")
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        require_fixed_sqlite()
        return sqlite_url(Path(url.database).expanduser().resolve())
    raise SetupError("DEVILS_DICE_DATABASE_URL must be sqlite:///path/to/games.db or postgresql://user@host/name.")


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def describe(url: URL) -> str:
    """Where the games are kept, without a password."""
    if url.drivername == "sqlite":
        return str(url.database)
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


def open_repository(url: URL, rules: RulesByKind, connections: int) -> Database:
    if url.drivername == "sqlite":
        return SqliteRepository(engine_for(url), rules)
    from api.storage.postgresql import PostgresRepository  # Most servers are spared its driver.

    return PostgresRepository(engine_for(url), rules, connections)


def migrate(url: URL) -> bool:
    """Brings the database up to this release, all or nothing, however many processes start at once.

    Returns whether the database was new.
    """
    with _explained(url):
        if url.drivername == "sqlite":
            with _created_and_locked(Path(str(url.database))), _connected(url) as connection:
                return _migrate_sqlite(connection, url)
        with _connected(url) as connection:
            return _migrate_postgresql(connection, url)


def require_migrated(url: URL) -> None:
    """This is for a command that may run beside an older server, under which it must not change the database."""
    with _explained(url), _connected(url) as connection:
        _refuse_newer(connection, url)
    if not is_migrated(url):
        raise SetupError(
            f"The database at {describe(url)} has not been migrated to this release, and has been left untouched. "
            "Take a backup, stop any older server, and run `devils-dice migrate` or `devils-dice serve`."
        )


def is_migrated(url: URL) -> bool:
    with _explained(url), _connected(url) as connection:
        return _revisions_of(connection) == {_latest_revision()}


def known_revisions() -> set[str]:
    return {script.revision for script in ScriptDirectory.from_config(_migrations()).walk_revisions()}


def _migrate_sqlite(connection: Connection, url: URL) -> bool:
    path = Path(str(url.database))
    _refuse_newer(connection, url)
    revisions = _revisions_of(connection)
    is_upgrade = bool(revisions) and revisions != {_latest_revision()}
    if is_upgrade:
        require_room_to_migrate(connection, path)
    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    connection.exec_driver_sql("BEGIN")
    _upgrade(connection)
    if is_upgrade:
        require_room_to_commit(connection, path)
    connection.commit()
    if is_upgrade:
        compact(connection, path)
    return not revisions


def _migrate_postgresql(connection: Connection, url: URL) -> bool:
    # Whoever waits for the lock must then see what its holder committed.
    connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    _refuse_newer(connection, url)
    _require_unicode(connection, url)
    is_new = not _revisions_of(connection)
    _upgrade(connection)
    connection.commit()
    return is_new


def _upgrade(connection: Connection) -> None:
    config = _migrations()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _revisions_of(connection: Connection) -> set[str]:
    """The set is empty for a new database."""
    return set(MigrationContext.configure(connection).get_current_heads())


def _latest_revision() -> str | None:
    return ScriptDirectory.from_config(_migrations()).get_current_head()


def _migrations() -> Config:
    config = Config()
    config.set_main_option("script_location", "api.storage:migrations")
    return config


@contextmanager
def _explained(url: URL) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise SetupError(f"Cannot open the database at {describe(url)}: {cause}") from None


def engine_for(url: URL) -> Engine:
    if url.drivername != "sqlite":
        url = url.set(query={**_POSTGRES_DEFAULTS, **url.query})
        return create_engine(url, connect_args={"prepare_threshold": None})
    engine = create_engine(url, module=sqlite3, paramstyle="named", connect_args={"isolation_level": None})
    event.listen(engine, "connect", _make_durable)
    return engine


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    # On macOS, an ordinary sync leaves the commit in the drive's cache.
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")


@contextmanager
def _connected(url: URL) -> Iterator[Connection]:
    """Whatever has not been committed by the end is rolled back."""
    engine = engine_for(url)
    try:
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


@contextmanager
def _created_and_locked(path: Path) -> Iterator[None]:
    """It takes a file lock, since switching to WAL cannot happen inside a transaction."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with migration_lock(path):
        # The file holds every game's secret seed.
        if not path.exists():
            path.touch(mode=0o600)
        yield


def _require_unicode(connection: Connection, url: URL) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    # SQL_ASCII keeps whatever bytes it is given.
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise SetupError(f"The database at {describe(url)} is in {encoding}. Create one with ENCODING 'UTF8'.")


def _refuse_newer(connection: Connection, url: URL) -> None:
    if not _revisions_of(connection) <= known_revisions():
        raise SetupError(
            f"The database at {describe(url)} was written by a newer release, and has been left untouched. "
            "Upgrade devils-dice."
        )
