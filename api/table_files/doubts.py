"""Some tables may be no random tables at all. The reader does not decide that: it says what it guessed."""

import re
from collections.abc import Sequence
from itertools import pairwise

from api.table_files.looks.dice import die_in_title, fits_count, notation_in
from api.table_files.looks.marks import is_label
from api.table_files.looks.ranges import bounds_of
from api.table_files.parts import Draft

_NO_ROLLS = "It has no column of rolls and no dice that fit, as another table here has, so it may be no random table."
_GROUPS = "Blank lines part the list into groups with no marked titles, so which lines belong together is a guess."
_NUMBERS = "It has columns of numbers or prices, so it may be a table to look things up in."
_ROLLS_MISSED = (
    "Its title names dice that do not fit, or its rows hold rolls of their own, so it may have been misread."
)
_ROLL_IN_TEXT = re.compile(r"\s(\d+[-–]\d+|\d+ ?%)$|\s\d{1,3}[.)] \w")
_BETWEEN_COLUMNS = re.compile(r" [-–—] |: |\t|(?<!\d)[,;] ?(?=[\d$£€])")
_CALL_TO_ROLL = re.compile(r"\broll|^\W{0,9}\d{0,2}[dw]\d", re.IGNORECASE)
_QUANTITY = re.compile(r"[-+$£€¥]? ?\d[\d.,/–-]* ?(?:[%$£€¥]|[^\W\d]{1,7}\.?)?")


def has_rolls(draft: Draft) -> bool:
    """Tells whether the table has a column of rolls, or dice that fit. Counting 1, 2, 3 shows neither."""
    if draft.dice or draft.has_roll_column:
        return True
    spans = list(filter(None, (bounds_of(item.roll) for item in draft.items if item.roll)))
    if any(low != high for low, high in spans) or spans[:1] == [(11, 11)] or any(item.most for item in draft.items):
        return True
    # Dice in other prose are as likely to be a monster's damage.
    named = (notation_in(line) for line in [draft.title or "", *filter(_CALL_TO_ROLL.search, draft.above[-6:])])
    return any(dice and fits_count(dice, len(draft.items)) for dice in named)


def find_doubts(drafts: Sequence[Draft], lines: Sequence[str], *, file_has_rolls: bool) -> list[str | None]:
    """Gives a sentence, or None, for each table of the sheet that has these lines."""
    parted = [_is_parted(draft, lines) for draft in drafts]
    doubts = []
    for draft, is_parted in zip(drafts, parted, strict=True):
        is_unmarked = not draft.items[0].roll and not draft.line and not any(map(is_label, draft.above))
        if has_rolls(draft):
            doubt = None
        elif file_has_rolls:
            doubt = _NO_ROLLS
        elif is_parted or (is_unmarked and any(parted)):
            doubt = _GROUPS
        elif _seems_to_have_rolls(draft):
            doubt = draft.doubt or _ROLLS_MISSED
        else:
            doubt = draft.doubt
        if not doubt and _is_for_looking_up(draft):
            doubt = _NUMBERS
        doubts.append(doubt)
    return doubts


def _seems_to_have_rolls(draft: Draft) -> bool:
    with_rolls = sum(bool(_ROLL_IN_TEXT.search(item.text)) for item in draft.items)
    return 2 * with_rolls > len(draft.items) or bool(draft.title and die_in_title(draft.title)[1])


def _is_parted(draft: Draft, lines: Sequence[str]) -> bool:
    """A list with a blank line after every row is only double-spaced."""
    if draft.items[0].roll or has_rolls(draft) or (draft.line and draft.items[0].weight):
        return False
    gaps = set()
    for above, item in pairwise(draft.items):
        gaps.add(item.line > above.line + 1 and not lines[item.line - 2].strip(",;\t "))
    return len(gaps) > 1


def _is_for_looking_up(draft: Draft) -> bool:
    """A table with rolls may have a price beside each result, but not numbers alone."""
    rows = [_BETWEEN_COLUMNS.split(item.text) for item in draft.items]
    figures = [[bool(_QUANTITY.fullmatch(cell)) for cell in row] for row in rows if len(row) > 1]
    if has_rolls(draft):
        return sum(map(all, figures)) == len(rows)
    return 2 * sum(map(any, figures)) > len(rows)
