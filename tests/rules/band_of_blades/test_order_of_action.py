"""A player declares, the game master judges, others offer and join, and the player rolls."""

import pytest

from tests.rules.band_of_blades.campaign import Campaign
from tests.support.forms import body_of


def test_the_whole_conversation_ends_in_the_very_roll_that_one_request_makes():
    table = Campaign.muster(seed="twins")
    direct = Campaign.muster(seed="twins")
    terms = {"position": "desperate", "effect": "great", "against": {"threat": 3}, "bonus_dice": 1, "clock": 1}
    bargain = {"price": "gain-corruption", "amount": 2}
    member = {"character": 2, "push": ["die"]}
    table.player(1).declare()
    table.play("judge", attempt=1, **terms)
    table.player(2).play("offer-bargain", attempt=1, **bargain)
    table.player(2).play("join", attempt=1, **member)
    rolled = table.player(1).play("roll", attempt=1, bargain=1, push=["effect"])
    same = direct.roll(
        move="teamwork", goal="Hold the gate", push=["effect"], members=[member], bargain=bargain, **terms
    )
    for field in ("kind", "summary", "rolls", "assessment", "dice", "created_id"):
        assert rolled[field] == same[field]
    assert table.position == direct.position
    assert len([passage for passage in table.journal().split("\n\n") if "gate" in passage and "Vey" in passage]) == 1


def test_a_declared_action_waits_for_the_game_master(squad):
    vey = squad.player(1)
    vey.declare()
    assert (squad.next_ids[0], "roll:1" in vey.next_ids) == ("judge", False)
    assert "game master" in vey.refuses("not-judged", "roll", attempt=1)["detail"]
    assert (
        "game master" in vey.refuses("already-declared", "declare", character=1, action="sway", goal="Talk")["detail"]
    )
    vey.refuses("forbidden", "judge", attempt=1)


def test_a_judged_attempt_leads_next_for_its_player_alone(squad):
    squad.judged(bonus_dice=1)
    joined = squad.player(2).play("join", attempt=1, character=2, push=["die"])
    action = squad.player(1).state["next"][0]
    assert (action["id"], action["body"], action["pool"]) == ("roll:1", {"attempt": 1, "for_seq": joined["seq"]}, 3)
    assert "roll:1" not in squad.player(2).next_ids
    assert squad.player(1).play("roll", **action["body"])["kind"] == "teamwork"


@pytest.mark.parametrize("move", ["roll", "drop"])
def test_another_player_is_told_whose_turn_it_is(squad, move):
    squad.judged()
    assert "Vey's turn" in squad.player(2).refuses("forbidden", move, attempt=1)["detail"]


def test_terms_that_have_changed_are_not_rolled_by_an_old_button(squad):
    squad.judged()
    old = squad.action("roll:1")["body"]
    squad.play("judge", attempt=1, position="desperate", effect="limited")
    squad.refuses("stale-action", "roll", **old)


def test_terms_are_risky_and_standard_unless_judged_otherwise(squad):
    squad.declare()
    assert [squad.inputs("judge")[name]["default"] for name in ("position", "effect")] == ["risky", "standard"]


def test_judging_again_keeps_what_is_not_changed(squad):
    squad.judged(effect="great", against={"threat": 3}, clock=1, ignore_harm=[2])
    before = squad.state["attempts"][0]["terms"]
    assert [squad.inputs("judge:1")[name]["default"] for name in ("effect", "against.threat", "clock")] == [
        "great",
        3,
        1,
    ]
    seq = squad.play("judge", **body_of(squad.action("judge:1"), {"position": "desperate"}))["seq"]
    assert squad.state["attempts"][0]["terms"] == before | {"position": "desperate", "seq": seq}


def test_nobody_joins_a_setup(squad):
    squad.declare(benefit="effect")
    squad.refuses("not-teamwork", "join", attempt=1, character=2)


def test_a_player_joins_and_drops_out_with_their_own_soldier(squad):
    osk = squad.player(2)
    squad.judged()
    osk.refuses("forbidden", "join", attempt=1, character=3)
    osk.play("join", attempt=1, character=2)
    osk.play("drop", attempt=1, character=2)
    assert squad.state["attempts"][0]["members"] == []


def test_a_member_who_is_cut_down_drops_out_and_cannot_join_again(squad):
    squad.judged()
    squad.play("join", attempt=1, character=2)
    squad.play("join", attempt=1, character=3)
    squad.take(2, harm=3)
    assert squad.state["attempts"][0]["members"] == [{"character": 3, "push": []}]
    squad.refuses("incapacitated", "join", attempt=1, character=2)


def test_a_death_ends_that_soldiers_attempt_and_their_part_in_a_team(squad):
    squad.judged()
    squad.declare(3, benefit="effect")
    squad.play("join", attempt=1, character=3)
    squad.take(3, harm=4)
    assert [attempt["members"] for attempt in squad.state["attempts"]] == [[]]


def test_a_clock_that_is_removed_leaves_the_terms_and_takes_its_offers(squad):
    squad.judged(clock=1)
    squad.play("offer-bargain", attempt=1, price="troublesome-clock", clock=1)
    squad.play("remove-clock", 1)
    (attempt,) = squad.state["attempts"]
    assert (attempt["bargains"], attempt["terms"]["clock"]) == ([], None)


def test_an_attempt_takes_five_offers(squad):
    squad.judged()
    for _ in range(5):
        squad.play("offer-bargain", attempt=1, price="betrayal")
    squad.refuses("enough-offers", "offer-bargain", attempt=1, price="betrayal")
    assert "offer-bargain" not in squad.next_ids


def test_a_direct_roll_ends_the_rollers_attempt(squad):
    squad.judged()
    squad.roll(6, 1)
    assert squad.state["attempts"] == []


@pytest.mark.parametrize(
    ("price", "text"),
    [
        ("suffer-harm", "level 2 harm"),
        ("gain-corruption", "2 corruption"),
        ("troublesome-clock", "2 ticks on “The gate”"),
    ],
)
def test_a_bargain_tells_its_whole_price(squad, price, text):
    squad.judged()
    assert f"+1 die, for {text}." in squad.play("offer-bargain", attempt=1, price=price, amount=2, clock=1)["summary"]
    assert squad.inputs("roll:1")["bargain"]["options"][0]["label"].lower() == text.lower()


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
        legion.roll(6, move="setup", character=2, benefit=setup)
    legion.judged(position=position, against={"threat": 2})
    assert ("trade" in legion.inputs("roll:1")) == is_offered


def test_with_the_owners_terms_a_player_sets_none():
    squad = Campaign.muster(house_rules={"terms": "owner"})
    vey = squad.player(1)
    squad.play("inflict", character=1, harm=1)
    assert not {"action-roll", "teamwork", "setup"} & set(vey.next_ids)
    vey.no_roll("house-rule")
    vey.refuses("house-rule", "resist", consequence=1, attribute="prowess", bonus_dice=2)
    vey.refuses("house-rule", "fortune-roll", pool=2, clock=1)


@pytest.mark.parametrize("offered_under", ["owner", "players"])
@pytest.mark.parametrize(("terms", "allowed"), [("players", [1, 2]), ("owner", [2])])
def test_whether_a_players_offer_is_allowed_follows_the_present_rule(squad, offered_under, terms, allowed):
    squad.set_rules(terms=offered_under)
    squad.judged()
    squad.player(1).play("offer-bargain", attempt=1, price="betrayal")
    squad.play("offer-bargain", attempt=1, price="betrayal")
    squad.set_rules(terms=terms)
    assert [bargain["id"] for bargain in squad.state["attempts"][0]["bargains"] if bargain["allowed"]] == allowed
    assert list(squad.choices("roll:1", "bargain")) == allowed


@pytest.mark.parametrize("offered_under", ["owner", "players"])
def test_a_players_offer_can_be_taken_once_the_game_master_has_judged_after_it(squad, offered_under):
    vey = squad.player(1)
    squad.set_rules(terms=offered_under)
    squad.judged()
    vey.play("offer-bargain", attempt=1, price="betrayal")
    squad.set_rules(terms="owner")
    vey.refuses("house-rule", "roll", attempt=1, bargain=1)
    squad.play("judge", attempt=1)
    assert (squad.state["attempts"][0]["bargains"][0]["allowed"], list(vey.choices("roll:1", "bargain"))) == (True, [1])
    assert vey.play("roll", attempt=1, bargain=1)["roll"]["pool"] == 3


def test_an_offer_that_waits_for_the_game_master_still_waits_after_an_export(squad):
    squad.play("declare", character=1, action="skirmish", goal="Hold")
    squad.invite("player", characters=[2]).play("offer-bargain", attempt=1, price="betrayal")
    copy = squad.import_copy()
    copy.play("settings", house_rules={"terms": "owner"})
    assert copy.state["attempts"][0]["bargains"][0]["allowed"] is False


def test_only_an_offer_that_was_made_can_be_taken_and_not_with_a_push_for_a_die(squad):
    squad.judged()
    squad.play("offer-bargain", attempt=1, price="betrayal")
    squad.refuses("unknown-bargain", "roll", attempt=1, bargain=2)
    squad.refuses("invalid-request", "roll", attempt=1, bargain=1, push=["die"])


@pytest.mark.parametrize(("move", "body"), [("judge", {}), ("offer-bargain", {"price": "troublesome-clock"})])
def test_terms_and_offers_name_only_a_clock_that_exists(squad, move, body):
    squad.declare()
    squad.refuses("unknown-clock", move, attempt=1, clock=9, **body)


def test_a_declared_setup_is_rolled_as_a_setup(squad):
    squad.declare(benefit="position")
    squad.play("judge", attempt=1, clock=1)
    entry = squad.move("roll", 6, 1, attempt=1)
    assert (entry["kind"], squad.state["setups"], squad.filled) == (
        "setup",
        [{"id": 1, "character": 1, "benefit": "position"}],
        0,
    )


def test_a_roll_logs_the_terms_that_it_was_made_on(squad):
    squad.judged(position="controlled", clock=1)
    entry = squad.play("roll", attempt=1)
    terms = {"character": 1, "action": "skirmish", "goal": "Hold the gate", "position": "controlled", "clock": 1}
    assert (entry["kind"], "benefit" in entry["request"]) == ("action-roll", False)
    assert entry["request"].items() >= terms.items()


def test_the_terms_are_those_of_the_roll(squad):
    squad.edit(harm=[{"level": 1}, {"level": 3}])
    squad.judged(against={"scale": 4}, scale=3, potency=True, bonus_effect=2, ignore_harm=[1])
    assert squad.action("roll:1")["pool"] == 2
    assert squad.move("roll", 4, 1, attempt=1, push=["act"])["assessment"].items() >= {"effect": 4, "harm": 3}.items()


def test_the_leader_does_not_join_and_only_a_member_drops_out(squad):
    squad.judged()
    squad.refuses("same-character", "join", attempt=1, character=1)
    squad.refuses("not-a-member", "drop", attempt=1, character=2)


def test_joining_again_changes_a_members_push(squad):
    squad.declare()
    squad.play("join", attempt=1, character=2, push=["die"])
    squad.play("join", attempt=1, character=2)
    assert squad.state["attempts"][0]["members"] == [{"character": 2, "push": []}]


def test_a_member_who_pushes_to_act_stays_in_the_team_when_cut_down(squad):
    squad.declare()
    squad.play("join", attempt=1, character=2, push=["act"])
    squad.take(2, harm=3)
    assert squad.state["attempts"][0]["members"] == [{"character": 2, "push": ["act"]}]


def test_a_member_is_taken_out_by_their_own_player_or_by_the_leaders(squad):
    squad.declare()
    squad.play("join", attempt=1, character=2)
    squad.play("join", attempt=1, character=3)
    squad.player(3).refuses("forbidden", "drop", attempt=1, character=2)
    squad.player(1).play("drop", attempt=1, character=2)
    assert [member["character"] for member in squad.state["attempts"][0]["members"]] == [3]


@pytest.mark.parametrize("body", [{}, {"character": 1}])
def test_the_leader_calls_an_attempt_off_for_nothing(squad, body):
    before = squad.position
    squad.judged()
    squad.player(1).play("drop", attempt=1, **body)
    assert squad.position == before


def test_next_offers_each_step_to_those_who_can_take_it(squad):
    squad.declare()
    squad.play("join", attempt=1, character=2)
    steps = {"declare", "offer-bargain", "join", "drop"}
    assert steps & set(squad.player(1).next_ids) == {"offer-bargain", "drop"}
    assert steps & set(squad.player(3).next_ids) == {"declare", "offer-bargain", "join"}
    assert list(squad.choices("join", "character")) == [2, 3]
    assert (
        list(squad.player(1).choices("drop", "character")) == list(squad.player(2).choices("drop", "character")) == [2]
    )
    assert [squad.player(number).inputs("drop")["character"]["required"] for number in (1, 2)] == [False, True]


def test_the_attempts_that_wait_are_the_first_to_be_judged(squad):
    squad.judged(1)
    squad.declare(2)
    assert list(squad.choices("judge", "attempt")) == [2, 1]


def test_a_removed_clock_leaves_the_terms_and_offers_on_another_alone(squad):
    squad.play("add-clock", name="The wall")
    squad.judged(clock=1)
    squad.play("offer-bargain", attempt=1, price="troublesome-clock", clock=1)
    before = squad.state["attempts"]
    squad.play("remove-clock", 2)
    assert squad.state["attempts"] == before


def test_with_the_owners_terms_a_player_still_resists_and_rolls_fortune():
    squad = Campaign.muster(house_rules={"terms": "owner"})
    vey = squad.player(1)
    squad.play("inflict", character=1, harm=1)
    assert ("clock" in vey.inputs("fortune-roll"), "bonus_dice" in vey.inputs("resist")) == (False, False)
    assert vey.play("resist", consequence=1, attribute="prowess")["roll"]["pool"] == 1
    assert vey.play("fortune-roll", pool=2)["roll"]["pool"] == 2


def test_the_forms_name_an_attempt_by_its_goal_and_an_offer_by_its_words(squad):
    squad.judged()
    squad.play("offer-bargain", attempt=1, price="betrayal", text="Sell the map")
    assert squad.inputs("join")["attempt"]["options"][0]["label"] == "Vey, Skirmish: Hold the gate"
    assert squad.inputs("roll:1")["bargain"]["options"][0]["label"] == "A betrayal: Sell the map"


@pytest.mark.parametrize(("terms", "waits"), [("owner", True), ("players", False)])
def test_an_offer_says_whether_it_waits_for_the_game_master(squad, terms, waits):
    squad.set_rules(terms=terms)
    squad.judged()
    assert (
        "once the game master" in squad.player(2).play("offer-bargain", attempt=1, price="betrayal")["summary"]
    ) == waits
