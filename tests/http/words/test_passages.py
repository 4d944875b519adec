import json

import pytest

from tests.http.kinds import BOT
from tests.http.wire import listening
from tests.support.games import problem
from tests.support.short import ShortGame


def story(game, **query):
    return game.read("/passages", **query)["items"]


def told(passage):
    return [passage["note"], *(each["text"] for each in passage["after"])]


def test_notes_follow_a_play_and_leave_the_story_while_it_is_undone(kind, game):
    play = kind.roll(game, note="Before")["seq"]
    game.do("/notes", text="Elsewhere")
    first, _ = (game.do("/notes", text=text, follows=play) for text in ("After", "And then"))
    assert first["follows"] == play
    assert [told(each) for each in story(game, after=play - 1)] == [["Before", "After", "And then"], ["Elsewhere"]]
    undo = game.do("/undo")["seq"]
    assert "After" not in game.send("GET", "/journal").text
    for seq in (1, play, first["seq"], undo, 99):
        game.refused(409, "unknown-passage", "/notes", text="x", follows=seq)
    game.do("/redo")
    game.do(f"/notes/{first['seq']}", "PUT", text="Later")
    assert told(story(game, after=play - 1)[0]) == ["Before", "Later", "And then"]


def test_narration_put_on_a_silent_play_comes_first_after_it(kind, game):
    play = kind.roll(game)["seq"]
    follower = game.do("/notes", text="Second", follows=play)["seq"]
    game.do(f"/notes/{play}", "PUT", text="First")
    passage = story(game, order="desc", limit=1)[0]
    assert (passage["note"], [each["seq"] for each in passage["after"]]) == (None, [play, follower])


def test_narrate_never_replaces_and_rewrite_does(game):
    short = ShortGame.of(game)
    short.act("add-card", {"kind": "person", "name": "Pell"})
    play = short.act("oracle", {"oracle": "mystery"}, note="Lead-up")["seq"]
    short.act("narrate", {"text": "Outcome"})
    short.act("draw-card")
    short.act("narrate", {"text": "He turns up"})
    short.act("rewrite", {"seq": play, "text": "A better lead-up"})
    assert [told(each) for each in story(game, after=play - 1)] == [
        ["A better lead-up", "Outcome"],
        [None, "He turns up"],
    ]
    assert short.read("/search", q="outcome")["entries"][0]["after"][0]["text"] == "Outcome"


def test_passages_page_both_ways(game):
    notes = [game.do("/notes", text=f"Note {n}")["seq"] for n in range(5)]
    game.do(f"/notes/{notes.pop(2)}", "DELETE")
    first = game.read("/passages", order="desc", q="note", limit=3)
    second = game.read("/passages", order="desc", q="note", limit=3, before=first["next_cursor"])
    assert ([each["seq"] for each in first["items"] + second["items"]], second["next_cursor"]) == (notes[::-1], None)


@pytest.mark.parametrize(
    ("q", "is_found"),
    [("cafe", True), ("O'Dowd", True), ("dowd  LODZ", True), ("CAFE\u0301", True), ("cafe tea", False)],
)
def test_search_finds_what_people_type(game, q, is_found):
    text = "O’Dowd waits at the Café Łódź"
    seq = game.do("/notes", text=text)["seq"]
    game.do("/dossier", kind="place", name="There", text=text)
    for path in ("/log", "/passages"):
        assert (seq in [each["seq"] for each in game.read(path, q=q)["items"]]) == is_found
    assert bool(game.read("/dossier", q=q)["items"]) == is_found


def test_a_card_finds_what_is_filed_under_it_and_what_names_it(game):
    for name in ("Mr. Pell", "Al", "The Blue Room"):
        game.do("/dossier", kind="person", name=name)
    texts = ["Pell said no", "Pell’s hat", "Mr. Gull by the canal", "The door is blue", "Al, at last"]
    for text in texts:
        game.do("/notes", text=text)
    game.do("/notes", text="A matchbook", about=[1])
    found = [[each["note"] for each in story(game, card=card) if each["note"]] for card in (1, 2, 3, 9)]
    assert found == [[*texts[:2], "A matchbook"], [texts[4]], [], []]


def test_a_stream_says_to_read_again_when_too_much_changes(game):
    game.do("/dossier", kind="person", name="Pell")
    for _ in range(100):
        game.do("/notes", text="About him", about=[1])
    with listening(game.invite("player"), passages=True) as events:
        game.do("/dossier/1", "PATCH", secret=True)
        assert events.take(1)[0][1]["passages"] is None


def test_wrong_notes_are_refused(kind, game):
    note = game.do("/notes", text="One")["seq"]
    game.refused(422, None, "/notes", text="x", to=[game.invite("player").seat])
    game.refused(409, "unknown-seat", "/notes", text="x", secret=True, to=["nobody"])
    game.refused(422, None, f"/notes/{note}", "PUT", text="x", secret=True)
    export = game.read("/export")
    export["log"][-1]["follows"] = 99
    problem(kind.send_import(game.client, json.dumps(export), BOT), 422, "invalid-export")
