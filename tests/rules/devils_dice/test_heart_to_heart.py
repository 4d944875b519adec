import pytest

from tests.rules.devils_dice.session import STATS

HEART = "heart-to-heart"
MENDERS = {"health": "medic", "soul": "haunt", "gear": "supplier"}
MIDDLING = dict.fromkeys(STATS, 2) | {"resonance": 0}


def lost(game):
    return [role for role, contact in game.state["character"]["contacts"].items() if contact["lost"]]


def test_it_is_refused_until_it_is_due(game):
    game.refuses("not-due", HEART)


@pytest.mark.parametrize(
    ("ratings", "pool"),
    [
        ({}, 4),
        ({"soul": 2}, 3),
        ({"soul": 1}, 3),
        ({"soul": 0}, 3),
        ({"vices": 3}, 3),
        ({"health": 1}, 3),
        ({"health": 0}, 3),
        ({"health": 0, "gear": 2}, 3),
        ({"health": 0, "gear": 3}, 2),
        ({"health": 0, "gear": 3, "soul": 2, "vices": 3}, 0),
    ],
)
def test_four_dice_less_one_for_each_thing_against_her(game, ratings, pool):
    game.edit(**{"health": 2, "soul": 3, "gear": 0, "vices": 2} | ratings)
    assert game.action(HEART)["pool"] == game.pools[HEART] == pool
    entry = game.play(HEART)
    assert [die["sides"] for die in entry["dice"]] == [6] * (pool or 2) + [100]


@pytest.mark.parametrize(("outcome", "rating"), [("failure", 3), ("mixed", 2), ("success", 3), ("critical", 3)])
@pytest.mark.parametrize("attribute", MENDERS)
def test_the_contact_always_helps_but_a_failure_is_the_last_time(game, attribute, outcome, rating):
    game.edit(**MIDDLING | {attribute: 0})
    assert (game.pending, game.open_rolls) == (("move", HEART), {HEART})
    game.roll(HEART, outcome)
    assert game.ratings == MIDDLING | {attribute: rating}
    assert lost(game) == ([MENDERS[attribute]] if outcome == "failure" else [])
    assert game.pending == (("choice", HEART) if outcome in ("mixed", "critical") else None)


def test_grudging_help_can_be_taken_as_it_is(game):
    game.edit(gear=0)
    game.roll(HEART, "mixed")
    assert game.options == {"accept", "sign-contract"}
    game.choose("accept")
    assert (game.ratings["gear"], game.pending) == (2, None)


@pytest.mark.parametrize("edited_to_lost", [False, True])
def test_a_promise_buys_full_help_and_owes_that_contact_a_contract(game, edited_to_lost):
    game.edit(gear=0)
    game.roll(HEART, "mixed")
    game.choose("sign-contract")
    game.edit(contacts={"supplier": {"lost": edited_to_lost}})
    assert (game.ratings["gear"], game.open_rolls) == (3, {"sign-a-contract"})
    game.refuses("pending", "sign-a-contract", task="Find her", contact="handler")
    assert game.action("sign-a-contract")["pool"] == game.roll("sign-a-contract", "mixed")["roll"]["pool"] == 3
    assert (game.state["contracts"][0]["contact"], game.pending) == ("supplier", None)


@pytest.mark.parametrize(
    ("attribute", "pairs"),
    [
        ("health", ["soul-and-gear", "soul-and-vices", "gear-and-vices"]),
        ("soul", ["health-and-gear", "health-and-vices", "gear-and-vices"]),
        ("gear", ["health-and-soul", "health-and-vices", "soul-and-vices"]),
    ],
)
def test_a_critical_raises_two_other_attributes(game, attribute, pairs):
    game.edit(**MIDDLING | {attribute: 0})
    game.roll(HEART, "critical")
    assert game.options == {f"raise-{pair}" for pair in pairs}
    for pair in pairs:
        game.choose(f"raise-{pair}")
        assert game.ratings == MIDDLING | dict.fromkeys([attribute, *pair.split("-and-")], 3)
        game.play("undo")


def test_a_raise_stops_at_three(game):
    game.edit(gear=0)
    game.roll(HEART, "critical")
    game.choose("raise-health-and-soul")
    assert (game.ratings["health"], game.ratings["soul"]) == (3, 3)


def test_a_raise_that_would_do_nothing_has_a_warning(game):
    game.edit(gear=0, vices=2)
    game.roll(HEART, "critical")
    assert "raises nothing" in game.action("choice:raise-health-and-soul")["warning"]
    assert game.action("choice:raise-health-and-vices")["warning"] is None


def test_empty_attributes_are_mended_in_order_unless_one_is_named(game):
    game.edit(health=0, soul=0, gear=0, vices=2)
    assert [game.roll(HEART, "success")["request"]["attribute"] for _ in range(3)] == ["health", "soul", "gear"]
    game.edit(health=0, gear=0)
    game.refuses("not-due", HEART, attribute="soul")
    game.roll(HEART, "success", attribute="gear")
    assert (game.ratings["health"], game.ratings["gear"], game.pending) == (0, 3, ("move", HEART))


def test_losing_one_contact_leaves_the_others_willing(game):
    game.lose("medic")
    game.edit(soul=0)
    assert game.pending == ("move", HEART)


def test_a_night_out_raises_each_of_the_two_by_just_1(game):
    game.edit(gear=0, health=1, vices=1)
    game.roll(HEART, "critical")
    game.choose("raise-health-and-vices")
    assert (game.ratings["health"], game.ratings["vices"]) == (2, 2)


def test_the_form_starts_at_the_first_empty_attribute(game):
    game.edit(soul=0, gear=0)
    assert game.inputs(HEART)["attribute"]["default"] == "soul"


def test_a_promised_contract_is_logged_with_its_contact_though_none_was_sent(game):
    game.edit(gear=0)
    game.roll(HEART, "mixed")
    game.choose("sign-contract")
    assert game.roll("sign-a-contract", "mixed")["request"]["contact"] == "supplier"
