"""Oracles, tables and bare dice, as answers."""

from dataclasses import dataclass
from typing import Any

from domain.core.tables import Table
from schemas.codec import dumped


@dataclass
class OracleListing:
    """One built-in oracle."""

    id: str
    name: str
    description: str
    tables: list[str]
    """The ids of the tables that it rolls on."""


@dataclass
class OracleList:
    """Every built-in oracle."""

    items: list[OracleListing]
    next_cursor: str | None = None


@dataclass
class TableList:
    """Tables, with their rows."""

    items: list[Table]
    next_cursor: str | None = None


@dataclass
class DryRun:
    """The tables that a file holds, as they would be added."""

    tables: list[Table]


def lean_rows(table: Table) -> list[dict[str, Any]]:
    return [
        {"min": row.min, "max": row.max, "text": row.text} | ({"rolls": row.rolls} if row.rolls else {})
        for row in table.rows
    ]


def stored_table(table: Table) -> bytes:
    """Without what its rows leave empty, so that a game holds as many rows as it did in format 1."""
    return dumped(vars(table) | {"rows": lean_rows(table)})
