"""Tests chapters, and the parts of a journal that can be posted by themselves."""

import re

import pytest

from tests.rules.games import refused


def told(game, **wanted):
    """Returns the headings and paragraphs of a part in the story style, without its title, cast and credit."""
    story = re.split(r"## The cast|^---$", game.journal("story", **wanted), flags=re.MULTILINE)[0]
    return story.strip().split("\n\n")[1:]


def cast_of(game, **wanted):
    cast = game.journal("story", **wanted).partition("## The cast")[2]
    return re.findall(r"^\*\*(.+?)\*\*", cast, re.MULTILINE)


def write(game, text, **more):
    return game.play("note", text=text, **more)["seq"]


def test_a_chapter_runs_from_its_heading_to_the_next(game):
    write(game, "Before.")
    for title in ("One", "Two"):
        write(game, title, chapter=True)
        write(game, f"In {title}.")
    assert told(game, chapter=0)[-1] == "Before."
    assert told(game, chapter=1) == ["## One", "In One."]
    assert told(game, chapter=2) == ["## Two", "In Two."]
    assert "has 2 chapters" in refused("not-found", game.journal, chapter=3)["detail"]


def test_a_story_without_headings_is_all_chapter_0(game):
    write(game, "Rain.")
    assert told(game, chapter=0)[-1] == "Rain."
    refused("not-found", game.journal, chapter=1)


def test_after_and_before_leave_out_their_own_seqs(game):
    first, second, third = (write(game, text) for text in ("A.", "B.", "C."))
    write(game, "Told later.", follows=second)
    assert told(game, after=first, before=third) == ["B.", "Told later."]
    assert told(game, after=second) == ["C."]
    assert told(game, after=10_000) == []
    refused("invalid-request", game.journal, after=third, before=first)


def test_a_chapter_can_begin_at_an_earlier_point(game):
    first, _ = write(game, "A."), write(game, "B.")
    write(game, "Two", chapter=True)
    write(game, "C.")
    heading = write(game, "One", chapter=True, follows=first)
    write(game, "More of A.", follows=first)
    for reader in (game, game.import_copy()):
        assert [each["title"] for each in reader.chapters()] == ["One", "Two"]
        assert told(reader, chapter=0)[-2:] == ["A.", "More of A."]
        assert told(reader, chapter=1) == ["## One", "B."]
        assert told(reader, after=first) == ["## One", "B.", "## Two", "C."]
        assert "More of A.\n\n## One\n\nB." in reader.journal()
    assert "More of A.\n\n### One\n\nB." in game.recap()

    game.play("rewrite", heading, text="The first")
    assert game.chapters()[0] == {"number": 1, "title": "The first", "seq": heading, "follows": first}


def test_a_heading_that_follows_the_last_passage_begins_an_empty_chapter(game):
    write(game, "Next", chapter=True, follows=write(game, "A."))
    assert told(game, chapter=1) == ["## Next"]
    assert "## Next" not in game.journal(chapter=0)
    assert "A.\n\n## Next" in game.journal()


def test_only_headings_that_everyone_can_read_are_counted(game):
    game.play("add-card", kind="clue", name="The mole", secret=True)
    write(game, "Secret", chapter=True, secret=True)
    write(game, "Filed in secret", chapter=True, about=[1])
    game.play("remove-note", write(game, "Removed", chapter=True))
    game.play("rewrite", write(game, "Demoted", chapter=True), text="Demoted", chapter=False)
    game.play("erase", notes=[write(game, "Erased", chapter=True)])
    write(game, "Undone", chapter=True, follows=game.ask()["seq"])
    game.play("undo")
    game.play("rewrite", write(game, "Promoted"), text="Promoted", chapter=True)
    assert [each["title"] for each in game.chapters()] == ["Promoted"]


def test_a_mission_begins_a_chapter(squad):
    squad.move("engagement", 4, goal="Hold the pass", squad=[1], pool=1)
    assert told(squad, chapter=1)[0] == "## Hold the pass"


def test_an_evening_is_what_follows_the_last_pause_of_four_hours(game):
    write(game, "Monday.")
    game.let_time_pass(hours=4)
    tuesday = write(game, "Tuesday.")
    game.let_time_pass(hours=3, minutes=59)
    write(game, "Past midnight.")
    game.let_time_pass(hours=9)
    game.play("add-card", kind="clue", name="Filed over breakfast")
    game.play("rewrite", tuesday, text="Tuesday night.")
    assert told(game, evening=True) == ["Tuesday night.", "Past midnight."]


@pytest.mark.parametrize("style", ["full", "story"])
def test_a_part_has_no_sheet_and_ends_only_if_the_story_ends_in_it(session, style):
    session.put_at_stake("Find the archivist")
    write(session, "The last night", chapter=True)
    session.play("ending", reason="For her")
    session.roll("face-danger", "success")
    earlier, last = (session.journal(style, chapter=number) for number in (0, 1))
    assert "The end" in last
    assert "The end" not in earlier
    for absent in ("Who I am", "Where things stand", "archivist"):
        assert absent not in last


def test_a_parts_cast_is_only_who_appears_in_it(session):
    session.edit(contacts={"medic": {"name": "Doc Harrow"}})
    cards = {"Mr. Pell": "person", "Mrs. Pell": "person", "Vera Lund": "person", "Gull": "person", "Ida": "person"}
    cards |= {"The Night Market": "place", "The Old Pier": "place"}
    for name, kind in cards.items():
        session.play("add-card", kind=kind, name=name)
    write(session, "Ida waves.")
    write(session, "One", chapter=True)
    write(session, "Night falls on the old pier. Mr. Pell and Vera carry me to Harrow.")
    write(session, "He says nothing.", about=[4])
    write(session, "Mrs. Pell did it.", secret=True)
    assert cast_of(session, chapter=1) == ["Mr. Pell", "Vera Lund", "Gull", "The Old Pier", "Doc Harrow"]


def test_a_parts_soldiers_are_only_those_that_it_names(squad):
    squad.roll(6, 1)
    seq = squad.roll(6, character=2)["seq"]
    assert "### Those who marched\n\nOsk.\n" in squad.journal("story", after=seq - 1)
