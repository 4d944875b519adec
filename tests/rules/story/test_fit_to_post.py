"""Tests that the story style reads as a story, whichever way a play was narrated."""

import pytest

TURN = "Or so it would have gone."


def paragraphs(game):
    return game.journal("story").split("\n\n")


def assert_in_order(text, *parts):
    places = [text.index(part) for part in parts]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("outcome", "fate"),
    [("success", "with my soul, and"), ("mixed", "the Devil keeps something"), ("failure", "folds my contract")],
)
def test_the_ending_is_told_even_after_narration(session, outcome, fate):
    session.play("ending", reason="For her")
    last_roll = session.roll("face-danger", outcome, note="I run.")
    assert "sequel" in last_roll["advice"]
    assert_in_order(session.journal("story"), "I run.", fate)
    session.play("note", text="The bell rings.", follows=last_roll["seq"])
    session.play("note", text="Months pass.")
    assert_in_order(session.journal("story"), "I run.", "The bell rings.", fate, "Months pass.", "*The end.*")
    assert session.journal("story").count(fate) == 1


@pytest.mark.parametrize("is_narrated", [False, True])
def test_a_spark_shows_its_question_and_none_of_the_oracles_words(session, is_narrated):
    spark = session.ask(method="spark", question="Who sent him?")
    if is_narrated:
        session.play("note", text="A curator did.", follows=spark["seq"])
    story = session.journal("story")
    assert "I ask the Devil. “Who sent him?”" in story
    assert [result["text"] for result in spark["oracle"]["results"] if result["text"] in story] == []


@pytest.mark.parametrize("is_failure_narrated", [False, True])
@pytest.mark.parametrize("words_come_first", [False, True])
def test_a_bargain_is_told_as_the_failure_then_the_turn_and_then_the_words(
    session, is_failure_narrated, words_come_first
):
    roll = session.roll("face-danger", "failure")
    failure = session.phrases["face-danger:failure"][0]
    if is_failure_narrated:
        failure = session.play("note", text="I fall.", follows=roll["seq"])["note"]
    if words_come_first:
        session.play("devils-bargain", note="I catch the ledge.")
    else:
        session.play("note", text="I catch the ledge.", follows=session.play("devils-bargain")["seq"])
    assert_in_order(session.journal("story"), failure, TURN, "I catch the ledge.")
    assert TURN not in session.journal().partition("I catch the ledge.")[2]


def test_the_cast_has_her_contacts_and_describes_nobody_twice(session):
    session.lose("medic")
    contacts = session.position["character"]["contacts"]
    session.play("add-card", kind="person", name=contacts["handler"]["name"].upper(), text="He lies.")
    cast = session.journal("story").partition("## The cast")[2]
    assert f"**{contacts['medic']['name']}** (my medic, lost): " in cast
    assert [cast.lower().count(f"**{contact['name'].lower()}**") for contact in contacts.values()] == [1] * 4


def test_a_card_that_is_named_by_a_question_has_no_colon_after_it(session):
    session.play("add-card", kind="thread", name="Who rang?", text="Nobody knows.")
    assert "**Who rang?** Nobody knows." in paragraphs(session)


def test_the_words_for_a_death_are_a_sentence_or_give_way_to_narration(squad):
    opened = squad.play("inflict", character=1, harm=4, text="A landslide")["created_id"]
    death = squad.play("suffer", consequence=opened, option="take", text="The bridge")
    assert "Then came a new danger: A landslide. For Vey, it came to this: The bridge. Vey died." in paragraphs(squad)
    squad.play("note", text="Vey went down with it.", follows=death["seq"])
    assert "The bridge" not in squad.journal("story")


def test_the_annals_use_the_declared_goal_in_a_sentence(squad):
    for _ in range(5):
        roll = squad.move("roll", 6, 1, attempt=squad.judged())
        squad.play("note", text="It held.", follows=roll["seq"])
    squad.roll(6, 1, goal="Blow the bridge")
    lines = [paragraph for paragraph in paragraphs(squad) if "“" in paragraph]
    assert lines[0] == lines[4] == "Vey had one aim: “Hold the gate.”"
    assert lines[5] == "The next task fell to Vey: “Blow the bridge.” The attempt succeeded."


def test_an_engagement_tells_only_the_position_that_the_dice_settled(squad):
    squad.move("engagement", 6, goal="Hold the pass", squad=[1], pool=1)
    assert "Vey set out. It began with matters under control." in paragraphs(squad)
