"""Helpers that query a database directly, without going through the server, and that read a whole log."""

from contextlib import closing

import psycopg

from api.storage.driver import sqlite3


def is_sqlite(url):
    return url.startswith("sqlite:")


def connected(url):
    """Opens a connection on which each statement commits by itself, unless it follows a BEGIN."""
    if is_sqlite(url):
        return closing(sqlite3.connect(url.removeprefix("sqlite:///"), isolation_level=None))
    return closing(psycopg.connect(url, autocommit=True))


def query(url, statement):
    """Runs one statement, and returns its rows if it has any to give."""
    with connected(url) as connection:
        cursor = connection.execute(statement)
        if cursor.description is None:
            return None
        return cursor.fetchall()


def row_counts(url):
    """Returns how many games, entries, tokens and oracle tables the database holds."""
    tables = ("games", "entries", "tokens", "oracle_tables")
    return [query(url, f"SELECT count(*) FROM {table}")[0][0] for table in tables]


def log_of(game):
    return game.read("/export")["log"]
