"""Divides a spreadsheet whose tables stand one under another into a block for each table."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from api.table_files.blocks.list_sections import split_into_lists
from api.table_files.errors import make_line_error
from api.table_files.intermediate import Block, Record
from api.table_files.syntax.headers import classify_column, is_header
from api.table_files.syntax.roll_cells import is_roll, parse_bounds, parse_bounds_or_zero
from domain.core import limits


def split_sheet_into_blocks(records: Sequence[Record]) -> Iterator[Block]:
    """Returns a sheet's blocks. A sheet with a single column is read as lists."""
    roll_lines = [record.line for record in records if is_roll(record.first_cell)]
    if len(roll_lines) > limits.UPLOAD_ROWS + limits.TABLES:
        raise make_line_error(roll_lines[limits.UPLOAD_ROWS], f"a file has at most {limits.UPLOAD_ROWS:,} rows")
    if any(record.has_several_cells for record in records):
        return _split_stacked_tables(records)
    return split_into_lists(records, is_markdown=False)


def _split_stacked_tables(records: Sequence[Record]) -> Iterator[Block]:
    """Starts a new block under a different header, or where the rolls start again after a header or a break."""
    row_indexes = [index for index, record in enumerate(records) if _is_row_with_a_roll(record)]
    header = None
    if row_indexes:
        header = _find_last_header(records[: row_indexes[0]])
    # Rows that name their own table are sorted into tables by the next step.
    if header and any(classify_column(cell) == "table" for cell in header.cells.values()):
        yield Block(records=records)
        return

    start = 0
    seen_rolls: set[int] = set()
    for previous_index, index in pairwise(row_indexes):
        previous_row = records[previous_index]
        row = records[index]
        previous_bounds = parse_bounds(previous_row.first_cell)
        if previous_bounds:
            seen_rolls.add(previous_bounds.low)
        new_header = _find_last_header(records[previous_index + 1 : index])
        roll = parse_bounds_or_zero(row.first_cell).low

        is_first_after_a_break = roll == 1 and _has_gap_between(previous_row, row)
        rolls_start_again = roll in seen_rolls and (new_header is not None or is_first_after_a_break)
        header_changes = header is not None and new_header is not None and new_header.cells != header.cells
        if rolls_start_again or header_changes:
            yield Block(records=records[start : previous_index + 1])
            start = previous_index + 1
            header = new_header
            seen_rolls = set()
    yield Block(records=records[start:])


def _is_row_with_a_roll(record: Record) -> bool:
    return record.has_several_cells and any(is_roll(cell) for cell in record.cells.values())


def _find_last_header(records: Sequence[Record]) -> Record | None:
    for record in reversed(records):
        if is_header(record):
            return record
    return None


def _has_gap_between(previous_row: Record, row: Record) -> bool:
    """Returns whether any line lies between two rows, allowing for the line breaks inside quoted cells."""
    inner_line_breaks = sum(cell.count("\n") for cell in previous_row.cells.values())
    return row.line > previous_row.line + inner_line_breaks + 1
