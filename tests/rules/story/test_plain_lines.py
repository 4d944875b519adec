"""Tests that a sentence which may quote an erased text is replaced with a plain line."""

import pytest


def test_a_plain_line_keeps_the_facts_the_beats_and_other_peoples_words(squad):
    player = squad.invite("player", characters=[1])
    name = player.play("edit-character", 1, name="Xyzzy " + "of the long name " * 10)["seq"]
    rolled = squad.roll(4, 2, 1, goal="Hold the gate", bargain={"price": "betrayal", "text": "Sell the map"})
    player.play("erase", entries=[name])
    after = squad.entry(rolled["seq"])
    assert after["summary"].startswith("Make an action roll, 3 dice: 4, 2, 1. A mixed success.")
    assert "Sell the map" in after["summary"]
    assert "Hold the gate" in after["brief"]
    assert after["telling"]["beats"] == rolled["telling"]["beats"]
    assert "Xyzzy" not in str(squad.log())


@pytest.mark.parametrize("foe", ["blood", "dangerous", "mixed"])
def test_a_typed_word_that_the_rules_use_too_is_not_replaced_where_they_use_it(session, foe):
    fight = session.play("get-bloody", foe=foe, dice={"d6": [5, 4, 1, 1], "d100": [12]})
    session.play("erase", entries=[fight["seq"]])
    assert session.entry(fight["seq"])["summary"] == "Get Bloody, 4 dice: 5, 4, 1, 1. A mixed success."
    assert session.state["foe"] == {"name": None, "rank": "dangerous", "harm": 2}
    assert "The end" not in session.journal("story")


def test_a_death_stays_in_the_story_when_the_name_goes_and_a_chance_match_keeps_its_chapter(squad):
    player = squad.invite("player", characters=[1])
    rename = player.play("edit-character", 1, name="Rope")["seq"]
    squad.move("engagement", 6, goal="Rope the bridge", squad=[1], pool=1)
    squad.take(2, harm=2, text="A burn")
    squad.take(1, harm=4)
    player.play("erase", entries=[rename])
    story = squad.journal("story")
    full = squad.journal()
    assert "## Rope the bridge" in story
    assert "One of the Legion died." in story
    assert "Character 1 is now dead." in full
    assert "Osk: level 2 harm (A burn)" in full


def erase_and_read(game, entry):
    game.play("erase", entries=[entry["seq"]])
    return game.entry(entry["seq"])


def test_an_erased_note_and_its_rewrite_say_only_that_they_were_there(game):
    note = game.play("note", text="Xyzzy")
    game.play("rewrite", note["seq"], text="Plugh")
    assert erase_and_read(game, note)["summary"] == "This note was erased."
    assert game.entry(note["seq"] + 1)["summary"] == f"Entry {note['seq']} was rewritten."


def test_an_undo_and_a_redo_stop_quoting_an_erased_play(game):
    play = game.ask(question="Xyzzy")
    seq = play["seq"]
    game.play("undo")
    game.play("redo")
    erase_and_read(game, play)
    assert [game.entry(seq + later)["summary"] for later in (1, 2)] == [
        f"Entry {seq} is undone.",
        f"Entry {seq} is redone.",
    ]


def test_a_plain_line_keeps_what_a_play_did_to_the_numbers_without_the_name(squad):
    named = squad.edit(name="Xyzzy")
    suffered = squad.take(harm=2, corruption=1)
    erase_and_read(squad, named)
    after = squad.entry(suffered["seq"])
    assert (
        after["summary"]
        == after["brief"]
        == "Suffer a consequence. Character 1: corruption 0 → 1. Character 1: level 2 harm."
    )
    assert after["telling"]["who"] == "[erased]"
    assert after["telling"]["upshot"] is None


def test_a_roll_that_is_no_success_or_failure_is_not_called_one_in_a_plain_line(squad):
    after = erase_and_read(squad, squad.move("engagement", 6, goal="Xyzzy", squad=[1], pool=1))
    assert after["summary"].startswith("Engagement, 1 die: 6. They start in a controlled position.")
    assert "## \\[erased\\]" in squad.journal("story")


def test_an_erased_question_keeps_its_answer_in_the_story(session):
    telling = erase_and_read(session, session.ask(question="Xyzzy", dice={"d100": [80]}))["telling"]
    assert telling["heading"] == "Ask the Devil"
    assert telling["said"] == "[erased] Yes."
    assert telling["toll"] is None


def test_advice_that_quotes_an_erased_name_goes_and_other_advice_stays(squad):
    clock = squad.play("add-clock", name="Xyzzy", segments=2, filled=2)
    quoting = squad.play("fortune-roll", pool=1, clock=2)
    other = squad.roll(6, 1, push=["act"], goal="Xyzzy again")
    squad.play("erase", entries=[clock["seq"], other["seq"]])
    assert [squad.entry(entry["seq"])["advice"] for entry in (quoting, other)] == [None, other["advice"]]


def test_a_sentence_from_after_a_name_was_replaced_is_left_alone(squad):
    named = squad.edit(name="Rope")
    squad.edit(name="Vey")
    later = squad.roll(6, 1, goal="Rope the bridge")
    erase_and_read(squad, named)
    assert squad.entry(later["seq"]) == later


def test_an_erased_cards_entries_say_what_happened_to_it(game):
    filed = game.play("add-card", kind="person", name="Xyzzy")
    game.play("remove-card", 1)
    assert erase_and_read(game, filed)["summary"] == "[erased] was added to the dossier."
    assert game.entry(filed["seq"] + 1)["summary"] == "[erased] was removed from the dossier."
