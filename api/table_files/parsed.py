"""Defines what a reader returns: the tables of a file, which have no slugs yet, and whatever it skipped."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from domain.core.errors import InvalidRequest
from schemas.requests.faults import Path
from schemas.resources.tables import Skipped


@dataclass(frozen=True, kw_only=True)
class ParsedRow:
    """A row whose range of totals is known."""

    min: int
    max: int
    text: str
    line: int = 1
    json_path: Path = ()
    """Where the row is, if the file is JSON."""
    linked_indexes: tuple[int, ...] = ()
    """The tables that it rolls on, by their index in `ParsedFile.tables`."""
    linked_ids: tuple[str, ...] = ()
    """The tables that it names by id. In our own JSON these are slugs, which need not be in the file."""


@dataclass(frozen=True, kw_only=True)
class ParsedTable:
    """A table that can be rolled: its rows are in order, and they cover every total of its dice once."""

    name: str | None
    dice: str | None
    """The dice as `Throw.notation` spells them, or None for one die with as many sides as the last `max`."""
    rows: tuple[ParsedRow, ...]
    column_name: str | None = None
    """The header of its results, which becomes its name if nothing gives a better one."""
    id: str | None = None
    """What links in the same file may call it, such as an Obsidian block id."""
    doubt: Skipped | None = None
    """If it may not be a random table, this holds its lines and says what the reader had to guess."""


@dataclass(kw_only=True)
class ParsedFile:
    """Holds everything that was read from one file."""

    tables: list[ParsedTable] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    faults: list[InvalidRequest] = field(default_factory=list)
    """One error for each table that cannot be rolled. Those tables are listed in `skipped` too."""
    note: str | None = None
    """Narration for the journal. Only our own JSON can set this field and `about`."""
    about: tuple[int, ...] = ()


def renumber_rows(rows: Sequence[ParsedRow]) -> list[ParsedRow]:
    """Numbers the rows from 1 without a gap. Each row covers as many totals as it did before."""
    renumbered = []
    low = 1
    for row in rows:
        high = low + row.max - row.min
        renumbered.append(replace(row, min=low, max=high))
        low = high + 1
    return renumbered
