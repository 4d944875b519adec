"""The exact number of ways in which an expression makes each total."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, product
from math import comb, prod

from domain.core.expressions import Term

_MOST_TOTALS = 10_001
_MOST_STEPS = 1_000_000


def is_countable(terms: Sequence[Term]) -> bool:
    """Whether counting is quick, and its answer short."""
    steps, totals = 0, 1
    for term in terms:
        spread = _spread(term)
        if term.kept == term.count and not term.as_digits:
            steps += term.count * (totals + spread)
        else:
            steps += totals * spread + (0 if term.as_digits else _steps_to_keep(term))
        totals += spread
    return not any(each.explodes for each in terms) and totals <= _MOST_TOTALS and steps <= _MOST_STEPS


def chances_of_totals(terms: tuple[Term, ...]) -> dict[int, float]:
    """In order, of those that can come up."""
    ways, in_all = ways_to_total(terms), prod(each.sides**each.count for each in terms)
    return {total: count / in_all for total, count in ways.items()}


@lru_cache(maxsize=16)
def ways_to_total(terms: tuple[Term, ...]) -> Mapping[int, int]:
    least, ways = 0, [1]
    for term in terms:
        if term.kept == term.count and not term.as_digits:
            least += min(term.value_of([face] * term.count) for face in (1, term.sides))
            for _ in range(term.count):
                ways = _with_a_die(ways, term.sides)
        else:
            own = _ways_of_digits(term) if term.as_digits else _ways_of_kept(term)
            least, ways = least + min(own), _with_values(ways, own)
    return {total: count for total, count in enumerate(ways, least) if count}


def _spread(term: Term) -> int:
    return abs(term.value_of([term.sides] * term.count) - term.value_of([1] * term.count))


def _steps_to_keep(term: Term) -> int:
    return term.sides * term.kept * (term.count + term.sides * term.kept**2 // 4)


def _with_a_die(ways: list[int], sides: int) -> list[int]:
    below = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
    return [through - before for before, through in zip(below, below[sides:], strict=False)]


def _with_values(ways: list[int], own: Mapping[int, int]) -> list[int]:
    least = min(own)
    summed = [0] * (len(ways) + max(own) - least)
    for value, times in own.items():
        for place, count in enumerate(ways, value - least):
            summed[place] += count * times
    return summed


def _ways_of_digits(term: Term) -> Mapping[int, int]:
    return {term.value_of(faces): 1 for faces in product(range(1, term.sides + 1), repeat=term.count)}


def _ways_of_kept(term: Term) -> Mapping[int, int]:
    """Deals the faces out from the highest down. Once enough are dealt, the rest may be anything lower."""
    done: Counter[int] = Counter()
    dealt: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(term.kept - 1))]
    for face in range(term.sides, 0, -1):
        for so_far in reversed(range(term.kept)):
            left, wanted = term.count - so_far, term.kept - so_far
            enough = sum(comb(left, more) * (face - 1) ** (left - more) for more in range(wanted, left + 1))
            for total, count in dealt[so_far].items():
                done[total + wanted * face] += count * enough
                for more in range(1, wanted):
                    dealt[so_far + more][total + more * face] += count * comb(left, more)
    mirror = term.kept * (term.sides + 1)
    return {term.sign * (mirror - total if term.keeps_lowest else total): count for total, count in done.items()}
