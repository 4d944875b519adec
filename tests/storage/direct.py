"""Reaching a database behind the server's back, and reading a whole log."""

from contextlib import closing

import psycopg

from api.storage.driver import sqlite3


def is_sqlite(url):
    return url.startswith("sqlite:")


def connected(url):
    """Each statement commits by itself, unless it follows a BEGIN."""
    if is_sqlite(url):
        return closing(sqlite3.connect(url.removeprefix("sqlite:///"), isolation_level=None))
    return closing(psycopg.connect(url, autocommit=True))


def query(url, statement):
    with connected(url) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def row_counts(url):
    tables = ("games", "entries", "tokens", "oracle_tables")
    return [query(url, f"SELECT count(*) FROM {table}")[0][0] for table in tables]


def log_of(game):
    return game.read("/export")["log"]
