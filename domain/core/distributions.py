"""The exact number of ways in which an expression makes each total.

A list of ways begins at the lowest total, and has a count for every number from there to the highest.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, product
from math import comb, prod

from domain.core.expressions import Term

MOST_TOTALS = 10_001
MOST_STEPS = 260_000
"""A step is one sum of small numbers. This many take about 30 ms, the writing of the answer included."""
_STEPS_PER_LIST = 15
_STEPS_PER_TOTAL = 5
_BITS_THAT_DOUBLE_A_STEP = 500


def is_countable(terms: Sequence[Term]) -> bool:
    """Whether counting is quick, and its answer short."""
    if any(each.explodes for each in terms):
        return False
    return 1 + sum(map(_spread, terms)) <= MOST_TOTALS and steps_to_count(terms) <= MOST_STEPS


def steps_to_count(terms: Sequence[Term]) -> int:
    """Works out beforehand what `chances_of_totals` will cost."""
    steps = 0
    totals = 1
    for term in terms:
        spread = _spread(term)
        if term.as_digits:
            numbers = term.count // term.digits
            steps += numbers * term.sides**term.digits * (totals + spread // 2 + _STEPS_PER_LIST)
        elif term.kept == term.count:
            steps += term.count * (totals + spread // 2 + term.sides + _STEPS_PER_LIST)
        else:
            steps += _steps_to_keep(term) + (spread + 1) * (totals + _STEPS_PER_LIST)
        totals += spread
    steps += totals * _STEPS_PER_TOTAL
    return steps + steps * _count_throws(terms).bit_length() // _BITS_THAT_DOUBLE_A_STEP


def chances_of_totals(terms: tuple[Term, ...]) -> dict[int, float]:
    """In order, of those that can come up."""
    throws = _count_throws(terms)
    return {total: count / throws for total, count in ways_to_total(terms).items()}


@lru_cache(maxsize=16)
def ways_to_total(terms: tuple[Term, ...]) -> Mapping[int, int]:
    ways = [1]
    for term in terms:
        if term.as_digits:
            one_number = _ways_of_digits(term)
            for _ in range(term.count // term.digits):
                ways = _combine(ways, one_number)
        elif term.kept == term.count:
            for _ in range(term.count):
                ways = _add_a_die(ways, term.sides)
        else:
            ways = _combine(ways, _ways_of_kept(term))
    lowest = sum(term.lowest for term in terms)
    return {total: count for total, count in enumerate(ways, lowest) if count}


def _count_throws(terms: Sequence[Term]) -> int:
    throws: int = prod(each.sides**each.count for each in terms)
    return throws


def _spread(term: Term) -> int:
    return term.highest - term.lowest


def _steps_to_keep(term: Term) -> int:
    lists = term.sides * term.kept * (term.kept + 3) // 2
    return lists * _STEPS_PER_LIST + term.sides**2 * (term.kept**3 - term.kept) // 12


def _add_a_die(ways: list[int], sides: int) -> list[int]:
    below = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
    return [through - before for before, through in zip(below, below[sides:], strict=False)]


def _combine(ways: list[int], others: list[int]) -> list[int]:
    summed = [0] * (len(ways) + len(others) - 1)
    for place, times in enumerate(others):
        if times:
            _add_into(summed, place, ways, times)
    return summed


def _add_into(summed: list[int], place: int, ways: list[int], times: int) -> None:
    end = place + len(ways)
    summed[place:end] = [so_far + count * times for so_far, count in zip(summed[place:end], ways, strict=True)]


def _ways_of_digits(term: Term) -> list[int]:
    """Counts them for one number, such as one of the two in 2d66."""
    values = {term.value_of(faces) for faces in product(range(1, term.sides + 1), repeat=term.digits)}
    return [int(value in values) for value in range(min(values), max(values) + 1)]


def _ways_of_kept(term: Term) -> list[int]:
    """Deals the faces out from the best down. Once enough are dealt, the rest may be anything worse.

    A face counts as its rank, which is 0 for the best. `dealt[n]` has the ways in which just n dice beat this rank.
    """
    done = [0] * (_spread(term) + 1)
    dealt = [[0] * (number * (term.sides - 1) + 1) for number in range(term.kept)]
    dealt[0] = [1]
    for rank in range(term.sides):
        worse = term.sides - rank - 1
        for so_far in reversed(range(term.kept)):
            left = term.count - so_far
            wanted = term.kept - so_far
            ways = dealt[so_far][: so_far * rank + 1]
            too_few = sum(comb(left, more) * worse ** (left - more) for more in range(wanted))
            _add_into(done, wanted * rank, ways, (worse + 1) ** left - too_few)
            for more in range(1, wanted):
                _add_into(dealt[so_far + more], more * rank, ways, comb(left, more))
    best_is_lowest = term.keeps_lowest == (term.sign > 0)
    return done if best_is_lowest else done[::-1]
