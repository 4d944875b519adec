"""Sheets that another tool can sync both ways."""

import pytest

TIE = {"external_id": "Actor.zq1", "metadata": {"scene": "zq2"}}


def test_only_the_owner_meets_a_characters_external_id_and_metadata(squad):
    player = squad.player(1)
    squad.play("add-character", name="Rook", **TIE)
    squad.edit(4, external_id="Actor.zq3", metadata={"scene": "zq4"})
    assert player.sheet(4).items() >= dict.fromkeys(TIE).items()
    assert "zq" not in str([player.state, player.export()])
    squad.edit(4, **TIE)
    assert squad.sheet(4).items() >= TIE.items()
    squad.play("remove-character", 4)
    assert "zq" not in str([player.log(), player.passages(), player.journal(), player.export()])


def test_an_external_id_belongs_to_one_character(squad):
    squad.edit(2, **TIE)
    assert squad.refuses("external-id-taken", "edit-character", 1, **TIE)["id"] == "2"


def test_metadata_is_measured_in_bytes(squad):
    squad.refuses("invalid-request", "edit-character", 1, metadata={"a": "é" * 1100})


@pytest.mark.parametrize("edit", [{"external_id": "Actor.1"}, {"metadata": {"scene": "2"}}, TIE])
def test_undo_and_redo_pass_over_an_edit_of_only_the_private_fields(squad, edit):
    player = squad.invite("player", characters=[1])
    roll = player.play("action-roll", character=1, action="skirmish", push=["effect"])
    squad.edit(1, **squad.sheet(1) | edit)
    assert player.play("undo")["undoes"] == roll["seq"]
    assert squad.sheet(1).items() >= (edit | {"stress": 0}).items()
    squad.edit(2, metadata={"seen": "yes"})
    assert player.play("redo")["redoes"] == roll["seq"]
    assert squad.sheet(1).items() >= (edit | {"stress": 2}).items()
    assert squad.import_copy().position == squad.position


def test_an_edit_that_also_changes_play_is_undone_whole(squad):
    before = squad.sheet(1)
    squad.edit(1, stress=3, **TIE)
    squad.play("undo")
    assert squad.sheet(1) == before


@pytest.mark.parametrize(
    ("move", "body"), [("remove-character", {}), ("edit-character", {"external_id": None, "stress": 1})]
)
def test_an_external_id_that_was_given_away_stays_with_its_new_holder_after_an_undo(squad, move, body):
    squad.edit(1, external_id="Actor.1")
    squad.play(move, 1, **body)
    squad.edit(2, external_id="Actor.1")
    squad.play("undo")
    assert [soldier["external_id"] for soldier in squad.state["characters"]] == [None, "Actor.1", None]
    assert squad.import_copy().position == squad.position


def test_an_undo_does_not_swell_metadata_past_its_limit(squad):
    squad.edit(1, metadata={"a": "x" * 2000})
    squad.edit(1, metadata={"a": "x"}, stress=1)
    squad.edit(1, metadata={"b": "y" * 2000})
    squad.play("undo")
    assert (squad.sheet(1)["stress"], squad.sheet(1)["metadata"]) == (0, {"b": "y" * 2000})
