"""The roll or the weight on a line of a list."""

import re
from collections.abc import Sequence
from itertools import pairwise

from api.table_files.looks.marks import BULLET
from api.table_files.looks.ranges import AND_OVER, AND_UNDER, DASH, THROUGH, bounds_of

_MARK = rf"[.):\]]|\s{{0,3}}{DASH}(?=\s)|\s{{1,3}}[:=]"
_AFTER = rf"(?:(?P<mark>{_MARK})\*{{0,2}}(?:\s+|$)|(?P<tight>[.):])(?=[^\W\d])|\s+)"
_SPAN = rf"\d{{1,9}}(?:\s?{THROUGH}\s?\d{{1,9}})?"
_ROLL = rf"(?:[≤≥]|[<>]=?) ?\d{{1,9}}|\d{{1,9}}(?i:{AND_OVER}|{AND_UNDER})|{_SPAN}(?:, ?[1-9]\d?(?!\d)){{0,9}}"
NUMBERED = re.compile(rf"[(\[#*]{{0,2}}(?P<roll>{_ROLL})\*{{0,2}}{_AFTER}")
SIGNED = re.compile(rf"[(\[*]{{0,2}}(?P<roll>[-+−–]?\d{{1,4}}(?:\s?{THROUGH}\s?[-+−–]?\d{{1,4}})?)\*{{0,2}}{_AFTER}")
BY_DIGIT = re.compile(rf"(?P<roll>\d(?:{DASH}\d)?(?:;\d(?:{DASH}\d)?){{1,2}}){_AFTER}")
DASHED = re.compile(rf"(?P<roll>\d{{1,9}}) {DASH} ")
WEIGHED = re.compile(r"(?P<text>.*[^\d\s,;]),(?P<weight>\d{1,2})")


def number_of(line: str) -> tuple[int, int] | None:
    """The roll that a line opens with."""
    text = unbulleted(line)
    match = NUMBERED.match(text) or SIGNED.match(text)
    return bounds_of(match["roll"]) if match else None


def is_item(line: str) -> bool:
    return bool(number_of(line) or BULLET.match(line.lstrip()))


def are_numbered(lines: Sequence[str]) -> bool:
    """Among bare lines, “3 orcs” opens with no roll."""
    numbers = list(filter(None, map(number_of, lines)))
    return 2 * len(numbers) >= len(lines) or any(a[0] == 1 and b[0] == a[1] + 1 for a, b in pairwise(numbers))


def unbulleted(line: str) -> str:
    line = line.strip()
    return line[bullet.end() :] if (bullet := BULLET.match(line)) else line
