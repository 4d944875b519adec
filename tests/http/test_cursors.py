"""Every paged list takes the last page's `next_cursor` as `cursor`, in either order."""

import pytest

from tests.http.kinds import VTT
from tests.support.documents import committed
from tests.support.games import Game, bearer, problem


def read_all(read_page, **params):
    """Pages as a generated client does: it keeps every other parameter as it was."""
    page = read_page(**params)
    items = page["items"]
    while page["next_cursor"] is not None:
        page = read_page(**params, cursor=page["next_cursor"])
        items += page["items"]
    return items


@pytest.fixture(scope="module")
def long_game(api):
    """Entries 2 to 11 are notes, and 12 to 16 remove the first five of them."""
    game = Game.create(api)
    for number in range(10):
        game.do("/notes", text=f"Note {number}")
    for seq in range(2, 7):
        game.do(f"/notes/{seq}", "DELETE")
    return game


@pytest.mark.parametrize("order", ["asc", "desc"])
@pytest.mark.parametrize(
    ("path", "filters", "seqs"),
    [
        ("/log", {}, range(1, 17)),
        ("/log", {"after": 3, "before": 12}, range(4, 12)),
        ("/passages", {"after": 1}, range(7, 12)),
        ("/outtakes", {}, range(2, 7)),
    ],
)
def test_paging_gives_each_item_once_and_keeps_to_the_filters(long_game, path, filters, seqs, order):
    items = read_all(lambda **params: long_game.read(path, **params), limit=3, order=order, **filters)
    assert [item["seq"] for item in items] == sorted(seqs, reverse=order == "desc")


@pytest.mark.parametrize("order", ["asc", "desc"])
def test_zero_is_the_first_page(long_game, order):
    assert long_game.read("/log", order=order, cursor=0) == long_game.read("/log", order=order)


@pytest.mark.parametrize("path", ["/log", "/passages", "/outtakes"])
@pytest.mark.parametrize("cursor", ["null", "-1", "17", "1.5"])
def test_a_bad_cursor_is_refused_by_name(long_game, path, cursor):
    refusal = problem(long_game.send("GET", path, params={"cursor": cursor}), 422)
    assert [fault["pointer"] for fault in refusal["errors"]] == ["#/cursor"]


@pytest.mark.parametrize("path", ["/sessions", "/campaigns", "/games"])
def test_a_keys_games_are_paged_in_the_same_way(keyed, path):
    for noun in ("session", "campaign") * 3:
        Game.create(keyed, noun, key=VTT)

    def read_page(**params):
        return keyed.get(path, params=params, headers=bearer(VTT)).json()

    assert read_all(read_page, limit=2) == read_page(limit=1000)["items"]
    for cursor in ("null", "5"):
        refusal = problem(keyed.get(path, params={"cursor": cursor}, headers=bearer(VTT)), 422)
        assert [fault["pointer"] for fault in refusal["errors"]] == ["#/cursor"]


def test_every_list_with_a_limit_takes_a_cursor():
    reads = [methods["get"] for methods in committed()["paths"].values() if "get" in methods]
    names_by_read = [[parameter["name"] for parameter in read["parameters"]] for read in reads]
    paged = [names for names in names_by_read if "limit" in names]
    assert len(paged) >= 9
    assert all("cursor" in names for names in paged)
