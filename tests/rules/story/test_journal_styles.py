"""Tests the full journal and the story journal."""

import re
from collections import Counter

import pytest

from tests.rules.band_of_blades.campaign import Campaign
from tests.rules.devils_dice.session import Session


def test_a_chapter_is_a_heading_and_stays_one_when_it_is_reworded(game):
    seq = game.play("note", text="The\nfall", chapter=True)["seq"]
    assert "\n## The fall\n" in game.journal()
    game.play("rewrite", seq, text="The rise")
    assert "\n## The rise\n" in game.journal(style="story")


def test_the_story_has_no_bookkeeping_and_no_spoiler_and_closes_with_the_cast():
    game = Session.create(dice={"d6": [6] * 8}, seed="one")
    game.play("add-card", kind="person", name="Mr. Pell", text="Night clerk")
    game.play("note", text="It began to rain.")
    game.lose("medic")
    game.roll("get-bloody", "mixed", foe="Mr. Pell")
    game.choose("lose-gear")
    story = game.journal("story")
    full = game.journal()
    assert "**Get Bloody with Mr. Pell:** a mixed success (5, 4, 1, 1)" in full
    assert "Gear 3 → 1" in full
    assert "lost" in full
    above, below = story.split("It began to rain.")
    assert "lost" not in above
    assert re.findall(r"\d|→|Gear", below) == []
    assert below.index("Mr. Pell") < below.index("## The cast") < below.index("Night clerk")


@pytest.mark.parametrize("style", ["full", "story"])
def test_every_style_owns_up_to_an_empty_pool_and_to_entered_dice(style):
    squad = Campaign.muster()
    squad.roll(character=2)
    assert not re.search("lower|entered", squad.journal(style=style))
    squad.roll(6, 2, action="sway")
    assert re.search("the lower die counted.*entered by hand", squad.journal(style=style))


@pytest.mark.parametrize("style", ["full", "story"])
def test_the_same_result_is_told_in_other_words(style):
    game = Session.at_full_strength()
    for _ in range(5):
        game.roll("gather-information", "mixed")
    counts = Counter(
        re.findall(r"[A-Z][a-z’']* [a-z][^.*()]{15,}\.", game.journal(style=style).split("Where I sleep")[1])
    )
    assert len(counts) >= 5
    assert [sentence for sentence, times in counts.items() if times > 1 and "by hand" not in sentence] == []


def test_a_roll_and_what_it_cost_are_one_passage():
    squad = Campaign.muster()
    squad.roll(4, 1, goal="Hold the gate")
    squad.roll(6, character=2, goal="Ring the bell")
    squad.play("suffer", consequence=1, option="harm", text="Arrow in the thigh")
    (passage,) = [block for block in squad.journal(style="story").split("\n\n") if "Hold the gate" in block]
    assert "Arrow in the thigh" in passage


def test_the_story_is_all_in_her_own_voice():
    game = Session.at_full_strength()
    game.play("opening")
    game.roll("face-danger", "failure")
    game.pay(4)
    game.choose("lose-health", amount=1)
    game.play("ending", reason="It was my sister.")
    game.roll("face-danger", "success")
    story = game.journal(style="story").split("\n---\n")[1]
    assert re.findall(r"\b[Yy]our?\b", story) == []
    assert "I meet" in story
    assert "with my soul" in story


def test_no_line_of_hers_says_you():
    ways = [way for ways in Session.phrases.values() for way in ways]
    assert "I get hurt." in ways
    assert [way for way in ways if re.search(r"\b[Yy]our?\b", way)] == []


def test_a_stock_line_gives_way_to_whoever_told_what_came_after():
    game = Session.at_full_strength()
    game.roll("get-bloody", "failure", note="I swing.")
    game.pay(25)
    game.play("note", text="My gun is in the river.", follows=game.choose("lose-gear")["seq"])
    question = game.play("ask-the-devil", question="Is he dead?", dice={"d100": [98]})
    game.play("note", text="Very.", follows=question["seq"])
    story = game.journal(style="story").split("\n---\n")[1].partition("## The cast")[0].strip().split("\n\n")
    assert story == ["I swing.", "My gun is in the river.", "I ask the Devil. “Is he dead?” Yes.", "Very."]


def test_a_players_markup_is_kept_only_on_request(game):
    game.play("note", text="*Rain* on [[Mr. Pell]]")
    assert "*Rain* on [[Mr. Pell]]" in game.journal(prose="markdown")
    assert r"\*Rain\* on \[\[Mr. Pell\]\]" in game.journal()


def test_words_between_a_roll_and_its_cost_part_them(squad):
    squad.roll(4, 1, goal="Hold the gate")
    squad.move("resist", 6, consequence=1, attribute="prowess", note="He grits his teeth.")
    squad.play("suffer", consequence=1, option="harm", text="A bruise")
    roll, words, rest = squad.journal().split("\n\n## The roster")[0].split("\n\n")[-3:]
    assert "Hold the gate" in roll
    assert words == "He grits his teeth."
    assert "resists" in rest
    assert "A bruise" in rest


def test_a_line_that_takes_in_the_players_words_says_them_once(session):
    session.ask(question="Is it locked?", dice={"d100": [80]})
    assert "\n\nI ask the Devil. “Is it locked?” Yes.\n\n" in session.journal("story")
    assert "> **Ask the Devil:** “Is it locked?” Yes. (Dice entered by hand.)\n" in session.journal()


def test_once_its_lines_are_used_up_only_a_story_that_has_nothing_else_repeats_one(session):
    ways = Session.phrases["reflect:success"]
    for _ in range(len(ways) + 1):
        session.roll("reflect", "success")
    session.roll("reflect", "success", note="I think.")
    assert [session.journal(style).count(ways[0]) for style in ("full", "story")] == [1, 2]
    assert session.journal("story").count(ways[1]) == 1


@pytest.mark.parametrize("style", ["full", "story"])
def test_a_roll_is_told_with_its_goal_its_roller_its_bargain_and_its_result(squad, style):
    squad.play("edit-clock", 1, filled=6)
    squad.roll(6, 1, 1, goal="Hold the gate", clock=1, bargain={"price": "betrayal", "text": "He sells the map"})
    (passage,) = [block for block in squad.journal(style).split("\n\n") if "Hold the gate" in block]
    lines = {"full": "“Hold the gate.” Vey fought at close quarters.", "story": "Vey had one aim: “Hold the gate.”"}
    assert f"{lines[style]} The attempt succeeded." in passage
    assert "He sells the map" in passage
    assert ("6 → 8 of 8" in passage) == (style == "full")


def test_a_bargain_shows_no_dice_of_its_own(session):
    session.roll("compel", "failure")
    session.play("devils-bargain")
    assert "**Devil's Bargain:** a mixed success. " in session.journal()
