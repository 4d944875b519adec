"""What an erasure takes and what it leaves, on both databases. `test_who_sees_what.py` tries the same at random."""

import json

import pytest

from tests.http.kinds import BOT, CAMPAIGN, SESSION, whole_log
from tests.support.games import Game, problem
from tests.support.in_process import events_of, stored_text
from tests.support.squad import Squad

ERASED = "[erased]"


def stored(host, game):
    return stored_text(host.settings["database_url"], game.id)


def preview(game, **body):
    answer = game.send("POST", "/erase", body, params={"dry_run": True})
    assert answer.status_code == 200, answer.text
    return answer.json()


def undo_all(game):
    while game.send("POST", "/undo").is_success:
        pass


@pytest.fixture
def squad(host):
    return Squad.muster(host.client, key=BOT)


@pytest.fixture
def session(host):
    return SESSION.start(host.client, BOT)


def test_a_players_words_leave_the_game_masters_entries_and_no_undo_brings_them_back(squad, host):
    player = squad.invite("player", characters=[1])
    player.do("/moves/declare", character=1, action="skirmish", goal="Xyzzy goal")
    player.do("/moves/offer-bargain", attempt=1, price="suffer-harm", text="Xyzzy bargain")
    player.do("/characters/1", "PATCH", notes="Xyzzy notes")
    squad.move("judge", attempt=1, position="controlled")
    rolled = squad.move("roll", 1, 1, 1, attempt=1, bargain=1, note="The master's words")
    squad.move("suffer", consequence=1, option="risky-opportunity")
    squad.edit(notes="The master's notes")
    player.do("/erase", actor=player.seat)
    after = squad.read(f"/log/{rolled['seq']}")
    assert (after["note"], after["roll"], after["erased"]) == ("The master's words", rolled["roll"], False)
    assert after["summary"].startswith("Vey rolls Skirmish (controlled), 3 dice: 1, 1, 1. A failure.")
    assert (squad.sheet()["harm"], squad.state["attempts"][0]["goal"]) == ([{"level": 1, "text": ERASED}], None)
    assert "Xyzzy" not in stored(host, squad)
    squad.do("/undo")
    assert squad.sheet()["notes"] == ""
    undo_all(squad)
    assert (squad.state["characters"], "Xyzzy" in stored(host, squad)) == ([], False)


def test_the_same_authors_undone_copy_goes_and_one_in_force_is_pointed_out(kind, game):
    player = game.invite("player")
    kind.roll(player, note="Xyzzy")
    player.do("/undo")
    again = kind.roll(player, note="Xyzzy")["seq"]
    standing = player.do("/notes", text="Xyzzy")["seq"]
    theirs = kind.roll(game, note="Xyzzy")["seq"]
    game.do("/undo")
    assert preview(player, notes=[again]) == {
        "entries": [again - 2, again],
        "cards": [],
        "texts": ["Xyzzy"],
        "still_in": {"entries": [standing, theirs], "cards": []},
    }
    player.do("/erase", notes=[again])
    assert [entry["seq"] for entry in whole_log(game) if "Xyzzy" in str(entry)] == [standing, theirs]


def test_a_value_that_its_author_rewrote_and_typed_again_goes_both_times(session, host):
    edits = [session.do("/character", "PATCH", home=home)["seq"] for home in ("Xyzzy", "The docks", "Xyzzy")]
    session.do("/erase", entries=edits[2:])
    assert ("Xyzzy" in stored(host, session), session.state["character"]["home"]) == (False, ERASED)
    session.do("/undo")
    assert session.state["character"]["home"] == "The docks"


@pytest.mark.parametrize("by", ["actor", "card", "entries"])
def test_a_card_that_the_game_master_has_made_a_secret_plot_outlives_its_filers_words(game, host, by):
    player = game.invite("player")
    filing = player.do("/dossier", kind="person", name="Xyzzy", text="Xyzzy too")["seq"]
    game.do("/dossier/1", "PATCH", secret=True, text="He is the mole")
    body = {by: {"actor": player.seat, "card": 1, "entries": [filing]}[by]}
    assert preview(player, **body) == {
        "entries": [],
        "cards": [],
        "texts": [],
        "still_in": {"entries": [], "cards": []},
    }
    player.do("/erase", **body)
    assert game.read("/dossier/1").items() >= {"name": ERASED, "text": "He is the mole", "secret": True}.items()
    assert "Xyzzy" not in stored(host, game)


@pytest.mark.parametrize(
    ("edit", "is_kept"),
    [({"clock": {"segments": 4}}, True), ({"text": "Mine"}, True), ({"status": "closed", "name": "Xyzzy"}, False)],
)
def test_a_filed_card_goes_whole_unless_someone_else_has_a_stake_in_it(game, edit, is_kept):
    player = game.invite("player")
    player.do("/dossier", kind="person", name="Xyzzy")
    game.do("/dossier/1", "PATCH", **edit)
    game.do("/notes", text="Filed under it", about=[1])
    assert preview(player, card=1)["cards"] == ([] if is_kept else [1])
    player.do("/erase", card=1)
    assert [card["name"] for card in game.read("/dossier")["items"]] == [ERASED] * is_kept
    assert "Filed under it" in game.send("GET", "/journal").text


def test_erasing_a_narration_leaves_the_play_whole_and_it_can_be_told_again(session):
    contract = session.do("/moves/sign-a-contract", task="Find her", note="Xyzzy", dice={"d6": [5, 4], "d100": [12]})
    oracle = session.do("/oracles/mystery", note="Xyzzy too")
    session.do("/erase", notes=[contract["seq"], oracle["seq"]])
    for entry in (contract, oracle):
        assert session.read(f"/log/{entry['seq']}") == entry | {"note": None, "erased": True}
    session.do(f"/notes/{oracle['seq']}", "PUT", text="Told again")
    assert "Told again" in session.send("GET", "/journal").text
    assert [session.do("/undo")["undoes"] for _ in range(2)] == [oracle["seq"], contract["seq"]]
    session.do("/redo")
    assert session.state["contracts"][0]["task"] == "Find her"


def test_a_player_takes_their_own_versions_of_a_narration_and_the_owner_all(game, host):
    player = game.invite("player")
    seq = player.do("/notes", text="Xyzzy")["seq"]
    game.do(f"/notes/{seq}", "PUT", text="Plugh")
    player.do("/erase", notes=[seq])
    assert ("Xyzzy" in stored(host, game), game.read("/passages", after=seq - 1)["items"][0]["note"]) == (
        False,
        "Plugh",
    )
    game.do("/erase", notes=[seq])
    assert "Plugh" not in stored(host, game)


def test_by_card_only_the_narration_filed_under_it_goes(kind, game):
    for name in ("A", "B"):
        game.do("/dossier", kind="clue", name=name)
    first = game.do("/notes", text="Xyzzy", about=[1])["seq"]
    game.do("/notes", text="Only under B", about=[2], follows=first)
    kind.roll(game, question="Is it locked?", note="Xyzzy", about=[1])
    game.do("/erase", card=1)
    journal = game.send("GET", "/journal").text
    assert [words in journal for words in ("Xyzzy", "Only under B", "Is it locked?")] == [False, True, True]


def test_the_same_phrase_typed_by_someone_else_is_theirs(game):
    player = game.invite("player")
    game.do("/dossier", kind="person", name="Pell")
    edit = player.do("/dossier/1", "PATCH", text="Dead")["seq"]
    for text in ("Missing", "Dead"):
        last = game.do("/dossier/1", "PATCH", text=text)["seq"]
    assert preview(player, entries=[edit])["still_in"] == {"entries": [last], "cards": [1]}
    player.do("/erase", entries=[edit])
    assert (game.read("/dossier/1")["text"], game.read(f"/log/{edit}")["card"]["text"]) == ("Dead", "")


def test_undo_gives_a_phrase_back_to_whoever_typed_it_first(squad):
    player = squad.invite("player", characters=[1])
    player.do("/characters/1", "PATCH", notes="Dead")
    for notes in ("Missing", "Dead"):
        squad.edit(notes=notes)
    for _ in range(2):
        squad.do("/undo")
    player.do("/erase", actor=player.seat)
    seen = [squad.sheet()["notes"]]
    for _ in range(2):
        squad.do("/redo")
        seen.append(squad.sheet()["notes"])
    assert seen == ["", "Missing", "Dead"]


def test_a_line_stays_its_authors_when_it_shifts_and_is_sent_back_but_not_once_it_is_added_to(squad):
    player = squad.invite("player", characters=[2])
    player.do("/characters/2", "PATCH", items=["Rope", "Xyzzy"], notes="Plugh")
    squad.edit(1, items=["Xyzzy"])
    added_to = squad.edit(2, **squad.sheet(2) | {"items": ["Xyzzy", "Lamp"], "notes": "Plugh, and more"})["seq"]
    assert added_to in preview(player, actor=player.seat)["still_in"]["entries"]
    player.do("/erase", actor=player.seat)
    assert (squad.sheet(2)["items"], squad.sheet(2)["notes"]) == ([ERASED, "Lamp"], "Plugh, and more")
    assert squad.sheet(1)["items"] == ["Xyzzy"]


def test_of_two_offers_with_the_same_words_the_wound_is_the_one_that_was_taken(squad):
    first, second = (squad.invite("player") for _ in range(2))
    squad.move("declare", character=1, action="skirmish", goal="Hold")
    for player in (first, second):
        player.do("/moves/offer-bargain", attempt=1, price="suffer-harm", text="A cut")
    squad.move("judge", attempt=1)
    squad.move("roll", 6, 6, 6, attempt=1, bargain=1)
    second.do("/erase", actor=second.seat)
    assert squad.sheet()["harm"][0]["text"] == "A cut"
    first.do("/erase", actor=first.seat)
    assert squad.sheet()["harm"][0]["text"] == ERASED


def test_a_plain_line_keeps_the_facts_the_beats_and_other_peoples_words(squad):
    player = squad.invite("player", characters=[1])
    name = player.do("/characters/1", "PATCH", name="Xyzzy " + "of the long name " * 10)["seq"]
    rolled = squad.roll(4, 2, 1, goal="Hold the gate", bargain={"price": "betrayal", "text": "Sell the map"})
    player.do("/erase", entries=[name])
    after = squad.read(f"/log/{rolled['seq']}")
    assert after["summary"].startswith("Make an action roll, 3 dice: 4, 2, 1. A mixed success.")
    assert ("Sell the map" in after["summary"], "Hold the gate" in after["brief"]) == (True, True)
    assert after["telling"]["beats"] == rolled["telling"]["beats"]
    assert "Xyzzy" not in json.dumps(whole_log(squad))


@pytest.mark.parametrize("foe", ["blood", "dangerous", "mixed"])
def test_a_typed_word_that_the_rules_use_too_is_not_replaced_where_they_use_it(session, foe):
    fight = session.do("/moves/get-bloody", foe=foe, dice={"d6": [5, 4, 1, 1], "d100": [12]})
    session.do("/erase", entries=[fight["seq"]])
    assert session.read(f"/log/{fight['seq']}")["summary"] == "Get Bloody, 4 dice: 5, 4, 1, 1. A mixed success."
    assert session.state["foe"] == {"name": None, "rank": "dangerous", "harm": 2}
    assert "The end" not in session.send("GET", "/journal?style=story").text


def test_a_rolled_answer_or_price_stays_and_a_typed_one_goes(session):
    asked = session.do("/moves/ask-the-devil", question="yes", dice={"d100": [98]})["seq"]
    decided = session.do("/moves/ask-the-devil", method="conclusion", answer="yes")["seq"]
    rolled = session.do("/moves/pay-the-price", note="Xyzzy", dice={"d100": [65]})
    named = session.do("/moves/pay-the-price", method="obvious", outcome="Xyzzy")["seq"]
    session.do("/erase", entries=[asked, decided, rolled["seq"], named])
    log = whole_log(session)
    assert [log[seq - 1]["answer"] for seq in (asked, decided)] == ["yes", ERASED]
    assert log[asked - 1]["summary"] == "Ask the Devil (98). Yes."
    assert (log[rolled["seq"] - 1]["price"], log[named - 1]["price"][0]["text"]) == (rolled["price"], ERASED)


def test_a_table_in_use_stays_and_one_that_is_gone_leaves_only_what_was_rolled(game, host):
    rows = [{"min": 1, "max": 1, "text": "Hail"}, {"min": 2, "max": 2, "text": "Xyzzy"}]
    put = game.do("/tables/weather", "PUT", name="Plugh", rows=rows)["seq"]
    game.do("/oracles/weather", dice={"d2": [1]})
    game.do("/erase", entries=[put])
    assert game.read("/tables/weather")["rows"][1]["text"] == game.read(f"/log/{put}")["request"]["rows"][1]["text"]
    game.do("/tables/weather", "DELETE")
    game.do("/erase", entries=[put])
    assert [words in stored(host, game) for words in ("Xyzzy", "Plugh", "Hail")] == [False, False, True]


def test_tables_from_a_file_go_once_they_are_replaced(game, host):
    added = game.do("/tables", name="Omens", rows=[{"min": 1, "max": 2, "text": "Xyzzy"}])["seq"]
    game.do("/tables", name="Omens", rows=[{"min": 1, "max": 2, "text": "Crows"}])
    game.do("/erase", entries=[added])
    assert ("Xyzzy" in stored(host, game), game.read("/tables/omens")["name"]) == (False, "Omens")


def test_typed_keys_get_stand_ins_that_differ_and_that_undo_still_finds(host):
    seasons = [{"name": "Xyzzy", "omen": "Xyzzy"}] * 3
    squad = Squad.muster(host.client, key=BOT, title="Xyzzy", time_clocks=seasons)
    squad.do("/tracks", "PATCH", stores={"Xyzzy a/b": 1, "Xyzzy~": 2})
    squad.do("/tracks", "PATCH", stores={"Xyzzy a/b": 5})
    squad.edit(external_id="Xyzzy", metadata={f"{number:x}": "" for number in range(700)} | {"Xyzzy": "Xyzzy"})
    for actor in {entry["actor"]["id"] for entry in whole_log(squad)}:
        squad.do("/erase", actor=actor)
    assert "Xyzzy" not in stored(host, squad)
    assert (sorted(squad.state["stores"].values()), len(squad.sheet()["metadata"])) == ([2, 5], 701)
    Game.created(host.client, "campaign", CAMPAIGN.send_import(host.client, squad.send("GET", "/export").content, BOT))
    squad.do("/undo")
    assert sorted(squad.state["stores"].values()) == [1, 2]


def test_a_late_retry_gets_the_erased_entry_and_brings_nothing_back(kind, game, host):
    player, retry = game.invite("player"), {"Idempotency-Key": "once"}
    play = kind.send_roll(player, retry, question="Xyzzy one?", note="Xyzzy two").json()["entry"]
    for path in ("/undo", "/redo"):
        game.do(path)
    answers = [player.send("POST", "/erase", {"entries": [play["seq"]]}, {"Idempotency-Key": "twice"}) for _ in "12"]
    assert [each.headers.get("Idempotent-Replayed") for each in answers] == [None, "true"]
    assert answers[0].json()["entry"]["summary"] == "Text was permanently erased from 1 entry."
    after = game.read(f"/log/{play['seq']}")
    assert kind.send_roll(player, retry, question="Xyzzy one?", note="Xyzzy two").json()["entry"] == after
    assert "Xyzzy" not in stored(host, game)


def test_erasing_a_narration_does_not_show_a_cards_earlier_text(game):
    filing = game.do("/dossier", kind="person", name="Pell", text="The mole", note="Xyzzy")["seq"]
    game.do("/dossier/1", "PATCH", text="A clerk")
    game.do("/erase", notes=[filing])
    assert "The mole" not in json.dumps(whole_log(game.invite("spectator")))


def test_a_preview_does_not_point_to_what_its_caller_cannot_read(game):
    player = game.invite("player")
    seq = player.do("/notes", text="Xyzzy")["seq"]
    game.do("/notes", text="Xyzzy", secret=True)
    game.do("/dossier", kind="clue", name="Xyzzy", secret=True)
    assert preview(player, notes=[seq])["still_in"] == {"entries": [], "cards": []}
    assert preview(game, notes=[seq])["still_in"] == {"entries": [seq + 1, seq + 2], "cards": [1]}


def test_erasing_whoever_undid_a_play_leaves_it_to_redo(kind, game):
    player, other = game.invite("player"), game.invite("owner")
    played = kind.roll(player)["seq"]
    other.do("/undo", note="Xyzzy")
    game.do("/erase", actor=other.seat)
    assert game.do("/redo")["redoes"] == played


def test_a_person_goes_with_their_label_and_their_cards_even_once_revoked(game, host):
    player = game.invite("player", label="Xyzzy Jones")
    game.do("/dossier", kind="place", name="The docks", text="Wet")
    player.do("/dossier", kind="person", name="Xyzzy's friend")
    player.do("/dossier/1", "PATCH", text="Xyzzy was here")
    game.do("/dossier/1", "PATCH", status="closed")
    game.do("/notes", text="Mine", about=[2])
    game.send("DELETE", f"/tokens/{player.seat}")
    game.do("/erase", actor=player.seat)
    assert "Xyzzy" not in stored(host, game)
    assert [(card["name"], card["text"]) for card in game.read("/dossier")["items"]] == [("The docks", "")]
    assert "Mine" in game.send("GET", "/journal").text


def test_a_player_erases_only_their_own(game, host):
    player = game.invite("player", label="Xyzzy")
    theirs = game.do("/dossier", kind="clue", name="A key")["seq"]
    for body in ({"entries": [theirs]}, {"notes": [theirs]}, {"card": 1}, {"actor": game.state["you"]["id"]}):
        player.refused(403, "forbidden", "/erase", **body)
    for code, body in {"entry": {"entries": [99]}, "card": {"card": 9}, "actor": {"actor": "nobody"}}.items():
        game.refused(409, f"unknown-{code}", "/erase", **body)
    for body in ({}, {"entries": []}, {"card": 1, "entries": [theirs]}):
        game.refused(422, None, "/erase", **body)
    assert player.do("/erase", actor=player.seat)["actor"]["label"] is None
    assert "Xyzzy" not in stored(host, game)


def test_a_full_game_plays_again(api):
    game = SESSION.start(api)
    game.do("/notes", text="x" * 10_000)
    export = game.read("/export")
    export["log"][1:] = [export["log"][1] | {"seq": seq} for seq in range(2, 1560)]
    export["session"]["version"] = len(export["log"])
    full = SESSION.imported(api, json.dumps(export))
    full.refused(409, "game-full", "/notes", text="One more")
    full.do("/erase", actor=export["log"][1]["actor"]["id"])
    SESSION.roll(full)


def test_a_death_stays_in_the_story_when_the_name_goes_and_a_chance_match_keeps_its_chapter(squad):
    player = squad.invite("player", characters=[1])
    rename = player.do("/characters/1", "PATCH", name="Rope")["seq"]
    squad.move("engagement", 6, goal="Rope the bridge", squad=[1], pool=1)
    squad.take(2, harm=2, text="A burn")
    squad.take(1, harm=4)
    player.do("/erase", entries=[rename])
    story, full = (squad.send("GET", "/journal", params={"style": style}).text for style in ("story", "full"))
    assert ("## Rope the bridge" in story, "One of the Legion died." in story) == (True, True)
    assert ("Character 1 is now dead." in full, "Osk: level 2 harm (A burn)" in full) == (True, True)


def test_an_erasure_does_not_tell_a_stream_which_hidden_notes_it_had_to_do_with(game):
    player, spectator = game.invite("player"), game.invite("spectator")
    player.do("/dossier", kind="person", name="Xyzzy")
    game.do("/dossier/1", "PATCH", secret=True)
    seq = game.do("/notes", text="He is the mole", about=[1])["seq"]
    player.do("/erase", card=1)
    (event,) = events_of(spectator, 1, after=seq, passages="true")
    assert (event["passages"], event["dropped"]) == ([], [])


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [("POST", "/erase?preview=true", {"entries": [1]}), ("DELETE", "?dry_run=true", None)],
)
def test_a_preview_that_is_asked_for_wrongly_is_refused_and_not_carried_out(game, method, path, body):
    before = game.state
    problem(game.send(method, path, body), 422)
    assert game.state == before


def test_a_line_that_still_stands_is_no_twin_though_its_double_was_removed(squad):
    for items in (["Reload", "Reload"], ["Reload"]):
        squad.edit(1, items=items)
    squad.do("/erase", entries=[squad.edit(2, items=["Reload"])["seq"]])
    assert (squad.sheet(1)["items"], squad.sheet(2)["items"]) == (["Reload"], [ERASED])


def test_the_identical_rows_of_a_replaced_table_go_too(game, host):
    puts = [game.do("/tables/omens", "PUT", rows=[{"min": 1, "max": 2, "text": "Xyzzy"}])["seq"] for _ in range(2)]
    game.do("/tables/omens", "DELETE")
    game.do("/erase", entries=puts[1:])
    assert "Xyzzy" not in stored(host, game)


def test_a_key_that_undo_brings_back_past_a_sync_is_still_its_authors(squad, host):
    squad.edit(metadata={"Xyzzy": "1"})
    squad.edit(stress=1, metadata={"Xyzzy": "2"})
    squad.edit(metadata={})
    squad.do("/undo")
    squad.do("/erase", actor=squad.state["you"]["id"])
    assert "Xyzzy" not in stored(host, squad)


def test_a_rename_is_its_authors_in_a_players_export_too(kind, game, host):
    renamer = game.invite("player")
    game.do("/dossier", kind="person", name="Pell")
    renamer.do("/dossier/1", "PATCH", name="Xyzzy")
    copy = kind.imported(host.client, game.invite("player").send("GET", "/export").content, BOT)
    copy.do("/erase", actor=renamer.seat)
    assert "Xyzzy" not in stored(host, copy)


def test_erasing_the_owners_refiling_of_a_note_leaves_its_authors_words(game):
    game.do("/dossier", kind="person", name="Pell")
    seq = game.invite("player").do("/notes", text="He sweats")["seq"]
    game.do("/erase", entries=[game.do(f"/notes/{seq}", "PUT", about=[1])["seq"]])
    assert "He sweats" in game.send("GET", "/journal").text


def test_a_whisper_does_not_show_others_that_it_went_with_a_card(game):
    spectator = game.invite("spectator")
    game.do("/dossier", kind="person", name="Pell")
    seq = game.do("/notes", text="Psst", secret=True, about=[1])["seq"]
    game.do("/erase", card=1)
    assert [seat.read(f"/log/{seq}")["erased"] for seat in (game, spectator)] == [True, False]


def test_an_imported_change_that_points_nowhere_stops_no_erasure(squad, host):
    export = squad.read("/export")
    export["log"][1]["changes"].append({"field": "stress", "before": 0, "after": 1, "item": None})
    copy = CAMPAIGN.imported(host.client, json.dumps(export), BOT)
    copy.do("/erase", entries=[2])
    assert "Vey" not in json.dumps(whole_log(copy.invite("spectator")))
