"""Sheets that another tool can sync both ways."""

import pytest

from tests.rules.band_of_blades.squad import assert_imports
from tests.support.games import problem

TIE = {"external_id": "Actor.zq1", "metadata": {"scene": "zq2"}}


def test_only_the_owner_meets_a_characters_external_id_and_metadata(squad):
    player = squad.invite("player", characters=[1])
    squad.do("/characters", name="Rook", **TIE)
    squad.do("/characters/4", "PATCH", external_id="Actor.zq3", metadata={"scene": "zq4"})
    assert player.read("/characters/4").items() >= dict.fromkeys(TIE).items()
    assert "zq" not in player.send("GET").text + player.send("GET", "/export").text
    squad.do("/characters/4", "PATCH", **TIE)
    assert squad.read("/characters/4").items() >= TIE.items()
    assert squad.refused(409, "external-id-taken", "/characters/1", "PATCH", **TIE)["id"] == "4"
    squad.do("/characters/4", "DELETE")
    assert "zq" not in "".join(player.send("GET", path).text for path in ("/log", "/passages", "/journal", "/export"))
    squad.refused(422, None, "/characters/1", "PATCH", metadata={"a": "é" * 1100})


@pytest.mark.parametrize("edit", [{"external_id": "Actor.1"}, {"metadata": {"scene": "2"}}, TIE])
def test_undo_and_redo_pass_over_an_edit_of_only_the_private_fields(squad, edit):
    player = squad.invite("player", characters=[1])
    roll = player.do("/moves/action-roll", character=1, action="skirmish", push=["effect"])
    squad.edit(1, **squad.sheet(1) | edit)
    assert player.do("/undo")["undoes"] == roll["seq"]
    assert squad.sheet(1).items() >= (edit | {"stress": 0}).items()
    squad.edit(2, metadata={"seen": "yes"})
    assert player.do("/redo")["redoes"] == roll["seq"]
    assert squad.sheet(1).items() >= (edit | {"stress": 2}).items()
    assert_imports(squad)


def test_an_edit_that_also_changes_play_is_undone_whole(squad):
    before = squad.sheet(1)
    squad.edit(1, stress=3, **TIE)
    squad.do("/undo")
    assert squad.sheet(1) == before


@pytest.mark.parametrize(("method", "body"), [("DELETE", {}), ("PATCH", {"external_id": None, "stress": 1})])
def test_an_external_id_that_was_given_away_stays_with_its_new_holder_after_an_undo(squad, method, body):
    squad.edit(1, external_id="Actor.1")
    squad.do("/characters/1", method, **body)
    squad.edit(2, external_id="Actor.1")
    squad.do("/undo")
    assert [each["external_id"] for each in squad.state["characters"]] == [None, "Actor.1", None]
    assert_imports(squad)


def test_an_undo_does_not_swell_metadata_past_its_limit(squad):
    squad.edit(1, metadata={"a": "x" * 2000})
    squad.edit(1, metadata={"a": "x"}, stress=1)
    squad.edit(1, metadata={"b": "y" * 2000})
    squad.do("/undo")
    assert (squad.sheet(1)["stress"], squad.sheet(1)["metadata"]) == (0, {"b": "y" * 2000})


def test_a_change_names_its_item_whatever_its_place(squad):
    assert [each["item"] for each in squad.do("/characters/1", "DELETE")["changes"]] == [1]
    (change,) = squad.do("/characters/3", "PATCH", stress=2)["changes"]
    assert (change["field"], change["item"]) == ("/characters/1/stress", 3)
    assert [each["item"] for each in squad.do("/tracks", "PATCH", intel=3)["changes"]] == [None]


def test_a_player_edits_their_own_soldiers_words_and_nothing_else(squad):
    player, words = (
        squad.invite("player", characters=[1]),
        {"name": "Vee", "items": ["Rope", "Rope"], "traumas": ["Cold"]},
    )
    player.do("/characters/1", "PATCH", **words)
    assert squad.read("/characters/1").items() >= words.items()
    player.refused(403, None, "/characters/2", "PATCH", name="Mine")
    for field in ({"stress": 0}, {"external_id": None}, {"metadata": {}}):
        player.refused(403, None, "/characters/1", "PATCH", **field)
    player.refused(422, None, "/characters/1", "PATCH", abilities=["x"] * 21)


@pytest.mark.parametrize("path", ["/log", "/passages", "/dossier", "/tables", "/tokens"])
def test_a_list_refuses_a_filter_that_it_does_not_know(squad, path):
    assert "author" in problem(squad.send("GET", path, params={"author": "x"}), 422)["detail"]
    assert squad.send("GET", path, params={"_": "1"}).status_code == 200
    assert squad.send("GET", "/journal", params={"fbclid": "x"}).status_code == 200
