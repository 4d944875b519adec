import pytest

from tests.rules.devils_dice.session import FULL

SHEET = {
    "lose-health": ("health", -1),
    "lose-soul": ("soul", -1),
    "lose-gear": ("gear", -1),
    "lose-vices": ("vices", -1),
    "gain-resonance": ("resonance", 1),
}
OPTIONS = {
    "face-danger": ["new-danger", "lose-health", "lose-gear", "lose-soul", "gain-resonance"],
    "change-the-scene": ["short-stay", "ambushed", "gain-resonance", "lose-gear"],
    "get-bloody": [*SHEET, "lose-initiative"],
    "pay-the-price": ["no-cost", *SHEET],
}


def assert_every_option_costs(game, move, amount, /, **body):
    assert game.options == set(OPTIONS[move])
    assert game.next_ids[: len(OPTIONS[move])] == [
        f"choice:{option['id']}" for option in game.state["pending"]["options"]
    ]
    for option in OPTIONS[move]:
        attribute, sign = SHEET.get(option, ("health", 0))
        game.choose(option, **body)
        assert game.ratings == FULL | {attribute: FULL[attribute] + sign * amount}
        assert game.pending != ("choice", move)
        game.play("undo")


@pytest.mark.parametrize("move", ["face-danger", "change-the-scene"])
def test_a_mixed_success_costs_one(game, move):
    game.roll(move, "mixed")
    assert_every_option_costs(game, move, 1)


@pytest.mark.parametrize(("rank", "harm"), [("troublesome", 1), ("dangerous", 2), ("extraordinary", 3)])
def test_trading_blows_costs_the_foes_harm(game, rank, harm):
    game.roll("get-bloody", "mixed", rank=rank)
    assert_every_option_costs(game, "get-bloody", harm)


@pytest.mark.parametrize(("body", "amount"), [({}, 2), ({"amount": 1}, 1), ({"amount": 3}, 3)])
def test_a_price_costs_two_unless_she_says_otherwise(game, body, amount):
    game.pay(60)
    assert_every_option_costs(game, "pay-the-price", amount, **body)


@pytest.mark.parametrize("amount", [0, 4, True])
def test_a_price_costs_from_one_to_three(game, amount):
    game.pay(60)
    game.refuses("invalid-request", "choice", option="lose-soul", amount=amount)


def test_only_a_price_takes_an_amount(game):
    game.roll("face-danger", "mixed")
    game.refuses("invalid-request", "choice", option="lose-soul", amount=1)


def test_a_loss_stops_at_zero_and_is_then_not_offered(game):
    game.edit(health=1)
    game.roll("get-bloody", "mixed", rank="extraordinary")
    game.choose("lose-health")
    assert game.ratings["health"] == 0
    game.roll("get-bloody", "mixed")
    assert "lose-health" not in game.options
    game.refuses("option-not-offered", "choice", option="lose-health")


@pytest.mark.parametrize(
    ("before", "pending"), [(4, None), (5, ("move", "face-to-face")), (6, ("move", "face-to-face"))]
)
def test_resonance_stops_at_six_and_overflows_only_past_it(game, before, pending):
    game.edit(resonance=before)
    game.pay(60)
    game.choose("gain-resonance")
    assert (game.ratings["resonance"], game.pending) == (6, pending)


@pytest.mark.parametrize("option", ["lose-vices", "ambushed", "run-away"])
def test_an_option_must_be_on_offer(game, option):
    game.roll("face-danger", "mixed")
    game.refuses("option-not-offered", "choice", option=option)


def test_an_option_is_read_as_people_type_it(game):
    game.roll("face-danger", "mixed")
    assert game.choose(" Lose Health ")["request"]["option"] == "lose-health"


def test_a_choice_is_made_once(game):
    game.roll("face-danger", "mixed")
    game.choose("new-danger")
    game.refuses("no-choice", "choice", option="new-danger")


def test_an_old_button_cannot_answer_a_new_choice(game):
    old = game.roll("face-danger", "mixed")["seq"]
    game.choose("new-danger", for_seq=old)
    new = game.roll("face-danger", "mixed")["seq"]
    game.refuses("stale-action", "choice", option="lose-gear", for_seq=old)
    game.play("note", text="Still thinking.")
    game.choose("lose-gear", for_seq=new)
    assert game.ratings["gear"] == 2


@pytest.mark.parametrize(("option", "amount"), [("lose-soul", 2), ("no-cost", None)])
def test_the_log_shows_the_amount_of_a_price_that_costs_something(game, option, amount):
    game.pay(60)
    assert ("amount" in game.inputs(f"choice:{option}"), game.choose(option)["request"].get("amount")) == (
        bool(amount),
        amount,
    )


@pytest.mark.parametrize(("resonance", "overflows"), [(5, False), (6, True)])
def test_only_resonance_that_would_pass_6_is_warned_of(game, resonance, overflows):
    game.edit(resonance=resonance)
    game.roll("face-danger", "mixed")
    assert [bool(game.action(action_id)["warning"]) for action_id in ("choice:gain-resonance", "devils-bargain")] == [
        overflows
    ] * 2


def test_each_option_in_next_has_its_own_label_and_is_tied_to_its_roll(game):
    seq = game.roll("face-danger", "mixed")["seq"]
    action = game.action("choice:lose-gear")
    assert (action["body"], "-1 Gear" in action["label"]) == ({"option": "lose-gear", "for_seq": seq}, True)
