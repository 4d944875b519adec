"""Resisting, armor, protecting and suffering."""

from itertools import product

import pytest

from tests.rules.band_of_blades.campaign import Campaign, assessed

WEIGHTS = {"harm": 3, "severity": 2, "corruption": 4, "text": "Bitten"}
BLOW = {"id": 1, "character": 1, "options": ["take"], "resisted": False, **WEIGHTS}
SECOND_BLOW = BLOW | {"id": 2}
RESIST = {"consequence": 1, "attribute": "prowess"}


@pytest.fixture
def facing():
    """Vey (1) and Osk (2) have 2 armor each and no action rated, and two blows hang over Vey."""
    campaign = Campaign.start("campaign")
    campaign.play("add-character", name="Vey", armor=2)
    campaign.play("add-character", name="Osk", armor=2)
    campaign.play("add-clock", name="Alarm", segments=8)
    campaign.play("inflict", character=1, **WEIGHTS)
    campaign.play("inflict", character=1, **WEIGHTS)
    return campaign


def resist(campaign, *faces, **body):
    return campaign.move("resist", *(faces or (6, 6)), **RESIST, **body)


def use_armor(campaign):
    return campaign.play("use-armor", consequence=1)


def list_armor_and_stress(campaign):
    return [(soldier["armor"], soldier["stress"]) for soldier in campaign.state["characters"]]


def test_a_consequence_is_inflicted_as_stated(facing):
    assert facing.state["consequences"] == [BLOW, SECOND_BLOW]


def test_a_consequence_is_inflicted_only_on_the_active(facing):
    facing.edit(status="dead")
    assert "Vey is dead" in facing.refuses("not-active", "inflict", character=1, harm=3)["detail"]


@pytest.mark.parametrize(("by", "harm", "severity", "corruption"), [(1, 2, 1, 3), (2, 1, 0, 2), (5, 0, 0, 0)])
def test_resisting_lowers_harm_severity_and_corruption_as_far_as_0(facing, by, harm, severity, corruption):
    before = facing.position
    resist(facing, by=by)
    lesser = BLOW | {"harm": harm, "severity": severity, "corruption": corruption, "resisted": True}
    assert facing.position == before | {"consequences": [lesser, SECOND_BLOW]}


def test_armor_lowers_all_three_by_1_and_costs_only_the_wearers_armor(facing):
    use_armor(facing)
    assert facing.state["consequences"] == [BLOW | {"harm": 2, "severity": 1, "corruption": 3}, SECOND_BLOW]
    assert list_armor_and_stress(facing) == [(1, 0), (2, 0)]


def test_armor_does_not_allow_a_second_resistance(facing):
    resist(facing)
    use_armor(facing)
    assert "has already been resisted" in facing.refuses("already-resisted", "resist", **RESIST)["detail"]


@pytest.mark.parametrize("soften", [resist, use_armor])
def test_a_reduced_consequence_keeps_only_its_hard_options(facing, soften):
    hard = ["harm", "complication", "withdraw", "risky-opportunity"]
    facing.play("edit-consequence", 1, options=[*hard, "reduced-effect", "worse-position", "lost-opportunity"])
    soften(facing)
    assert facing.state["consequences"][0]["options"] == hard


def test_resistance_rolls_a_die_for_each_rated_action_of_the_attribute_and_each_bonus(facing):
    facing.edit(actions={"skirmish": 3, "shoot": 1, "wreck": 0, "scout": 2})
    resist(facing, 1, 2, 4, bonus_dice=1)
    assert facing.sheet()["stress"] == 2


@pytest.mark.parametrize(("trauma_on", "expected"), [("last-box", (0, 1)), ("overflow", (6, 0))])
def test_resisting_can_bring_on_a_trauma(facing, trauma_on, expected):
    facing.play("settings", trauma_on=trauma_on)
    facing.edit(stress=4)
    resist(facing, 4, 4)
    assert (facing.sheet()["stress"], facing.sheet()["trauma"]) == expected


def test_all_36_pairs_of_an_empty_resistance_cost_6_less_the_lower(squad):
    squad.edit(stress=1, stress_boxes=9)
    squad.roll(1, 1)
    for pair in product(range(1, 7), repeat=2):
        squad.move("resist", *pair, consequence=1, attribute="insight")
        assert squad.sheet()["stress"] == 1 + 6 - min(pair)
        squad.play("undo")


def test_a_critical_resistance_clears_1_stress(squad):
    squad.edit(stress=3, actions={"shoot": 4})
    assert squad.sheet()["attributes"] == {"insight": 0, "prowess": 2, "resolve": 0}
    squad.roll(1, 1)
    squad.move("resist", 6, 6, consequence=1, attribute="prowess")
    assert squad.sheet()["stress"] == 2
    squad.refuses("already-resisted", "resist", consequence=1, attribute="prowess")


def test_armor_stacks_with_itself_and_with_resisting(squad):
    squad.edit(armor=2)
    squad.roll(4, 1, against={"threat": 4})
    squad.play("use-armor", consequence=1)
    squad.move("resist", 6, consequence=1, attribute="prowess")
    squad.play("use-armor", consequence=1)
    left = squad.consequence
    assert (left["harm"], left["severity"], left["options"]) == (1, 0, ["harm", "complication"])
    squad.refuses("no-armor", "use-armor", consequence=1)


@pytest.mark.parametrize(
    ("soften", "other", "body", "code"),
    [(resist, "use-armor", {"consequence": 1}, "already-resisted"), (use_armor, "resist", RESIST, "already-armored")],
)
def test_armor_can_be_instead_of_resisting(facing, soften, other, body, code):
    facing.set_rules(armor_stacks=False)
    facing.play("suffer", consequence=2, option="none")
    soften(facing)
    facing.refuses(code, other, **body)
    assert other not in facing.next_ids


def test_nothing_is_spent_on_what_it_cannot_reduce(squad):
    squad.edit(armor=1)
    squad.roll(1, 1, position="controlled")
    assert not {"resist", "use-armor"} & set(squad.next_ids)
    squad.refuses("nothing-to-reduce", "use-armor", consequence=1)
    squad.refuses("nothing-to-reduce", "resist", consequence=1, attribute="prowess")


def test_a_protector_takes_it_over_whole_and_pays_for_softening_it(facing):
    facing.play("protect", consequence=1, character=2)
    assert facing.state["consequences"] == [BLOW | {"character": 2}, SECOND_BLOW]
    resist(facing, 4, 4)
    use_armor(facing)
    assert list_armor_and_stress(facing) == [(2, 0), (1, 2)]


def test_a_protector_takes_over_a_consequence_until_it_is_resisted(squad):
    squad.roll(1, 1)
    squad.play("protect", consequence=1, character=2)
    squad.move("resist", 5, consequence=1, attribute="prowess")
    squad.refuses("already-resisted", "protect", consequence=1, character=3)
    squad.play("suffer", consequence=1, option="harm")
    assert (squad.harm(1), squad.harm(2), squad.sheet(2)["stress"]) == ([], [1], 1)


def test_nobody_protects_themselves(facing):
    assert "already Vey's" in facing.refuses("same-character", "protect", consequence=1, character=1)["detail"]


@pytest.mark.parametrize(
    ("option", "harm", "corruption", "ticks"),
    [("take", [2], 3, 1), ("harm", [2], 0, 0), ("complication", [], 0, 1), ("none", [], 0, 0)],
)
def test_an_option_lands_only_its_part_of_what_is_left(facing, option, harm, corruption, ticks):
    facing.play("edit-consequence", 1, options=["take", "harm", "complication"])
    resist(facing)
    facing.play("suffer", consequence=1, option=option, clock=1 if ticks else None)
    assert facing.sheet()["harm"] == [{"level": level, "text": "Bitten"} for level in harm]
    assert (facing.sheet()["corruption"], facing.filled, facing.consequence["id"]) == (corruption, ticks, 2)


def test_severity_cannot_be_sent_to_a_clock_that_is_not_there(facing):
    assert "clock 9" in facing.refuses("unknown-clock", "suffer", consequence=1, option="take", clock=9)["detail"]


def test_harm_ticks_no_clock(squad):
    squad.roll(4, 1)
    assert "clock" not in squad.player(1).inputs("suffer:1")
    squad.refuses("nothing-to-tick", "suffer", consequence=1, option="harm", clock=1)


def test_a_complication_ticks_a_clock_by_its_severity(squad):
    squad.roll(1, 1, position="desperate")
    squad.play("suffer", consequence=1, option="complication", clock=1)
    assert (squad.filled, squad.harm()) == (3, [])


@pytest.mark.parametrize("option", ["harm", "take", "withdraw", "risky-opportunity"])
def test_a_player_may_choose_to_suffer_or_to_change_course(facing, option):
    facing.play("edit-consequence", 1, options=[option])
    facing.player(1).play("suffer", consequence=1, option=option)
    assert facing.consequence["id"] == 2


def test_a_lost_opportunity_is_the_game_masters_to_grant(facing):
    facing.play("edit-consequence", 1, options=["lost-opportunity"])
    facing.player(1).refuses("forbidden", "suffer", consequence=1, option="lost-opportunity")


def test_an_option_that_is_not_offered_is_refused_but_none_always_is(squad):
    squad.roll(1, 1)
    squad.refuses("option-not-offered", "suffer", consequence=1, option="withdraw")
    squad.play("suffer", consequence=1, option="none")
    assert (squad.state["consequences"], squad.harm()) == ([], [])


def test_only_the_game_master_adds_to_a_consequence(squad):
    squad.roll(1, 1)
    both = {"consequence": 1, "option": "harm", "also": ["complication"], "clock": 1}
    squad.player(1).refuses("forbidden", "suffer", **both)
    squad.play("suffer", **both)
    assert (squad.harm(), squad.filled) == ([2], 2)


def test_a_risky_opportunity_is_that_roll_again_at_risky():
    squad = Campaign.muster(house_rules={"gap_moves_position": True})
    squad.roll(1, 1, against={"threat": 1}, effect="great", clock=1)
    entry = squad.play("suffer", consequence=1, option="risky-opportunity")
    (attempt,) = squad.state["attempts"]
    assert (attempt["character"], attempt["goal"], attempt["terms"]["seq"]) == (1, None, entry["seq"])
    assert assessed(squad.move("roll", 4, 1, attempt=attempt["id"])) == ("risky", 4, 4, 1)


def test_a_worse_position_is_remembered_until_the_next_roll(squad):
    for position, footing in (("controlled", "risky"), ("risky", "desperate")):
        opened = squad.roll(4, 1, position=position)["created_id"]
        assert squad.sheet()["footing"] is None
        squad.play("suffer", consequence=opened, option="worse-position")
        assert squad.sheet()["footing"] == footing
    declare = next(action for action in squad.state["next"] if action["id"] == "declare")
    assert "desperate" in declare["inputs"][0]["options"][0]["label"]


def test_a_risky_opportunity_keeps_the_rolls_own_terms_but_not_a_clock_that_is_gone(squad):
    terms = {"effect": "great", "scale": 2, "potency": True, "bonus_dice": -1, "bonus_effect": 1, "ignore_harm": [1]}
    squad.roll(1, position="controlled", goal="Hold", clock=1, **terms)
    squad.play("remove-clock", 1)
    entry = squad.play("suffer", consequence=1, option="risky-opportunity")
    (attempt,) = squad.state["attempts"]
    assert attempt["terms"] == terms | {"position": "risky", "against": None, "clock": None, "seq": entry["seq"]}
    assert (attempt["id"], attempt["goal"]) == (entry["created_id"], "Hold")


def test_a_risky_opportunity_is_only_told_to_one_who_has_declared_something_else(squad):
    squad.roll(1, 1, position="controlled")
    squad.declare(goal="Run")
    assert squad.play("suffer", consequence=1, option="risky-opportunity")["created_id"] is None
    assert [attempt["goal"] for attempt in squad.state["attempts"]] == ["Run"]


def test_the_gap_moves_a_risky_opportunity_once_it_is_judged_again():
    squad = Campaign.muster(house_rules={"gap_moves_position": True})
    squad.roll(1, 1, against={"threat": 1})
    squad.play("suffer", consequence=1, option="risky-opportunity")
    squad.play("judge", attempt=1, against={"threat": 1})
    assert squad.preview_attempt(1)["assessment"]["position"] == "controlled"


@pytest.mark.parametrize(("severity", "footing"), [(1, "risky"), (2, "desperate")])
def test_with_no_roll_behind_it_a_worse_position_follows_the_severity(facing, severity, footing):
    facing.play("edit-consequence", 1, options=["worse-position"], severity=severity)
    facing.play("suffer", consequence=1, option="worse-position")
    assert facing.sheet()["footing"] == footing


def test_a_worse_position_follows_the_rolls_own_whatever_the_severity(squad):
    squad.roll(4, 1, position="controlled")
    squad.play("edit-consequence", 1, severity=3)
    squad.play("suffer", consequence=1, option="worse-position")
    assert squad.sheet()["footing"] == "risky"


@pytest.mark.parametrize(
    ("options", "weights", "is_reducible"),
    [
        (["take"], {"harm": 1}, True),
        (["take"], {"severity": 1}, True),
        (["take"], {"corruption": 1}, True),
        (["take"], {}, False),
        (["harm"], {"severity": 1}, False),
        (["complication"], {"harm": 1}, False),
        (["complication"], {"severity": 1}, True),
        (["lost-opportunity"], {}, True),
    ],
)
def test_resisting_is_offered_where_an_option_can_be_made_lighter(squad, options, weights, is_reducible):
    squad.play("inflict", character=1, **weights)
    squad.play("edit-consequence", 1, options=options)
    assert ("resist" in squad.next_ids) == is_reducible


@pytest.mark.parametrize(("option", "is_fatal"), [("harm", True), ("take", True), ("complication", False)])
def test_a_consequence_is_fatal_only_if_it_offers_its_harm(facing, option, is_fatal):
    facing.play("edit-consequence", 1, options=[option], harm=4)
    assert facing.odds_of_resisting()["fatal"] is is_fatal


def test_a_players_form_has_nothing_that_is_the_game_masters(squad):
    squad.roll(1, 1)
    assert ({"also", "clock"} <= squad.inputs("suffer:1").keys(), "by" in squad.inputs("resist")) == (True, True)
    assert not {"also", "by"} & {*squad.player(1).inputs("suffer:1"), *squad.player(1).inputs("resist")}


def test_a_player_answers_only_their_own_consequence_but_may_protect_another(facing):
    answers = {"suffer:1", "resist", "use-armor", "protect"}
    assert answers & set(facing.player(1).next_ids) == {"suffer:1", "resist", "use-armor"}
    assert answers & set(facing.player(2).next_ids) == {"protect"}
    assert list(facing.choices("protect", "character")) == [2]


def test_armor_for_one_consequence_does_not_bar_resisting_another(facing):
    facing.set_rules(armor_stacks=False)
    use_armor(facing)
    assert list(facing.choices("resist", "consequence")) == [2]
    facing.play("suffer", consequence=2, option="none")
    facing.refuses("already-armored", "resist", **RESIST)


def test_a_risky_opportunity_keeps_its_clock_and_no_other_option_opens_an_attempt(squad):
    squad.roll(1, 1, position="controlled", clock=1)
    squad.roll(1, position="controlled", character=2)
    squad.play("suffer", consequence=2, option="withdraw")
    squad.play("suffer", consequence=1, option="risky-opportunity")
    assert [(attempt["character"], attempt["terms"]["clock"]) for attempt in squad.state["attempts"]] == [(1, 1)]


def test_a_rolls_consequence_has_no_corruption_and_the_game_master_may_add_any_of_its_options(squad):
    squad.roll(4, 1, position="desperate")
    assert (squad.consequence["corruption"], list(squad.choices("suffer:1", "also"))) == (0, ["harm", "complication"])


def test_a_player_cannot_settle_a_consequence_whose_options_are_all_the_game_masters(squad):
    squad.roll(4, 1)
    squad.play("edit-consequence", 1, options=["complication"])
    squad.player(1).refuses("option-not-offered", "suffer", consequence=1, option="harm")


def test_only_open_consequences_are_offered_for_an_edit(squad):
    squad.take(harm=1)
    squad.play("inflict", character=2, harm=1)
    assert list(squad.choices("edit-consequence", "consequence")) == [2]
