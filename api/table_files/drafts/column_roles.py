"""Decides which of a table's columns hold its rolls, its weights and its results."""

from collections import Counter
from collections.abc import Sequence

from api.table_files.errors import make_line_error
from api.table_files.intermediate import Record
from api.table_files.syntax.headers import ColumnKind
from api.table_files.syntax.roll_cells import is_roll, normalise_cell, parse_bounds, starts_at_one

ColumnKinds = dict[int, ColumnKind | None]
"""Has an item for each column that has a header. The value is None if the header is not one that we know."""


def find_roll_columns(kinds: ColumnKinds, rows: Sequence[Record], header_line: int) -> list[int]:
    """Returns one column of ranges, or a min column and a max column, or nothing if the table has no rolls."""
    min_columns = _list_columns(kinds, "min")
    max_columns = _list_columns(kinds, "max")
    range_columns = _list_columns(kinds, "roll")
    roll_counts: Counter[int] = Counter()
    for row in rows:
        roll_counts.update(column for column, cell in row.cells.items() if is_roll(cell))

    filled_range_columns = [column for column in range_columns if column in roll_counts]
    if len(min_columns) > 1 or len(filled_range_columns) > 1:
        raise make_line_error(
            header_line, "there are several columns of rolls. Move all the rows into one column, one below another"
        )
    if min_columns and max_columns:
        return [min_columns[0], max_columns[0]]
    if filled_range_columns:
        return filled_range_columns
    if range_columns:
        return [range_columns[0]]
    return _guess_roll_columns(kinds, rows, roll_counts)


def find_weight_column(kinds: ColumnKinds, header_line: int) -> int | None:
    weight_columns = _list_columns(kinds, "weight")
    if not weight_columns:
        return None
    if len(weight_columns) > 1:
        raise make_line_error(header_line, "there are several columns of weights. Keep one")
    return weight_columns[0]


def find_result_columns(
    kinds: ColumnKinds, rows: Sequence[Record], roll_columns: list[int], *, header_width: int, separate: bool
) -> list[int]:
    """Returns the columns that are headed as results, or else all that the header has, or else the fullest."""
    cell_counts: Counter[int] = Counter()
    columns_with_words = set()
    for row in rows:
        for column, cell in row.cells.items():
            if column not in roll_columns and kinds.get(column) not in ("index", "weight"):
                cell_counts[column] += 1
            if not cell.strip().isdigit():
                columns_with_words.add(column)

    columns = _list_headed_result_columns(kinds, roll_columns, separate=separate)
    # A column under a blank header cell holds results too, unless it is plain numbers to the left of the rolls.
    first_roll_column = min(roll_columns, default=header_width)
    for column in cell_counts:
        has_blank_header = column < header_width and column not in kinds
        if has_blank_header and (column in columns_with_words or column > first_roll_column):
            columns.append(column)
    if columns:
        return sorted(columns)
    return _guess_result_columns(kinds, rows, cell_counts)


def _list_columns(kinds: ColumnKinds, kind: ColumnKind) -> list[int]:
    return [column for column in kinds if kinds[column] == kind]


def _guess_roll_columns(kinds: ColumnKinds, rows: Sequence[Record], roll_counts: Counter[int]) -> list[int]:
    """Finds the rolls where no header names them, among the columns that are at least half numbers."""
    wide_row_count = sum(1 for row in rows if row.has_several_cells)
    numeric_columns = []
    for column in sorted(roll_counts):
        if 2 * roll_counts[column] >= wide_row_count and kinds.get(column) in (None, "index", "min"):
            numeric_columns.append(column)
    if kinds and not any(_holds_rolls(column, kinds, rows) for column in numeric_columns):
        return []
    first_two = numeric_columns[:2]
    if len(first_two) == 2 and _are_min_and_max(first_two[0], first_two[1], rows[0]):
        return first_two
    return numeric_columns[:1]


def _holds_rolls(column: int, kinds: ColumnKinds, rows: Sequence[Record]) -> bool:
    """Returns whether a numeric column holds rolls.

    Plain numbers may just as well be ids, ages or prices. Unless they come first, they are left among the results.
    """
    cells = [row.cells[column] for row in rows if column in row.cells]
    comes_first = column <= min(kinds)
    numbers = []
    for cell in cells:
        bounds = parse_bounds(cell)
        if bounds and bounds.low == bounds.high:
            numbers.append(bounds.low)
    if len(numbers) < len(cells):
        return comes_first or any(starts_at_one(cell) for cell in cells)

    has_weights = "weight" in kinds.values()
    if kinds.get(column) == "index":
        # Rolls start where one die, 2d6, 3d6, d66 or Fate dice do.
        lowest = min(numbers)
        return not has_weights and (lowest in (1, 2, 3, 11) or lowest < 0)
    if has_weights:
        return comes_first and column in kinds and 1 in numbers
    return comes_first


def _are_min_and_max(left: int, right: int, row: Record) -> bool:
    """Returns whether two columns of a row hold plain numbers side by side, with a result in some other column."""
    other_columns = [column for column in row.cells if column not in (left, right)]
    if not other_columns or any(left < column < right for column in other_columns):
        return False
    cells = [row.cells[column] for column in (left, right) if column in row.cells]
    return all(normalise_cell(cell).replace(".", "").isdigit() for cell in cells)


def _list_headed_result_columns(kinds: ColumnKinds, roll_columns: list[int], *, separate: bool) -> list[int]:
    result_columns = _list_columns(kinds, "result")
    if result_columns and not separate:
        return result_columns
    return [column for column in kinds if column not in roll_columns and kinds[column] in (None, "result", "table")]


def _guess_result_columns(kinds: ColumnKinds, rows: Sequence[Record], cell_counts: Counter[int]) -> list[int]:
    """Returns the fullest column. Without a header, it adds any column that opens with a capital in every row."""
    columns = {column for column, _ in cell_counts.most_common(1)}
    if not kinds and len(rows) > 1:
        # The rest of a result, after a comma that was not quoted, seldom opens with a capital in every row.
        for column in cell_counts:
            if all(_opens_with_a_capital(row.cells.get(column, "")) for row in rows):
                columns.add(column)
    return sorted(columns)


def _opens_with_a_capital(cell: str) -> bool:
    return cell.lstrip("*_ ")[:1].isupper()
