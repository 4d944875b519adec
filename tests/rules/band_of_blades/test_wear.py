from dataclasses import replace

import pytest

from domain.band_of_blades.moves.softening import Protect, Resist, UseArmor
from domain.band_of_blades.moves.suffering import Inflict, Suffer
from domain.band_of_blades.soldier import Harm, recruit
from domain.band_of_blades.state import CampaignState, Clock, Consequence
from domain.core.access import Caller
from domain.core.dice import Dice
from domain.core.errors import Forbidden, Refused
from domain.core.turns import Turn
from tests.rules.band_of_blades.squad import Squad

MASTER, PLAYER = Caller("master", "owner"), Caller("player", "player", characters=(1,))
BLOW = Consequence(1, 1, ("take",), harm=3, severity=2, corruption=4, resisted=False, text="Bitten")


def facing(consequence=BLOW, **sheet):
    """Vey (1) and Osk (2) have 2 armor each. A second blow hangs over Vey."""
    vey, osk = replace(recruit(1, "Vey"), armor=2, **sheet), replace(recruit(2, "Osk"), armor=2)
    consequences = (consequence, replace(BLOW, id=2))
    return CampaignState(characters=(vey, osk), clocks=(Clock(1, "Alarm", 8, 0),), consequences=consequences)


def played(legion, move, caller=MASTER):
    return move.play(legion, Turn(1, Dice("seed"), caller)).state


def resisted(legion, faces=(6, 6), bonus=0, by=1):
    turn = Turn(1, Dice("seed", entered={6: faces}), MASTER)
    after = Resist(consequence=1, attribute="prowess", bonus_dice=bonus, by=by).play(legion, turn).state
    turn.dice.settle()
    return after


def armored(legion):
    return played(legion, UseArmor(consequence=1))


@pytest.mark.parametrize(("by", "harm", "severity", "corruption"), [(1, 2, 1, 3), (2, 1, 0, 2), (5, 0, 0, 0)])
def test_resisting_lowers_harm_severity_and_corruption_as_far_as_0(by, harm, severity, corruption):
    before = facing()
    lesser = replace(BLOW, harm=harm, severity=severity, corruption=corruption, resisted=True)
    assert resisted(before, by=by) == replace(before, consequences=(lesser, before.consequences[1]))


def test_armor_lowers_all_three_by_1_and_costs_only_the_wearers_armor():
    after = armored(facing())
    assert after.consequences == (replace(BLOW, harm=2, severity=1, corruption=3), replace(BLOW, id=2))
    assert [(each.armor, each.stress) for each in after.characters] == [(1, 0), (2, 0)]


def test_armor_does_not_allow_a_second_resistance():
    with pytest.raises(Refused, match="has been resisted"):
        resisted(armored(resisted(facing())))


@pytest.mark.parametrize("soften", [resisted, armored])
def test_a_reduced_consequence_keeps_only_its_hard_options(soften):
    hard = ("harm", "complication", "withdraw", "risky-opportunity")
    options = (*hard, "reduced-effect", "worse-position", "lost-opportunity")
    assert soften(facing(replace(BLOW, options=options))).consequences[0].options == hard


def test_resistance_rolls_a_die_for_each_rated_action_of_the_attribute_and_each_bonus():
    legion = facing(actions={"skirmish": 3, "shoot": 1, "wreck": 0, "scout": 2})
    assert resisted(legion, (1, 2, 4), bonus=1).characters[0].stress == 2


@pytest.mark.parametrize(("trauma_on", "expected"), [("last-box", (0, 1)), ("overflow", (6, 0))])
def test_resisting_can_bring_on_a_trauma(trauma_on, expected):
    vey = resisted(replace(facing(stress=4), trauma_on=trauma_on), (4, 4)).characters[0]
    assert (vey.stress, vey.trauma) == expected


def test_a_protector_takes_it_over_whole_and_pays_for_softening_it():
    protected = played(facing(), Protect(consequence=1, character=2))
    assert protected.consequences == (replace(BLOW, character=2), replace(BLOW, id=2))
    after = armored(resisted(protected, (4, 4)))
    assert [(each.armor, each.stress) for each in after.characters] == [(2, 0), (1, 2)]


@pytest.mark.parametrize(
    ("option", "harm", "corruption", "ticks"),
    [("take", [2], 3, 1), ("harm", [2], 0, 0), ("complication", [], 0, 1), ("none", [], 0, 0)],
)
def test_an_option_lands_only_its_part_of_what_is_left(option, harm, corruption, ticks):
    legion = resisted(facing(replace(BLOW, options=("take", "harm", "complication"))))
    after = played(legion, Suffer(consequence=1, option=option, clock=1 if ticks else None), MASTER)
    vey = after.characters[0]
    assert vey.harm == tuple(Harm(level, "Bitten") for level in harm)
    assert (vey.corruption, after.clocks[0].filled) == (corruption, ticks)
    assert [each.id for each in after.consequences] == [2]


def test_nobody_protects_themselves():
    with pytest.raises(Refused, match="already Vey's"):
        played(facing(), Protect(consequence=1, character=1))


def test_a_consequence_is_inflicted_as_stated_and_only_on_the_active():
    assert played(
        CampaignState(characters=(recruit(1, "Vey"),)),
        Inflict(character=1, harm=3, corruption=4, severity=2, text="Bitten"),
    ).consequences == (BLOW,)
    with pytest.raises(Refused, match="Vey is dead"):
        played(facing(status="dead"), Inflict(character=1, harm=3, corruption=4, severity=2, text=None))


def test_severity_cannot_be_sent_to_a_clock_that_is_not_there():
    with pytest.raises(Refused, match="clock 9"):
        played(facing(), Suffer(consequence=1, option="take", clock=9), MASTER)


@pytest.mark.parametrize("option", ["harm", "take", "withdraw", "risky-opportunity"])
def test_a_player_may_choose_to_suffer_or_to_change_course(option):
    after = played(facing(replace(BLOW, options=(option,))), Suffer(consequence=1, option=option, clock=None), PLAYER)
    assert [each.id for each in after.consequences] == [2]


def test_a_lost_opportunity_is_the_game_masters_to_grant():
    with pytest.raises(Forbidden):
        played(
            facing(replace(BLOW, options=("lost-opportunity",))),
            Suffer(consequence=1, option="lost-opportunity", clock=None),
            PLAYER,
        )


def test_a_full_level_of_harm_passes_it_up_until_it_kills(squad):
    for expected in ([1], [1, 1], [1, 1, 2], [1, 1, 2, 2], [1, 1, 2, 2, 3]):
        squad.take(harm=1)
        assert (squad.harm(), squad.sheet()["status"]) == (expected, "active")
    squad.move("inflict", character=1, harm=1)
    squad.take(harm=1)
    assert (squad.sheet()["status"], squad.state["consequences"]) == ("dead", [])


@pytest.mark.parametrize(
    ("trauma_on", "stress", "expected"), [("last-box", 4, (0, 1)), ("overflow", 4, (6, 0)), ("overflow", 5, (0, 1))]
)
def test_when_stress_becomes_trauma(api, trauma_on, stress, expected):
    squad = Squad.muster(api, trauma_on=trauma_on)
    squad.edit(stress=stress)
    squad.move("flashback", character=1, stress=2, text="A costly plan")
    assert (squad.sheet()["stress"], squad.sheet()["trauma"]) == expected


def test_corruption_past_6_is_blight_and_the_fourth_loses_them(squad):
    squad.take(corruption=6)
    assert (squad.sheet()["corruption"], squad.sheet()["blight"]) == (6, 0)
    squad.take(corruption=2)
    assert (squad.sheet()["corruption"], squad.sheet()["blight"]) == (0, 1)
    squad.edit(blight=3)
    squad.take(corruption=7)
    assert squad.sheet()["status"] == "lost"


def test_a_complication_ticks_a_clock_by_its_severity(squad):
    squad.roll(1, 1, position="desperate")
    squad.move("suffer", consequence=1, option="complication", clock=1)
    assert (squad.filled, squad.harm()) == (3, [])


@pytest.mark.parametrize(("filled", "expected"), [(0, 1), (6, 7), (7, 8), (8, 8)])
def test_reduced_effect_leaves_the_clock_as_1_less_effect_would(squad, filled, expected):
    squad.do("/clocks/1", "PATCH", filled=filled)
    squad.roll(4, 1, clock=1)
    squad.move("suffer", consequence=1, option="reduced-effect")
    assert squad.filled == expected


def test_withdrawing_takes_back_the_ticks_and_the_setup(squad):
    squad.do("/clocks/1", "PATCH", filled=7)
    squad.roll(4, 1, position="controlled", clock=1)
    squad.roll(4, 1, position="controlled", move="setup", benefit="effect")
    for consequence in (1, 2):
        squad.move("suffer", consequence=consequence, option="withdraw")
    assert (squad.filled, squad.state["setups"]) == (7, [])


def test_an_option_that_is_not_offered_is_refused_but_none_always_is(squad):
    squad.roll(1, 1)
    squad.refused(409, "option-not-offered", "/moves/suffer", consequence=1, option="withdraw")
    squad.move("suffer", consequence=1, option="none")
    assert (squad.state["consequences"], squad.harm()) == ([], [])


@pytest.mark.parametrize(("faces", "time"), [((1, 3), 1), ((4, 1), 2), ((6, 1), 3), ((6, 6), 5)])
def test_advancing_rolls_pressure_less_horses(squad, faces, time):
    squad.do("/tracks", "PATCH", pressure=3)
    squad.move("advance", *faces, horses=1)
    assert (squad.state["time_clocks"][0]["filled"], squad.state["tracks"]["pressure"]) == (time, 0)


def test_time_spills_over_and_tells_each_omen(squad):
    squad.do("/tracks", "PATCH", time=9, pressure=2)
    assert "The South Falls" in squad.move("advance", 6, 1)["summary"]
    assert [clock["filled"] for clock in squad.state["time_clocks"]] == [10, 2, 0]


def test_a_gain_stops_at_the_top_of_its_track(squad):
    squad.do("/tracks", "PATCH", time=29, pressure=19)
    assert "Skydagger Falls" in squad.move("pass-time")["summary"]
    assert squad.move("pass-time")["changes"] == []
    assert squad.state["tracks"] == {"pressure": 20, "morale": 7, "supply": 2, "intel": 0}


def test_ids_are_not_reused_and_undo_leaves_trauma_on_alone(squad):
    squad.do("/characters/3", "DELETE")
    assert squad.do("/characters", name="Rook")["created_id"] == 4
    squad.do("", "PATCH", trauma_on="overflow")
    squad.do("/undo")
    assert (squad.do("/characters", name="Pike")["created_id"], squad.state["trauma_on"]) == (5, "overflow")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/characters/1", {"stress": 7}),
        ("/characters/1", {"actions": {"skirmish": 5}}),
        ("/characters/1", {"actions": {"juggle": 1}}),
        ("/characters/1", {"harm": [{"level": 3}, {"level": 3}]}),
        ("/clocks/1", {"filled": 9}),
        ("/clocks/1", {"segments": 13}),
        ("/tracks", {"morale": 11}),
    ],
)
def test_an_edit_cannot_break_a_sheet(squad, path, body):
    assert squad.refused(422, "invalid-request", path, "PATCH", **body)["errors"][0]["pointer"].startswith(
        f"#/{next(iter(body))}"
    )


@pytest.mark.parametrize(("path", "already"), [("/characters", 3), ("/clocks", 1)])
def test_a_campaign_holds_50_of_each(squad, path, already):
    for _ in range(50 - already):
        squad.do(path, name="One more")
    squad.refused(409, "game-full", path, name="One too many")
