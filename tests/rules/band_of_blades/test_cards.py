from itertools import product

import pytest

from tests.rules.band_of_blades.squad import assessed

TOLD = ["collateral-damage", "unintended-harm", "sacrifice-an-item", "betrayal", "anger-your-chosen"]


def test_the_aid_lists_nine_cards_and_eight_prices(api):
    aid = api.get("/rules/band-of-blades").json()
    assert (len(aid["cards"]), len(aid["scale"]), len(aid["harm_levels"]), len(aid["order_of_action"])) == (9, 7, 4, 6)
    assert [each["id"] for each in aid["bargains"]] == [*TOLD, "troublesome-clock", "suffer-harm", "gain-corruption"]


@pytest.mark.parametrize("price", TOLD)
def test_a_told_bargain_adds_a_die_and_changes_nothing(squad, price):
    entry = squad.roll(6, 1, 1, bargain={"price": price})
    assert entry["changes"] == []
    assert price.rpartition("-")[2] in entry["summary"].lower().partition("the bargain's price:")[2]


def test_the_other_bargains_are_paid_whatever_the_roll(squad):
    squad.roll(6, 1, 1, bargain={"price": "troublesome-clock", "clock": 1, "amount": 3})
    squad.roll(1, 1, 1, bargain={"price": "gain-corruption"})
    squad.roll(6, 6, 1, bargain={"price": "suffer-harm", "amount": 2, "text": "burnt"})
    assert (squad.filled, squad.sheet()["corruption"], squad.sheet()["harm"]) == (3, 1, [{"level": 2, "text": "burnt"}])


def test_each_push_costs_2_stress(squad):
    assert squad.roll(6, 1, 1, push=["die", "effect"])["assessment"]["effect"] == 3
    assert squad.sheet()["stress"] == 4


def test_a_setup_ticks_no_clock_and_is_spent_by_the_roll_that_names_it(squad):
    made = squad.roll(6, move="setup", character=2, benefit="effect", clock=1)["created_id"]
    assert (squad.state["setups"], squad.filled) == ([{"id": made, "character": 2, "benefit": "effect"}], 0)
    assert squad.roll(6, 1)["assessment"]["effect"] == 2
    assert squad.roll(6, 1, setup=made)["assessment"]["effect"] == 3
    squad.no_roll(409, "unknown-setup", setup=made)


def test_a_position_setup_comes_before_a_trade(squad):
    squad.move("setup", 4, character=2, benefit="position", fortune=1)
    assert squad.state["consequences"] == []
    assert assessed(squad.roll(4, 1, position="desperate", setup=1, trade=True)) == ("desperate", 3, 3, 3)


def test_a_failed_setup_makes_none(squad):
    squad.roll(3, move="setup", character=2, benefit="effect")
    assert (squad.state["setups"], squad.consequence["character"]) == ([], 2)
    squad.refused(422, "invalid-request", "/moves/setup", character=2, benefit="effect")
    squad.refused(409, "unknown-clock", "/moves/setup", character=2, benefit="effect", fortune=1, clock=9)
    squad.no_roll(422, "invalid-request", "setup", benefit="effect", fortune=2)


def test_an_assist_costs_1_stress_now_and_gives_one_die_once(squad):
    squad.move("assist", character=2, target=1)
    assert (squad.sheet(2)["stress"], squad.sheet()["assisted_by"]) == (1, 2)
    squad.refused(409, "already-assisted", "/moves/assist", character=3, target=1)
    squad.refused(409, "same-character", "/moves/assist", character=3, target=3)
    assert [squad.roll(*faces)["roll"]["pool"] for faces in ((6, 1, 1), (6, 1))] == [3, 2]


def test_a_protector_takes_over_a_consequence_until_it_is_resisted(squad):
    squad.roll(1, 1)
    squad.move("protect", consequence=1, character=2)
    squad.move("resist", 5, consequence=1, attribute="prowess")
    squad.refused(409, "already-resisted", "/moves/protect", consequence=1, character=3)
    squad.move("suffer", consequence=1, option="harm")
    assert (squad.harm(1), squad.harm(2), squad.sheet(2)["stress"]) == ([], [1], 1)


def test_all_36_pairs_of_an_empty_resistance_cost_6_less_the_lower(squad):
    squad.edit(stress=1, stress_boxes=9)
    squad.roll(1, 1)
    for pair in product(range(1, 7), repeat=2):
        squad.move("resist", *pair, consequence=1, attribute="insight")
        assert squad.sheet()["stress"] == 1 + 6 - min(pair)
        squad.do("/undo")


def test_a_critical_resistance_clears_1_stress(squad):
    squad.edit(stress=3, actions={"shoot": 4})
    assert squad.sheet()["attributes"] == {"insight": 0, "prowess": 2, "resolve": 0}
    squad.roll(1, 1)
    squad.move("resist", 6, 6, consequence=1, attribute="prowess")
    assert squad.sheet()["stress"] == 2
    squad.refused(409, "already-resisted", "/moves/resist", consequence=1, attribute="prowess")


def test_armor_stacks_with_itself_and_with_resisting(squad):
    squad.edit(armor=2)
    squad.roll(4, 1, against={"threat": 4})
    squad.move("use-armor", consequence=1)
    squad.move("resist", 6, consequence=1, attribute="prowess")
    squad.move("use-armor", consequence=1)
    left = squad.consequence
    assert (left["harm"], left["severity"], left["options"]) == (1, 0, ["harm", "complication"])
    squad.refused(409, "no-armor", "/moves/use-armor", consequence=1)


@pytest.mark.parametrize("stress", [0, 1, 2])
def test_a_flashback_pays_its_stress(squad, stress):
    assert "I hid a rope" in squad.move("flashback", character=1, stress=stress, text="I hid a rope")["summary"]
    assert squad.sheet()["stress"] == stress


def test_teamwork_takes_the_best_and_the_leader_pays_for_each_failure(squad):
    members = [{"character": 2, "push": ["die"]}, {"character": 3}]
    entry = squad.roll(2, 3, 1, 5, 1, move="teamwork", members=members, clock=1)
    assert [(roll["character"], roll["faces"]) for roll in entry["rolls"]] == [(1, [2, 3]), (2, [1, 5]), (3, [1])]
    assert (entry["roll"]["kept"], assessed(entry)) == (5, ("risky", 3, 3, 2))
    assert [squad.sheet(n)["stress"] for n in (1, 2, 3)] == [2, 2, 0]
    assert squad.consequence["character"] == 1


def test_a_member_cannot_push_for_effect(squad):
    refusal = squad.no_roll(422, "invalid-request", "teamwork", members=[{"character": 2, "push": ["effect"]}])
    assert [error["pointer"] for error in refusal["errors"]] == ["#/members/0/push/0"]


def test_sixes_do_not_add_up_across_a_team(squad):
    entry = squad.roll(6, 1, 6, move="teamwork", members=[{"character": 2}], bonus_effect=-1)
    assert (entry["roll"]["outcome"], entry["assessment"]["effect"]) == ("success", 2)


def test_a_fortune_roll_opens_nothing(squad):
    entry = squad.move("fortune-roll", 1, 2, 3, pool=3)
    assert (entry["roll"]["outcome"], entry["changes"]) == ("failure", [])
