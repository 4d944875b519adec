from collections import Counter
from itertools import product

import pytest

OUTCOMES = ("failure", "mixed", "success", "critical")


def outcome_of(pool, faces):
    if pool and faces.count(6) >= 2:
        return "critical"
    return {4: "mixed", 5: "mixed", 6: "success"}.get(max(faces) if pool else min(faces), "failure")


@pytest.mark.parametrize("pool", range(7))
def test_the_odds_are_those_of_counting_every_throw(api, pool):
    counts = Counter(outcome_of(pool, faces) for faces in product(range(1, 7), repeat=pool or 2))
    expected = {outcome: counts[outcome] / counts.total() for outcome in OUTCOMES}
    assert api.get(f"/dice/{pool}/odds").json() == pytest.approx(expected, abs=1e-15)


def test_the_odds_of_the_largest_pool_add_up(api):
    odds = api.get("/dice/20/odds").json()
    assert sum(odds.values()) == pytest.approx(1)
    assert odds["failure"] == 0.5**20


@pytest.mark.parametrize("pool", [0, 1, 2, 20])
def test_a_bare_pool_is_read_like_any_other(api, pool):
    roll = api.get(f"/dice/{pool}").json()
    assert (roll["pool"], len(roll["faces"])) == (pool, pool or 2)
    assert set(roll["faces"]) <= {1, 2, 3, 4, 5, 6}
    assert roll["outcome"] == outcome_of(pool, roll["faces"])


@pytest.mark.parametrize("path", ["/dice/-1", "/dice/21", "/dice/21/odds", "/dice/many"])
def test_a_pool_has_from_0_to_20_dice(api, path):
    assert api.get(path).status_code == 422
