"""What the game master sets by hand."""

import pytest

from tests.rules.games import verify_export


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
    assert [change["item"] for change in squad.play("remove-character", 1)["changes"]] == [1]
    (change,) = squad.play("edit-character", 3, stress=2)["changes"]
    assert (change["field"], change["item"]) == ("/characters/1/stress", 3)
    assert [change["item"] for change in squad.play("edit-tracks", intel=3)["changes"]] == [None]


def test_a_player_edits_their_own_soldiers_words_and_nothing_else(squad):
    player = squad.player(1)
    words = {"name": "Vee", "items": ["Rope", "Rope"], "traumas": ["Cold"]}
    player.edit(**words)
    assert squad.sheet().items() >= words.items()
    player.refuses("forbidden", "edit-character", 2, name="Mine")
    for field in ({"stress": 0}, {"external_id": None}, {"metadata": {}}):
        player.refuses("forbidden", "edit-character", 1, **field)
    player.refuses("invalid-request", "edit-character", 1, abilities=["x"] * 21)


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"specialist": {"action": "aim", "rating": 1, "used": 2}}, "#/specialist/used"),
        ({"healing": [0, 2, 0]}, "#/healing"),
        ({"stress_boxes": 2}, "#/stress_boxes"),
    ],
)
def test_fields_that_do_not_fit_each_other_are_pointed_to(squad, fields, pointer):
    squad.edit(stress=3)
    assert squad.refuses("invalid-request", "edit-character", 1, **fields)["pointers"] == [pointer]


@pytest.mark.parametrize(("helper", "code"), [(1, "same-character"), (2, "not-active"), (9, "unknown-character")])
def test_a_helper_is_another_active_soldier(squad, helper, code):
    squad.edit(2, status="dead")
    squad.refuses(code, "edit-character", 1, assisted_by=helper)


@pytest.mark.parametrize(
    "move", ["edit-character", "remove-character", "edit-clock", "remove-clock", "edit-consequence"]
)
def test_what_is_not_there_is_not_found(squad, move):
    assert move.partition("-")[2] + " 9" in squad.refuses("not-found", move, 9)["detail"]


def test_a_removed_soldier_takes_only_what_was_theirs(squad):
    squad.play("engagement", goal="The bridge", squad=[1, 2], pool=1)
    for character in (1, 2):
        squad.move("setup", 6, character=character, benefit="effect", fortune=1)
        squad.play("inflict", character=character, harm=1)
    squad.edit(1, assisted_by=3)
    squad.edit(3, assisted_by=2)
    squad.play("remove-character", 2)
    state = squad.state
    assert [(soldier["id"], soldier["assisted_by"]) for soldier in state["characters"]] == [(1, 3), (3, None)]
    assert [item["character"] for item in state["setups"] + state["consequences"]] == [1, 1]
    assert state["mission"]["squad"] == [1]


def test_a_clock_that_is_made_smaller_keeps_what_fits(squad):
    squad.play("edit-clock", 1, filled=6)
    squad.play("edit-clock", 1, segments=4)
    assert squad.filled == 4


def test_a_new_soldier_has_threat_and_scale_1_six_boxes_of_stress_and_nothing_marked(squad):
    sheet = squad.sheet(squad.play("add-character", name="Rook")["created_id"])
    numbers = ("threat", "scale", "stress_boxes", "trauma_boxes", "armor", "stress", "trauma", "corruption", "blight")
    assert [sheet[name] for name in numbers] == [1, 1, 6, 2, 0, 0, 0, 0, 0]


def test_null_clears_what_a_sheet_can_do_without(squad):
    squad.edit(playbook="medic", footing="risky", assisted_by=2, metadata={"a": "b"})
    cleared = dict.fromkeys(("playbook", "specialist", "footing", "assisted_by"))
    squad.edit(**cleared, metadata=None)
    assert squad.sheet().items() >= (cleared | {"metadata": {}}).items()


@pytest.mark.parametrize(
    ("move", "target", "body", "overrides"),
    [
        ("edit-character", 1, {"stress": 1}, 1),
        ("edit-character", 1, {"name": "Vee", "items": ["Rope"], "external_id": "a"}, 0),
        ("remove-character", 1, {}, 1),
        ("remove-clock", 1, {}, 1),
        ("pass-time", None, {}, 0),
    ],
)
def test_only_setting_the_numbers_by_hand_counts_as_an_override(squad, move, target, body, overrides):
    squad.play(move, target, **body)
    assert verify_export(squad.export())["overrides"] == overrides


def test_a_player_is_offered_only_the_words_of_their_own_soldier(squad):
    assert set(squad.player(2).inputs("edit-character")) == {
        "character",
        "name",
        "notes",
        "abilities",
        "items",
        "traumas",
    }
    assert list(squad.player(2).choices("edit-character", "character")) == [2]


def test_too_much_stress_is_pointed_to_and_a_full_row_is_not(squad):
    assert squad.refuses("invalid-request", "edit-character", 1, stress=7)["pointers"] == ["#/stress"]
    squad.edit(stress=6)
    assert squad.sheet()["stress"] == 6


def test_a_wound_with_no_words_has_no_brackets(squad):
    assert squad.edit(harm=[{"level": 1}])["summary"].endswith("level 1 harm.")


def test_an_edit_replaces_the_whole_specialist_action(squad):
    squad.edit(specialist={"action": "aim", "rating": 2, "used": 1})
    squad.edit(specialist={"action": "doctor"})
    assert squad.sheet()["specialist"] == {"action": "doctor", "rating": 1, "used": 0}
    squad.play("undo")
    assert squad.edit(specialist={"action": "aim", "rating": 2, "used": 1})["changes"] == []


def test_a_rating_of_0_that_the_sheet_leaves_out_is_no_change(squad):
    assert "wreck" not in squad.sheet()["actions"]
    assert squad.edit(actions={"wreck": 0})["changes"] == []
