"""What passes between the reader's steps. Everything keeps its line, so that a refusal can name it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from domain.core import limits
from domain.core.errors import Fault, Malformed
from schemas.jsontext import invalid

_MOST_RECORDS = 2 * limits.TABLE_ROWS


@dataclass(frozen=True)
class Record:
    line: int
    cells: dict[int, str]
    """Those that are not empty, by column."""
    width: int = 0
    """How many cells it has, with the empty ones."""
    follows: bool = False
    """Whether only comments part it from the record above."""
    is_underlined: bool = False

    def is_apart_from(self, above: "Record") -> bool:
        return not self.follows and self.line > above.line + 1

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()))


@dataclass(frozen=True)
class Block:
    """Records that belong together: a list, or cells in columns."""

    records: Sequence[Record]
    is_list: bool = False
    is_markdown: bool = False
    header: Record | None = None
    """One that the file marks as such."""
    title: str | None = None
    shares_title: bool = False
    """Whether other blocks stand under the same one."""
    above: tuple[str, ...] = ()
    block_id: str | None = None
    is_among_tables: bool = False
    """Whether it is a list in the prose between pipe tables."""
    doubt: str | None = None
    fault: Malformed | None = None
    """Why it holds no table, if its shape shows that already."""


@dataclass(frozen=True)
class Sheet:
    """A text file, or one sheet of a workbook."""

    lines: Sequence[str]
    """All that it says, each of which must be accounted for."""
    blocks: Iterable[Block]
    name: str | None = None
    """For its only table, and for any that has none."""
    dice: str | None = None
    tab: str | None = None
    """What a workbook calls it."""
    reasons: dict[int, str] = field(default_factory=dict)
    """What is wrong with its cells before it is read, by line."""
    drafts: list["Draft"] = field(default_factory=list)


@dataclass(frozen=True)
class Item:
    """A row as it was written. A bare list's rows have no roll."""

    line: int
    roll: str | None
    text: str
    most: str | None = None
    """The cell of a max column."""
    weight: str | None = None
    also: str | None = None
    """What else on its line is used, such as the name of its table."""


@dataclass(frozen=True)
class Draft:
    items: list[Item]
    title: str | None = None
    dice: str | None = None
    """What the header names, which the rows must fit."""
    line: int = 0
    """Where the header is."""
    above: tuple[str, ...] = ()
    """The title and prose. Dice that they name count only if the rows fit them."""
    block_id: str | None = None
    column: str | None = None
    """The header of its results, if that could be its name."""
    is_markdown: bool = False
    is_header_sure: bool = True
    has_roll_column: bool = False
    doubt: str | None = None
    """What its layout left to a guess."""
    fault: Malformed | None = None
    """Why it cannot be a table, if its layout shows that already."""

    @property
    def lines(self) -> list[int]:
        return sorted({self.line, *(item.line for item in self.items)} - {0})


def filled(rows: Iterable[tuple[int, list[str]]]) -> list[Record]:
    written = ((line, cells) for line, cells in rows if any(cells))
    records = (Record(line, {at: c for at, c in enumerate(cells) if c.strip()}, len(cells)) for line, cells in written)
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
