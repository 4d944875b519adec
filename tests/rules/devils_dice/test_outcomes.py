import pytest

from tests.rules.devils_dice.session import ACTIONS, FULL

PRICE = ("move", "pay-the-price")
# For each move and outcome: what is then pending, and which moves the bonus serves.
NOTHING = (None, None)
BONUS = (None, "any")
EFFECTS = {
    "face-danger": (NOTHING, (("choice", "face-danger"), None), (PRICE, None)),
    "stake-out": (BONUS, (("move", "change-the-scene"), "change-the-scene"), (PRICE, None)),
    "change-the-scene": (NOTHING, (("choice", "change-the-scene"), None), (PRICE, None)),
    "gather-information": (BONUS, NOTHING, (PRICE, None)),
    "compel": ((None, "gather-information"), (None, "gather-information"), (PRICE, None)),
    "get-bloody": (NOTHING, (("choice", "get-bloody"), None), (PRICE, None)),
    "reflect": (BONUS, BONUS, (PRICE, None)),
    "sign-a-contract": (BONUS, NOTHING, NOTHING),
}
COLUMN = {"critical": 0, "success": 0, "mixed": 1, "failure": 2}


def assert_effects(game, move, outcome):
    pending, serves = EFFECTS[move][COLUMN[outcome]]
    state = game.state
    assert game.pending == pending
    assert state["bonus"] == (serves and {"source": move, "only_for": None if serves == "any" else serves})
    assert bool(state["foe"]) == (move == "get-bloody" and outcome in ("mixed", "failure"))
    assert len(state["contracts"]) == (move == "sign-a-contract")


@pytest.mark.parametrize("outcome", COLUMN)
@pytest.mark.parametrize("move", ACTIONS)
def test_each_outcome_has_its_effects(game, move, outcome):
    assert game.roll(move, outcome)["kind"] == move
    assert_effects(game, move, outcome)
    assert game.ratings == FULL


@pytest.mark.parametrize(("rolled", "raised"), [("failure", "mixed"), ("mixed", "success"), ("success", "critical")])
@pytest.mark.parametrize("move", ACTIONS)
def test_a_bargain_buys_the_next_outcome_in_place_of_the_first(game, move, rolled, raised):
    roll = game.roll(move, rolled)["roll"]
    entry = game.play("devils-bargain")
    assert (entry["roll"], entry["dice"]) == (roll | {"outcome": raised}, [])
    assert_effects(game, move, raised)
    assert game.ratings == FULL | {"resonance": 1}


@pytest.mark.parametrize(("move", "pool"), [("face-danger", 4), ("compel", 3)])
def test_a_bonus_adds_one_die_to_one_roll(game, move, pool):
    game.roll("reflect", "success")
    game.play("ask-the-devil")
    assert game.roll(move, "failure")["roll"]["pool"] == pool
    assert game.state["bonus"] is None


@pytest.mark.parametrize(("move", "pool"), [("gather-information", 4), ("face-danger", 3)])
def test_compels_bonus_helps_only_gather_information_and_any_roll_ends_it(game, move, pool):
    game.roll("compel", "success")
    assert game.roll(move, "failure")["roll"]["pool"] == pool
    assert game.state["bonus"] is None


def test_a_crisis_spends_the_bonus_too(game):
    game.roll("reflect", "success")
    game.edit(vices=0)
    assert game.roll("face-to-face", "success")["roll"]["pool"] == 4
    assert game.state["bonus"] is None


def test_a_mixed_stake_out_forces_a_change_of_scene_with_an_extra_die(game):
    game.roll("stake-out", "mixed")
    assert game.open_rolls == {"change-the-scene"}
    game.refuses("pending", "reflect")
    assert game.roll("change-the-scene", "success")["roll"]["pool"] == 4
    assert game.pending is None


def test_the_third_roll_of_one_move_in_a_row_earns_advice(game):
    moves = ["reflect"] * 4 + ["compel", "reflect"]
    assert [bool(game.roll(move, "success")["advice"]) for move in moves] == [False, False, True, True, False, False]


def test_a_question_does_not_break_the_run(game):
    for _ in range(2):
        game.roll("reflect", "success")
        game.play("ask-the-devil")
    assert game.roll("reflect", "success")["advice"]
