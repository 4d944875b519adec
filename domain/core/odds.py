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
    return Odds(*map(float, chances_of(pool)))


@cache
def chances_of(pool: int) -> tuple[Fraction, ...]:
    """From a failure to a critical."""
    if pool == 0:
        return Fraction(27, 36), Fraction(8, 36), Fraction(1, 36), Fraction(0)
    all_low = Fraction(1, 2) ** pool
    no_six = Fraction(5, 6) ** pool
    one_six = Fraction(pool, 6) * Fraction(5, 6) ** (pool - 1)
    return all_low, no_six - all_low, one_six, 1 - no_six - one_six
