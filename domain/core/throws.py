"""The dice of a table: a sum such as 2d6+1, one die for each digit as in d66, or Fate dice."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, product
from math import prod

from domain.core import limits

_DICE = 10
_SUMMED_SIDES = 100
_DIGITS = re.compile(r"d(([2-9])\2{1,2})")
_FATE = re.compile(r"(\d{0,2})df")
_SUM = re.compile(r"(\d{0,2}d\d{1,7}(?:\+\d{0,2}d\d{1,7}){0,9})([+-]\d{1,4})?")


@dataclass(frozen=True)
class Throw:
    notation: str
    sides: tuple[int, ...]
    shift: int = 0
    as_digits: bool = False

    def total(self, faces: Sequence[int]) -> int:
        return int("".join(map(str, faces))) if self.as_digits else sum(faces) + self.shift

    @cached_property
    def totals(self) -> Sequence[int]:
        """Every total that can come up, in order."""
        if self.as_digits:
            return [self.total(faces) for faces in product(range(1, self.sides[0] + 1), repeat=len(self.sides))]
        return range(len(self.sides) + self.shift, sum(self.sides) + self.shift + 1)

    @property
    def is_one_die(self) -> bool:
        return len(self.sides) == 1 and not self.shift

    def chance(self, low: int, high: int) -> float:
        first, after = bisect_left(self.totals, low), bisect_right(self.totals, high)
        all_alike = self.as_digits or len(self.sides) == 1
        return (after - first if all_alike else sum(_ways_to_sum(self.sides)[first:after])) / prod(self.sides)


def one_die(sides: int) -> Throw:
    return Throw(f"d{sides}", (sides,))


def throw_of(notation: str, lowest: int | None = None) -> Throw | None:
    """None if a table may not have these dice. `lowest`, where its rows start, tells d66 from a 66-sided die."""
    typed = "".join(notation.lower().split()).replace("d%", "d100")
    digits = _DIGITS.fullmatch(typed.removeprefix("1"))
    if digits and lowest in (None, int("1" * len(digits[1]))):
        return Throw(digits[0], (int(digits[2]),) * len(digits[1]), as_digits=True)
    if fate := _FATE.fullmatch(typed):
        count = int(fate[1] or 1)
        return Throw(_term(count, "f"), (3,) * count, -2 * count) if 1 <= count <= _DICE else None
    summed = _SUM.fullmatch(typed)
    return _summed(summed[1], int(summed[2] or 0)) if summed else None


def _summed(dice: str, shift: int) -> Throw | None:
    terms = [(int(count or 1), int(sides)) for count, sides in (term.split("d") for term in dice.split("+"))]
    each = tuple(sides for count, sides in terms for _ in range(count))
    most = limits.TABLE_DIE if len(each) == 1 else _SUMMED_SIDES
    if len(each) > _DICE or not all(count and 1 <= sides <= most for count, sides in terms):
        return None
    return Throw("+".join(_term(*term) for term in terms) + (f"{shift:+}" if shift else ""), each, shift)


def _term(count: int, sides: int | str) -> str:
    return f"{'' if count == 1 else count}d{sides}"


@lru_cache(maxsize=64)
def _ways_to_sum(sides: tuple[int, ...]) -> tuple[int, ...]:
    ways = [1]
    for die in sides:
        below = [0, *accumulate(ways)]
        ways = [below[min(at + 1, len(ways))] - below[max(at + 1 - die, 0)] for at in range(len(ways) + die - 1)]
    return tuple(ways)
