"""Reads a list whose rows have no numbers, bullets or weights.

Nothing marks the rows of such a list, so any title or header above them has to mark itself.
"""

from collections.abc import Sequence
from itertools import pairwise

from api.table_files.errors import make_line_error
from api.table_files.intermediate import DraftRow, Record
from api.table_files.syntax.dice import find_dice, find_title_dice, fit_dice_to_row_count
from api.table_files.syntax.headers import is_list_header
from api.table_files.syntax.markup import is_bold, is_heading
from api.table_files.syntax.roll_cells import is_roll, starts_at_one
from api.table_files.syntax.titles import is_label
from domain.core.text.wording import clip


def read_bare_rows(records: Sequence[Record]) -> list[DraftRow]:
    """Returns a row for each line below the list's titles and header."""
    first_row = _find_first_row(records)
    rows = [DraftRow(line=record.line, text=record.first_cell.strip()) for record in records[first_row:]]
    if len(rows) > 1 and starts_at_one(rows[0].text) and not is_roll(rows[1].text):
        raise make_line_error(rows[0].line, "a roll has no result. Put its result on the same line")
    for row in rows:
        if is_heading(row.text):
            raise make_line_error(
                row.line, "this may be a heading or a comment. Give the first list a title, or use //"
            )
    return rows


def _find_first_row(records: Sequence[Record]) -> int:
    """Returns the index of the first record that is neither a title nor a header."""
    header_index = _find_header(records)
    if header_index is not None:
        return header_index + 1
    title_index = _find_title_with_dice(records)
    if title_index is not None:
        return title_index + 1

    heading_count = 0
    while heading_count < len(records) and is_heading(records[heading_count].first_cell):
        heading_count += 1
    if heading_count > 0:
        return heading_count
    if len(records) > 1 and _first_line_stands_out(records):
        return 1
    return 0


def _find_header(records: Sequence[Record]) -> int | None:
    """Returns the index of a header among the first four lines. Below the first line, only "Result" counts."""
    for index in reversed(range(min(len(records), 4))):
        text = records[index].first_cell
        if is_list_header(text) and (index == 0 or text.strip().lower() in ("result", "results")):
            return index
    return None


def _find_title_with_dice(records: Sequence[Record]) -> int | None:
    """Returns the index of a first or second line such as "d6 Weather", whose dice fit the lines below it."""
    for index, record in enumerate(records[:2]):
        text = record.first_cell
        rows = records[index + 1 :]
        dice = find_title_dice(text)
        if not dice or not fit_dice_to_row_count(dice, len(rows)):
            continue
        # On the second line, "d4 goblins" is a row, and "d4 Goblins" is a title.
        last_word = text.split()[-1]
        if index > 0 and not last_word[0].isupper():
            continue
        rows_that_open_with_dice = sum(1 for row in rows if find_dice(row.first_cell.split()[0]))
        if not is_label(text) and 2 * rows_that_open_with_dice >= len(rows):
            raise make_line_error(record.line, f"“{clip(text.strip(), 40)}” may be a title or a row. Number the rows")
        return index
    return None


def _first_line_stands_out(records: Sequence[Record]) -> bool:
    """Returns whether the first line ends in a colon, or is the only one in bold, or the only one above a break."""
    first, *rest = records
    if first.first_cell.rstrip().endswith(":"):
        return True
    if is_bold(first.first_cell) and not any(is_bold(record.first_cell) for record in rest):
        return True
    if len(rest) < 2 or not rest[0].is_apart_from(first):
        return False
    return not any(record.is_apart_from(previous) for previous, record in pairwise(rest))
