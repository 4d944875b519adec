"""Works out the exact chances of a team's roll, and of each die that a pool can keep."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from domain.core.chance.odds import compute_exact_chances
from domain.core.chance.rolls import OUTCOMES, Outcome


class TeamResult(NamedTuple):
    """Holds all that matters about the dice of a team, which may be a team of one."""

    best: Outcome
    failures: int


def compute_team_chances(pools: Sequence[int]) -> dict[TeamResult, Fraction]:
    """Returns the chance of each result that a team with these pools can roll."""
    chances = {TeamResult(best="failure", failures=0): Fraction(1)}
    for pool in pools:
        chances = _add_roller(chances, pool)
    return {result: chance for result, chance in chances.items() if chance}


def _add_roller(chances: Mapping[TeamResult, Fraction], pool: int) -> dict[TeamResult, Fraction]:
    """Returns a team's chances once one more member rolls this pool."""
    new_chances: dict[TeamResult, Fraction] = defaultdict(Fraction)
    for result, chance_so_far in chances.items():
        for outcome, chance in zip(OUTCOMES, compute_exact_chances(pool), strict=True):
            best = max(result.best, outcome, key=OUTCOMES.index)
            failures = result.failures
            if outcome == "failure":
                failures += 1
            new_chances[TeamResult(best=best, failures=failures)] += chance_so_far * chance
    return new_chances


@cache
def compute_kept_die_chances(pool: int) -> Mapping[tuple[int, Outcome], Fraction]:
    """Returns the chance of each die that a pool can keep, together with the outcome that it makes."""
    chances: dict[tuple[int, Outcome], Fraction] = {}
    for face in (1, 2, 3):
        chances[face, "failure"] = _compute_chance_of_at_most(pool, face) - _compute_chance_of_at_most(pool, face - 1)
    for face in (4, 5):
        chances[face, "mixed"] = _compute_chance_of_at_most(pool, face) - _compute_chance_of_at_most(pool, face - 1)
    outcome_chances = dict(zip(OUTCOMES, compute_exact_chances(pool), strict=True))
    chances[6, "success"] = outcome_chances["success"]
    chances[6, "critical"] = outcome_chances["critical"]
    return chances


def _compute_chance_of_at_most(pool: int, face: int) -> Fraction:
    """Returns the chance that the kept die is no higher than this. An empty pool keeps the lower of two dice."""
    if pool == 0:
        return 1 - Fraction(6 - face, 6) ** 2
    return Fraction(face, 6) ** pool
