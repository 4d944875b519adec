"""Cases that the play aid leaves open, and how each is ruled."""

import pytest

from domain.band_of_blades.journal import standing_of
from domain.band_of_blades.soldier import Specialist
from domain.core.errors import Forbidden, Refused
from schemas.band_of_blades.campaign import CAMPAIGNS
from tests.rules.band_of_blades.legion import PLAYER, Legion
from tests.rules.band_of_blades.squad import assert_imports

DOWN = [{"level": 3}]


@pytest.fixture
def legion():
    return Legion()


def refusal_of(legion, move, **body):
    with pytest.raises(Refused) as refused:
        legion.play(move, **body)
    return refused.value.code


def declare(legion, position="risky", **terms):
    legion.play("declare", character=1, action="skirmish", goal="Hold")
    legion.play("judge", attempt=1, position=position, effect="standard", **terms)


def test_a_debrief_clears_everyones_assists_setups_and_footing(legion):
    legion.play("engagement", faces=[4], goal="Hold", squad=[1, 2], pool=1)
    legion.roll(6, "setup", character=2, benefit="effect")
    legion.play("assist", character=2, target=1)
    legion.play("assist", character=2, target=3)
    legion.edit(3, footing="desperate")
    legion.edit(2, status="dead", footing="risky", assisted_by=1)
    assert "cleared" in legion.play("debrief").summary
    assert legion.state.setups == ()
    assert [(each.assisted_by, each.footing) for each in legion.state.characters] == [(None, None)] * 3
    assert legion.preview().pool == 1


def test_a_debrief_takes_out_of_a_team_whoever_needed_their_assist_to_roll(legion):
    legion.play("engagement", faces=[4], goal="Hold", squad=[1], pool=1)
    legion.edit(2, harm=DOWN, assisted_by=3)
    declare(legion)
    legion.play("join", attempt=1, character=2)
    legion.play("debrief")
    assert legion.state.attempts[0].members == ()


@pytest.mark.parametrize(("move", "body"), [("assist", {"target": 2}), ("protect", {"consequence": 1})])
def test_one_who_could_not_roll_without_a_push_cannot_help_until_they_are_helped(legion, move, body):
    legion.play("inflict", character=2, harm=1)
    legion.edit(1, harm=DOWN)
    legion.edit(2, harm=DOWN)
    assert refusal_of(legion, move, character=1, **body) == "incapacitated"
    assert list(legion.choices(move, "character")) == [3]
    assert legion.offer(move, PLAYER) is None
    legion.play("assist", character=3, target=1)
    assert list(legion.choices(move, "character", PLAYER)) == [1]
    legion.play(move, character=1, **body)


def test_a_soldier_with_three_consequences_is_listed_for_a_setup_by_fortune(legion):
    for _ in range(3):
        legion.play("inflict", character=1, harm=1)
    assert list(legion.choices("setup", "character")) == [2, 3, 1]
    assert list(legion.choices("action-roll", "character")) == [2, 3]
    assert legion.roll(6, "setup", action="fortune", benefit="effect").created_id == 1


@pytest.mark.parametrize("offered_under", ["owner", "players"])
def test_whether_a_players_offer_is_allowed_follows_the_present_rule(legion, offered_under):
    def allowed_under(terms):
        legion.set_rules(terms=terms)
        allowed = [each.allowed for each in CAMPAIGNS.public(legion.state, False)["attempts"][0].bargains]
        assert list(legion.choices("roll:1", "bargain")) == [n for n in (1, 2) if allowed[n - 1]]
        return allowed

    legion.set_rules(terms=offered_under)
    declare(legion)
    legion.play("offer-bargain", by=PLAYER, attempt=1, price="betrayal")
    legion.play("offer-bargain", attempt=1, price="betrayal")
    assert [allowed_under("players"), allowed_under("owner")] == [[True, True], [False, True]]
    with pytest.raises(Forbidden):
        legion.play("roll", by=PLAYER, attempt=1, bargain=1)
    legion.play("judge", attempt=1)
    assert allowed_under("owner") == [True, True]


def test_an_offer_that_waits_for_the_game_master_still_waits_after_an_export(squad):
    squad.move("declare", character=1, action="skirmish", goal="Hold")
    squad.invite("player", characters=[2]).do("/moves/offer-bargain", attempt=1, price="betrayal")
    copy = assert_imports(squad)
    copy.do("", "PATCH", house_rules={"terms": "owner"})
    assert copy.state["attempts"][0]["bargains"][0]["allowed"] is False


@pytest.mark.parametrize(
    ("had", "edit", "has"),
    [
        ({"action": "grit", "rating": 2, "used": 1}, {"playbook": "medic"}, Specialist("doctor", 1)),
        ({"action": "aim", "rating": 3}, {"playbook": "medic"}, Specialist("doctor", 1)),
        (None, {"playbook": "medic"}, Specialist("doctor", 1)),
        ({"action": "grit", "rating": 2}, {"playbook": "rookie"}, None),
        ({"action": "doctor", "rating": 2}, {"playbook": "medic"}, Specialist("doctor", 2)),
        ({"action": "weave", "rating": 2}, {"playbook": "medic"}, Specialist("weave", 2)),
        ({"action": "aim", "rating": 2}, {"playbook": "soldier"}, Specialist("aim", 2)),
        ({"action": "grit"}, {"playbook": "medic", "specialist": {"action": "grit"}}, Specialist("grit", 1)),
        ({"action": "grit"}, {"playbook": "medic", "specialist": None}, None),
    ],
)
def test_a_new_playbook_replaces_any_other_playbooks_specialist_action(legion, had, edit, has):
    legion.edit(playbook="soldier", specialist=had)
    legion.edit(**edit)
    assert legion.sheet().specialist == has


@pytest.mark.parametrize("correction", [{"playbook": "soldier"}, {"trauma": 0}, {"trauma_boxes": 2}])
def test_a_soldier_who_was_lost_by_mistake_stays_lost_and_advice_says_how_to_return(legion, correction):
    legion.edit(playbook="rookie", stress=5)
    legion.play("flashback", character=1, stress=1, text="I saw it coming")
    assert legion.edit(name="Vey").advice is None
    assert "“status” to “active”" in legion.edit(**correction).advice
    assert legion.sheet().status == "lost"
    assert legion.edit(status="active").advice is None
    assert legion.roll(6).roll.outcome == "success"


@pytest.mark.parametrize(
    ("kind", "need"), [("recuperate", {"harm": [{"level": 1}]}), ("liberty", {"stress": 1})], ids=["rest", "liberty"]
)
def test_a_campaign_action_that_would_help_nobody_has_a_warning(legion, kind, need):
    legion.play("edit-tracks", morale=10)
    legion.edit(2, status="dead", **need)
    assert "does nothing" in legion.offer(f"campaign-action:{kind}").warning
    legion.edit(1, **need)
    assert legion.offer(f"campaign-action:{kind}").warning is None
    legion.edit(1, harm=[], stress=0)
    assert "does nothing" in legion.play("campaign-action", kind=kind).advice


def test_a_full_clock_has_a_warning_wherever_it_can_be_ticked(legion):
    legion.play("add-clock", name="Done", segments=4, filled=4)
    assert "does nothing" in legion.offer("campaign-action:project").warning
    legion.play("add-clock", name="Begun", segments=4, filled=3)
    assert legion.offer("campaign-action:project").warning is None
    legion.roll(1, character=2)
    declare(legion)
    for action in ("campaign-action:project", "action-roll", "fortune-roll", "judge", "offer-bargain", "suffer:1"):
        assert [bool(each) for each in legion.choices(action, "clock").values()] == [True, False], action
    assert "“Done” is already full" in legion.preview(clock=1).warning
    assert "“Done” is already full" in legion.preview(bargain={"price": "troublesome-clock", "clock": 1}).warning
    assert "“Done”" in legion.play("campaign-action", faces=[6], kind="project", pool=1, clock=1).advice
    assert legion.play("campaign-action", faces=[6], kind="project", pool=1, clock=2).advice is None


def test_a_position_setup_has_a_warning_at_controlled(legion):
    legion.roll(6, "setup", character=2, benefit="position")
    legion.roll(6, "setup", character=2, benefit="effect")
    declare(legion, "controlled")
    assert [bool(each) for each in legion.choices("roll:1", "setup").values()] == [True, False]
    assert "does nothing" in legion.preview(position="controlled", setup=1).warning
    assert legion.preview(position="controlled", setup=2).warning is None
    legion.set_rules(gap_moves_position=True)
    legion.play("judge", attempt=1, position="controlled", against={"threat": 2})
    assert legion.choices("roll:1", "setup") == {1: None, 2: None}
    assert legion.preview(position="risky", setup=1).warning is None
    assert "does nothing" in legion.roll(6, position="controlled", setup=1).advice


def test_harm_of_level_0_has_a_warning(legion):
    legion.roll(4, position="controlled")
    assert legion.offer("suffer:1").warning is None
    legion.edit(armor=1)
    legion.play("use-armor", consequence=1)
    assert "level 0" in legion.choices("suffer:1", "option")["harm"]
    assert "level 0" in legion.offer("suffer:1", PLAYER).warning


def test_a_needless_push_to_act_and_needless_horses_are_pointed_out(legion):
    assert "does nothing" in legion.preview(push=["act"]).warning
    legion.edit(harm=DOWN)
    assert legion.preview(push=["act"]).warning is None
    legion.play("edit-tracks", pressure=1)
    assert legion.play("advance", horses=1).advice is None
    assert "did nothing" in legion.play("advance", horses=1).advice


@pytest.mark.parametrize(
    ("position", "gap", "setup", "is_offered"),
    [
        ("risky", False, None, True),
        ("desperate", False, None, False),
        ("risky", True, None, False),
        ("desperate", False, "effect", False),
        ("desperate", False, "position", True),
    ],
)
def test_a_trade_is_offered_only_where_there_is_safety_to_trade(legion, position, gap, setup, is_offered):
    legion.set_rules(gap_moves_position=gap)
    if setup:
        legion.roll(6, "setup", character=2, benefit=setup)
    declare(legion, position, against={"threat": 2})
    assert ("trade" in [each.name for each in legion.offer("roll:1").inputs]) == is_offered


def test_a_full_clock_is_no_longer_at_stake(legion):
    legion.play("add-clock", name="Done", segments=4, filled=4)
    legion.play("add-clock", name="Begun", segments=4, filled=3)
    assert standing_of(legion.state).at_stake == ["Clock 2, Begun: 3 of 4."]


@pytest.mark.parametrize(("horses", "food"), [("Horse", "FOOD"), ("HORSES", "Foods"), ("horse ", "food")])
def test_horses_and_food_are_found_whatever_their_case_or_number(legion, horses, food):
    legion.play("edit-tracks", stores={horses: 2, food: 2, "Horseshoes": 2})
    legion.play("pass-time")
    legion.play("advance", horses=1)
    assert legion.state.stores == {horses: 1, food: 1, "Horseshoes": 2}
    assert refusal_of(legion, "advance", horses=2) == "no-horses"
    legion.play("edit-tracks", stores={"horses": 5, "food": None})
    assert legion.state.stores == {horses: 5, "Horseshoes": 2}
