"""Defines the answers about oracles, tables and the odds of a dice expression."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.core.chance.tables import Table
from schemas.resources.tables import Skipped


@dataclass
class OracleListing:
    """An oracle answers a question at random, by rolling on one or more tables. This one is built in."""

    id: str
    """Put this slug in the path after `/oracles/` to roll the oracle."""
    name: str
    """People see the oracle under this name."""
    description: str
    """This says what kind of answer the oracle gives."""
    tables: list[str]
    """It rolls on the tables with these ids."""


@dataclass
class OracleList:
    """This lists the oracles that every game can roll."""

    items: list[OracleListing]
    """Every built-in oracle is here. A game's own tables are listed under that game."""
    next_cursor: str | None = None
    """It is always null, because the whole list comes in one answer."""


@dataclass
class TableList:
    """This lists the tables of one oracle or of one game."""

    items: list[Table]
    """Each table comes with all of its rows, and the chance of each row."""
    next_cursor: str | None = None
    """It is always null, because the whole list comes in one answer."""


@dataclass
class DryRun:
    """A dry run shows the tables that a file holds, as they would be added. It changes nothing."""

    tables: Sequence[Table]
    """The server understood these tables. One that has a `doubt` loads only if you name it in `only`, or send it by
    PUT."""
    skipped: list[Skipped]
    """These parts of the file would be left out, each for the reason given. The list has at most 100 items."""


@dataclass
class TotalChance:
    """This gives the chance of one total of a dice expression."""

    total: int
    """The expression can add up to this number."""
    chance: float
    """It does so with this exact probability, from 0 to 1."""


@dataclass
class ExpressionOdds:
    """This gives the exact odds of a dice expression."""

    totals: list[TotalChance]
    """Every total that the expression can make is listed, from the lowest to the highest."""
