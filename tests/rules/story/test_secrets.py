"""Tests who sees secret notes, secret rolls, secret cards and earlier versions."""

import pytest

from tests.rules.games import verify_export

BLANK = {"note": None, "request": {}, "about": [], "dice": [], "roll": None, "oracle": None, "face_down": True}


def reads(seat, words):
    return words in str(seat.log()) + seat.journal()


def test_a_whisper_is_in_secret_for_its_seats_and_blank_outside_for_everyone(game):
    ann = game.invite("player")
    bob = game.invite("player")
    cy = game.invite("player")
    seq = ann.play("note", text="Psst", secret=True, to=[bob.seat])["seq"]
    reply = bob.play("note", text="Go on", follows=seq)["seq"]
    for seat in (game, ann, bob, cy):
        entries = [seat.entry(entry_seq) for entry_seq in (seq, reply)]
        assert all(entry.items() >= BLANK.items() for entry in entries)
        secrets = [entry["secret"] and entry["secret"]["note"] for entry in entries]
        assert secrets == ([None, None] if seat is cy else ["Psst", "Go on"])
    cy.refuses("unknown-passage", "note", text="x", follows=seq)
    bob.refuses("invalid-request", "note", text="x", follows=seq, secret=True, to=[cy.seat])


def test_secret_dice_show_once_their_seed_is_revealed_and_a_players_export_verifies(game):
    player = game.invite("player")
    played = game.ask()["seq"]
    drawn = game.play("oracle", "mystery", secret=True)
    entered = game.play("oracle", "action", secret=True, dice={"d100": [7]})
    assert player.entry(drawn["seq"])["dice"] == []
    assert len(drawn["secret"]["dice"]) == 2
    assert game.state["undo_seq"] == played
    game.play("reveal")
    assert [player.entry(roll["seq"])["dice"] for roll in (drawn, entered)] == [drawn["secret"]["dice"], []]
    assert verify_export(player.export()).items() >= {"wrong": [], "unchecked": 0}.items()


def test_a_secret_fortune_roll_ticks_no_clock(squad):
    squad.refuses("invalid-request", "fortune-roll", pool=1, clock=1, secret=True)
    entry = squad.play("fortune-roll", pool=1, secret=True, dice={"d6": [6]})
    assert entry["roll"] is None
    assert entry["secret"]["roll"]["outcome"] == "success"


def test_a_secret_covers_a_cards_past_and_its_secret_versions_stay_hidden(game):
    player = game.invite("player")
    game.play("add-card", kind="person", name="Pell", text="A clerk")
    game.play("note", text="He sweats", about=[1])
    play = game.ask(note="I tail him", about=[1])
    game.play("edit-card", 1, secret=True, text="The mole")
    game.play("edit-card", 1, text="A patsy")
    seen = player.entry(play["seq"])
    assert seen["dice"] == play["dice"]
    assert seen["note"] is None
    assert seen["about"] == []
    assert not any(words in str(player.export()) for words in ("Pell", "sweats", "tail him"))
    assert "The mole" in str(game.log())
    game.play("edit-card", 1, secret=False)
    log = str(player.log())
    assert [words in log for words in ("sweats", "tail him", "A patsy", "The mole")] == [True, True, True, False]


def test_a_replaced_tables_rows_are_the_owners_and_what_was_rolled_stays(game):
    player = game.invite("player")
    rows = [{"min": 1, "max": 1, "text": "Hail"}, {"min": 2, "max": 2, "text": "Sleet"}]
    game.put_table("weather", rows=rows)
    game.add_tables(name="Omens", rows=[{"min": 1, "max": 2, "text": "Crows"}])
    game.play("oracle", "weather", dice={"d2": [1]})
    assert all(words in str(player.log()) for words in ("Sleet", "Crows"))
    game.put_table("weather", rows=[{"min": 1, "max": 2, "text": "Fog"}])
    game.play("remove-table", "omens")
    theirs = str(player.log())
    owners = str(game.log())
    assert [words in theirs for words in ("Hail", "Fog", "Sleet", "Crows")] == [True, True, False, False]
    assert "Sleet" in owners
    assert "Crows" in owners


def test_an_export_of_format_2_gets_the_same_protection(game):
    game.play("add-card", kind="person", name="Pell")
    game.play("note", text="He sweats", about=[1])
    export = game.export()
    blank = {"kind": "remove-card", "request": {}, "card": None, "note": None, "about": [], "summary": "Gone."}
    export["log"].append(export["log"][-1] | blank | {"seq": len(export["log"]) + 1})
    export[game.noun]["version"] += 1
    copy = game.import_copy(export | {"format": 2, "dossier": []})
    assert not any(words in str(copy.invite("player").log()) for words in ("Pell", "sweats"))
    assert "sweats" in str(copy.log())


@pytest.mark.parametrize(("to", "is_read"), [({}, True), ({"to": []}, False)])
def test_an_empty_to_is_not_an_absent_one(game, to, is_read):
    player = game.invite("player")
    game.play("add-card", kind="person", name="Pell")
    seq = player.play("note", text="He sweats", about=[1])["seq"]
    game.play("edit-card", 1, secret=True)
    game.play("note", text="He is the mole", follows=seq, secret=True, **to)
    assert reads(player, "the mole") == is_read


def test_a_private_reply_to_a_whisper_does_not_reach_its_third_seat(game):
    ann = game.invite("player")
    bob = game.invite("player")
    cy = game.invite("player")
    seq = ann.play("note", text="Psst", secret=True, to=[bob.seat, cy.seat])["seq"]
    bob.play("note", text="Not in front of Cy", follows=seq, secret=True, to=[ann.seat])
    assert [reads(seat, "Not in front") for seat in (ann, cy)] == [True, False]


def test_a_secret_about_a_card_does_not_change_the_order_of_a_spectators_recap(game):
    for name, is_secret in (("Pell", False), ("Gull", False), ("The mole", True)):
        game.play("add-card", kind="person", name=name, secret=is_secret)
    spectator = game.invite("spectator")
    before = spectator.recap()
    game.play("note", text="Psst", secret=True, about=[1])
    game.play("note", text="They are one man", about=[1, 3])
    copy = game.import_copy().invite("spectator")
    assert [seat.recap() for seat in (spectator, copy)] == [before, before]


def test_a_question_about_a_secret_card_is_hidden_with_its_undo_until_the_card_is_public(game):
    spectator = game.invite("spectator")
    game.play("add-card", kind="person", name="Pell", secret=True)
    play = game.ask(question="Is Xyzzy the mole?", about=[1])
    assert "Xyzzy" not in str(play | {"secret": None})
    assert "Xyzzy" in play["secret"]["summary"]
    assert spectator.entry(play["seq"])["dice"] == play["dice"] != []
    assert ["Xyzzy" in game.play(move)["summary"] for move in ("undo", "redo")] == [False, False]
    assert reads(spectator, "Xyzzy") is False
    assert "Xyzzy" not in game.journal()
    game.play("edit-card", 1, secret=False)
    assert "Xyzzy" in spectator.journal()


def test_the_options_of_a_question_about_a_secret_card_are_hidden_and_survive_an_export(session):
    session.play("add-card", kind="person", name="Pell", secret=True)
    body = {"method": "pick-two", "likely": "Xyzzy lies", "otherwise": "Xyzzy runs", "dice": {"d100": [3]}}
    seq = session.play("ask-the-devil", about=[1], **body)["seq"]
    copy = session.import_copy()
    assert [reads(copy.invite("spectator"), "Xyzzy") for copy in (session, copy)] == [False, False]
    copy.play("edit-card", 1, secret=False)
    assert copy.entry(seq)["answer"] == "Xyzzy runs"


def test_a_rewrite_cannot_make_a_whisper_public_and_says_so(game):
    whisper = game.play("note", text="Psst", secret=True)["seq"]
    game.refuses("invalid-request", "rewrite", whisper, text="Aloud", secret=False)
    public = game.play("note", text="Aloud")["seq"]
    assert game.play("rewrite", public, text="Louder", secret=False)["note"] == "Louder"


def test_an_unfiled_note_is_not_erased_or_hidden_with_its_old_card(game):
    spectator = game.invite("spectator")
    for name in ("Pell", "Gull"):
        game.play("add-card", kind="person", name=name)
    seq = game.play("note", text="He sweats", about=[1, 2])["seq"]
    game.play("rewrite", seq, unfile=[1])
    game.play("rewrite", seq, text="He runs")
    for body in ({}, {"unfile": [9]}, {"unfile": [2], "about": [2]}):
        game.refuses("invalid-request", "rewrite", seq, **body)
    game.play("edit-card", 1, secret=True)
    assert [(entry["about"], entry["request"].get("unfiled")) for entry in spectator.log()[seq - 1 : seq + 2]] == [
        ([2], None),
        ([], None),
        ([], None),
    ]
    game.play("erase", card=1)
    assert [(passage["note"], passage["about"]) for passage in spectator.passages("runs")] == [("He runs", [2])]


def test_a_note_unfiled_from_a_secret_card_stays_secret_until_that_card_is_made_public(game):
    game.play("add-card", kind="person", name="Pell", secret=True)
    seq = game.play("note", text="He sweats", about=[1])["seq"]
    game.play("rewrite", seq, text="He sweats", unfile=[1])
    game.play("rewrite", seq, text="He runs")
    for copy in (game, game.import_copy()):
        spectator = copy.invite("spectator")
        seen = []
        for is_secret in (True, False, True):
            copy.play("edit-card", 1, secret=is_secret)
            seen.append(reads(spectator, "He runs"))
        assert seen == [False, True, True]


@pytest.mark.parametrize("refiling", [{"about": [3]}, {"unfile": [2]}])
def test_refiling_a_play_whose_narration_is_secret_shows_others_nothing(session, refiling):
    spectator = session.invite("spectator")
    for name in ("Pell", "Gull", "Moth"):
        session.play("add-card", kind="person", name=name, secret=name == "Pell")
    seq = session.roll("reflect", "success", note="He sweats", about=[1, 2])["seq"]
    session.play("rewrite", seq, **refiling)
    assert spectator.passages()[-1]["about"] == [2]
    assert spectator.passages(card=3) == spectator.passages("Moth")
    session.play("undo")
    assert [outtake["about"] for outtake in spectator.outtakes()] == [[2]]


def test_an_earlier_version_of_a_note_is_for_its_author_and_the_owner(game):
    author = game.invite("player")
    seq = author.play("note", text="First")["seq"]
    author.play("rewrite", seq, text="Second")
    author.play("rewrite", seq, text="Third")
    other = game.invite("player")
    assert [reads(seat, "First") and reads(seat, "Second") for seat in (author, game)] == [True, True]
    assert [reads(other, words) for words in ("First", "Second", "Third")] == [False, False, True]
    summaries = [other.entry(entry_seq)["summary"] for entry_seq in (seq, seq + 1)]
    assert summaries == ["This note was later rewritten or removed.", f"Entry {seq} was rewritten."]


def test_a_play_whose_narration_was_rewritten_keeps_all_else(game):
    play = game.ask(note="First")
    game.play("rewrite", play["seq"], text="Second")
    assert game.invite("player").entry(play["seq"]) == play | {"note": None}


def test_a_cards_earlier_words_are_for_their_author_and_the_owner(game):
    author = game.invite("player")
    filed = author.play("add-card", kind="person", name="Pell", text="A clerk")
    game.play("edit-card", 1, name="Gull", text="A cook")
    other = game.invite("player")
    assert author.entry(filed["seq"]) == game.entry(filed["seq"]) == filed
    assert reads(other, "Pell") is False
    assert reads(other, "A clerk") is False
    assert reads(other, "A cook") is True
    assert other.entry(filed["seq"])["summary"] == "Gull was added to the dossier."


def test_a_card_that_has_not_changed_is_shown_as_it_was_logged(game):
    entries = [game.play("add-card", kind="person", name="Pell"), game.play("edit-card", 1, status="closed")]
    assert game.invite("player").log()[-2:] == entries


def test_a_draw_is_told_under_the_cards_present_name_and_not_at_all_once_it_is_gone(game):
    player = game.invite("player")
    game.play("add-card", kind="person", name="Pell")
    seq = game.play("draw-card")["seq"]
    game.play("edit-card", 1, name="Gull")
    assert reads(player, "Pell") is False
    assert "Gull." in game.journal()
    assert player.entry(seq)["oracle"]["text"] == "Gull"
    game.play("remove-card", 1)
    assert reads(player, "Gull") is False
    assert "dossier" not in game.journal()
    assert player.entry(seq)["summary"] == "From the dossier: Card 1."


def test_a_face_down_entry_says_only_what_sort_of_thing_it_was(game):
    game.play("add-card", kind="person", name="Pell", secret=True)
    game.play("oracle", "mystery", secret=True)
    game.play("remove-card", 1)
    filed, rolled, removed = game.invite("player").log()[-3:]
    assert "filed" in filed["summary"]
    assert "roll" in rolled["summary"]
    assert "fire" in removed["summary"]


@pytest.mark.parametrize("is_imported", [False, True])
def test_a_secret_says_whom_it_is_for_and_whether_it_was_written_in_secret(game, is_imported):
    ann = game.invite("player")
    game.play("add-card", kind="person", name="Pell", secret=True)
    whisper = game.play("note", text="Psst", secret=True, to=[ann.seat])["seq"]
    reply = ann.play("note", text="Go on", follows=whisper)["seq"]
    filed = game.play("note", text="He sweats", about=[1])["seq"]
    reader = game.import_copy() if is_imported else game
    secrets = [reader.entry(seq)["secret"] for seq in (whisper, reply, filed)]
    assert [(secret["to"], secret["sealed"]) for secret in secrets] == [
        ([ann.seat], True),
        ([game.seat], False),
        ([], False),
    ]


def test_a_players_own_note_under_a_secret_card_is_still_secret_in_their_export(game):
    player = game.invite("player")
    game.play("add-card", kind="person", name="Pell")
    seq = player.play("note", text="He sweats")["seq"]
    game.play("rewrite", seq, about=[1])
    game.play("edit-card", 1, secret=True)
    copy = player.import_copy()
    assert reads(copy, "He sweats") is True
    assert reads(copy.invite("spectator"), "He sweats") is False


@pytest.mark.parametrize("was_secret", [False, True])
def test_a_note_under_a_removed_card_is_as_secret_after_an_import_as_before(game, was_secret):
    game.play("add-card", kind="person", name="Pell", secret=was_secret)
    game.play("note", text="He sweats", about=[1])
    game.play("remove-card", 1)
    assert [reads(copy.invite("spectator"), "He sweats") for copy in (game, game.import_copy())] == [not was_secret] * 2


def test_a_cards_secret_version_stays_hidden_after_an_import(game):
    game.play("add-card", kind="person", name="Pell", secret=True, note="The mole")
    game.play("edit-card", 1, secret=False)
    assert not reads(game.import_copy().invite("spectator"), "The mole")


def test_only_the_owner_is_told_a_seats_external_id_and_no_export_holds_it(start):
    game = start(has_key=True)
    player = game.invite("player", external_id="zq1")
    seq = player.play("note", text="Hello")["seq"]
    player.play("note", text="Again", follows=seq)
    passage = game.passages()[-1]
    assert [item["actor"]["external_id"] for item in (game.entry(seq), passage, passage["after"][0])] == ["zq1"] * 3
    assert [entry["seq"] for entry in game.log(actor="zq1")] == [seq, seq + 1]
    assert "zq1" not in str([player.log(), player.passages(), game.export()])


def test_a_link_to_a_card_that_has_become_secret_is_not_shown(game):
    game.play("add-card", kind="person", name="Pell")
    seq = game.play("add-card", kind="place", name="The docks", links=[1])["seq"]
    game.play("edit-card", 1, secret=True)
    entry = game.invite("player").entry(seq)
    assert entry["card"]["links"] == entry["request"]["links"] == []


def test_a_play_with_a_hidden_question_is_told_with_its_answer_alone(session):
    session.play("add-card", kind="person", name="Pell", secret=True)
    seq = session.ask(question="Xyzzy?", about=[1], dice={"d100": [88]})["seq"]
    entry = session.invite("player").entry(seq)
    assert entry["summary"] == "Ask the Devil (88). Yes."
    assert entry["telling"].items() >= {"heading": "Ask the Devil", "said": None, "beats": [], "toll": "Yes."}.items()


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ({"method": "pick-two", "likely": "Xyzzy", "otherwise": "Plugh", "dice": {"d100": [26]}}, "Xyzzy"),
        ({"method": "pick-two", "likely": "Xyzzy", "otherwise": "Plugh", "dice": {"d100": [25]}}, "Plugh"),
        ({"method": "conclusion", "answer": "Xyzzy"}, "Xyzzy"),
    ],
)
def test_a_typed_answer_is_hidden_with_a_secret_card_and_comes_back_after_an_import(session, body, answer):
    session.play("add-card", kind="person", name="Pell", secret=True)
    seq = session.ask(about=[1], **body)["seq"]
    assert not reads(session.invite("player"), answer)
    copy = session.import_copy()
    copy.play("edit-card", 1, secret=False)
    assert copy.entry(seq)["answer"] == answer


def test_a_redo_does_not_quote_a_hidden_question(game):
    game.play("add-card", kind="person", name="Pell", secret=True)
    seq = game.ask(question="Xyzzy?", about=[1])["seq"]
    game.play("undo")
    game.play("redo")
    assert game.invite("player").entry(seq + 2)["summary"] == f"Entry {seq} is redone."


def test_a_secret_names_its_secret_card_to_the_owner_and_not_to_the_seat_that_it_is_sent_to(game):
    ann = game.invite("player")
    game.play("add-card", kind="person", name="Pell", secret=True)
    game.play("add-card", kind="person", name="Gull")
    seq = game.play("note", text="Psst", secret=True, to=[ann.seat], about=[1, 2])["seq"]
    assert [seat.entry(seq)["secret"]["about"] for seat in (game, game.invite("owner"), ann)] == [[1, 2], [1, 2], [2]]
    assert [seat.passages()[-1]["about"] for seat in (game, ann)] == [[1, 2], [2]]


def test_an_author_still_reads_the_owners_rewrite_of_their_note_under_a_secret_card(game):
    author = game.invite("player")
    game.play("add-card", kind="person", name="Pell")
    seq = author.play("note", text="He sweats", about=[1])["seq"]
    game.play("rewrite", seq, text="He runs", about=[1])
    game.play("edit-card", 1, secret=True)
    assert [reads(seat, "He runs") for seat in (author, game.invite("player"))] == [True, False]


def test_the_owners_recap_says_that_a_roll_was_secret(game):
    game.play("oracle", "mystery", secret=True)
    game.play("oracle", "action")
    assert game.recap().count("(In secret.)") == 1
    assert "Mystery" not in game.invite("player").recap()


def test_a_note_under_a_removed_public_card_stays_public_after_an_import_with_an_earlier_whisper(game):
    game.play("note", text="Psst", secret=True)
    game.play("add-card", kind="person", name="Pell")
    game.play("note", text="He sweats", about=[1])
    game.play("remove-card", 1)
    assert reads(game.import_copy().invite("spectator"), "He sweats")


def test_a_note_unfiled_before_its_card_became_secret_stays_public_after_an_import(game):
    game.play("add-card", kind="person", name="Pell")
    seq = game.play("note", text="He sweats", about=[1])["seq"]
    game.play("rewrite", seq, text="He runs", unfile=[1])
    game.play("edit-card", 1, secret=True)
    assert reads(game.import_copy().invite("spectator"), "He runs")


def test_a_whispers_passage_and_its_replies_name_their_other_readers(game):
    ann = game.invite("player")
    bob = game.invite("player")
    seq = ann.play("note", text="Psst", secret=True, to=[bob.seat])["seq"]
    bob.play("note", text="Go on", follows=seq)
    passage = game.passages()[-1]
    assert (passage["to"], passage["after"][0]["to"]) == ([bob.seat], [ann.seat])


def test_the_owners_recap_says_that_a_note_after_a_public_play_was_secret(game):
    game.play("note", text="Psst", follows=game.ask()["seq"], secret=True)
    assert "In secret" in game.recap()


def test_the_draw_of_a_renamed_card_keeps_its_result_and_its_telling(game):
    game.play("add-card", kind="person", name="Pell")
    seq = game.play("draw-card")["seq"]
    game.play("edit-card", 1, name="Gull")
    entry = game.invite("player").entry(seq)
    assert [result["text"] for result in entry["oracle"]["results"]] == ["Gull"]
    assert "Gull" in entry["telling"]["said"]


def test_a_whisper_about_a_secret_card_is_still_a_whisper_after_an_import_and_a_reveal(game):
    game.play("add-card", kind="person", name="Pell", secret=True)
    game.play("note", text="Psst", secret=True, about=[1])
    copy = game.import_copy()
    copy.play("edit-card", 1, secret=False)
    assert reads(copy, "Psst")
    assert not reads(copy.invite("spectator"), "Psst")


def test_the_undo_of_a_question_about_a_public_card_quotes_it(game):
    game.play("add-card", kind="person", name="Pell")
    game.ask(question="Is he the mole?", about=[1])
    seq = game.play("undo")["seq"]
    assert "Is he the mole?" in game.invite("spectator").entry(seq)["summary"]


def test_a_fortune_roll_with_a_hidden_question_still_tells_what_it_ticked(squad):
    squad.play("add-card", kind="person", name="Pell", secret=True)
    squad.play("add-clock", name="The gate", segments=6)
    seq = squad.move("fortune-roll", 6, pool=1, question="Xyzzy?", clock=1, about=[1])["seq"]
    assert "The gate" in squad.invite("spectator").entry(seq)["telling"]["toll"]


def test_a_secret_reply_to_a_public_play_sends_others_no_passage(game):
    spectator = game.invite("spectator")
    first = game.ask()["seq"]
    seq = game.play("note", text="Psst", follows=first, secret=True)["seq"]
    assert spectator.update(seq) == {"passages": [], "dropped": []}
