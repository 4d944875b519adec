"""Creates SQLAlchemy engines, with the settings that every connection to each database needs."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL, Connection, Engine, create_engine, event

from api.storage.driver import sqlite3
from api.storage.urls import is_sqlite

_POSTGRESQL_DEFAULTS = {
    "connect_timeout": "3",
    "client_encoding": "utf8",
    "tcp_user_timeout": "10000",
    # That timeout covers only data that was sent. The keepalives notice a database that vanishes while we wait for it.
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
}


def build_engine(url: URL) -> Engine:
    """Returns an engine for the database. It connects only when it is first used."""
    if is_sqlite(url):
        engine = create_engine(url, module=sqlite3, paramstyle="named", connect_args={"isolation_level": None})
        event.listen(engine, "connect", _configure_sqlite)
        return engine
    url_with_defaults = url.set(query={**_POSTGRESQL_DEFAULTS, **url.query})
    return create_engine(url_with_defaults, connect_args={"prepare_threshold": None})


@contextmanager
def connect(url: URL) -> Iterator[Connection]:
    """Opens a single connection. Whatever has not been committed by the end of the block is rolled back."""
    engine = build_engine(url)
    try:
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


def _configure_sqlite(connection: sqlite3.Connection, _pool_record: object) -> None:
    """Makes a new connection wait for the disk at each commit, enforce foreign keys and overwrite what it deletes."""
    connection.execute("PRAGMA synchronous = FULL")
    # On macOS, an ordinary sync leaves the commit in the drive's cache.
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
