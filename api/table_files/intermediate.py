"""Defines what the reader's steps hand to each other.

A file has one `SourceSheet`, or several if it is a workbook. A sheet is divided into `Block`s of `Record`s, and each
block gives `Draft`s of `DraftRow`s. Everything keeps its line number, counted from 1, so that an error can name it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from api.table_files.errors import make_line_error
from domain.core import limits
from domain.core.errors import InvalidRequest

_MAX_RECORDS = 2 * limits.TABLE_ROWS


@dataclass(frozen=True, kw_only=True)
class Record:
    """Holds one line of a file, split into cells. A line of a list is a single cell."""

    line: int
    cells: dict[int, str]
    """The cells that are not empty, by column."""
    width: int = 0
    """The number of cells, counting the empty ones."""
    follows_previous: bool = False
    """Whether nothing but comments lies between this record and the one above."""
    is_underlined: bool = False

    @property
    def first_cell(self) -> str:
        return next(iter(self.cells.values()))

    @property
    def has_several_cells(self) -> bool:
        return len(self.cells) > 1

    def is_apart_from(self, previous: "Record") -> bool:
        """Returns whether there is a break, such as a blank line, between the previous record and this one."""
        return not self.follows_previous and self.line > previous.line + 1


@dataclass(frozen=True, kw_only=True)
class Block:
    """Records that belong together, either as a list or as cells in columns."""

    records: Sequence[Record]
    is_list: bool = False
    is_markdown: bool = False
    header: Record | None = None
    """The header, if the file marks it as one, as a Markdown table does."""
    title: str | None = None
    shares_title: bool = False
    """Whether other blocks stand under the same title."""
    lines_above: tuple[str, ...] = ()
    block_id: str | None = None
    """The id after a `^`, by which Obsidian links to the block."""
    is_among_tables: bool = False
    """Whether it is a list in the prose between pipe tables."""
    doubt: str | None = None
    error: InvalidRequest | None = None
    """Why it holds no table, if its shape already shows that."""


@dataclass(frozen=True, kw_only=True)
class DraftRow:
    """A row as it was written, before its roll or weight is parsed."""

    line: int
    text: str
    roll: str | None = None
    """It is None if the table has no rolls at all, and empty if only this row lacks one."""
    max_roll: str | None = None
    """The cell of a max column. `roll` then holds the cell of the min column."""
    weight: str | None = None
    other_text: str | None = None
    """Anything else on the row's line that was used, such as the name of its table."""


@dataclass(frozen=True, kw_only=True)
class Draft:
    """A table as it was written, before its rows are checked against its dice."""

    rows: list[DraftRow]
    title: str | None = None
    dice: str | None = None
    """The dice that the header names, which the rows must fit."""
    header_line: int = 0
    """It is 0 for a list that has no header."""
    lines_above: tuple[str, ...] = ()
    """The title and prose above the table. Dice that they name count only if the rows fit them."""
    block_id: str | None = None
    column_name: str | None = None
    """The header of the results, if that could be the table's name."""
    is_markdown: bool = False
    is_header_certain: bool = True
    has_roll_column: bool = False
    doubt: str | None = None
    """A sentence that says what had to be guessed about the layout."""
    error: InvalidRequest | None = None
    """Why it cannot be a table, if its layout already shows that."""

    @property
    def lines(self) -> list[int]:
        """The numbers of the lines that hold its header and its rows, in order."""
        lines = {row.line for row in self.rows}
        if self.header_line:
            lines.add(self.header_line)
        return sorted(lines)


@dataclass(frozen=True, kw_only=True)
class SourceSheet:
    """A text file, or one sheet of a workbook."""

    lines: Sequence[str]
    """All of its text. Each line must end up either in a table or among the skipped lines."""
    blocks: Iterable[Block]
    name: str | None = None
    """The name for its only table, and for any table that has none."""
    dice: str | None = None
    """The dice that its front matter names."""
    tab_name: str | None = None
    """What a workbook calls it."""
    line_problems: dict[int, str] = field(default_factory=dict)
    """What is known to be wrong with its cells before it is read, by line."""
    drafts: list[Draft] = field(default_factory=list)


def build_records(numbered_rows: Iterable[tuple[int, list[str]]]) -> list[Record]:
    """Makes a record of each line number and its cells, leaving out blank rows and rows of dashes."""
    records = []
    for line, cells in numbered_rows:
        if not any(cells):
            continue
        filled_cells = {column: cell for column, cell in enumerate(cells) if cell.strip()}
        if not filled_cells or _is_divider(filled_cells):
            continue
        records.append(Record(line=line, cells=filled_cells, width=len(cells)))
        if len(records) == _MAX_RECORDS:
            raise make_line_error(records[limits.TABLE_ROWS].line, f"a table has at most {limits.TABLE_ROWS:,} rows")
    return records


def _is_divider(cells: dict[int, str]) -> bool:
    return len(cells) > 1 and not any(cell.strip("-=_ ") for cell in cells.values())
