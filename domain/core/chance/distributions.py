"""Counts the exact number of ways in which a dice expression can make each total.

In this module, a list called `ways` has one count for every total from the lowest to the highest. For 2d3, whose
totals run from 2 to 6, it is `[1, 2, 3, 2, 1]`.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, product
from math import comb, prod

from domain.core.chance.expressions import Term

MAX_TOTALS = 10_001
MAX_STEPS = 260_000
"""A step is one addition of small numbers. This many take about 30 ms, including the time to write the answer."""
_STEPS_PER_LIST = 15
_STEPS_PER_TOTAL = 5
_BITS_THAT_DOUBLE_A_STEP = 500


def is_countable(terms: Sequence[Term]) -> bool:
    """Returns whether the totals are quick to count, and few enough to list."""
    if any(term.explodes for term in terms):
        return False
    total_count = 1 + sum(_measure_spread(term) for term in terms)
    return total_count <= MAX_TOTALS and estimate_steps(terms) <= MAX_STEPS


def estimate_steps(terms: Sequence[Term]) -> int:
    """Estimates how many steps `count_ways` will take, without taking them."""
    steps = 0
    total_count = 1
    for term in terms:
        spread = _measure_spread(term)
        if term.as_digits:
            number_count = term.count // term.digits
            steps += number_count * term.sides**term.digits * (total_count + spread // 2 + _STEPS_PER_LIST)
        elif term.kept == term.count:
            steps += term.count * (total_count + spread // 2 + term.sides + _STEPS_PER_LIST)
        else:
            steps += _estimate_steps_for_kept_dice(term) + (spread + 1) * (total_count + _STEPS_PER_LIST)
        total_count += spread
    steps += total_count * _STEPS_PER_TOTAL
    # Very large counts are slower to add.
    bits = _count_outcomes(terms).bit_length()
    return steps + steps * bits // _BITS_THAT_DOUBLE_A_STEP


def compute_chances_of_totals(terms: tuple[Term, ...]) -> dict[int, float]:
    """Returns the chance of each total that can come up, from the lowest total to the highest."""
    outcome_count = _count_outcomes(terms)
    return {total: count / outcome_count for total, count in count_ways(terms).items()}


@lru_cache(maxsize=16)
def count_ways(terms: tuple[Term, ...]) -> Mapping[int, int]:
    """Returns the number of ways to make each total that can come up, from the lowest total to the highest."""
    ways = [1]
    for term in terms:
        if term.as_digits:
            ways_for_one_number = _count_ways_for_digit_dice(term)
            for _ in range(term.count // term.digits):
                ways = _convolve(ways, ways_for_one_number)
        elif term.kept == term.count:
            for _ in range(term.count):
                ways = _add_die(ways, term.sides)
        else:
            ways = _convolve(ways, _count_ways_for_kept_dice(term))
    lowest = sum(term.lowest for term in terms)
    return {total: count for total, count in enumerate(ways, lowest) if count}


def _count_outcomes(terms: Sequence[Term]) -> int:
    """Returns the number of equally likely ways in which all the dice can fall."""
    outcome_count: int = prod(term.sides**term.count for term in terms)
    return outcome_count


def _measure_spread(term: Term) -> int:
    return term.highest - term.lowest


def _estimate_steps_for_kept_dice(term: Term) -> int:
    list_count = term.sides * term.kept * (term.kept + 3) // 2
    additions = term.sides**2 * (term.kept**3 - term.kept) // 12
    return list_count * _STEPS_PER_LIST + additions


def _add_die(ways: list[int], sides: int) -> list[int]:
    """Returns the ways after one more die is added.

    Each new count is the sum of `sides` neighbouring old counts, which is the difference of two running sums.
    """
    padded_ways = ways + [0] * (sides - 1)
    running_sums = [0] * sides + list(accumulate(padded_ways))
    return [later - earlier for earlier, later in zip(running_sums, running_sums[sides:], strict=False)]


def _convolve(ways: list[int], other_ways: list[int]) -> list[int]:
    """Returns the ways for the sum of two independent rolls."""
    combined = [0] * (len(ways) + len(other_ways) - 1)
    for offset, factor in enumerate(other_ways):
        if factor:
            _add_scaled(combined, ways, offset=offset, factor=factor)
    return combined


def _add_scaled(target: list[int], ways: list[int], *, offset: int, factor: int) -> None:
    """Adds `ways`, multiplied by `factor`, to the part of `target` that starts at `offset`."""
    end = offset + len(ways)
    target[offset:end] = [old + count * factor for old, count in zip(target[offset:end], ways, strict=True)]


def _count_ways_for_digit_dice(term: Term) -> list[int]:
    """Returns the ways for a single number that is read from digits, such as one of the two in 2d66."""
    all_faces = range(1, term.sides + 1)
    values = {term.evaluate(faces) for faces in product(all_faces, repeat=term.digits)}
    return [int(value in values) for value in range(min(values), max(values) + 1)]


def _count_ways_for_kept_dice(term: Term) -> list[int]:
    """Returns the ways for a term that keeps only some of its dice, such as 4d6kh3.

    It goes through the faces from the best to the worst, and decides how many dice show each. Once enough dice are
    placed to fill the kept ones, the rest may show anything worse. A face counts as its rank, which is 0 for the best.
    """
    finished = [0] * (_measure_spread(term) + 1)
    # `partial[n]` holds the ways in which exactly n dice are better than the current rank.
    partial = [[0] * (placed * (term.sides - 1) + 1) for placed in range(term.kept)]
    partial[0] = [1]
    for rank in range(term.sides):
        worse_faces = term.sides - rank - 1
        for placed in reversed(range(term.kept)):
            unplaced = term.count - placed
            needed = term.kept - placed
            ways = partial[placed][: placed * rank + 1]

            # If at least `needed` of the unplaced dice show this rank, the kept dice are complete.
            all_ways = (worse_faces + 1) ** unplaced
            too_few = sum(comb(unplaced, showing) * worse_faces ** (unplaced - showing) for showing in range(needed))
            _add_scaled(finished, ways, offset=needed * rank, factor=all_ways - too_few)

            for showing in range(1, needed):
                _add_scaled(partial[placed + showing], ways, offset=showing * rank, factor=comb(unplaced, showing))

    best_gives_lowest_total = term.keeps_lowest == (term.sign > 0)
    if best_gives_lowest_total:
        return finished
    return finished[::-1]
