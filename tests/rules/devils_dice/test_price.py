import pytest

from tests.rules.devils_dice.session import FULL

COST = ("choice", "pay-the-price")


@pytest.mark.parametrize(
    ("rolls", "results"),
    [
        pytest.param([60], [("60-68", False)], id="a plain row"),
        pytest.param([1, 60], [("60-68", True)], id="1-2 makes the next result worse"),
        pytest.param([2, 1], [("1-2", True)], id="1-2 twice is the dreadful turn"),
        pytest.param([99, 3, 98], [("3-5", False), ("95-98", False)], id="99-100 gives two"),
        pytest.param([100, 60, 68], [("60-68", True)], id="two on one row are one, worse"),
        pytest.param([99, 100, 3, 99, 6], [("3-5", False), ("6-9", False)], id="a later 99-100 is rolled again"),
        pytest.param([1, 99, 3, 6], [("3-5", True), ("6-9", True)], id="1-2 worsens both of a pair"),
        pytest.param([99, 1, 3, 6], [("3-5", True), ("6-9", False)], id="1-2 inside a pair worsens its own half"),
        pytest.param([99, 1, 3, 2], [("3-5", True), ("1-2", True)], id="1-2 in each half is dreadful"),
        pytest.param([1, 99, 2, 2], [("1-2", True)], id="two dreadful turns are one"),
    ],
)
def test_the_table_follows_its_rerolls(game, rolls, results):
    entry = game.pay(*rolls)
    assert [(price["row"], price["worse"]) for price in entry["price"]] == results
    assert [die["face"] for die in entry["dice"]] == rolls
    assert (game.pending, game.ratings) == (COST, FULL)


@pytest.mark.parametrize(("rolls", "needed"), [([], 1), ([1], 2), ([60, 60], 1)])
def test_a_reroll_asks_for_the_dice_known_so_far(game, rolls, needed):
    refusal = game.refuses("dice-count", "pay-the-price", dice={"d100": rolls})
    assert refusal["dice_needed"] == {"d100": needed}


def test_an_owed_price_comes_first_and_is_settled_by_its_cost(game):
    game.roll("compel", "failure")
    assert set(game.next_ids[:3]) == {"pay-the-price:table", "pay-the-price:obvious", "pay-the-price:pick-two"}
    game.refuses("pending", "compel")
    game.pay(60)
    game.refuses("pending", "compel")
    game.choose("no-cost")
    assert game.pending is None


def test_a_table_result_that_does_not_fit_is_rolled_again_and_paid_once(game):
    old = game.pay(60)["seq"]
    assert game.pay(10)["price"][0]["row"] == "10-16"
    game.refuses("stale-action", "choice", option="lose-health", for_seq=old)
    game.choose("lose-gear")
    assert (game.pending, game.ratings) == (None, FULL | {"gear": 1})


def test_an_obvious_price_rolls_nothing_and_cannot_be_rerolled(game):
    entry = game.play("pay-the-price", method="obvious", outcome="The car is gone")
    assert (entry["price"], entry["dice"]) == ([{"row": None, "text": "The car is gone", "worse": False}], [])
    assert game.pending == COST
    game.refuses("pending", "pay-the-price")


@pytest.mark.parametrize(("roll", "text"), [(25, "Fire"), (26, "Rain")])
def test_of_two_prices_the_likely_one_comes_from_26(game, roll, text):
    entry = game.play("pay-the-price", method="pick-two", likely="Rain", otherwise="Fire", dice={"d100": [roll]})
    assert entry["price"] == [{"row": None, "text": text, "worse": False}]


@pytest.mark.parametrize("move", ["face-danger", "stake-out"])
def test_no_price_is_volunteered_while_something_else_is_pending(game, move):
    game.roll(move, "mixed")
    game.refuses("pending", "pay-the-price")


@pytest.mark.parametrize("body", [{"method": "obvious"}, {"method": "pick-two", "likely": "Rain"}, {"outcome": "Rain"}])
def test_each_method_takes_its_own_fields(game, body):
    game.refuses("invalid-request", "pay-the-price", **body)


@pytest.mark.parametrize(("health", "warned"), [(1, [1, 2, 3]), (2, [2, 3]), (3, [3])])
def test_each_amount_has_its_own_warning(game, health, warned):
    game.edit(health=health)
    game.pay(62)
    (amount,) = game.action("choice:lose-health")["inputs"]
    assert [option["value"] for option in amount["options"] if option["warning"]] == warned


def test_the_story_tells_a_price_that_was_picked_in_the_players_words(game):
    game.play("pay-the-price", method="pick-two", likely="The car burns", otherwise="He runs", dice={"d100": [26]})
    assert "The car burns" in game.journal("story")
