"""When the Devil will bargain. What each bargain buys is in test_outcomes.py."""

import pytest


def test_there_is_no_bargain_before_a_roll(game):
    game.refuses("no-bargain", "devils-bargain")


def test_a_critical_cannot_be_improved(game):
    game.roll("reflect", "critical")
    game.refuses("no-bargain", "devils-bargain")


def test_he_bargains_once_for_each_roll(game):
    game.roll("face-danger", "failure")
    game.play("devils-bargain")
    assert "devils-bargain" not in game.next_ids
    game.refuses("no-bargain", "devils-bargain")


def test_the_label_says_that_a_bought_critical_is_only_for_the_story(game):
    game.roll("reflect", "success")
    assert "story" in game.action("devils-bargain")["label"]


@pytest.mark.parametrize(("empty", "crisis"), [("health", "heart-to-heart"), ("vices", "face-to-face")])
def test_a_crisis_cannot_be_bargained_with(game, empty, crisis):
    game.roll("reflect", "success")
    game.edit(**{empty: 0})
    game.roll(crisis, "mixed")
    game.refuses("no-bargain", "devils-bargain")


def test_the_offer_outlasts_all_that_leaves_the_game_as_it_was(game):
    seq = game.roll("face-danger", "failure")["seq"]
    game.play("ask-the-devil")
    game.play("oracle", "action")
    game.play("note", text="Is it worth it?")
    game.play("reveal")
    game.play("settings", title="The Lantern Job")
    game.edit(health=3)
    assert game.action("devils-bargain")["body"] == {"for_seq": seq}
    assert game.play("devils-bargain", for_seq=seq)["roll"]["outcome"] == "mixed"


@pytest.mark.parametrize(
    ("move", "outcome", "change", "target", "body"),
    [
        ("face-danger", "mixed", "choice", None, {"option": "new-danger"}),
        ("face-danger", "failure", "pay-the-price", None, {}),
        ("face-danger", "failure", "waive", None, {}),
        ("face-danger", "failure", "edit-character", None, {"gear": 2}),
        ("sign-a-contract", "failure", "edit-contract", 1, {"status": "abandoned"}),
    ],
)
def test_a_change_to_the_game_closes_the_offer_and_undo_reopens_it(game, move, outcome, change, target, body):
    game.roll(move, outcome)
    game.play(change, target, **body)
    game.refuses("no-bargain", "devils-bargain")
    game.play("undo")
    assert "devils-bargain" in game.next_ids


def test_an_old_button_cannot_improve_a_new_roll(game):
    old = game.roll("reflect", "success")["seq"]
    game.roll("compel", "failure")
    game.refuses("stale-action", "devils-bargain", for_seq=old)


def test_at_six_resonance_it_still_works_and_overflows(game):
    game.edit(resonance=6)
    game.roll("face-danger", "failure")
    game.play("devils-bargain")
    assert (game.ratings["resonance"], game.pending) == (6, ("choice", "face-danger"))
    game.choose("new-danger")
    assert game.pending == ("move", "face-to-face")


def test_the_label_names_the_outcome_that_it_would_buy(game):
    game.roll("reflect", "failure")
    assert "a mixed success" in game.action("devils-bargain")["label"]
