"""Warnings, specialists, horses and judging again."""

import pytest

from tests.support.short import ShortGame


def action(game, name):
    return next((each for each in game.state["next"] if each["id"] == name), None)


def field(game, name, input_name):
    return next((each for each in action(game, name)["inputs"] if each["name"] == input_name), None)


def test_a_player_rolls_only_for_their_own(squad):
    player = squad.invite("player", characters=[1, 3])
    refusal = player.refused(403, None, "/moves/teamwork", character=1, action="skirmish", members=[{"character": 2}])
    assert ("declare" in refusal["detail"], "join" in refusal["detail"]) == (True, True)
    assert {each["value"] for each in field(player, "teamwork", "members.character")["options"]} == {1, 3}
    assert action(squad.invite("player", characters=[2]), "teamwork") is None


def test_next_is_whole(squad):
    for _ in range(30):
        squad.move("inflict", character=1, harm=1)
    assert {"suffer:30", "add-clock", "engagement"} <= set(squad.next_ids)
    ShortGame.of(squad).act("add-clock", {"name": "One more"})


def test_what_would_lose_a_soldier_says_so(squad):
    squad.edit(stress=4, trauma=1)
    player = squad.invite("player", characters=[1])
    assert [bool(each["warning"]) for each in field(player, "flashback", "stress")["options"]] == [False, False, True]
    assert "lose Vey" in field(player, "flashback", "stress")["options"][2]["warning"]
    assert "kill Vey" in field(player, "action-roll", "bargain.amount")["options"][3]["warning"]
    squad.edit(stress=2)
    preview = player.send("POST", "/preview", {"character": 1, "action": "skirmish", "push": ["die", "effect"]}).json()
    assert ("lose Vey" in preview["warning"], preview["stakes"]["lost"]) == (True, 1)
    squad.move("inflict", character=1, harm=1)
    # One die of Prowess: a 1 or a 2 costs the 4 stress that is left.
    assert squad.read("/consequences/1/odds")["resist"]["prowess"]["lost"] == pytest.approx(2 / 6)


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


def test_horses_that_are_counted_are_spent(squad):
    squad.move("advance", horses=5)
    squad.do("/tracks", "PATCH", stores={"Horses": 2})
    assert field(squad, "advance", "horses")["max"] == 2
    squad.refused(409, "no-horses", "/moves/advance", horses=3)
    squad.move("advance", horses=2)
    assert squad.state["stores"] == {"Horses": 0}


def test_grit_adds_two_dice_to_resisting(squad):
    squad.edit(playbook="soldier")
    squad.move("inflict", character=1, harm=2)
    assert squad.read("/consequences/1/odds", specialist=True)["resist"]["prowess"]["pool"] == 3
    squad.no_roll(409, "no-help", specialist=True)
    roll = squad.move("resist", consequence=1, attribute="prowess", specialist=True)["roll"]
    assert (roll["pool"], roll["sources"][-1], squad.sheet()["specialist"]["used"]) == (
        3,
        {"reason": "grit", "dice": 2},
        1,
    )
    squad.move("inflict", character=1, harm=2)
    squad.refused(409, "no-uses", "/moves/resist", consequence=2, attribute="prowess", specialist=True)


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
    plain, special = (squad.roll(6, action="shoot", specialist=used, **body) for used in (False, True))
    assert special["assessment"]["effect"] == plain["assessment"]["effect"] + 1
    assert squad.sheet()["specialist"]["used"] == 1


def test_marking_a_use_promises_no_bonus(squad):
    squad.edit(playbook="soldier")
    assert "+" not in squad.move("use-specialist", character=1)["summary"]


def test_judging_again_keeps_what_is_not_changed(squad):
    squad.move("declare", character=1, action="skirmish", goal="Hold")
    assert [field(squad, "judge", name)["default"] for name in ("position", "effect")] == ["risky", "standard"]
    squad.move("judge", attempt=1, effect="great", against={"threat": 3}, clock=1, ignore_harm=[2])
    before = squad.state["attempts"][0]["terms"]
    assert [field(squad, "judge:1", name)["default"] for name in ("effect", "against.threat", "clock")] == [
        "great",
        3,
        1,
    ]
    seq = ShortGame.of(squad).act("judge:1", {"position": "desperate"})["seq"]
    assert squad.state["attempts"][0]["terms"] == before | {"position": "desperate", "seq": seq}


def test_nothing_is_spent_on_what_it_cannot_reduce(squad):
    squad.edit(armor=1)
    squad.roll(1, 1, position="controlled")
    assert not {"resist", "use-armor"} & set(squad.next_ids)
    squad.refused(409, "nothing-to-reduce", "/moves/use-armor", consequence=1)
    squad.refused(409, "nothing-to-reduce", "/moves/resist", consequence=1, attribute="prowess")


@pytest.mark.parametrize(
    ("price", "told"),
    [
        ("suffer-harm", "level 2 harm"),
        ("gain-corruption", "2 corruption"),
        ("troublesome-clock", "2 ticks on “The gate”"),
    ],
)
def test_a_bargain_tells_its_whole_price(squad, price, told):
    squad.move("declare", character=1, action="skirmish", goal="Hold")
    squad.move("judge", attempt=1)
    assert f"+1 die, for {told}." in squad.move("offer-bargain", attempt=1, price=price, amount=2, clock=1)["summary"]
    assert field(squad, "roll:1", "bargain")["options"][0]["label"].lower() == told.lower()


def test_a_debrief_warns_of_what_is_open_and_harm_ticks_no_clock(squad):
    squad.move("engagement", goal="The bridge", squad=[1], pool=1)
    assert action(squad, "debrief")["warning"] is None
    squad.roll(4, 1)
    assert "1 consequence" in action(squad, "debrief")["warning"]
    assert field(squad.invite("player", characters=[1]), "suffer:1", "clock") is None
    squad.refused(409, "nothing-to-tick", "/moves/suffer", consequence=1, option="harm", clock=1)
