"""A table as a reader finds it in a file, before it has a slug."""

from dataclasses import dataclass

from domain.core import limits
from domain.core.errors import malformed

NOT_DICE = "is not dice such as d8, 2d6+1, d66 or 4dF. A sum has ten dice at most, of 100 sides at most"


@dataclass(frozen=True)
class FoundRow:
    min: int
    max: int
    text: str
    rolls: tuple[int, ...] = ()
    """The tables that it rolls on, by their index among those found in the same file."""


@dataclass(frozen=True)
class FoundTable:
    """Its rows are in order, and `row_faults` finds nothing in them."""

    name: str | None
    dice: str | None
    """As `throw_of` spells it, or None for one die of the last `max`."""
    rows: tuple[FoundRow, ...]


def check_size(tables: int, rows: int) -> None:
    if not tables:
        raise malformed("", "The file holds no table.")
    if tables > limits.TABLES or rows > limits.UPLOAD_ROWS:
        most = f"{limits.TABLES} tables and {limits.UPLOAD_ROWS:,} rows"
        raise malformed("", f"An upload holds at most {most}, and this has {tables:,} and {rows:,}. Split the file.")
