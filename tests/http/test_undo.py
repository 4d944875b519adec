"""Undoing plays through the API."""

from tests.http.kinds import position, whole_log
from tests.support.games import Game


def test_undo_walks_back_through_every_state(kind, game):
    def answer(game):
        path, body = kind.answer(game)
        return game.do(path, **body)

    steps = [kind.open_choice, answer, *[kind.change, kind.roll] * 15]
    history = [(position(game), step(game)["seq"]) for step in steps]
    for before, seq in reversed(history):
        entry = game.do("/undo")
        assert (entry["kind"], entry["undoes"]) == ("undo", seq)
        assert position(game) == before
    assert [entry["seq"] for entry in whole_log(game) if entry["withdrawn"]] == [seq for _, seq in history]


def test_undo_follows_the_line_still_in_force(kind, game):
    before = position(game)
    first = kind.change(game)
    kind.change(game)
    game.do("/undo")
    third = kind.change(game)
    assert [game.do("/undo")["undoes"] for _ in range(2)] == [third["seq"], first["seq"]]
    assert position(game) == before


def test_undo_passes_over_what_is_not_play(kind, game):
    before = position(game)
    played = kind.change(game)
    note = game.do("/notes", text="Draft")
    game.do(f"/notes/{note['seq']}", "PUT", text="Still here")
    commitment = game.do("/reveal")["commitment"]
    assert game.do("", "PATCH", title="Renamed")["kind"] == "settings"
    player = game.invite("player")
    assert game.do("/undo")["undoes"] == played["seq"]
    assert position(game) == before | {"title": "Renamed"}
    assert player.state["commitment"] == commitment
    assert "Still here" in game.send("GET", "/journal").text


def test_undo_stops_at_the_start(kind, api):
    game = Game.create(api, kind.noun)
    game.do("/notes", text="Nothing has happened")
    game.refused(409, "nothing-to-undo", "/undo")


def test_undo_stops_at_an_import(kind, game, api):
    kind.change(game)
    copy = kind.imported(api, game.send("GET", "/export").content)
    kind.change(copy)
    copy.do("/undo")
    copy.refused(409, "nothing-to-undo", "/undo")


def test_undo_never_rewinds_the_draws(kind, game):
    last = kind.roll(game)["dice"][-1]["draw"]
    game.do("/undo")
    assert kind.roll(game)["dice"][0]["draw"] == last + 1


def test_undo_never_rewinds_the_ids(kind, game):
    path, body = kind.making
    first = game.do(path, **body)["created_id"]
    game.do("/undo")
    assert game.do(path, **body)["created_id"] == first + 1


def test_only_a_sessions_players_undo_each_others_entries(kind, game):
    author = game.invite("player", label="Sam")
    other = game.invite("player", label="Sam")
    seq = kind.roll(author)["seq"]
    if kind.noun == "session":
        assert other.do("/undo")["undoes"] == seq
    else:
        other.refused(403, "forbidden", "/undo")
        assert author.do("/undo")["undoes"] == seq


def test_an_owner_undoes_a_players_entry_and_a_spectator_does_not(kind, game):
    seq = kind.roll(game.invite("player"))["seq"]
    game.invite("spectator").refused(403, "forbidden", "/undo")
    assert game.do("/undo")["undoes"] == seq
