"""Exact chances for a team, and for resisting."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product

from domain.odds import chances_of
from domain.rolls import OUTCOMES, Outcome, read_faces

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
    """The chance of each kept die with its outcome. An attribute is at most four dice, so they are counted."""
    readings = Counter(read_faces(pool, faces) for faces in product(range(1, 7), repeat=pool or 2))
    return {reading: Fraction(count, readings.total()) for reading, count in readings.items()}
