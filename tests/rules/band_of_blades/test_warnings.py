"""What would cost a soldier dearly, or do nothing, says so beforehand."""

import pytest


def warned(squad, action_id, name):
    return {value: warning for value, warning in squad.choices(action_id, name).items() if warning}


def test_a_death_a_trauma_and_a_loss_are_warned_of(squad):
    squad.roll(1, 1, position="desperate")
    assert warned(squad, "suffer:1", "option") == warned(squad, "action-roll", "push") == {}
    squad.edit(1, harm=[{"level": 3}], stress=4)
    squad.edit(2, stress=5, trauma=1)
    assert warned(squad, "suffer:1", "option") == {"harm": "Taking it would kill Vey."}
    assert warned(squad, "assist", "character") == {2: "This would lose Osk to the Legion for good."}
    assert "give Vey a trauma" in warned(squad, "action-roll", "push")["die"]


def test_a_flashback_that_would_lose_a_soldier_says_so(squad):
    squad.edit(stress=4, trauma=1)
    assert warned(squad.player(1), "flashback", "stress") == {2: "This would lose Vey to the Legion for good."}


def test_a_bargain_that_would_kill_says_so(squad):
    assert "kill Vey" in warned(squad.player(1), "action-roll", "bargain.amount")[4]


def test_a_preview_warns_of_what_its_pushes_come_to_together(squad):
    squad.edit(stress=2, trauma=1)
    preview = squad.player(1).preview(push=["die", "effect"])
    assert ("lose Vey" in preview["warning"], preview["stakes"]["lost"]) == (True, 1)


def test_a_debrief_warns_of_what_is_open(squad):
    squad.play("engagement", goal="The bridge", squad=[1], pool=1)
    assert squad.action("debrief")["warning"] is None
    squad.roll(4, 1)
    assert "1 consequence" in squad.action("debrief")["warning"]


@pytest.mark.parametrize(
    ("kind", "need"), [("recuperate", {"harm": [{"level": 1}]}), ("liberty", {"stress": 1})], ids=["rest", "liberty"]
)
def test_a_campaign_action_that_would_help_nobody_has_a_warning(legion, kind, need):
    legion.play("edit-tracks", morale=10)
    legion.edit(2, status="dead", **need)
    assert "does nothing" in legion.action(f"campaign-action:{kind}")["warning"]
    legion.edit(1, **need)
    assert legion.action(f"campaign-action:{kind}")["warning"] is None
    legion.edit(1, harm=[], stress=0)
    assert "does nothing" in legion.play("campaign-action", kind=kind)["advice"]


def test_a_full_clock_has_a_warning_wherever_it_can_be_ticked(legion):
    legion.play("add-clock", name="Done", segments=4, filled=4)
    assert "does nothing" in legion.action("campaign-action:project")["warning"]
    legion.play("add-clock", name="Begun", segments=4, filled=3)
    assert legion.action("campaign-action:project")["warning"] is None
    legion.roll(1, character=2)
    legion.judged()
    for action in ("campaign-action:project", "action-roll", "fortune-roll", "judge", "offer-bargain", "suffer:1"):
        assert [bool(warning) for warning in legion.choices(action, "clock").values()] == [True, False], action
    assert "“Done” is already full" in legion.preview(clock=1)["warning"]
    assert "“Done” is already full" in legion.preview(bargain={"price": "troublesome-clock", "clock": 1})["warning"]
    assert "“Done”" in legion.play("campaign-action", dice={"d6": [6]}, kind="project", pool=1, clock=1)["advice"]
    assert legion.play("campaign-action", dice={"d6": [6]}, kind="project", pool=1, clock=2)["advice"] is None


def test_a_position_setup_has_a_warning_at_controlled(legion):
    legion.roll(6, move="setup", character=2, benefit="position")
    legion.roll(6, move="setup", character=2, benefit="effect")
    legion.judged(position="controlled")
    assert [bool(warning) for warning in legion.choices("roll:1", "setup").values()] == [True, False]
    assert "does nothing" in legion.preview(position="controlled", setup=1)["warning"]
    assert legion.preview(position="controlled", setup=2)["warning"] is None
    legion.set_rules(gap_moves_position=True)
    legion.play("judge", attempt=1, position="controlled", against={"threat": 2})
    assert legion.choices("roll:1", "setup") == {1: None, 2: None}
    assert legion.preview(position="risky", setup=1)["warning"] is None
    assert "does nothing" in legion.roll(6, position="controlled", setup=1)["advice"]


def test_harm_of_level_0_has_a_warning(legion):
    legion.roll(4, position="controlled")
    assert legion.action("suffer:1")["warning"] is None
    legion.edit(armor=1)
    legion.play("use-armor", consequence=1)
    assert "level 0" in legion.choices("suffer:1", "option")["harm"]
    assert "level 0" in legion.player(1).action("suffer:1")["warning"]


def test_a_needless_push_to_act_and_needless_horses_are_pointed_out(legion):
    assert "does nothing" in legion.preview(push=["act"])["warning"]
    legion.edit(harm=[{"level": 3}])
    assert legion.preview(push=["act"])["warning"] is None
    legion.play("edit-tracks", pressure=1)
    assert legion.play("advance", horses=1)["advice"] is None
    assert "did nothing" in legion.play("advance", horses=1)["advice"]


def test_a_bargain_warns_of_the_price_and_the_amount_that_would_end_a_soldier(squad):
    squad.edit(harm=[{"level": 3}], corruption=5, blight=3)
    vey = squad.player(1)
    assert warned(vey, "action-roll", "bargain.price") == {}
    amounts = vey.choices("action-roll", "bargain.amount")
    assert (amounts[1], "lose Vey" in amounts[2], "kill Vey" in amounts[2], "kill Vey" in amounts[3]) == (
        None,
        True,
        False,
        True,
    )
    squad.edit(corruption=6)
    assert list(warned(vey, "action-roll", "bargain.price")) == ["gain-corruption"]


def test_an_offer_that_would_kill_says_so_when_it_is_made_and_when_it_could_be_taken(squad):
    squad.judged()
    assert "kill Vey" in squad.play("offer-bargain", attempt=1, price="suffer-harm", amount=4)["summary"]
    squad.play("offer-bargain", attempt=1, price="suffer-harm", amount=3)
    assert list(warned(squad, "roll:1", "bargain")) == [1]


def test_corruption_is_warned_of_only_for_the_option_that_lands_it(squad):
    squad.edit(blight=3)
    squad.play("inflict", character=1, harm=1, corruption=7)
    squad.play("edit-consequence", 1, options=["harm", "take"])
    assert list(warned(squad, "suffer:1", "option")) == ["take"]


def test_assisting_has_a_warning_of_its_own_only_if_every_helper_would_break(squad):
    squad.edit(stress=5)
    assert squad.action("assist")["warning"] is None
    assert "give Vey a trauma" in squad.player(1).action("assist")["warning"]


def test_a_fortune_roll_says_that_its_clock_was_full_and_a_setup_does_not(squad):
    squad.play("edit-clock", 1, filled=8)
    assert "already full" in squad.play("fortune-roll", pool=1, clock=1)["advice"]
    assert squad.roll(move="setup", benefit="effect", clock=1)["advice"] is None
