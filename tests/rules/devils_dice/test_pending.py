import pytest

from tests.rules.devils_dice.session import ACTIONS, CRISES, FULL, needs

HEART = ("move", "heart-to-heart")
FACE = ("move", "face-to-face")
SCENE = ("move", "change-the-scene")


@pytest.mark.parametrize(
    ("outcome", "first"), [("mixed", ("choice", "face-danger")), ("failure", ("move", "pay-the-price"))]
)
def test_a_choice_or_a_price_comes_before_either_crisis(game, outcome, first):
    game.roll("face-danger", outcome)
    game.edit(health=0, vices=0)
    assert game.pending == first
    for move in (*ACTIONS, *CRISES):
        game.refuses("pending", move, **needs(move))
    game.play("waive")
    assert game.pending == FACE


def test_an_owed_contract_comes_before_the_next_crisis(game):
    game.edit(soul=0, gear=0, vices=2)
    game.roll("heart-to-heart", "mixed")
    game.choose("sign-contract")
    assert game.pending == ("move", "sign-a-contract")
    game.play("waive")
    assert (game.pending, game.state["contracts"]) == (HEART, [])


def test_face_to_face_then_heart_to_heart_then_the_change_of_scene(game):
    game.roll("stake-out", "mixed")
    for ratings, pending in [({"health": 0, "vices": 0}, FACE), ({"vices": 1}, HEART), ({"health": 1}, SCENE)]:
        game.edit(**ratings)
        assert game.pending == pending


@pytest.mark.parametrize(("empty", "crisis"), [("gear", "heart-to-heart"), ("vices", "face-to-face")])
def test_an_owed_change_of_scene_lapses_when_a_crisis_is_rolled(game, empty, crisis):
    game.roll("stake-out", "mixed")
    game.edit(**{empty: 0})
    game.roll(crisis, "success")
    assert (game.pending, game.state["bonus"]) == (None, None)


@pytest.mark.parametrize(("move", "outcome"), [("face-danger", "mixed"), ("compel", "failure"), ("stake-out", "mixed")])
def test_waiving_drops_what_is_owed_at_no_cost_and_keeps_a_bonus(game, move, outcome):
    game.roll(move, outcome)
    bonus = game.state["bonus"]
    assert "waive" not in game.next_ids
    game.play("waive")
    assert (game.pending, game.ratings, game.state["bonus"]) == (None, FULL, bonus)
    assert game.log()[-1]["kind"] == "waive"


@pytest.mark.parametrize("ratings", [{"health": 3}, {"health": 0}, {"vices": 0}], ids=["nothing", *CRISES])
def test_only_a_choice_or_an_owed_move_can_be_waived(game, ratings):
    game.edit(**ratings)
    game.refuses("nothing-to-waive", "waive")


def test_next_leads_with_what_the_moment_calls_for(game):
    game.roll("sign-a-contract", "mixed")
    game.roll("compel", "success")
    assert game.next_ids[0] == "gather-information"
    game.roll("get-bloody", "mixed")
    game.choose("lose-initiative")
    assert (game.next_ids[:3], game.next_ids[-1]) == (["get-bloody", "face-danger", "compel"], "ending")


@pytest.mark.parametrize(("outcome", "is_open"), [("success", False), ("mixed", True), ("failure", True)])
def test_waiving_is_open_while_something_is_owed(game, outcome, is_open):
    game.roll("face-danger", outcome)
    assert ("waive" in game.also) == is_open


def test_both_crises_have_odds_while_both_are_due(game):
    game.edit(health=0, vices=0)
    assert set(CRISES) <= game.pools.keys()
    game.lose("medic")
    assert set(CRISES) & game.pools.keys() == {"face-to-face"}
