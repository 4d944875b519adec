"""Tests the story as it now reads, and how a stream keeps a client's copy of it up to date."""

import pytest


def list_texts(passage):
    """Lists a passage's note and then its afterwords."""
    return [passage["note"], *(afterword["text"] for afterword in passage["after"])]


def test_notes_follow_a_play_and_leave_the_story_while_it_is_undone(game):
    play = game.ask(note="Before")["seq"]
    game.play("note", text="Elsewhere")
    first = game.play("note", text="After", follows=play)["seq"]
    game.play("note", text="And then", follows=play)
    assert [list_texts(passage) for passage in game.passages()[-2:]] == [["Before", "After", "And then"], ["Elsewhere"]]
    game.play("undo")
    assert "After" not in game.journal()
    game.play("redo")
    game.play("rewrite", first, text="Later")
    assert list_texts(game.passages()[-2]) == ["Before", "Later", "And then"]


def test_narration_put_on_a_silent_play_comes_first_after_it(game):
    play = game.ask()["seq"]
    follower = game.play("note", text="Second", follows=play)["seq"]
    game.play("rewrite", play, text="First")
    passage = game.passages()[-1]
    assert passage["note"] is None
    assert [afterword["seq"] for afterword in passage["after"]] == [play, follower]


def test_a_card_finds_what_is_filed_under_it_and_what_names_it(game):
    for name in ("Mr. Pell", "Al", "The Blue Room"):
        game.play("add-card", kind="person", name=name)
    texts = ["Pell said no", "Pell’s hat", "Mr. Gull by the canal", "The door is blue", "Al, at last"]
    for text in texts:
        game.play("note", text=text)
    game.play("note", text="A matchbook", about=[1])
    notes_by_card = [
        [passage["note"] for passage in game.passages(card=card) if passage["note"]] for card in (1, 2, 3, 9)
    ]
    assert notes_by_card == [[*texts[:2], "A matchbook"], [texts[4]], [], []]


def test_a_stream_says_to_read_again_when_over_100_passages_change(game):
    game.play("add-card", kind="person", name="Pell")
    for _ in range(99):
        game.play("note", text="About him", about=[1])
    assert len(game.update(game.play("edit-card", 1, name="Gull")["seq"])["passages"]) == 101
    assert game.update(game.play("edit-card", 1, name="Pell")["seq"])["passages"] is None


def test_a_stream_drops_a_note_that_is_refiled_under_a_secret_card_and_then_says_no_more_of_it(game):
    spectator = game.invite("spectator")
    game.play("add-card", kind="person", name="Pell", secret=True)
    seq = game.play("note", text="He sweats")["seq"]
    game.play("rewrite", seq, text="He sweats", about=[1])
    game.play("rewrite", seq, text="He runs")
    assert [spectator.update(rewrite_seq)["dropped"] for rewrite_seq in (seq + 1, seq + 2)] == [[seq], []]


def test_a_stream_replaces_the_passages_that_are_told_under_an_erased_name(game):
    spectator = game.invite("spectator")
    filing = game.play("add-card", kind="person", name="Pell")["seq"]
    rename = game.play("edit-card", 1, name="Xyzzy")["seq"]
    game.play("erase", entries=[rename])
    event = spectator.update(rename + 1)
    assert [(passage["seq"], "Xyzzy" in str(passage)) for passage in event["passages"]] == [
        (filing, False),
        (rename, False),
    ]


def test_an_erasure_does_not_tell_a_stream_which_hidden_notes_it_had_to_do_with(game):
    player = game.invite("player")
    spectator = game.invite("spectator")
    player.play("add-card", kind="person", name="Xyzzy")
    game.play("edit-card", 1, secret=True)
    seq = game.play("note", text="He is the mole", about=[1])["seq"]
    player.play("erase", card=1)
    event = spectator.update(seq + 1)
    assert event["passages"] == []
    assert event["dropped"] == []


def test_a_passage_has_the_facts_of_its_entry(game):
    game.play("add-card", kind="person", name="Pell")
    entry = game.play("oracle", "mystery", note="Before", about=[1])
    passage = game.passages()[-1]
    shared = (
        "seq",
        "at",
        "kind",
        "actor",
        "note",
        "summary",
        "roll",
        "oracle",
        "envision",
        "about",
        "erased",
        "chapter",
    )
    its_own = {"expression": None, "after": [], "secret": False, "to": [], "has_typed_words": False}
    assert passage == {name: entry[name] for name in shared} | its_own


def test_bookkeeping_makes_a_passage_only_with_a_note_and_has_no_summary(game):
    before = game.passages()
    game.play("reveal")
    game.play("reveal", note="A pause")
    assert [(passage["note"], passage["summary"]) for passage in game.passages()[len(before) :]] == [("A pause", None)]


def test_a_removed_note_keeps_its_passage_only_while_another_follows_it(game):
    before = game.passages()
    first = game.play("note", text="One", chapter=True)["seq"]
    second = game.play("note", text="Two", follows=first)["seq"]
    game.play("remove-note", first)
    assert list_texts(game.passages()[-1]) == [None, "Two"]
    assert game.passages()[-1]["chapter"] is False
    game.play("remove-note", second)
    assert game.passages() == before


def test_a_rewritten_afterword_keeps_its_author(game):
    player = game.invite("player")
    play = player.ask()["seq"]
    follower = player.play("note", text="Mine", follows=play)["seq"]
    game.play("rewrite", follower, text="Corrected")
    game.play("rewrite", play, text="The owner's")
    assert [afterword["actor"]["id"] for afterword in game.passages()[-1]["after"]] == [game.seat, player.seat]


def test_a_passage_is_marked_secret_only_for_those_who_are_shown_the_secret(game):
    game.play("add-card", kind="person", name="Pell", secret=True)
    game.ask(note="Psst", about=[1])
    game.ask(question="Is it him?", about=[1])
    game.play("note", text="Psst", secret=True, follows=game.ask()["seq"])
    owners = game.passages()[-3:]
    theirs = game.invite("player").passages()[-3:]
    assert [passage["secret"] for passage in owners] == [True, True, False]
    assert owners[2]["after"][0]["secret"] is True
    assert [(passage["secret"], passage["about"], passage["after"]) for passage in theirs] == [(False, [], [])] * 3


def test_a_card_finds_its_own_entries_and_a_passage_whose_afterword_is_filed_under_it(game):
    filed = game.play("add-card", kind="clue", name="???")["seq"]
    play = game.ask()["seq"]
    game.ask()
    game.play("note", text="A matchbook", about=[1], follows=play)
    assert [passage["seq"] for passage in game.passages(card=1)] == [filed, play]
    assert [passage["seq"] for passage in game.passages("matchbook", card=1)] == [play]


def test_a_stream_puts_a_new_passage_drops_it_on_undo_and_puts_it_back_on_redo(game):
    player = game.invite("player")
    seq = game.ask()["seq"]
    put = {"passages": player.passages()[-1:], "dropped": []}
    assert player.update(seq) == put
    assert player.update(game.play("undo")["seq"]) == {"passages": [], "dropped": [seq]}
    assert player.update(game.play("redo")["seq"]) == put


def test_a_stream_drops_the_passages_of_a_card_that_is_made_secret_but_never_names_a_whisper(game):
    player = game.invite("player")
    filed = game.play("add-card", kind="person", name="Pell")["seq"]
    game.play("note", text="He sweats", about=[1])
    whisper = game.play("note", text="Psst", about=[1], secret=True)["seq"]
    assert player.update(whisper) == {"passages": [], "dropped": []}
    assert player.update(game.play("edit-card", 1, secret=True)["seq"]) == {
        "passages": [],
        "dropped": [filed, filed + 1],
    }
    assert player.update(game.play("edit-card", 1, name="Gull")["seq"]) == {"passages": [], "dropped": []}


@pytest.mark.parametrize(
    ("old_role", "new_role", "reads_again"),
    [("player", "owner", True), ("owner", "player", True), ("player", "spectator", False)],
)
def test_a_stream_says_to_read_again_when_its_seat_gains_or_loses_the_owners_sight(
    game, old_role, new_role, reads_again
):
    guest = game.invite(old_role)
    game.reseat(guest, role=new_role)
    seq = game.state["version"]
    assert (guest.update(seq)["passages"] is None) == reads_again
    assert game.update(seq)["passages"] == []


def test_a_passage_has_its_roll_and_the_books_question(session):
    entry = session.roll("reflect", "success")
    (passage,) = session.passages()
    assert passage["roll"] == entry["roll"]
    assert passage["envision"]["card"] == "clue"
