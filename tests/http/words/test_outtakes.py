"""What is stored but out of the story, on both databases. `test_who_sees_what.py` reads the same at random."""

import pytest

from tests.http.kinds import BOT, SESSION


@pytest.fixture
def session(host):
    return SESSION.start(host.client, BOT)


def list_outtakes(seat, *fields, **query):
    return [tuple(each[name] for name in fields) for each in seat.read("/outtakes", **query)["items"]]


def test_an_undone_play_is_told_as_its_passage_was_and_only_its_author_may_play_it_again(kind, game):
    ann = game.invite("player")
    seq = kind.roll(ann, note="I knock")["seq"]
    game.do("/notes", text="Nobody comes", follows=seq)
    passage = game.read("/passages")["items"][-1]
    ann.do("/undo")
    (outtake,) = game.read("/outtakes")["items"]
    shared = outtake.keys() & passage.keys()
    assert {name: outtake[name] for name in shared} == {name: passage[name] for name in shared}
    assert (outtake["reason"], outtake["note"], outtake["after"][0]["text"]) == ("undone", "I knock", "Nobody comes")
    assert outtake["again"] is None
    assert list_outtakes(game.invite("spectator"), "note", "again") == [("I knock", None)]
    assert ann.read("/outtakes")["items"][0]["again"]["action"] in ann.next_ids
    ann.do("/redo")
    assert list_outtakes(ann) == []


def test_a_question_that_is_about_a_secret_card_stays_with_its_author_until_it_is_erased(session):
    ann = session.invite("player")
    card = session.do("/dossier", kind="person", name="Pell")["created_id"]
    seq = ann.do("/moves/ask-the-devil", question="Xyzzy?", odds="likely", note="Plugh", about=[card])["seq"]
    session.do(f"/dossier/{card}", "PATCH", secret=True)
    ann.do("/undo")
    again = {"action": "ask-the-devil:yes-no", "values": {"question": "Xyzzy?", "odds": "likely"}}
    fields = ("note", "secret", "has_typed_words", "again")
    assert list_outtakes(ann, *fields) == [("Plugh", True, True, again)]
    other = session.invite("player")
    assert list_outtakes(other, *fields) == [(None, False, False, None)]
    assert "Xyzzy" not in other.send("GET", "/outtakes").text
    ann.do("/erase", entries=[seq])
    assert list_outtakes(ann, *fields) == [(None, True, False, again | {"values": {"odds": "likely"}})]


def test_dice_and_oracles_can_be_rolled_again_while_their_table_is_there(game):
    game.do("/tables/weather", "PUT", rows=[{"min": 1, "max": 6, "text": "Rain"}])
    game.do("/rolls", expression="2d6+1 # for luck")
    first = game.do("/oracles/weather")["seq"] - 1
    game.do("/undo")
    game.do("/undo")
    dice = {"action": "dice", "values": {"expression": "2d6+1"}}
    assert list_outtakes(game, "again") == [(dice,), ({"action": "oracle", "values": {"oracle": "weather"}},)]
    game.do("/tables/weather", "DELETE")
    assert list_outtakes(game, "again", after=first - 1) == [(dice,), (None,)]


def test_a_removed_note_is_listed_for_its_author_and_the_owner_until_it_is_put_back_or_erased(game):
    ann = game.invite("player")
    bob = game.invite("player")
    seq = ann.do("/notes", text="First", secret=True, to=[bob.seat])["seq"]
    ann.do(f"/notes/{seq}", "PUT", text="Second")
    assert list_outtakes(ann) == []
    ann.do(f"/notes/{seq}", "DELETE")
    assert list_outtakes(ann, "seq", "reason", "note", "to") == [(seq, "removed-note", "Second", [bob.seat])]
    assert list_outtakes(bob) == []
    game.do(f"/notes/{seq}", "PUT", text="The owner's")
    assert list_outtakes(ann) == []
    game.do(f"/notes/{seq}", "DELETE")
    assert (list_outtakes(ann, "note"), list_outtakes(game, "note")) == ([("Second",)], [("The owner's",)])
    ann.do("/erase", notes=[seq])
    assert (list_outtakes(ann), list_outtakes(game, "note")) == ([], [("The owner's",)])
    game.do("/erase", notes=[seq])
    assert list_outtakes(game) == []


@pytest.mark.parametrize("eraser", ["filer", "owner"])
def test_a_removed_card_is_listed_for_its_filer_and_the_owner_until_either_erases_it(game, eraser):
    ann = game.invite("player")
    card = ann.do("/dossier", kind="person", name="Pell", text="A clerk")["created_id"]
    stood = ann.do(f"/dossier/{card}", "PATCH", text="A spy")["card"]
    seq = ann.do(f"/dossier/{card}", "DELETE")["seq"]
    for seat in (ann, game):
        assert list_outtakes(seat, "seq", "reason", "card") == [(seq, "removed-card", stood)]
    assert list_outtakes(game.invite("player")) == []
    (ann if eraser == "filer" else game).do("/erase", card=card)
    assert (list_outtakes(ann), list_outtakes(game)) == ([], [])


def test_a_removed_card_keeps_other_peoples_words_from_its_filer(game):
    ann = game.invite("player")
    card = ann.do("/dossier", kind="person", name="Pell")["created_id"]
    game.do(f"/dossier/{card}", "PATCH", text="Xyzzy")
    game.do(f"/dossier/{card}", "DELETE")
    assert [(each["name"], each["text"]) for (each,) in list_outtakes(ann, "card")] == [("Pell", "")]
    ann.do("/erase", card=card)
    assert list_outtakes(ann) == []
    assert [(each["name"], each["text"]) for (each,) in list_outtakes(game, "card")] == [("[erased]", "Xyzzy")]


def test_a_card_that_was_removed_in_secret_is_the_owners_alone(game):
    ann = game.invite("player")
    card = ann.do("/dossier", kind="person", name="Pell")["created_id"]
    game.do(f"/dossier/{card}", "PATCH", secret=True)
    game.do(f"/dossier/{card}", "DELETE")
    assert (list_outtakes(ann), list_outtakes(game, "reason", "secret")) == ([], [("removed-card", True)])
    game.do("/erase", card=card)
    assert list_outtakes(game) == []


def test_a_table_that_is_out_of_use_is_listed_for_the_owner_until_its_rows_are_erased(game):
    tables = [{"name": name, "rows": [{"min": 1, "max": 6, "text": "Rain"}]} for name in ("Weather", "Omens")]
    seq = game.do("/tables", tables=tables)["seq"]
    assert list_outtakes(game) == []
    game.do("/tables/omens", "DELETE")
    summary = "The table “Omens”, since removed or replaced."
    assert list_outtakes(game, "seq", "reason", "summary") == [(seq, "removed-table", summary)]
    assert list_outtakes(game.invite("player")) == []
    game.do("/erase", entries=[seq])
    assert list_outtakes(game) == []


def test_outtakes_page_by_seq_and_those_of_one_entry_stay_together(kind, game):
    first = kind.roll(game, note="Taken out")["seq"]
    second = kind.roll(game)["seq"]
    game.do(f"/notes/{first}", "DELETE")
    game.do("/undo")
    game.do("/undo")
    both = [(first, "undone"), (first, "removed-note")]
    assert list_outtakes(game, "seq", "reason", limit=1) == both
    assert game.read("/outtakes", limit=1)["next_cursor"] == first
    assert list_outtakes(game, "seq", after=first) == [(second,)]
    assert list_outtakes(game, "seq", "reason", order="desc") == [(second, "undone"), *both]
    assert list_outtakes(game, "seq", "reason", before=second) == both
    assert game.read("/outtakes", limit=2)["next_cursor"] is None
