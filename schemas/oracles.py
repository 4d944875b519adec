"""Oracles, tables and bare dice, as answers."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.core.tables import Table
from schemas.tables import Skipped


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

    tables: Sequence[Table]
    """Each has a `doubt`."""
    skipped: list[Skipped]


@dataclass
class TotalChance:
    total: int
    chance: float


@dataclass
class ExpressionOdds:
    """Every total that an expression can make, in order, with its exact chance."""

    totals: list[TotalChance]
