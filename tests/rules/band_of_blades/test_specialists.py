"""Playbooks, and the specialist actions that they bring."""

import pytest


def specialist(action, rating):
    return {"action": action, "rating": rating, "used": 0}


def test_a_playbook_supplies_its_specialist_action_which_adds_to_insight(squad):
    squad.play("add-character", name="Hawk", playbook="sniper")
    sniper = squad.sheet(4)
    assert (sniper["specialist"], sniper["attributes"]["insight"], sniper["trauma_boxes"]) == (
        specialist("aim", 1),
        1,
        2,
    )


def test_a_rookie_has_no_specialist_action_and_one_box_of_trauma(squad):
    squad.play("add-character", name="Pup", playbook="rookie")
    assert (squad.sheet(4)["specialist"], squad.sheet(4)["trauma_boxes"]) == (None, 1)


def test_a_use_is_marked_and_comes_back_at_the_next_engagement(squad):
    squad.edit(playbook="sniper")
    assert "changes no roll" in squad.play("use-specialist", character=1)["summary"]
    squad.refuses("no-uses", "use-specialist", character=1)
    squad.play("engagement", goal="The bridge", squad=[1], pool=1)
    assert squad.sheet()["specialist"]["used"] == 0


def test_marking_a_use_promises_no_bonus(squad):
    squad.edit(playbook="soldier")
    assert "+" not in squad.play("use-specialist", character=1)["summary"]


def test_a_new_playbook_brings_what_was_not_set_by_hand(squad):
    squad.edit(playbook="rookie")
    squad.edit(playbook="medic")
    assert (squad.sheet()["specialist"]["action"], squad.sheet()["trauma_boxes"]) == ("doctor", 2)
    squad.edit(trauma=1)
    squad.edit(playbook="rookie")
    assert (squad.sheet()["status"], squad.sheet()["trauma_boxes"]) == ("active", 2)
    squad.edit(2, specialist={"action": "weave"}, trauma_boxes=4)
    squad.edit(2, playbook="sniper")
    assert (squad.sheet(2)["specialist"]["action"], squad.sheet(2)["trauma_boxes"]) == ("weave", 4)


@pytest.mark.parametrize(
    ("had", "edit", "has"),
    [
        ({"action": "grit", "rating": 2, "used": 1}, {"playbook": "medic"}, specialist("doctor", 1)),
        ({"action": "aim", "rating": 3}, {"playbook": "medic"}, specialist("doctor", 1)),
        (None, {"playbook": "medic"}, specialist("doctor", 1)),
        ({"action": "grit", "rating": 2}, {"playbook": "rookie"}, None),
        ({"action": "doctor", "rating": 2}, {"playbook": "medic"}, specialist("doctor", 2)),
        ({"action": "weave", "rating": 2}, {"playbook": "medic"}, specialist("weave", 2)),
        ({"action": "aim", "rating": 2}, {"playbook": "soldier"}, specialist("aim", 2)),
        ({"action": "grit"}, {"playbook": "medic", "specialist": {"action": "grit"}}, specialist("grit", 1)),
        ({"action": "grit"}, {"playbook": "medic", "specialist": None}, None),
    ],
)
def test_a_new_playbook_replaces_any_other_playbooks_specialist_action(legion, had, edit, has):
    legion.edit(playbook="soldier", specialist=had)
    legion.edit(**edit)
    assert legion.sheet()["specialist"] == has


def test_grit_adds_two_dice_to_resisting(squad):
    squad.edit(playbook="soldier")
    squad.play("inflict", character=1, harm=2)
    assert squad.odds_of_resisting(specialist=True)["resist"]["prowess"]["pool"] == 3
    squad.no_roll("no-help", specialist=True)
    roll = squad.play("resist", consequence=1, attribute="prowess", specialist=True)["roll"]
    assert (roll["pool"], roll["sources"][-1]) == (3, {"reason": "grit", "dice": 2})
    assert squad.sheet()["specialist"]["used"] == 1
    squad.play("inflict", character=1, harm=2)
    squad.refuses("no-uses", "resist", consequence=2, attribute="prowess", specialist=True)


@pytest.mark.parametrize(
    ("sheet", "body"),
    [
        ({"playbook": "sniper"}, {}),
        ({"playbook": "heavy"}, {"against": {"scale": 2}}),
        ({"playbook": "medic", "harm": [{"level": 1}]}, {}),
    ],
)
def test_aim_anchor_and_doctor_each_gain_a_level_of_effect_here(squad, sheet, body):
    squad.edit(actions={"shoot": 1}, **sheet)
    plain = squad.roll(6, action="shoot", **body)
    special = squad.roll(6, action="shoot", specialist=True, **body)
    assert special["assessment"]["effect"] == plain["assessment"]["effect"] + 1
    assert squad.sheet()["specialist"]["used"] == 1


def test_one_without_a_specialist_action_has_none_to_use(squad):
    assert ("use-specialist" in squad.next_ids, "specialist" in squad.inputs("action-roll")) == (False, False)
    squad.refuses("no-specialist", "use-specialist", character=1)


@pytest.mark.parametrize(
    ("sheet", "terms"),
    [
        ({"playbook": "sniper"}, {}),
        ({"playbook": "heavy"}, {}),
        ({"playbook": "heavy", "scale": 2}, {"against": {"scale": 3}}),
        ({"playbook": "heavy"}, {"against": {"scale": 3}, "scale": 2}),
        ({"playbook": "medic"}, {}),
        ({"playbook": "medic", "harm": [{"level": 1}]}, {"ignore_harm": [1]}),
        ({"playbook": "scout"}, {}),
    ],
)
def test_a_use_that_would_do_nothing_for_a_roll_is_neither_offered_nor_taken(squad, sheet, terms):
    squad.edit(**sheet)
    squad.judged(**terms)
    assert "specialist" not in squad.inputs("roll:1")
    squad.refuses("no-help", "roll", attempt=1, specialist=True)


def test_a_doctor_rolls_without_any_of_their_own_harm(squad):
    squad.edit(playbook="medic", harm=[{"level": 2}, {"level": 3}])
    squad.judged()
    assert "Doctor" in squad.inputs("roll:1")["specialist"]["label"]
    assert squad.play("roll", attempt=1, specialist=True)["roll"]["pool"] == 2


@pytest.mark.parametrize(("playbook", "has_grit"), [("soldier", True), ("sniper", False)])
def test_only_grit_is_offered_for_resisting(squad, playbook, has_grit):
    squad.edit(playbook=playbook)
    squad.play("inflict", character=1, harm=1)
    assert ("specialist" in squad.inputs("resist")) == has_grit


def test_a_specialist_action_rated_0_adds_nothing_to_insight(squad):
    squad.edit(specialist={"action": "aim", "rating": 0})
    assert squad.sheet()["attributes"] == {"insight": 0, "prowess": 1, "resolve": 0}


def test_each_use_is_counted_against_the_rating(squad):
    squad.edit(specialist={"action": "scrounge", "rating": 3, "used": 1})
    assert "Scrounge (2 of 3)" in squad.play("use-specialist", character=1)["summary"]
    assert squad.sheet()["specialist"]["used"] == 2
