"""The exact chances of a pool."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache


@dataclass(frozen=True)
class Odds:
    """The chance of each outcome. They add up to 1."""

    failure: float
    mixed: float
    success: float
    critical: float


@cache
def odds_of(pool: int) -> Odds:
    if pool == 0:
        return Odds(failure=27 / 36, mixed=8 / 36, success=1 / 36, critical=0.0)
    all_low = Fraction(1, 2) ** pool
    no_six = Fraction(5, 6) ** pool
    one_six = Fraction(pool, 6) * Fraction(5, 6) ** (pool - 1)
    return Odds(float(all_low), float(no_six - all_low), float(one_six), float(1 - no_six - one_six))
