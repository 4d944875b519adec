"""Reads a grid in which one die picks the row and another picks the column, as a table on digit dice such as d66."""

import re
from collections.abc import Sequence
from itertools import pairwise

from api.table_files.drafts.header_row import find_first_wide_index
from api.table_files.errors import make_line_error
from api.table_files.intermediate import Draft, DraftRow, Record
from api.table_files.syntax.dice import parse_table_dice
from api.table_files.syntax.roll_cells import Bounds, is_roll, parse_bounds, parse_bounds_or_zero, starts_at_one
from api.table_files.syntax.titles import choose_title

_FIRST_DIE_PICKS_COLUMN = re.compile(r"\b(first|1st)\b((?!row|second)[^.,;]){0,40}\bcolumn", re.IGNORECASE)


def read_grid(records: Sequence[Record], prose_above: Sequence[str]) -> Draft | None:
    """Returns a draft with a row for each cell of the grid, or None if the records are not a grid."""
    header_index = find_first_wide_index(records)
    header = records[header_index]
    rows = records[header_index + 1 :]
    if not rows or not starts_at_one(rows[0].first_cell):
        return None
    roll_column = min(rows[0].cells)
    column_rolls = _parse_column_rolls(header, roll_column)
    if column_rolls is None:
        return None

    lines_above = [record.first_cell for record in records[:header_index]]
    is_column_first = any(_FIRST_DIE_PICKS_COLUMN.search(line) for line in [*prose_above, *lines_above])
    draft_rows = []
    for row in rows:
        draft_rows.extend(_read_grid_row(row, roll_column, column_rolls, is_column_first=is_column_first))

    row_die_sides = parse_bounds_or_zero(rows[-1].first_cell).high
    column_die_sides = list(column_rolls.values())[-1].high
    dice = f"d{row_die_sides};d{column_die_sides}"
    if not parse_table_dice(dice, lowest=11):
        raise make_line_error(
            header.line,
            "a grid needs two dice of the same size that are read as digits, as in d66. "
            "Make a table of each column instead",
        )
    return Draft(
        rows=draft_rows,
        title=choose_title(lines_above),
        dice=dice,
        header_line=header.line,
        lines_above=tuple(lines_above),
    )


def _parse_column_rolls(header: Record, roll_column: int) -> dict[int, Bounds] | None:
    """Returns the roll over each column of results, or None unless the header counts up from 1 without a gap."""
    if is_roll(header.cells.get(roll_column, "")):
        return None
    column_rolls = {}
    for column, cell in header.cells.items():
        if column == roll_column:
            continue
        bounds = parse_bounds(cell)
        if column < roll_column or bounds is None:
            return None
        column_rolls[column] = bounds

    rolls = list(column_rolls.values())
    if len(rolls) < 2 or rolls[0].low != 1:
        return None
    if any(right.low != left.high + 1 for left, right in pairwise(rolls)):
        return None
    return column_rolls


def _read_grid_row(
    row: Record, roll_column: int, column_rolls: dict[int, Bounds], *, is_column_first: bool
) -> list[DraftRow]:
    """Returns a draft row for each result in one row of the grid, with a roll such as "1-1;3-4"."""
    row_roll = parse_bounds(row.cells.get(roll_column, ""))
    if row_roll is None or row.cells.keys() != {roll_column, *column_rolls}:
        raise make_line_error(row.line, "a row of the grid needs its number, and one result in each column")
    draft_rows = []
    for column, column_roll in column_rolls.items():
        digits = [f"{row_roll.low}-{row_roll.high}", f"{column_roll.low}-{column_roll.high}"]
        if is_column_first:
            digits.reverse()
        text = row.cells[column].strip()
        draft_rows.append(DraftRow(line=row.line, roll=";".join(digits), text=text, other_text=row.cells[roll_column]))
    return draft_rows
