import pytest

from tests.rules.oracles.rolling import find_odds_of_pool, roll_bare_pool
from tests.rules.throws import count_outcomes, read_outcome


@pytest.mark.parametrize("pool", range(7))
def test_the_odds_are_those_of_counting_every_throw(pool):
    assert find_odds_of_pool(pool) == pytest.approx(count_outcomes(pool), abs=1e-15)


def test_the_odds_of_the_largest_pool_add_up():
    odds = find_odds_of_pool(20)
    assert sum(odds.values()) == pytest.approx(1)
    assert odds["failure"] == 0.5**20


@pytest.mark.parametrize("pool", [0, 1, 2, 20])
def test_a_bare_pool_is_read_like_any_other(pool):
    roll = roll_bare_pool(pool)
    assert (roll["pool"], len(roll["faces"])) == (pool, pool or 2)
    assert set(roll["faces"]) <= {1, 2, 3, 4, 5, 6}
    assert roll["outcome"] == read_outcome(pool, roll["faces"])
