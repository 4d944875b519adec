"""Tests outtakes, which are the plays, notes, cards and tables that have left the story but are still stored."""

import pytest


def list_reasons(game):
    return [(outtake["seq"], outtake["reason"]) for outtake in game.outtakes()]


def test_an_undone_play_is_an_outtake_until_it_is_redone(game):
    seq = game.ask()["seq"]
    game.play("undo")
    assert list_reasons(game) == [(seq, "undone")]
    game.play("redo")
    assert game.outtakes() == []


def test_only_its_author_is_offered_an_undone_roll_again(game):
    player = game.invite("player")
    player.play("dice", expression="2d6")
    player.play("undo")
    assert player.outtakes()[0]["again"] == {"action": "dice", "values": {"expression": "2d6"}}
    assert game.outtakes()[0]["again"] is None


def test_a_removed_note_shows_its_last_text_to_its_author_and_the_owner(game):
    author = game.invite("player")
    seq = author.play("note", text="Rain")["seq"]
    author.play("rewrite", seq, text="Sleet")
    author.play("remove-note", seq)
    assert author.outtakes()[0]["note"] == "Sleet"
    assert game.outtakes()[0]["note"] == "Sleet"
    assert game.invite("player").outtakes() == []


def test_an_undone_play_whose_narration_was_removed_is_two_outtakes(game):
    seq = game.ask(note="A long shot")["seq"]
    game.play("remove-note", seq)
    game.play("undo")
    assert list_reasons(game) == [(seq, "undone"), (seq, "removed-note")]


def test_a_removed_card_is_an_outtake_for_whoever_added_it_until_it_is_erased(game):
    author = game.invite("player")
    author.play("add-card", kind="person", name="Pell")
    author.play("remove-card", 1)
    assert author.outtakes()[0]["card"]["name"] == "Pell"
    assert game.invite("player").outtakes() == []
    author.play("erase", card=1)
    assert author.outtakes() == []


def test_a_removed_table_is_an_outtake_for_the_owner_alone(game):
    seq = game.put_table("sky", rows=[{"min": 1, "max": 2, "text": "Hail"}])["seq"]
    assert game.outtakes() == []
    game.play("remove-table", "sky")
    assert list_reasons(game) == [(seq, "removed-table")]
    assert game.invite("player").outtakes() == []


def test_an_undone_move_is_offered_again_with_what_was_sent(session):
    session.roll("get-bloody", "mixed", rank="troublesome", foe="the doorman")
    session.play("undo")
    again = session.outtakes()[0]["again"]
    assert again == {"action": "get-bloody", "values": {"rank": "troublesome", "foe": "the doorman"}}


def test_an_undone_blow_is_offered_again_with_a_rank_only_if_it_set_a_new_foe(session):
    session.roll("get-bloody", "mixed", rank="troublesome", foe="the doorman")
    session.choose("lose-initiative")
    for body in ({}, {"rank": "troublesome", "foe": "his brother"}):
        session.roll("get-bloody", "mixed", **body)
        session.play("undo")
        assert session.outtakes()[-1]["again"]["values"].get("rank") == body.get("rank")


@pytest.mark.parametrize("is_secret", [True, False])
def test_a_removed_note_says_whether_it_was_secret(game, is_secret):
    game.play("remove-note", game.play("note", text="Psst", secret=is_secret)["seq"])
    assert game.outtakes()[0]["secret"] is is_secret
