import json

import pytest

from api.games import GAMES
from domain.services.checks.verify import verify
from schemas.export import parse_export
from tests.http.kinds import BOT, SESSION, whole_log
from tests.support.games import Game, bearer, problem
from tests.support.in_process import events_of
from tests.support.short import ShortGame

BLANK = {"note": None, "request": {}, "about": [], "dice": [], "roll": None, "oracle": None, "face_down": True}


def verdict_on(game):
    return verify(parse_export(game.send("GET", "/export").content, GAMES)[1].log)


def test_a_whisper_is_in_secret_for_its_seats_and_blank_outside_for_everyone(game):
    ann, bob, cy = (game.invite("player", label=name) for name in ("Ann", "Bob", "Cy"))
    seats = {each["label"]: each["id"] for each in ann.read("/seats")["items"]}
    assert seats["Ann"] == ann.state["you"]["id"]
    seq = ann.do("/notes", text="Psst", secret=True, to=[seats["Bob"]])["seq"]
    reply = bob.do("/notes", text="Go on", follows=seq)["seq"]
    for seat in (game, ann, bob, cy):
        entries = [seat.read(f"/log/{each}") for each in (seq, reply)]
        assert all(entry.items() >= BLANK.items() for entry in entries)
        secrets = [entry["secret"] and entry["secret"]["note"] for entry in entries]
        assert secrets == ([None, None] if seat is cy else ["Psst", "Go on"])
    cy.refused(409, "unknown-passage", "/notes", text="x", follows=seq)
    bob.refused(422, None, "/notes", text="x", follows=seq, secret=True, to=[seats["Cy"]])


def test_secret_dice_show_once_their_seed_is_revealed_and_a_players_export_verifies(kind, game):
    player, played = game.invite("player"), kind.roll(game)["seq"]
    drawn = game.do("/oracles/mystery", secret=True)
    entered = game.do("/oracles/action", secret=True, dice={"d100": [7]})
    assert (drawn["dice"], len(drawn["secret"]["dice"]), game.state["undo_seq"]) == ([], 2, played)
    kind.roll(game)
    assert verdict_on(player).wrong == []
    unrevealed = kind.imported(game.client, game.send("GET", "/export").content, BOT)
    for each in (game, unrevealed):
        each.do("/reveal")
    assert [player.read(f"/log/{each['seq']}")["dice"] for each in (drawn, entered)] == [drawn["secret"]["dice"], []]
    assert unrevealed.read(f"/log/{drawn['seq']}")["dice"] == []
    assert (verdict_on(player).wrong, verdict_on(player).unchecked, verdict_on(game).wrong) == ([], 0, [])


def test_a_secret_fortune_roll_ticks_no_clock(host):
    game = Game.create(host.client, "campaign", BOT)
    game.do("/clocks", name="The gate")
    game.refused(422, None, "/moves/fortune-roll", pool=1, clock=1, secret=True)
    entry = game.do("/moves/fortune-roll", pool=1, secret=True, dice={"d6": [6]})
    assert (entry["roll"], entry["secret"]["roll"]["outcome"]) == (None, "success")


def test_a_secret_covers_a_cards_past_and_its_secret_versions_stay_hidden(kind, game):
    player = game.invite("player")
    game.do("/dossier", kind="person", name="Pell", text="A clerk")
    game.do("/notes", text="He sweats", about=[1])
    play = kind.roll(game, note="I tail him", about=[1])
    game.do("/dossier/1", "PATCH", secret=True, text="The mole")
    game.do("/dossier/1", "PATCH", text="A patsy")
    seen = player.read(f"/log/{play['seq']}")
    assert (seen["dice"], seen["note"], seen["about"]) == (play["dice"], None, [])
    assert not any(words in player.send("GET", "/export").text for words in ("Pell", "sweats", "tail him"))
    assert "The mole" in game.send("GET", "/log").text
    game.do("/dossier/1", "PATCH", secret=False)
    log = player.send("GET", "/log").text
    assert [words in log for words in ("sweats", "tail him", "A patsy", "The mole")] == [True, True, True, False]


def test_a_replaced_tables_rows_are_the_owners_and_what_was_rolled_stays(game):
    player = game.invite("player")
    rows = [{"min": 1, "max": 1, "text": "Hail"}, {"min": 2, "max": 2, "text": "Sleet"}]
    game.do("/tables/weather", "PUT", rows=rows)
    game.do("/tables", name="Omens", rows=[{"min": 1, "max": 2, "text": "Crows"}])
    game.do("/oracles/weather", dice={"d2": [1]})
    assert all(words in player.send("GET", "/log").text for words in ("Sleet", "Crows"))
    game.do("/tables/weather", "PUT", rows=[{"min": 1, "max": 2, "text": "Fog"}])
    game.do("/tables/omens", "DELETE")
    theirs, owners = (seat.send("GET", "/log").text for seat in (player, game))
    assert [words in theirs for words in ("Hail", "Fog", "Sleet", "Crows")] == [True, True, False, False]
    assert ("Sleet" in owners, "Crows" in owners) == (True, True)


def test_a_replayed_answer_is_seen_like_any_other(game):
    player, retry = game.invite("player"), {"Idempotency-Key": "once"}
    card = {"kind": "person", "name": "Pell"}
    player.send("POST", "/dossier", card, retry)
    game.do("/dossier/1", "PATCH", secret=True)
    again = player.send("POST", "/dossier", card, retry)
    assert (again.headers["Idempotent-Replayed"], "Pell" in again.text) == ("true", False)


def test_a_readers_link_opens_the_journal_and_a_dead_one_shows_a_page(game):
    reader, browser = game.invite("reader"), {"Accept": "text/html,*/*"}
    link = f"{game.path}/journal?token={reader.token}"
    assert [game.client.get(link + more).status_code for more in ("", "&format=html")] == [200, 200]
    problem(game.client.get(f"{game.path}/events?token={reader.token}"), 403)
    problem(game.client.get(f"/games/{game.id}", headers=bearer(reader.token)), 403)
    game.send("DELETE", f"/tokens/{reader.seat}")
    dead = game.client.get(f"{link}&format=html", headers=browser)
    assert (dead.status_code, dead.headers["content-type"]) == (401, "text/html; charset=utf-8")
    assert "This journal is closed" in dead.text


def test_an_export_of_format_2_gets_the_same_protection(kind, game):
    game.do("/dossier", kind="person", name="Pell")
    game.do("/notes", text="He sweats", about=[1])
    export = game.read("/export")
    blank = {"kind": "remove-card", "request": {}, "card": None, "note": None, "about": [], "summary": "Gone."}
    export["log"].append(export["log"][-1] | blank | {"seq": len(export["log"]) + 1})
    export[game.noun]["version"] += 1
    copy = kind.imported(game.client, json.dumps(export | {"format": 2, "dossier": []}), BOT)
    assert not any(words in copy.invite("player").send("GET", "/log").text for words in ("Pell", "sweats"))
    assert "sweats" in copy.send("GET", "/log").text


def reads(seat, words):
    return words in json.dumps(whole_log(seat)) + seat.send("GET", "/journal").text


def test_a_stream_drops_a_note_that_is_refiled_under_a_secret_card_and_then_says_no_more_of_it(game):
    spectator = game.invite("spectator")
    game.do("/dossier", kind="person", name="Pell", secret=True)
    seq = game.do("/notes", text="He sweats")["seq"]
    game.do(f"/notes/{seq}", "PUT", text="He sweats", about=[1])
    game.do(f"/notes/{seq}", "PUT", text="He runs")
    assert [event["dropped"] for event in events_of(spectator, 2, after=seq, passages="true")] == [[seq], []]


def test_a_stream_replaces_the_passages_that_are_told_under_an_erased_name(game):
    spectator = game.invite("spectator")
    filing = game.do("/dossier", kind="person", name="Pell")["seq"]
    rename = game.do("/dossier/1", "PATCH", name="Xyzzy")["seq"]
    game.do("/erase", entries=[rename])
    (event,) = events_of(spectator, 1, after=rename, passages="true")
    assert [(each["seq"], "Xyzzy" in str(each)) for each in event["passages"]] == [(filing, False), (rename, False)]


@pytest.mark.parametrize(("to", "is_read"), [({}, True), ({"to": []}, False)])
def test_an_empty_to_is_not_an_absent_one(game, to, is_read):
    player = game.invite("player")
    game.do("/dossier", kind="person", name="Pell")
    seq = player.do("/notes", text="He sweats", about=[1])["seq"]
    game.do("/dossier/1", "PATCH", secret=True)
    game.do("/notes", text="He is the mole", follows=seq, secret=True, **to)
    assert reads(player, "the mole") == is_read


def test_a_private_reply_to_a_whisper_does_not_reach_its_third_seat(game):
    ann, bob, cy = (game.invite("player") for _ in range(3))
    seq = ann.do("/notes", text="Psst", secret=True, to=[bob.seat, cy.seat])["seq"]
    bob.do("/notes", text="Not in front of Cy", follows=seq, secret=True, to=[ann.seat])
    assert [reads(seat, "Not in front") for seat in (ann, cy)] == [True, False]


def test_a_secret_about_a_card_does_not_change_the_order_of_a_spectators_recap(kind, game):
    for name, is_secret in (("Pell", False), ("Gull", False), ("The mole", True)):
        game.do("/dossier", kind="person", name=name, secret=is_secret)
    spectator = game.invite("spectator")
    before = spectator.send("GET", "/recap").text
    game.do("/notes", text="Psst", secret=True, about=[1])
    game.do("/notes", text="They are one man", about=[1, 3])
    copy = kind.imported(game.client, game.send("GET", "/export").content, BOT).invite("spectator")
    assert [seat.send("GET", "/recap").text for seat in (spectator, copy)] == [before, before]


def test_a_question_about_a_secret_card_is_hidden_with_its_undo_until_the_card_is_public(kind, game):
    spectator = game.invite("spectator")
    game.do("/dossier", kind="person", name="Pell", secret=True)
    asked = kind.roll(game, question="Is Xyzzy the mole?", about=[1])
    assert ("Xyzzy" in json.dumps(asked | {"secret": None}), "Xyzzy" in asked["secret"]["summary"]) == (False, True)
    assert spectator.read(f"/log/{asked['seq']}")["dice"] == asked["dice"] != []
    assert ["Xyzzy" in game.do(path)["summary"] for path in ("/undo", "/redo")] == [False, False]
    assert (reads(spectator, "Xyzzy"), "Xyzzy" in game.send("GET", "/journal").text) == (False, False)
    game.do("/dossier/1", "PATCH", secret=False)
    assert "Xyzzy" in spectator.send("GET", "/journal").text


def test_the_options_of_a_question_about_a_secret_card_are_hidden_and_survive_an_export(host):
    game = SESSION.start(host.client, BOT)
    game.do("/dossier", kind="person", name="Pell", secret=True)
    body = {"method": "pick-two", "likely": "Xyzzy lies", "otherwise": "Xyzzy runs", "dice": {"d100": [3]}}
    seq = game.do("/moves/ask-the-devil", about=[1], **body)["seq"]
    copy = SESSION.imported(host.client, game.send("GET", "/export").content, BOT)
    assert [reads(each.invite("spectator"), "Xyzzy") for each in (game, copy)] == [False, False]
    copy.do("/dossier/1", "PATCH", secret=False)
    assert copy.read(f"/log/{seq}")["answer"] == "Xyzzy runs"


def test_a_rewrite_cannot_make_a_whisper_public_and_says_so(game):
    whisper = game.do("/notes", text="Psst", secret=True)["seq"]
    game.refused(422, None, f"/notes/{whisper}", "PUT", text="Aloud", secret=False)
    public = game.do("/notes", text="Aloud")["seq"]
    assert game.do(f"/notes/{public}", "PUT", text="Louder", secret=False)["note"] == "Louder"


def test_an_unfiled_note_is_not_erased_or_hidden_with_its_old_card(game):
    spectator = game.invite("spectator")
    for name in ("Pell", "Gull"):
        game.do("/dossier", kind="person", name=name)
    seq = game.do("/notes", text="He sweats", about=[1, 2])["seq"]
    game.do(f"/notes/{seq}", "PUT", unfile=[1])
    game.do(f"/notes/{seq}", "PUT", text="He runs")
    for body in ({}, {"unfile": [9]}, {"unfile": [2], "about": [2]}):
        game.refused(422, None, f"/notes/{seq}", "PUT", **body)
    game.do("/dossier/1", "PATCH", secret=True)
    assert [(entry["about"], entry["request"].get("unfiled")) for entry in whole_log(spectator)[seq - 1 : seq + 2]] == [
        ([2], None),
        ([], None),
        ([], None),
    ]
    game.do("/erase", card=1)
    assert [(each["note"], each["about"]) for each in spectator.read("/passages", q="runs")["items"]] == [
        ("He runs", [2])
    ]


def test_a_note_unfiled_from_a_secret_card_stays_secret_until_that_card_is_made_public(kind, game):
    game.do("/dossier", kind="person", name="Pell", secret=True)
    seq = game.do("/notes", text="He sweats", about=[1])["seq"]
    game.do(f"/notes/{seq}", "PUT", text="He sweats", unfile=[1])
    game.do(f"/notes/{seq}", "PUT", text="He runs")
    for each in (game, kind.imported(game.client, game.send("GET", "/export").content, BOT)):
        spectator, seen = each.invite("spectator"), []
        for is_secret in (True, False, True):
            each.do("/dossier/1", "PATCH", secret=is_secret)
            seen.append(reads(spectator, "He runs"))
        assert seen == [False, True, True]


def test_the_short_way_says_when_a_narration_has_turned_out_secret(kind, game):
    short = ShortGame.of(game)
    game.do("/dossier", kind="person", name="Pell", secret=True)
    kind.roll(game)
    advice = short.act("narrate", {"text": "He was the mole all along."}, about=[1])["advice"]
    assert ("is secret" in advice, "`edit-card`" in advice) == (True, True)
    assert "advice" not in short.act("narrate", {"text": "The end."})
