"""Tests undo, redo and rewriting, and the house rules that govern them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.games import attempt, refused, verify_export

ENTERED = {"session": {"d100": [12]}, "campaign": {"d6": [4, 2, 1]}}


def take_snapshot(game):
    return game.position, game.next_ids


def test_redo_puts_back_each_play_as_it_was(game):
    first = game.change()
    at_first = take_snapshot(game)
    second = game.open_choice()
    at_second = take_snapshot(game)
    game.refuses("nothing-to-redo", "redo")
    game.play("undo")
    game.play("note", text="A note in between")
    assert first["brief"] in game.play("undo")["summary"]
    assert game.state["redo_seq"] == first["seq"]
    game.refuses("stale-action", "redo", for_seq=second["seq"])
    redo = game.play("redo", for_seq=first["seq"])
    assert redo["redoes"] == first["seq"]
    assert redo["dice"] == []
    assert take_snapshot(game) == at_first
    game.play("redo")
    assert take_snapshot(game) == at_second
    assert game.entry(second["seq"]) == second
    assert game.state["undo_seq"] == second["seq"]
    assert game.state["redo_seq"] is None


def test_a_new_play_or_an_import_ends_the_chance_to_redo(game):
    game.change()
    game.play("undo")
    game.import_copy().refuses("nothing-to-redo", "redo")
    game.ask()
    game.refuses("nothing-to-redo", "redo")


def test_in_a_session_any_player_may_redo_a_play(session):
    author = session.invite("player")
    seq = author.ask()["seq"]
    author.play("undo")
    assert session.invite("player").play("redo")["redoes"] == seq
    author.refuses("nothing-to-redo", "redo")


def test_in_a_campaign_only_the_player_who_made_a_play_may_redo_it(squad):
    author = squad.invite("player")
    seq = author.ask()["seq"]
    author.play("undo")
    squad.invite("player").refuses("forbidden", "redo")
    assert author.play("redo")["redoes"] == seq


def test_a_play_is_narrated_afterwards_and_a_removed_note_comes_back(game):
    play = game.ask(question="Is it locked?")
    note = game.play("note", text="Lost")["seq"]
    game.play("rewrite", play["seq"], text="Afterwards")
    game.play("remove-note", note)
    game.play("rewrite", note, text="Found")
    text = game.journal()
    assert text.index("Is it locked?") < text.index("Afterwards") < text.index("Found")
    assert game.entry(play["seq"]) == play
    game.invite("player").refuses("forbidden", "remove-note", play["seq"])
    game.play("remove-note", play["seq"])
    assert "Afterwards" not in game.journal()
    assert "Is it locked?" in game.journal()


STEPS = st.tuples(
    st.sampled_from(["roll", "change", "undo", "undo", "redo", "note", "rewrite", "remove-note"]), st.integers(2, 8)
)


@settings(max_examples=10)
@given(steps=st.lists(STEPS, min_size=10, max_size=20))
def test_any_mix_of_them_imports_and_verifies(start, steps):
    game = start()
    for place, (verb, seq) in enumerate(steps):
        if verb == "roll":
            game.ask()
        elif verb == "change":
            game.change()
        elif verb in ("note", "rewrite"):
            attempt(game.play, verb, seq, text=f"Text {place}")
        else:
            attempt(game.play, verb, seq)
    game.play("reveal")
    assert verify_export(game.export())["wrong"] == []
    copy = game.import_copy()
    assert copy.journal() == game.journal()
    assert take_snapshot(copy) == take_snapshot(game)


@pytest.mark.parametrize("who", ["players", "owner", "nobody"])
def test_a_house_rule_is_kept_and_told_only_when_it_changes(game, who):
    assert (who in game.play("settings", house_rules={"entered_dice": who})["summary"]) == (who != "players")
    game.play("settings", house_rules={"undo": who})
    assert game.state["house_rules"].items() >= {"entered_dice": who, "undo": who}.items()


@pytest.mark.parametrize(("who", "role"), [("players", "player"), ("players", "owner"), ("owner", "owner")])
def test_house_rules_let_some_enter_dice_undo_and_redo(start, who, role):
    caller = start(house_rules={"entered_dice": who, "undo": who}).invite(role)
    seq = caller.ask(dice=ENTERED[caller.noun])["seq"]
    assert caller.play("undo")["undoes"] == seq
    assert caller.play("redo")["redoes"] == seq


@pytest.mark.parametrize(("who", "role"), [("owner", "player"), ("nobody", "player"), ("nobody", "owner")])
def test_house_rules_keep_others_from_entering_dice_undoing_and_redoing(start, who, role):
    caller = start(house_rules={"entered_dice": who, "undo": who}).invite(role)
    refused("house-rule", caller.ask, dice=ENTERED[caller.noun])
    caller.ask()
    caller.refuses("house-rule", "undo")
    caller.refuses("house-rule", "redo")


def test_undo_leaves_the_house_rules_alone(start):
    game = start(house_rules={"undo": "owner"})
    game.ask()
    game.play("settings", house_rules={"entered_dice": "nobody"})
    game.play("undo")
    assert game.state["house_rules"].items() >= {"entered_dice": "nobody", "undo": "owner"}.items()
