"""Reading the log in pages."""

import pytest

from tests.support.games import problem


def test_the_log_comes_oldest_first_in_pages_of_a_hundred(kind, game):
    for _ in range(101 - game.state["version"]):
        last = kind.roll(game)
    page = game.read("/log")
    assert ([entry["seq"] for entry in page["items"]], page["next_cursor"]) == (list(range(1, 101)), 100)
    assert game.read("/log", after=100, limit=1) == {"items": [last], "next_cursor": None}
    assert game.read("/log", after=500) == {"items": [], "next_cursor": None}


@pytest.mark.parametrize("params", [{"limit": 1001}, {"limit": 0}, {"after": -1}, {"after": "x"}, {"after": 10**30}])
def test_a_page_that_cannot_be_is_refused(game, params):
    problem(game.send("GET", "/log", params=params), 422)
