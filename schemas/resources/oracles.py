"""Defines the answers about oracles, tables and the odds of a dice expression."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.core.chance.tables import Table
from schemas.resources.tables import Skipped


@dataclass
class OracleListing:
    """Describes one built-in oracle."""

    id: str
    name: str
    description: str
    tables: list[str]
    """It rolls on the tables with these ids."""


@dataclass
class OracleList:
    """Lists every built-in oracle."""

    items: list[OracleListing]
    next_cursor: str | None = None


@dataclass
class TableList:
    """Lists tables, with their rows."""

    items: list[Table]
    next_cursor: str | None = None


@dataclass
class DryRun:
    """Shows the tables that a file holds, as they would be added."""

    tables: Sequence[Table]
    """Each has a `doubt`."""
    skipped: list[Skipped]


@dataclass
class TotalChance:
    """Gives the chance of one total."""

    total: int
    chance: float


@dataclass
class ExpressionOdds:
    """Lists every total that an expression can make, in order, with its exact chance."""

    totals: list[TotalChance]
