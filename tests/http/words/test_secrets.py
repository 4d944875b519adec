import json

from domain.services.verify import verify
from schemas.export import parse_export
from tests.http.kinds import BOT
from tests.support.games import Game, bearer, problem

BLANK = {"note": None, "request": {}, "about": [], "dice": [], "roll": None, "oracle": None, "face_down": True}


def verdict_on(game):
    return verify(parse_export(game.send("GET", "/export").content)[1].log)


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
