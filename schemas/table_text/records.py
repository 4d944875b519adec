"""What passes between the reader's steps. Everything keeps its line, so that a refusal can name it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from domain import limits
from domain.errors import Fault, Malformed
from schemas.jsontext import invalid

_MOST_RECORDS = 2 * limits.TABLE_ROWS


@dataclass(frozen=True)
class Record:
    line: int
    cells: dict[int, str]
    """Those that are not empty, by column."""

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()))


@dataclass(frozen=True)
class Item:
    """A row as it was written. A bare list's rows have no roll."""

    line: int
    roll: str | None
    text: str
    most: str | None = None
    """The cell of a max column."""


@dataclass(frozen=True)
class Draft:
    items: list[Item]
    title: str | None = None
    die: int | None = None
    """The die that the header names."""


def filled(rows: Iterable[tuple[int, list[str]]]) -> list[Record]:
    records = (Record(line, {at: cell for at, cell in enumerate(cells) if cell.strip()}) for line, cells in rows)
    kept = list(islice((record for record in records if record.cells and not _is_ruled(record)), _MOST_RECORDS))
    if len(kept) == _MOST_RECORDS:
        raise unreadable(kept[limits.TABLE_ROWS].line, f"a table has at most {limits.TABLE_ROWS:,} rows")
    return kept


def _is_ruled(record: Record) -> bool:
    return len(record.cells) > 1 and not any(cell.strip("-=_ ") for cell in record.cells.values())


def fault_on(line: int, why: str) -> Fault:
    return Fault("#", f"On line {line}, {why}.")


def unreadable(line: int, why: str) -> Malformed:
    return invalid([fault_on(line, why)])
