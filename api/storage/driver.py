"""SQLite's driver. Many a Python's own has the WAL-reset bug, which can corrupt a file that two processes write."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    # It has the standard module's interface, and no types of its own.
    import sqlite3
else:
    from pysqlite3 import dbapi2 as sqlite3

__all__ = ["sqlite3"]
