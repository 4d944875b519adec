"""The routes that read the log, the dossier and the recap. What they find is tested in `tests/rules/story`."""

import json

import pytest

from tests.http.wire import listening
from tests.support.games import problem


def seqs(game, **query):
    return [entry["seq"] for entry in game.read("/log", **query)["items"]]


def test_the_log_is_paged_backwards_and_filtered(kind, game):
    game.do("/dossier", kind="person", name="Pell")
    notes = [game.do("/notes", text=f"Note {n}", about=[1] * (n % 2))["seq"] for n in range(5)]
    undone = kind.roll(game)["seq"]
    game.do("/undo")
    first = game.read("/log", order="desc", kind="note", limit=3)
    second = game.read("/log", order="desc", kind="note", limit=2, before=first["next_cursor"])
    assert [entry["seq"] for entry in first["items"] + second["items"]] == notes[::-1]
    assert second["next_cursor"] is None
    assert seqs(game, kind=["start", "undo"]) == [1, undone + 1]
    assert seqs(game, about=1) == notes[1::2]
    assert set(seqs(game)) - set(seqs(game, withdrawn=False)) == {undone}
    assert game.read(f"/log/{undone}") == game.read("/log", after=undone - 1)["items"][0]
    problem(game.send("GET", f"/log/{undone + 2}"), 404)


def test_a_search_and_the_dossiers_filters_are_read_from_the_query(game):
    game.do("/dossier", kind="place", name="Café Noir")
    game.do("/dossier", kind="person", name="Pell", status="closed")
    seq = game.do("/dossier", kind="person", name="Gull")["seq"]
    assert seqs(game, q="GULL") == [seq]
    for query, found in [
        ({"q": "É"}, [1, 2]),
        ({"kind": "person"}, [2, 3]),
        ({"status": "open"}, [1, 3]),
        ({"q": "%"}, []),
    ]:
        assert [card["id"] for card in game.read("/dossier", **query)["items"]] == found


@pytest.mark.parametrize(("path", "name", "meant"), [("/log", "Order", "order"), ("/journal", "Style", "style")])
def test_a_misspelt_parameter_is_named_and_only_the_journal_ignores_an_unknown_one(game, path, name, meant):
    assert f"“{meant}”" in problem(game.send("GET", path, params={name: "x"}), 422)["detail"]
    assert game.send("GET", path, params={"cachebust": "1"}).status_code == (200 if path == "/journal" else 422)
    assert game.send("GET", path, params={"_": "1"}).status_code == 200


@pytest.mark.parametrize("path", ["/log", "/passages", "/dossier", "/tables", "/tokens"])
def test_a_list_refuses_a_filter_that_it_does_not_know(game, path):
    assert "author" in problem(game.send("GET", path, params={"author": "x"}), 422)["detail"]
    assert game.send("GET", path, params={"_": "1"}).status_code == 200


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_no_route_shows_a_secret_card_to_anyone_but_the_owner(game, role):
    game.do("/dossier", kind="person", name="hush", text="hush", secret=True)
    game.do("/dossier/1", "PATCH", text="hush again")
    reader = game.invite(role)
    paths = ["", "/log", "/log?q=hush", "/dossier", "/dossier?q=hush", "/dossier/1", "/recap", "/export", "/journal"]
    seen = [reader.send("GET", path).text for path in [*paths, "/journal?style=story&format=html"]]
    with listening(reader, after=0) as events:
        seen.append(json.dumps(events.take(game.state["version"])))
    assert "hush" not in "".join(seen)
    problem(reader.send("GET", "/dossier/1"), 404)
    assert game.read("/dossier/1")["name"] == "hush"


def test_a_full_dossier_is_stored_and_listed_whole(kind, game, api):
    cards = [{"id": n, "kind": "clue", "name": f"Clue {n}"} for n in range(1, 1001)]
    full = kind.imported(api, json.dumps(game.read("/export") | {"dossier": cards, "last_card": 1000}))
    assert [card["id"] for card in full.read("/dossier")["items"]] == list(range(1, 1001))
