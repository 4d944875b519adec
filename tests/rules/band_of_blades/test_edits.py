"""What the game master sets by hand."""

import pytest


def test_an_edits_summary_names_all_that_it_changed(squad):
    summary = squad.edit(1, name="Veyra", threat=3, actions={"sway": 2}, stress=1)["summary"]
    assert all(part in summary for part in ("“Vey” → “Veyra”", "threat 2 → 3", "Sway 0 → 2", "stress 0 → 1"))


def test_ids_are_not_reused_and_undo_leaves_trauma_on_alone(squad):
    squad.play("remove-character", 3)
    assert squad.play("add-character", name="Rook")["created_id"] == 4
    squad.play("settings", trauma_on="overflow")
    squad.play("undo")
    assert (squad.play("add-character", name="Pike")["created_id"], squad.state["trauma_on"]) == (5, "overflow")


@pytest.mark.parametrize(
    ("move", "target", "field", "value"),
    [
        ("edit-character", 1, "stress", 7),
        ("edit-character", 1, "actions", {"skirmish": 5}),
        ("edit-character", 1, "actions", {"juggle": 1}),
        ("edit-character", 1, "harm", [{"level": 3}, {"level": 3}]),
        ("edit-clock", 1, "filled", 9),
        ("edit-clock", 1, "segments", 13),
        ("edit-tracks", None, "morale", 11),
    ],
)
def test_an_edit_cannot_break_a_sheet(squad, move, target, field, value):
    assert squad.refuses("invalid-request", move, target, **{field: value})["pointers"][0].startswith(f"#/{field}")


@pytest.mark.parametrize(("move", "already"), [("add-character", 3), ("add-clock", 1)])
def test_a_campaign_holds_50_of_each(squad, move, already):
    for _ in range(50 - already):
        squad.play(move, name="One more")
    squad.refuses("game-full", move, name="One too many")
    assert move not in squad.next_ids


def test_a_change_names_its_item_whatever_its_place(squad):
    assert [each["item"] for each in squad.play("remove-character", 1)["changes"]] == [1]
    (change,) = squad.play("edit-character", 3, stress=2)["changes"]
    assert (change["field"], change["item"]) == ("/characters/1/stress", 3)
    assert [each["item"] for each in squad.play("edit-tracks", intel=3)["changes"]] == [None]


def test_a_player_edits_their_own_soldiers_words_and_nothing_else(squad):
    player = squad.player(1)
    words = {"name": "Vee", "items": ["Rope", "Rope"], "traumas": ["Cold"]}
    player.edit(**words)
    assert squad.sheet().items() >= words.items()
    player.refuses("forbidden", "edit-character", 2, name="Mine")
    for field in ({"stress": 0}, {"external_id": None}, {"metadata": {}}):
        player.refuses("forbidden", "edit-character", 1, **field)
    player.refuses("invalid-request", "edit-character", 1, abilities=["x"] * 21)
