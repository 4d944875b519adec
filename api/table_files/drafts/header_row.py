"""Divides a block's records into the lines above the header, the header, and the rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from api.table_files.errors import make_line_error
from api.table_files.intermediate import Record
from api.table_files.syntax.headers import MAX_COLUMNS, classify_column, is_header
from api.table_files.syntax.roll_cells import is_roll, starts_at_one

NO_ROWS_UNDER_HEADER = "the header has no rows under it. Add them"


@dataclass(frozen=True, kw_only=True)
class HeaderAndRows:
    """A table in columns. If it has no header, `header` is a record without cells."""

    lines_above: Sequence[str]
    header: Record
    rows: Sequence[Record]

    @property
    def filled_columns(self) -> set[int]:
        """The columns in which the header or any row has a cell."""
        columns = set(self.header.cells)
        for row in self.rows:
            columns.update(row.cells)
        return columns


def split_at_header(records: Sequence[Record], marked_header: Record | None) -> HeaderAndRows:
    """Finds a block's header. `marked_header` is the one that the file marks as such, if it does."""
    header_index, first_row_index = _locate_header(records, marked_header)
    if header_index is None:
        width = marked_header.width if marked_header else 0
        header = Record(line=records[first_row_index].line, cells={}, width=width)
        records_above = records[:first_row_index]
        records_below = records[first_row_index:]
    else:
        header = records[header_index]
        records_above = records[:header_index]
        records_below = records[header_index + 1 :]

    # A long table may repeat its header.
    rows = [record for record in records_below if record.cells != header.cells]
    if not rows:
        raise make_line_error(header.line, NO_ROWS_UNDER_HEADER)
    table = HeaderAndRows(lines_above=[record.first_cell for record in records_above], header=header, rows=rows)
    if len(table.filled_columns) > MAX_COLUMNS:
        raise make_line_error(header.line, f"the table has more than {MAX_COLUMNS} columns. Keep the rolls and results")
    return table


def find_first_wide_index(records: Sequence[Record]) -> int:
    """Returns the index of the first record that has several cells, or 0 if none has."""
    for index, record in enumerate(records):
        if record.has_several_cells:
            return index
    return 0


def _locate_header(records: Sequence[Record], marked_header: Record | None) -> tuple[int | None, int]:
    """Returns the index of the header, or None if there is none, and the index of the first row."""
    first_row = _find_row_under_known_header(records)
    if first_row is None:
        first_row = _find_first_row_with_a_roll(records)

    if first_row is not None:
        # A marked header is still a header if a later cell looks like a roll, as long as its first cell does not.
        if first_row == 0 and marked_header and marked_header.cells and not is_roll(marked_header.first_cell):
            first_row = 1
        return _find_header_above(records, first_row), first_row

    # The table has no rolls to go by.
    if marked_header is None:
        header_index = find_first_wide_index(records)
        _refuse_ambiguous_header(records[header_index])
        return header_index, header_index + 1
    if marked_header.cells:
        return 0, 1
    return None, 0


def _find_row_under_known_header(records: Sequence[Record]) -> int | None:
    """Looks for a header such as "Roll". This is tried first, since a title may hold a date that looks like a roll."""
    for index, (record, next_record) in enumerate(pairwise(records)):
        if any(starts_at_one(cell) for cell in record.cells.values()):
            return None
        if is_header(record) and not is_header(next_record):
            return index + 1
    return None


def _find_first_row_with_a_roll(records: Sequence[Record]) -> int | None:
    for index, record in enumerate(records):
        if record.has_several_cells:
            has_roll = any(is_roll(cell) for cell in record.cells.values())
        else:
            has_roll = starts_at_one(record.first_cell)
        if not has_roll:
            continue
        # Below rows that had none, a number outside the first column is only part of a result.
        is_below_other_rows = index > 1 and all(earlier.has_several_cells for earlier in records[:index])
        if is_below_other_rows and not is_roll(record.first_cell):
            return None
        return index
    return None


def _find_header_above(records: Sequence[Record], first_row: int) -> int | None:
    """Returns the index of the header above the first row. The label of a group may stand between the two."""
    if first_row > 0:
        previous = records[first_row - 1]
        if previous.has_several_cells or classify_column(previous.first_cell) is not None:
            return first_row - 1
    if first_row > 1 and records[first_row - 2].cells.keys() == records[first_row].cells.keys():
        return first_row - 2
    return None


def _refuse_ambiguous_header(record: Record) -> None:
    """Refuses a first line such as "Rope, frayed", which may be a single result that has a comma in it."""
    first, *others = [cell.strip() for cell in record.cells.values()]
    if first[0].isupper() and others and all(cell[0].islower() and not classify_column(cell) for cell in others):
        raise make_line_error(
            record.line,
            "this may be a header or a row. Add a header, or save a bare list as plain text. "
            "That is sent as `text/plain`",
        )
