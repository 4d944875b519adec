"""Exact chances for a team, and for resisting."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product

from domain.core.odds import chances_of
from domain.core.rolls import OUTCOMES, Outcome

Throws = Mapping[tuple[Outcome, int], Fraction]
"""The chance of each best outcome, with each number of failures."""


def team_chances(pools: Sequence[int]) -> Throws:
    throws: Mapping[tuple[int, int], Fraction] = {(0, 0): Fraction(1)}
    for pool in pools:
        widened: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
        for ((best, failures), so_far), (rank, chance) in product(throws.items(), enumerate(chances_of(pool))):
            widened[max(best, rank), failures + (rank == 0)] += so_far * chance
        throws = widened
    return {(OUTCOMES[best], failures): chance for (best, failures), chance in throws.items() if chance}


@cache
def reading_chances(pool: int) -> Mapping[tuple[int, Outcome], Fraction]:
    """The chance of each kept die with its outcome."""
    *_, success, critical = chances_of(pool)
    at_most = [Fraction(face, 6) ** pool if pool else 1 - Fraction(6 - face, 6) ** 2 for face in range(6)]
    lower: dict[tuple[int, Outcome], Fraction] = {
        (face, "mixed" if face > 3 else "failure"): at_most[face] - at_most[face - 1] for face in range(1, 6)
    }
    return lower | {(6, "success"): success, (6, "critical"): critical}
