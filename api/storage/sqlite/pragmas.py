"""Reads the numbers that SQLite reports about a database."""

from api.storage.driver import sqlite3


def read_pragma(database: sqlite3.Connection | sqlite3.Cursor, name: str) -> int:
    """Returns the value of a pragma that is a single number, such as `page_count`."""
    (value,) = database.execute(f"PRAGMA {name}").fetchone()
    return int(value)
