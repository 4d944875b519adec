import pytest

from tests.rules.devils_dice.session import ACTIONS, CRISES, FULL

FATES = {"critical": "soul-regained", "success": "soul-regained", "mixed": "regained-at-a-cost", "failure": "soul-lost"}


@pytest.mark.parametrize("move", ACTIONS)
def test_one_roll_of_any_action_decides_her_fate_and_costs_nothing(game, move):
    pool = game.pools[move]
    game.play("ending", reason="Love")
    assert (game.state["phase"], game.state["ending"]) == ("escape", {"reason": "Love", "outcome": None})
    assert game.open_rolls == set(ACTIONS)
    for outcome, fate in FATES.items():
        assert game.roll(move, outcome)["roll"]["pool"] == pool
        state = game.state
        assert (state["phase"], state["ending"]) == ("ended", {"reason": "Love", "outcome": fate})
        assert (state["pending"], state["next"], game.ratings) == (None, [], FULL)
        game.play("undo")


def test_nothing_is_at_stake_once_the_story_has_ended(game):
    game.roll("sign-a-contract", "success")
    game.play("ending", reason="Love")
    assert "At stake" in game.recap()
    game.roll("face-danger", "success")
    assert "At stake" not in game.recap()


def test_the_ending_waits_for_what_is_pending(game):
    game.roll("face-danger", "failure")
    game.refuses("pending", "ending", reason="Love")


def test_the_ending_needs_a_reason(game):
    game.refuses("invalid-request", "ending")


def test_after_the_reckoning_no_crisis_stands_in_the_way_of_escape(game):
    game.edit(health=0, vices=0)
    game.roll("face-to-face", "failure")
    game.play("ask-the-devil")
    game.play("ending", reason="Love")
    game.play("ask-the-devil")
    assert (game.pending, game.open_rolls) == (None, set(ACTIONS))
    for move in (*CRISES, "pay-the-price", "devils-bargain"):
        game.refuses("wrong-phase", move)
    game.refuses("wrong-phase", "ending", reason="Money")


def test_an_ended_game_takes_notes_and_is_read_but_not_played(game):
    game.play("ending", reason="Love")
    game.roll("sign-a-contract", "failure")
    for move in ("face-danger", "devils-bargain", "pay-the-price", "ask-the-devil"):
        game.refuses("wrong-phase", move)
    game.refuses("wrong-phase", "edit-character", health=1)
    game.refuses("wrong-phase", "edit-contract", 1, status="fulfilled")
    game.refuses("wrong-phase", "oracle", "action")
    game.play("note", text="Roll credits.")
    assert game.play("reveal")["seed"]
    assert "Roll credits" in game.journal()
