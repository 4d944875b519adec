"""Recognises the roll at the start of a list's line, or the weight at its end."""

import re
from collections.abc import Sequence
from itertools import pairwise

from api.table_files.syntax.markup import has_bullet, strip_bullet
from api.table_files.syntax.roll_cells import AND_OVER, AND_UNDER, DASH, THROUGH, Bounds, parse_bounds

_MARK = rf"[.):\]]|\s{{0,3}}{DASH}(?=\s)|\s{{1,3}}[:=]"
# A roll is followed by a mark and a space ("1. Rain"), by a mark alone ("1.Rain"), or by a space alone ("1 Rain").
_AFTER_ROLL = rf"(?:(?P<mark>{_MARK})\*{{0,2}}(?:\s+|$)|(?P<tight_mark>[.):])(?=[^\W\d])|\s+)"
_RANGE = rf"\d{{1,9}}(?:\s?{THROUGH}\s?\d{{1,9}})?"
_ROLL = rf"(?:[≤≥]|[<>]=?) ?\d{{1,9}}|\d{{1,9}}(?i:{AND_OVER}|{AND_UNDER})|{_RANGE}(?:, ?[1-9]\d?(?!\d)){{0,9}}"
_SIGNED_ROLL = rf"[-+−–]?\d{{1,4}}(?:\s?{THROUGH}\s?[-+−–]?\d{{1,4}})?"

NUMBERED_ITEM = re.compile(rf"[(\[#*]{{0,2}}(?P<roll>{_ROLL})\*{{0,2}}{_AFTER_ROLL}")
"""Matches the start of "1. Rain", "(2-3) Fog" or "10+ Sun"."""
SIGNED_ITEM = re.compile(rf"[(\[*]{{0,2}}(?P<roll>{_SIGNED_ROLL})\*{{0,2}}{_AFTER_ROLL}")
"""Matches the start of "-2 to +1: Rain"."""
DIGIT_DICE_ITEM = re.compile(rf"(?P<roll>\d(?:{DASH}\d)?(?:;\d(?:{DASH}\d)?){{1,2}}){_AFTER_ROLL}")
"""Matches the start of "1-2;4-6 Rain"."""
DASHED_ITEM = re.compile(rf"(?P<roll>\d{{1,9}}) {DASH} ")
"""Matches the start of "2 - Rain"."""
WEIGHTED_ITEM = re.compile(r"(?P<text>.*[^\d\s,;]),(?P<weight>\d{1,2})")
"""Matches the whole of "Rain,3"."""


def parse_item_number(line: str) -> Bounds | None:
    """Returns the roll that a line opens with, after any bullet."""
    text = strip_bullet(line)
    match = NUMBERED_ITEM.match(text) or SIGNED_ITEM.match(text)
    if match is None:
        return None
    return parse_bounds(match["roll"])


def is_list_item(line: str) -> bool:
    """Returns whether a line opens with a number or a bullet."""
    return parse_item_number(line) is not None or has_bullet(line)


def are_numbered(lines: Sequence[str]) -> bool:
    """Returns whether the numbers that open lines are rolls. Among bare lines, "3 orcs" does not open with a roll.

    They are rolls if at least half of the lines have one, or if they start to count up from 1 anywhere.
    """
    numbers = []
    for line in lines:
        number = parse_item_number(line)
        if number:
            numbers.append(number)
    if 2 * len(numbers) >= len(lines):
        return True
    return any(first.low == 1 and second.low == first.high + 1 for first, second in pairwise(numbers))
