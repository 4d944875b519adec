"""Parses the dice that a table is rolled on.

A table may use any expression that does not explode, and that is small enough to have its chances worked out.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from math import prod

from domain.core.chance.distributions import count_ways
from domain.core.chance.expressions import DiceDialect, NotDice, Term, parse_expression

_MAX_SUMMED_DICE = 10
_MAX_SUMMED_SIDES = 100
_REDUNDANT_DIGITS = re.compile(r"(?<![0-9])(?:0*1(?=d)|0+(?=[0-9]))")
"""Matches the 1 of `1d6`, and leading zeros."""


@dataclass(frozen=True)
class Throw:
    """The dice that are thrown for one roll on a table."""

    terms: tuple[Term, ...]

    @cached_property
    def notation(self) -> str:
        """The expression as it was typed, without the parts that mean nothing, such as `+0` or the 1 of `1d6`."""
        text = "".join(term.text for term in self.terms if term.count or term.shift)
        text = text.replace("d%", "d100")
        return _REDUNDANT_DIGITS.sub("", text).removeprefix("+")

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """The number of sides of each die, in the order that they are rolled."""
        sides: list[int] = []
        for term in self.terms:
            sides += [term.sides] * term.count
        return tuple(sides)

    @property
    def as_digits(self) -> bool:
        return self.terms[0].as_digits

    @cached_property
    def is_one_die(self) -> bool:
        """Says whether the total is simply the face of a single die."""
        return self.notation == f"d{self.sides[0]}" and not self.as_digits

    @cached_property
    def totals(self) -> Sequence[int]:
        """Every total that can come up, in order."""
        if len(self.sides) > 1:
            return list(count_ways(self.terms))
        # A single die may have a million sides, so its totals are not listed.
        extremes = [self.compute_total([1]), self.compute_total([self.sides[0]])]
        return range(min(extremes), max(extremes) + 1)

    def compute_total(self, faces: Sequence[int]) -> int:
        """Returns the total that these faces make. They are in the same order as `sides`."""
        total = 0
        start = 0
        for term in self.terms:
            total += term.evaluate(faces[start : start + term.count])
            start += term.count
        return total

    def compute_chance(self, low: int, high: int) -> float:
        """Returns the chance of a total from `low` to `high`."""
        start = bisect_left(self.totals, low)
        end = bisect_right(self.totals, high)
        ways = self._cumulative_ways[end] - self._cumulative_ways[start]
        return ways / prod(self.sides)

    @cached_property
    def _cumulative_ways(self) -> Sequence[int]:
        """For each n, the number of ways to roll any of the first n totals."""
        if len(self.sides) > 1:
            return list(accumulate(count_ways(self.terms).values(), initial=0))
        return range(self.sides[0] + 1)


@lru_cache(maxsize=256)
def make_single_die(sides: int) -> Throw:
    """Returns the throw of one ordinary die, even if it has 66 sides."""
    term = Term(text=f"d{sides}", sign=1, count=1, kept=1, sides=sides)
    return Throw(terms=(term,))


@lru_cache(maxsize=256)
def parse_throw(notation: str, lowest: int | None = None) -> Throw | None:
    """Parses a table's dice, and returns None if a table may not use them.

    `lowest` is the total at which the table's rows start. It distinguishes a d66 that is read as two digits, which
    starts at 11, from a die with 66 sides.
    """
    if lowest is None:
        return _parse_with_reading(notation, DiceDialect.USUAL)
    for throw in list_throws(notation):
        if sum(term.lowest for term in throw.terms) == lowest:
            return throw
    return _parse_with_reading(notation, DiceDialect.NO_DIGITS)


def list_throws(notation: str) -> list[Throw]:
    """Lists every throw that a table may mean by these dice. The meaning that stored tables rely on comes first."""
    throws = []
    stored_throw = _parse_with_reading(notation, DiceDialect.STORED)
    if stored_throw and len(stored_throw.terms) == 1:
        throws.append(stored_throw)
    for reading in (DiceDialect.NO_DIGITS, DiceDialect.USUAL):
        throw = _parse_with_reading(notation, reading)
        if throw:
            throws.append(throw)
    return throws


def _parse_with_reading(notation: str, reading: DiceDialect) -> Throw | None:
    try:
        throw = Throw(terms=parse_expression(notation, reading))
    except NotDice:
        return None
    if any(term.explodes for term in throw.terms):
        return None
    if len(throw.sides) == 1:
        return throw
    if len(throw.sides) > _MAX_SUMMED_DICE or max(throw.sides) > _MAX_SUMMED_SIDES:
        return None
    return throw
