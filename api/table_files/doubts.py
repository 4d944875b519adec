"""Step four marks the tables that may not be random tables at all, such as a price list.

The reader does not decide that. It gives such a table a "doubt", which is a sentence that says what it guessed, and
the table then loads only if the user asks for it.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from api.table_files.intermediate import Draft
from api.table_files.syntax.dice import find_dice, find_title_dice, fit_dice_to_row_count
from api.table_files.syntax.roll_cells import parse_bounds
from api.table_files.syntax.titles import is_label

_NO_ROLLS = (
    "It may not be a random table. Unlike another table in the file, it has no column of rolls and no dice that fit."
)
_GROUPS = (
    "Blank lines split the list into groups with no marked titles, so the server had to guess which lines belong "
    "together."
)
_NUMBERS = "It has columns of numbers or prices, so it may be a table to look things up in."
_ROLLS_MISSED = (
    "Its title names dice that do not fit, or its rows hold rolls of their own, so it may have been misread."
)
_ROLL_IN_TEXT = re.compile(r"\s(\d+[-–]\d+|\d+ ?%)$|\s\d{1,3}[.)] \w")
_COLUMN_SEPARATOR = re.compile(r" [-–—] |: |\t|(?<!\d)[,;] ?(?=[\d$£€])")
_CALL_TO_ROLL = re.compile(r"\broll|^\W{0,9}\d{0,2}[dw]\d", re.IGNORECASE)
_QUANTITY = re.compile(r"[-+$£€¥]? ?\d[\d.,/–-]* ?(?:[%$£€¥]|[^\W\d]{1,7}\.?)?")
_PROSE_LINES_TO_SEARCH = 6


def has_rolls(draft: Draft) -> bool:
    """Returns whether the table has a column of rolls, or dice that fit. Rows that count 1, 2, 3 show neither."""
    if draft.dice or draft.has_roll_column:
        return True
    return _is_numbered_like_rolls(draft) or _names_dice_that_fit(draft)


def find_doubts(drafts: Sequence[Draft], lines: Sequence[str], *, file_has_rolls: bool) -> list[str | None]:
    """Returns a doubt, or None, for each table of the sheet that has these lines."""
    grouped_flags = [_is_split_into_groups(draft, lines) for draft in drafts]
    sheet_has_groups = any(grouped_flags)
    doubts = []
    for draft, is_grouped in zip(drafts, grouped_flags, strict=True):
        if has_rolls(draft):
            doubt = None
        elif file_has_rolls:
            doubt = _NO_ROLLS
        elif is_grouped or (sheet_has_groups and _is_unmarked(draft)):
            doubt = _GROUPS
        elif not draft.doubt and _seems_to_have_unread_rolls(draft):
            doubt = _ROLLS_MISSED
        else:
            doubt = draft.doubt
        if not doubt and _is_lookup_table(draft):
            doubt = _NUMBERS
        doubts.append(doubt)
    return doubts


def _is_numbered_like_rolls(draft: Draft) -> bool:
    """Returns whether any row has a range, or the rows start at 11 as those of a d66 do."""
    all_bounds = []
    for row in draft.rows:
        if row.max_roll:
            return True
        bounds = parse_bounds(row.roll) if row.roll else None
        if bounds:
            all_bounds.append(bounds)
    if not all_bounds:
        return False
    return all_bounds[0] == (11, 11) or any(bounds.low != bounds.high for bounds in all_bounds)


def _names_dice_that_fit(draft: Draft) -> bool:
    """Returns whether the title, or a nearby instruction to roll, names dice that have one total for each row."""
    # Dice in any other prose are as likely to be a monster's damage.
    texts = [line for line in draft.lines_above[-_PROSE_LINES_TO_SEARCH:] if _CALL_TO_ROLL.search(line)]
    if draft.title:
        texts.append(draft.title)
    for text in texts:
        dice = find_dice(text)
        if dice and fit_dice_to_row_count(dice, len(draft.rows)):
            return True
    return False


def _is_unmarked(draft: Draft) -> bool:
    """Returns whether nothing shows where the table starts: it has no numbers, no header and no label."""
    if draft.rows[0].roll or draft.header_line:
        return False
    return not any(is_label(line) for line in draft.lines_above)


def _seems_to_have_unread_rolls(draft: Draft) -> bool:
    """Returns whether most results still hold something like a roll, or the title names dice."""
    rows_with_rolls = sum(1 for row in draft.rows if _ROLL_IN_TEXT.search(row.text))
    if 2 * rows_with_rolls > len(draft.rows):
        return True
    return bool(draft.title and find_title_dice(draft.title))


def _is_split_into_groups(draft: Draft, lines: Sequence[str]) -> bool:
    """Returns whether blank lines separate some of a bare list's rows. If they separate all, it is double-spaced."""
    first_row = draft.rows[0]
    if first_row.roll or has_rolls(draft) or (draft.header_line and first_row.weight):
        return False
    blank_above = []
    for previous, row in pairwise(draft.rows):
        line_above = row.line - 1
        blank_above.append(line_above > previous.line and not lines[line_above - 1].strip(",;\t "))
    return any(blank_above) and not all(blank_above)


def _is_lookup_table(draft: Draft) -> bool:
    """Returns whether the results are mostly numbers or prices.

    A table with rolls may have a price beside each result, so it is suspect only if it has nothing but numbers.
    """
    rows_with_a_quantity = 0
    rows_of_only_quantities = 0
    for row in draft.rows:
        cells = _COLUMN_SEPARATOR.split(row.text)
        if len(cells) < 2:
            continue
        quantity_count = sum(1 for cell in cells if _QUANTITY.fullmatch(cell))
        if quantity_count > 0:
            rows_with_a_quantity += 1
        if quantity_count == len(cells):
            rows_of_only_quantities += 1
    if has_rolls(draft):
        return rows_of_only_quantities == len(draft.rows)
    return 2 * rows_with_a_quantity > len(draft.rows)
