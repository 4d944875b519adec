"""A sentence that may quote an erased text gives way to a plain line."""

import pytest


def test_a_plain_line_keeps_the_facts_the_beats_and_other_peoples_words(squad):
    player = squad.invite("player", characters=[1])
    name = player.play("edit-character", 1, name="Xyzzy " + "of the long name " * 10)["seq"]
    rolled = squad.roll(4, 2, 1, goal="Hold the gate", bargain={"price": "betrayal", "text": "Sell the map"})
    player.play("erase", entries=[name])
    after = squad.entry(rolled["seq"])
    assert after["summary"].startswith("Make an action roll, 3 dice: 4, 2, 1. A mixed success.")
    assert ("Sell the map" in after["summary"], "Hold the gate" in after["brief"]) == (True, True)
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
    assert ("## Rope the bridge" in story, "One of the Legion died." in story) == (True, True)
    assert ("Character 1 is now dead." in full, "Osk: level 2 harm (A burn)" in full) == (True, True)
