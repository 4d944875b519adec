"""Tests that an erasure removes a person's words wherever they were copied to, and nobody else's."""

import pytest

from tests.rules.band_of_blades.campaign import Campaign

ERASED = "[erased]"


def undo_all(game):
    while game.state["undo_seq"]:
        game.play("undo")


def test_a_players_words_leave_the_game_masters_entries_and_no_undo_brings_them_back(squad):
    player = squad.invite("player", characters=[1])
    player.play("declare", character=1, action="skirmish", goal="Xyzzy goal")
    player.play("offer-bargain", attempt=1, price="suffer-harm", text="Xyzzy bargain")
    player.play("edit-character", 1, notes="Xyzzy notes")
    squad.play("judge", attempt=1, position="controlled")
    rolled = squad.move("roll", 1, 1, 1, attempt=1, bargain=1, note="The master's words")
    squad.play("suffer", consequence=1, option="risky-opportunity")
    squad.edit(notes="The master's notes")
    player.play("erase", actor=player.seat)
    after = squad.entry(rolled["seq"])
    assert after["note"] == "The master's words"
    assert after["roll"] == rolled["roll"]
    assert after["erased"] is False
    assert after["summary"].startswith("Vey rolls Skirmish (controlled), 3 dice: 1, 1, 1. A failure.")
    assert squad.sheet()["harm"] == [{"level": 1, "text": ERASED}]
    assert squad.state["attempts"][0]["goal"] is None
    assert "Xyzzy" not in squad.stored_text
    squad.play("undo")
    assert squad.sheet()["notes"] == ""
    undo_all(squad)
    assert squad.state["characters"] == []
    assert "Xyzzy" not in squad.stored_text


def test_the_same_authors_undone_copy_goes_and_one_in_force_is_pointed_out(game):
    player = game.invite("player")
    player.ask(note="Xyzzy")
    player.play("undo")
    again = player.ask(note="Xyzzy")["seq"]
    standing = player.play("note", text="Xyzzy")["seq"]
    theirs = game.ask(note="Xyzzy")["seq"]
    game.play("undo")
    assert player.preview_erasure(notes=[again]) == {
        "entries": [again - 2, again],
        "cards": [],
        "texts": ["Xyzzy"],
        "still_in": {"entries": [standing, theirs], "cards": []},
    }
    player.play("erase", notes=[again])
    assert [entry["seq"] for entry in game.log() if "Xyzzy" in str(entry)] == [standing, theirs]


def test_a_value_that_its_author_rewrote_and_typed_again_goes_both_times(session):
    edits = [session.play("edit-character", home=home)["seq"] for home in ("Xyzzy", "The docks", "Xyzzy")]
    session.play("erase", entries=edits[2:])
    assert "Xyzzy" not in session.stored_text
    assert session.state["character"]["home"] == ERASED
    session.play("undo")
    assert session.state["character"]["home"] == "The docks"


def test_erasing_a_narration_leaves_the_play_whole_and_it_can_be_told_again(session):
    contract = session.play("sign-a-contract", task="Find her", note="Xyzzy", dice={"d6": [5, 4], "d100": [12]})
    oracle = session.play("oracle", "mystery", note="Xyzzy too")
    session.play("erase", notes=[contract["seq"], oracle["seq"]])
    for entry in (contract, oracle):
        assert session.entry(entry["seq"]) == entry | {"note": None, "erased": True}
    session.play("rewrite", oracle["seq"], text="Told again")
    assert "Told again" in session.journal()
    assert [session.play("undo")["undoes"] for _ in range(2)] == [oracle["seq"], contract["seq"]]
    session.play("redo")
    assert session.state["contracts"][0]["task"] == "Find her"


def test_a_player_takes_their_own_versions_of_a_narration_and_the_owner_all(game):
    player = game.invite("player")
    seq = player.play("note", text="Xyzzy")["seq"]
    game.play("rewrite", seq, text="Plugh")
    player.play("erase", notes=[seq])
    assert "Xyzzy" not in game.stored_text
    assert game.passages()[-1]["note"] == "Plugh"
    game.play("erase", notes=[seq])
    assert "Plugh" not in game.stored_text


def test_undo_gives_a_phrase_back_to_whoever_typed_it_first(squad):
    player = squad.invite("player", characters=[1])
    player.play("edit-character", 1, notes="Dead")
    for notes in ("Missing", "Dead"):
        squad.edit(notes=notes)
    for _ in range(2):
        squad.play("undo")
    player.play("erase", actor=player.seat)
    seen = [squad.sheet()["notes"]]
    for _ in range(2):
        squad.play("redo")
        seen.append(squad.sheet()["notes"])
    assert seen == ["", "Missing", "Dead"]


def test_a_line_stays_its_authors_when_it_shifts_and_is_sent_back_but_not_once_it_is_added_to(squad):
    player = squad.invite("player", characters=[2])
    player.play("edit-character", 2, items=["Rope", "Xyzzy"], notes="Plugh")
    squad.edit(1, items=["Xyzzy"])
    added_to = squad.edit(2, **squad.sheet(2) | {"items": ["Xyzzy", "Lamp"], "notes": "Plugh, and more"})["seq"]
    assert added_to in player.preview_erasure(actor=player.seat)["still_in"]["entries"]
    player.play("erase", actor=player.seat)
    assert squad.sheet(2)["items"] == [ERASED, "Lamp"]
    assert squad.sheet(2)["notes"] == "Plugh, and more"
    assert squad.sheet(1)["items"] == ["Xyzzy"]


def test_of_two_offers_with_the_same_words_the_wound_is_the_one_that_was_taken(squad):
    first = squad.invite("player")
    second = squad.invite("player")
    squad.play("declare", character=1, action="skirmish", goal="Hold")
    for player in (first, second):
        player.play("offer-bargain", attempt=1, price="suffer-harm", text="A cut")
    squad.play("judge", attempt=1)
    squad.move("roll", 6, 6, 6, attempt=1, bargain=1)
    second.play("erase", actor=second.seat)
    assert squad.sheet()["harm"][0]["text"] == "A cut"
    first.play("erase", actor=first.seat)
    assert squad.sheet()["harm"][0]["text"] == ERASED


def test_a_rolled_answer_or_price_stays_and_a_typed_one_goes(session):
    question_seq = session.play("ask-the-devil", question="yes", dice={"d100": [98]})["seq"]
    decided = session.play("ask-the-devil", method="conclusion", answer="yes")["seq"]
    rolled = session.play("pay-the-price", note="Xyzzy", dice={"d100": [65]})
    named = session.play("pay-the-price", method="obvious", outcome="Xyzzy")["seq"]
    session.play("erase", entries=[question_seq, decided, rolled["seq"], named])
    log = session.log()
    assert [log[seq - 1]["answer"] for seq in (question_seq, decided)] == ["yes", ERASED]
    assert log[question_seq - 1]["summary"] == "Ask the Devil (98). Yes."
    assert log[rolled["seq"] - 1]["price"] == rolled["price"]
    assert log[named - 1]["price"][0]["text"] == ERASED


def test_a_table_in_use_stays_and_one_that_is_gone_leaves_only_what_was_rolled(game):
    rows = [{"min": 1, "max": 1, "text": "Hail"}, {"min": 2, "max": 2, "text": "Xyzzy"}]
    put = game.put_table("weather", name="Plugh", rows=rows)["seq"]
    game.play("oracle", "weather", dice={"d2": [1]})
    game.play("erase", entries=[put])
    assert game.export()["tables"][0]["rows"][1]["text"] == game.entry(put)["request"]["rows"][1]["text"]
    game.play("remove-table", "weather")
    game.play("erase", entries=[put])
    assert [words in game.stored_text for words in ("Xyzzy", "Plugh", "Hail")] == [False, False, True]


def test_tables_from_a_file_go_once_they_are_replaced(game):
    added = game.add_tables(name="Omens", rows=[{"min": 1, "max": 2, "text": "Xyzzy"}])["seq"]
    game.add_tables(name="Omens", rows=[{"min": 1, "max": 2, "text": "Crows"}])
    game.play("erase", entries=[added])
    assert "Xyzzy" not in game.stored_text
    assert game.export()["tables"][0]["name"] == "Omens"


def test_the_identical_rows_of_a_replaced_table_go_too(game):
    puts = [game.put_table("omens", rows=[{"min": 1, "max": 2, "text": "Xyzzy"}])["seq"] for _ in range(2)]
    game.play("remove-table", "omens")
    game.play("erase", entries=puts[1:])
    assert "Xyzzy" not in game.stored_text


def test_typed_keys_get_stand_ins_that_differ_and_that_undo_still_finds():
    seasons = [{"name": "Xyzzy", "omen": "Xyzzy"}] * 3
    squad = Campaign.muster(title="Xyzzy", time_clocks=seasons)
    squad.play("edit-tracks", stores={"Xyzzy a/b": 1, "Xyzzy~": 2})
    squad.play("edit-tracks", stores={"Xyzzy a/b": 5})
    squad.edit(external_id="Xyzzy", metadata={f"{number:x}": "" for number in range(700)} | {"Xyzzy": "Xyzzy"})
    for actor in {entry["actor"]["id"] for entry in squad.log()}:
        squad.play("erase", actor=actor)
    assert "Xyzzy" not in squad.stored_text
    assert sorted(squad.state["stores"].values()) == [2, 5]
    assert len(squad.sheet()["metadata"]) == 701
    assert squad.import_copy().position == squad.position
    squad.play("undo")
    assert sorted(squad.state["stores"].values()) == [1, 2]


def test_a_key_that_undo_brings_back_past_a_sync_is_still_its_authors(squad):
    squad.edit(metadata={"Xyzzy": "1"})
    squad.edit(stress=1, metadata={"Xyzzy": "2"})
    squad.edit(metadata={})
    squad.play("undo")
    squad.play("erase", actor=squad.state["you"]["id"])
    assert "Xyzzy" not in squad.stored_text


def test_a_line_that_still_stands_is_no_twin_though_its_double_was_removed(squad):
    for items in (["Reload", "Reload"], ["Reload"]):
        squad.edit(1, items=items)
    squad.play("erase", entries=[squad.edit(2, items=["Reload"])["seq"]])
    assert squad.sheet(1)["items"] == ["Reload"]
    assert squad.sheet(2)["items"] == [ERASED]


def test_erasing_whoever_undid_a_play_leaves_it_to_redo(game):
    player = game.invite("player")
    other = game.invite("owner")
    played = player.ask()["seq"]
    other.play("undo", note="Xyzzy")
    game.play("erase", actor=other.seat)
    assert game.play("redo")["redoes"] == played


def test_a_player_erases_only_their_own(game):
    player = game.invite("player", label="Xyzzy")
    theirs = game.play("add-card", kind="clue", name="A key")["seq"]
    for body in ({"entries": [theirs]}, {"notes": [theirs]}, {"card": 1}, {"actor": game.state["you"]["id"]}):
        player.refuses("forbidden", "erase", **body)
    for code, body in {"entry": {"entries": [99]}, "card": {"card": 9}, "actor": {"actor": "nobody"}}.items():
        game.refuses(f"unknown-{code}", "erase", **body)
    for body in ({}, {"entries": []}, {"card": 1, "entries": [theirs]}):
        game.refuses("invalid-request", "erase", **body)
    assert player.play("erase", actor=player.seat)["actor"]["label"] is None
    assert "Xyzzy" not in game.stored_text


def test_a_preview_does_not_point_to_what_its_caller_cannot_read(game):
    player = game.invite("player")
    seq = player.play("note", text="Xyzzy")["seq"]
    game.play("note", text="Xyzzy", secret=True)
    game.play("add-card", kind="clue", name="Xyzzy", secret=True)
    assert player.preview_erasure(notes=[seq])["still_in"] == {"entries": [], "cards": []}
    assert game.preview_erasure(notes=[seq])["still_in"] == {"entries": [seq + 1, seq + 2], "cards": [1]}


def test_an_imported_change_that_points_nowhere_stops_no_erasure(squad):
    export = squad.export()
    export["log"][1]["changes"].append({"field": "stress", "before": 0, "after": 1, "item": None})
    copy = squad.import_copy(export)
    copy.play("erase", entries=[2])
    assert "Vey" not in str(copy.invite("spectator").log())


def test_a_text_that_was_undone_and_redone_is_still_its_authors(squad):
    player = squad.player(1)
    player.edit(notes="Xyzzy")
    squad.play("undo")
    squad.play("redo")
    player.play("erase", actor=player.seat)
    assert squad.sheet()["notes"] == ""
    assert "Xyzzy" not in squad.stored_text


def test_a_text_is_found_in_its_own_item_after_others_have_come_and_gone(squad):
    player = squad.player(3)
    squad.edit(2, notes="Xyzzy")
    squad.play("remove-character", 1)
    player.edit(3, notes="Xyzzy")
    squad.play("undo")
    squad.play("undo")
    player.edit(3, notes="Xyzzy")
    player.play("erase", actor=player.seat)
    assert [character["notes"] for character in squad.state["characters"]] == ["", "Xyzzy", ""]


def test_what_the_prologue_wrote_is_nobodys_to_erase(session):
    before = session.state["character"]
    session.edit(**before)
    session.play("erase", actor=session.seat)
    assert session.state["character"] == before


def test_a_title_goes_with_the_entry_that_set_it_and_with_no_other(start):
    game = start(title="Xyzzy")
    game.play("erase", entries=[game.put_at_stake("Plugh")["seq"]])
    assert game.state["title"] == "Xyzzy"
    assert "Plugh" not in game.stored_text
    game.play("erase", entries=[1])
    assert game.state["title"] is None
    assert "Xyzzy" not in game.stored_text


def test_erasing_only_a_narration_leaves_the_same_words_in_an_undone_play(game):
    game.ask(question="Xyzzy")
    game.play("undo")
    seq = game.play("note", text="Xyzzy")["seq"]
    assert game.preview_erasure(notes=[seq])["entries"] == [seq]
    assert game.preview_erasure(entries=[seq])["entries"] == [seq - 2, seq - 1, seq]


def test_a_goal_that_was_rolled_is_still_in_force_and_is_no_twin(squad):
    squad.judged()
    rolled = squad.move("roll", 6, 1, attempt=1)["seq"]
    squad.declare()
    squad.play("erase", entries=[rolled + 1])
    assert squad.state["attempts"][0]["goal"] is None
    assert squad.entry(rolled)["request"]["goal"] == "Hold the gate"


def test_the_owner_is_rid_of_words_with_no_known_author_by_erasing_the_edit_that_took_them_out(squad):
    export = squad.export()
    export["campaign"]["characters"][0]["notes"] = "Xyzzy"
    copy = squad.import_copy(export)
    copy.play("erase", entries=[copy.edit(notes="Mine")["seq"]])
    copy.play("undo")
    assert "Xyzzy" not in copy.stored_text


def test_an_erasure_counts_and_marks_the_entries_that_lost_words_of_their_own(squad):
    named = squad.edit(name="Xyzzy", note="Plugh")["seq"]
    rolled = squad.roll(6, 1)["seq"]
    assert squad.play("erase", entries=[named])["summary"] == "Text was permanently erased from 1 entry."
    assert [squad.entry(seq)["erased"] for seq in (named, rolled)] == [True, False]


def test_a_preview_gives_the_first_60_characters_of_each_text_once(game):
    seq = game.ask(question="x" * 100, note="Xyzzy")["seq"]
    game.play("rewrite", seq, text="Plugh")
    assert sorted(game.preview_erasure(entries=[seq])["texts"]) == ["Plugh", "Xyzzy", "x" * 60]


def test_someone_who_has_no_seat_and_no_entry_cannot_be_erased_but_a_former_player_can(game):
    player = game.invite("player", label="Ann")
    player.play("note", text="Xyzzy")
    game.invite("player", label="Bob").play("note", text="Hello")
    copy = game.import_copy()
    copy.play("erase", actor=player.seat)
    assert [words in copy.stored_text for words in ("Xyzzy", "Ann", "Bob")] == [False, False, True]


def test_an_erasure_counts_each_entry_that_lost_words(game):
    seqs = [game.play("note", text=text)["seq"] for text in ("Xyzzy", "Plugh")]
    assert game.play("erase", entries=seqs)["summary"] == "Text was permanently erased from 2 entries."


def test_erased_stores_are_numbered_by_the_erasure_and_then_in_order(squad):
    seq = squad.play("edit-tracks", stores={"Xyzzy": 1, "Plugh": 2})["seq"]
    squad.play("edit-tracks", stores={"Plugh": 3})
    erasure = squad.play("erase", entries=[seq])["seq"]
    assert squad.state["stores"] == {f"[erased {erasure}.1]": 1, f"[erased {erasure}.2]": 3}
    assert squad.entry(seq + 1)["changes"][0]["field"] == f"/stores/[erased {erasure}.2]"


@pytest.mark.parametrize(("move", "body"), [("edit-clock", {"name": "Other"}), ("remove-clock", {})])
def test_the_same_authors_identical_text_goes_where_it_was_edited_away_or_removed(squad, move, body):
    squad.play("add-clock", name="Xyzzy")
    squad.play(move, 2, **body)
    squad.play("erase", entries=[squad.play("add-clock", name="Xyzzy")["seq"]])
    assert "Xyzzy" not in squad.stored_text


def test_a_preview_points_to_a_tables_result_that_would_stay(game):
    put = game.put_table("sky", rows=[{"min": 1, "max": 2, "text": "Hail"}])["seq"]
    game.play("oracle", "sky")
    game.play("remove-table", "sky")
    assert game.preview_erasure(entries=[put])["still_in"]["entries"] == [put + 1]


def test_a_value_that_was_changed_under_a_key_of_metadata_goes(squad):
    squad.edit(metadata={"sheet": "First"})
    squad.play("erase", entries=[squad.edit(metadata={"sheet": "Xyzzy"})["seq"]])
    assert "Xyzzy" not in squad.stored_text


def test_every_table_of_an_upload_goes_once_they_are_all_removed(game):
    tables = [{"name": name, "rows": [{"min": 1, "max": 2, "text": f"Xyzzy {name}"}]} for name in ("Sky", "Sea")]
    added = game.add_tables(tables=tables)["seq"]
    for slug in ("sky", "sea"):
        game.play("remove-table", slug)
    assert all(name in game.outtakes()[0]["summary"] for name in ("Sky", "Sea"))
    game.play("erase", entries=[added])
    assert "Xyzzy" not in game.stored_text


def test_words_are_found_on_a_soldier_whose_arrival_an_earlier_release_blanked(squad):
    export = squad.export()
    arrival = export["log"][1]
    arrival |= {"erased": True, "request": {}, "changes": [change | {"after": None} for change in arrival["changes"]]}
    copy = squad.import_copy(export)
    player = copy.player(1)
    player.edit(notes="Xyzzy")
    player.play("erase", actor=player.seat)
    assert "Xyzzy" not in copy.stored_text


def test_a_passage_has_typed_words_besides_its_narration_until_they_are_erased(game):
    game.ask(note="Only narration")
    seq = game.ask(question="Xyzzy?")["seq"]
    assert [passage["has_typed_words"] for passage in game.passages()[-2:]] == [False, True]
    game.play("erase", entries=[seq])
    assert game.passages()[-1]["has_typed_words"] is False
