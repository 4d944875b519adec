"""Builds and describes the URL that says where a database is."""

from pathlib import Path

from sqlalchemy import URL


def is_sqlite(url: URL) -> bool:
    return url.drivername == "sqlite"


def build_sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def get_sqlite_path(url: URL) -> Path:
    return Path(str(url.database))


def describe_url(url: URL) -> str:
    """Returns where the database is, for use in a message. It never shows a password."""
    if is_sqlite(url):
        return str(url.database)
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
