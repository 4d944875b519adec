import pytest

from tests.rules.devils_dice.table import ACTIONS, CRISES, FULL

FATES = {"critical": "soul-regained", "success": "soul-regained", "mixed": "regained-at-a-cost", "failure": "soul-lost"}


@pytest.mark.parametrize("move", ACTIONS)
def test_one_roll_of_any_action_decides_her_fate_and_costs_nothing(game, move):
    pool = game.pools[move]
    game.do("/ending", reason="Love")
    assert (game.state["phase"], game.state["ending"]) == ("escape", {"reason": "Love", "outcome": None})
    assert game.open_rolls == set(ACTIONS)
    for outcome, fate in FATES.items():
        assert game.roll(move, outcome)["roll"]["pool"] == pool
        state = game.state
        assert (state["phase"], state["ending"]) == ("ended", {"reason": "Love", "outcome": fate})
        assert (state["pending"], state["next"], game.ratings) == (None, [], FULL)
        game.do("/undo")


def test_nothing_is_at_stake_once_the_story_has_ended(game):
    game.roll("sign-a-contract", "success")
    game.do("/ending", reason="Love")
    assert "At stake" in game.send("GET", "/recap").text
    game.roll("face-danger", "success")
    assert "At stake" not in game.send("GET", "/recap").text


def test_the_ending_waits_for_what_is_pending(game):
    game.roll("face-danger", "failure")
    game.refused(409, "pending", "/ending", reason="Love")


def test_the_ending_needs_a_reason(game):
    game.refused(422, None, "/ending")


def test_after_the_reckoning_no_crisis_stands_in_the_way_of_escape(game):
    game.edit(health=0, vices=0)
    game.roll("face-to-face", "failure")
    game.move("ask-the-devil")
    game.do("/ending", reason="Love")
    game.move("ask-the-devil")
    assert (game.pending, game.open_rolls) == (None, set(ACTIONS))
    for move in (*CRISES, "pay-the-price", "devils-bargain"):
        game.refuses("wrong-phase", move)
    game.refused(409, "wrong-phase", "/ending", reason="Money")


def test_an_ended_game_takes_notes_and_is_read_but_not_played(game):
    game.do("/ending", reason="Love")
    game.roll("sign-a-contract", "failure")
    for move in ("face-danger", "devils-bargain", "pay-the-price", "ask-the-devil"):
        game.refuses("wrong-phase", move)
    game.refused(409, "wrong-phase", "/character", "PATCH", health=1)
    game.refused(409, "wrong-phase", "/contracts/1", "PATCH", status="fulfilled")
    game.refused(409, "wrong-phase", "/oracles/action")
    game.do("/notes", text="Roll credits.")
    assert game.do("/reveal")["seed"]
    assert "Roll credits" in game.send("GET", "/journal").text
