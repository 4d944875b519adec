"""The dice of a table: any expression that does not explode, and is small enough to have its chances worked out."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, islice
from math import prod

from domain.core.distributions import ways_to_total
from domain.core.expressions import NotDice, Reading, Term, terms_of

_MOST_DICE = 10
_SUMMED_SIDES = 100


@dataclass(frozen=True)
class Throw:
    terms: tuple[Term, ...]

    @cached_property
    def notation(self) -> str:
        """As it was typed, less what says nothing."""
        spelt = "".join(each.text for each in self.terms if each.count or each.shift).replace("d%", "d100")
        return re.sub(r"(?<![0-9])(?:0*1(?=d)|0+(?=[0-9]))", "", spelt).removeprefix("+")

    @cached_property
    def sides(self) -> tuple[int, ...]:
        return tuple(each.sides for each in self.terms for _ in range(each.count))

    @property
    def as_digits(self) -> bool:
        return self.terms[0].as_digits

    @cached_property
    def is_one_die(self) -> bool:
        return self.notation == f"d{self.sides[0]}" and not self.as_digits

    def total(self, faces: Sequence[int]) -> int:
        thrown = iter(faces)
        return sum(each.value_of(list(islice(thrown, each.count))) for each in self.terms)

    @cached_property
    def totals(self) -> Sequence[int]:
        """Every total that can come up, in order."""
        if len(self.sides) > 1:
            return list(ways_to_total(self.terms))
        ends = self.total([1]), self.total(self.sides)
        return range(min(ends), max(ends) + 1)

    def chance(self, low: int, high: int) -> float:
        first, after = bisect_left(self.totals, low), bisect_right(self.totals, high)
        return (self._ways_below[after] - self._ways_below[first]) / prod(self.sides)

    @cached_property
    def _ways_below(self) -> Sequence[int]:
        return [0, *accumulate(ways_to_total(self.terms).values())] if len(self.sides) > 1 else range(self.sides[0] + 1)


@lru_cache(maxsize=256)
def one_die(sides: int) -> Throw:
    return Throw((Term(text=f"d{sides}", sign=1, count=1, kept=1, sides=sides),))


@lru_cache(maxsize=256)
def throw_of(notation: str, lowest: int | None = None) -> Throw | None:
    """None if a table may not have these dice. `lowest`, where its rows start, tells d66 from a 66-sided die."""
    if lowest is None:
        return _read_throw(notation, Reading.USUAL)
    for throw in throws_of(notation):
        if sum(each.lowest for each in throw.terms) == lowest:
            return throw
    return _read_throw(notation, Reading.NO_DIGITS)


def throws_of(notation: str) -> list[Throw]:
    """Lists all that a table with these dice may mean by them. What a stored table has always meant comes first."""
    stored = _read_throw(notation, Reading.STORED)
    throws = [_read_throw(notation, Reading.NO_DIGITS), _read_throw(notation, Reading.USUAL)]
    if stored and len(stored.terms) == 1:
        throws.insert(0, stored)
    return [throw for throw in throws if throw]


def _read_throw(notation: str, reading: Reading) -> Throw | None:
    try:
        throw = Throw(terms_of(notation, reading))
    except NotDice:
        return None
    is_small = len(throw.sides) <= _MOST_DICE and max(throw.sides) <= _SUMMED_SIDES
    if any(each.explodes for each in throw.terms) or not (is_small or len(throw.sides) == 1):
        return None
    return throw
