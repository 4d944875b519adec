"""Works out how a block of columns is laid out.

It may be a single column, a grid, panes that stand side by side, rows that each name their table, or an ordinary
table. A pane is a column of rolls together with the results to its right.
"""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import pairwise

from api.table_files.drafts.columns import read_columns
from api.table_files.drafts.grids import read_grid
from api.table_files.drafts.header_row import (
    NO_ROWS_UNDER_HEADER,
    HeaderAndRows,
    find_first_wide_index,
    split_at_header,
)
from api.table_files.drafts.lists import read_list
from api.table_files.errors import make_line_error
from api.table_files.intermediate import Block, Draft, Record
from api.table_files.syntax.headers import classify_column, find_header_dice
from api.table_files.syntax.roll_cells import is_roll, parse_bounds_or_zero, starts_at_one
from api.table_files.syntax.titles import clean_title


def read_column_block(block: Block, *, separate: bool) -> list[Draft]:
    """Returns the drafts of a block that is not a list."""
    records = block.records
    if block.header and not any(record.has_several_cells for record in records):
        return [_read_single_column(records, block.header)]

    grid = read_grid(records, block.lines_above)
    if grid:
        return [grid]

    table = split_at_header(records, block.header)
    pane_starts = _find_pane_starts(table)
    if pane_starts:
        return _read_panes(table, pane_starts)

    named_drafts = _read_rows_that_name_their_table(table, separate=separate)
    if named_drafts:
        return named_drafts
    return read_columns(table, separate=separate)


def _read_single_column(records: Sequence[Record], header: Record) -> Draft:
    """Reads a pipe table that has one column as a list, whose header may give its dice or its name."""
    rows = [record for record in records if record is not header]
    if not rows:
        raise make_line_error(header.line, NO_ROWS_UNDER_HEADER)
    header_cell = header.first_cell if header.cells else ""
    column_name = None
    if classify_column(header_cell) is None:
        column_name = clean_title(header_cell)
    draft = read_list(rows, is_markdown=False)
    dice = draft.dice or find_header_dice([header_cell])
    return replace(draft, header_line=header.line, dice=dice, column_name=column_name)


def _read_rows_that_name_their_table(table: HeaderAndRows, *, separate: bool) -> list[Draft]:
    """Sorts rows into tables by a column that is headed "Table". Returns nothing if there is no such column."""
    name_column = _find_name_column(table)
    if name_column is None:
        return []
    rows_by_name: dict[str, list[Record]] = {}
    name = ""
    for row in table.rows:
        # A row that leaves the name blank belongs to the same table as the row above.
        if name_column in row.cells:
            name = row.cells[name_column].strip()
        rest_of_row = _drop_columns(row, [name_column])
        if rest_of_row.cells:
            rows_by_name.setdefault(name, []).append(rest_of_row)
    # If every row names a different table, the column is part of the results.
    if len(table.rows) > 1 and len(rows_by_name) == len(table.rows):
        return []

    header = _drop_columns(table.header, [name_column])
    drafts = []
    for name, rows in rows_by_name.items():
        for draft in read_columns(HeaderAndRows(lines_above=[name], header=header, rows=rows), separate=separate):
            draft_rows = [replace(row, other_text=name) for row in draft.rows]
            drafts.append(replace(draft, rows=draft_rows))
    return drafts


def _find_name_column(table: HeaderAndRows) -> int | None:
    """Returns the column that is headed "Table", provided that the first row fills it in."""
    if not table.header.has_several_cells:
        return None
    columns = [column for column, cell in table.header.cells.items() if classify_column(cell) == "table"]
    if columns and columns[0] in table.rows[0].cells:
        return columns[0]
    return None


def _find_pane_starts(table: HeaderAndRows) -> list[int]:
    """Returns the columns of rolls, if there are several and each has results to its right."""
    first_row = table.rows[find_first_wide_index(table.rows)]
    starts = _find_repeated_roll_columns(table.header, first_row)
    if len(starts) < 2:
        return []
    edges = [*starts, max(first_row.cells) + 1]
    if all(right - left > 1 for left, right in pairwise(edges)):
        return starts
    return []


def _find_repeated_roll_columns(header: Record, first_row: Record) -> list[int]:
    """Returns the columns that hold a roll in the first row, and whose headers agree that they are rolls."""
    numeric_columns = [column for column, cell in first_row.cells.items() if is_roll(cell)]
    header_cells = {column: header.cells.get(column, "") for column in numeric_columns}
    for kind in ("min", "roll"):
        columns = [column for column in numeric_columns if classify_column(header_cells[column]) == kind]
        if columns:
            return columns

    # Under headers that we do not know, the columns must be headed alike, and only one of them may start at 1.
    are_headed_alike = len({cell.strip() for cell in header_cells.values()}) == 1
    columns_from_one = sum(1 for column in numeric_columns if starts_at_one(first_row.cells[column]))
    if are_headed_alike and columns_from_one < 2:
        return numeric_columns
    return []


def _read_panes(table: HeaderAndRows, pane_starts: list[int]) -> list[Draft]:
    """Reads each pane, and joins it to the one on its left unless its rolls start again or its dice differ."""
    columns = table.filled_columns
    edges = [0, *pane_starts[1:], max(columns) + 1]
    drafts: list[Draft] = []
    for left, right in pairwise(edges):
        other_columns = {column for column in columns if not left <= column < right}
        header = _drop_columns(table.header, other_columns)
        rows = [_drop_columns(row, other_columns) for row in table.rows]
        filled_rows = [row for row in rows if row.cells]
        (pane,) = read_columns(replace(table, header=header, rows=filled_rows), separate=False)
        if drafts and _continues_table(drafts[-1], pane):
            drafts[-1] = replace(drafts[-1], rows=drafts[-1].rows + pane.rows)
        else:
            drafts.append(pane)
    return drafts


def _continues_table(previous: Draft, pane: Draft) -> bool:
    return _find_lowest_roll(pane) != _find_lowest_roll(previous) and pane.dice in (None, previous.dice)


def _find_lowest_roll(draft: Draft) -> int:
    return min((parse_bounds_or_zero(row.roll or "").low for row in draft.rows), default=0)


def _drop_columns(record: Record, columns: Container[int]) -> Record:
    return replace(record, cells={column: cell for column, cell in record.cells.items() if column not in columns})
