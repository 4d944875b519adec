"""Works out the exact chance of each outcome for a pool of six-sided dice."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache


@dataclass(frozen=True)
class Odds:
    """The chances of the four outcomes add up to 1."""

    failure: float
    """The kept die is 1 to 3."""
    mixed: float
    """The kept die is 4 or 5."""
    success: float
    """The kept die is 6, and it is not a critical."""
    critical: float
    """A pool of two or more dice has at least two 6s."""


@cache
def compute_odds(pool: int) -> Odds:
    """Returns the odds for a pool of this many dice."""
    failure, mixed, success, critical = compute_exact_chances(pool)
    return Odds(failure=float(failure), mixed=float(mixed), success=float(success), critical=float(critical))


@cache
def compute_exact_chances(pool: int) -> tuple[Fraction, ...]:
    """Returns the exact chances of a failure, a mixed success, a success and a critical, in that order."""
    if pool == 0:
        # An empty pool rolls two dice and keeps the lower, and cannot give a critical.
        return Fraction(27, 36), Fraction(8, 36), Fraction(1, 36), Fraction(0)
    all_below_four = Fraction(1, 2) ** pool
    no_six = Fraction(5, 6) ** pool
    one_six = Fraction(pool, 6) * Fraction(5, 6) ** (pool - 1)
    several_sixes = 1 - no_six - one_six
    return all_below_four, no_six - all_below_four, one_six, several_sixes
