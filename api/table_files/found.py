"""What a reader finds in a file: tables that have no slugs yet, and what it passed over."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from domain.core import limits
from domain.core.errors import Malformed, malformed
from domain.core.tables import Table
from domain.core.wording import clip
from schemas.jsontext import Path
from schemas.tables import Skipped

_MOST_CHARACTERS = limits.MIB


@dataclass(frozen=True)
class FoundRow:
    min: int
    max: int
    text: str
    line: int = 1
    at: Path = ()
    """Where it is in a file of JSON."""
    rolls: tuple[int, ...] = ()
    """The tables that it rolls on, by their index among those found in the same file."""
    ids: tuple[str, ...] = ()
    """Those that it names outright. In our own JSON these are slugs, which need not be in the file."""


@dataclass(frozen=True)
class FoundTable:
    """Its rows are in order, and `row_faults` finds nothing in them."""

    name: str | None
    dice: str | None
    """As `throw_of` spells it, or None for one die of the last `max`."""
    rows: tuple[FoundRow, ...]
    column: str | None = None
    """A name for it when nobody gives a better one."""
    id: str | None = None
    """What the file's links may call it, such as a block id."""
    doubt: Skipped | None = None
    """Its lines, with what was guessed as the reason, if it may be no random table."""


@dataclass
class Found:
    tables: list[FoundTable] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    faults: list[Malformed] = field(default_factory=list)
    """One for each table that cannot be rolled. `skipped` has them too."""
    note: str | None = None
    about: tuple[int, ...] = ()


def lay_end_to_end(rows: Sequence[FoundRow]) -> list[FoundRow]:
    """Numbers the rows from 1 without a gap, each with as many faces as it had."""
    laid = []
    low = 1
    for row in rows:
        laid.append(replace(row, min=low, max=low + row.max - row.min))
        low = laid[-1].max + 1
    return laid


def name_table_in(fault: Malformed, name: str | None, *causes: str) -> Malformed:
    """Adds to a refusal which table it is about."""
    where = [f"That is in the table “{clip(name, limits.NAME)}”."] if name else []
    return Malformed(fault.code, " ".join([fault.detail, *causes, *where]), fault.faults)


def check_size(tables: Sequence[Table]) -> None:
    rows = [row for table in tables for row in table.rows]
    if len(tables) > limits.TABLES or len(rows) > limits.UPLOAD_ROWS:
        most, has = f"{limits.TABLES} tables and {limits.UPLOAD_ROWS:,} rows", f"{len(tables):,} and {len(rows):,}"
        raise malformed(
            "", f"An upload holds at most {most}, and this has {has}. Split it, or pick fewer. `only` picks them."
        )
    if sum(len(row.text) for row in rows) > _MOST_CHARACTERS:
        raise malformed(
            "",
            f"An upload holds at most {_MOST_CHARACTERS:,} characters. Split it, or pick fewer. `only` picks them.",
        )
