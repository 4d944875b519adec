import json
import random
from contextlib import closing

from api.storage.driver import sqlite3
from tests.http.kinds import BOT, SESSION
from tests.storage.direct import query
from tests.support.games import Game
from tests.support.receiver import eventually
from tests.support.server import Server, run_cli


def stored(host, game):
    tables = {"entries": "game_id", "cards": "game_id", "tokens": "game_id", "games": "id"}
    url = host.settings["database_url"]
    return str([query(url, f"SELECT * FROM {table} WHERE {key} = '{game.id}'") for table, key in tables.items()])


def on_disk(server):
    return b"".join(file.read_bytes() for file in server.folder.glob("games.db*"))


def test_every_version_and_quote_goes_and_the_roll_stays(kind, game, host):
    player, retry = game.invite("player"), {"Idempotency-Key": "once"}
    play = kind.send_roll(player, retry, question="Xyzzy one?", note="Xyzzy two").json()["entry"]
    game.do(f"/notes/{play['seq']}", "PUT", text="Xyzzy three")
    for path in ("/undo", "/redo"):
        game.do(path)
    assert player.do("/erase", entries=[play["seq"]])["kind"] == "erase"
    after = game.read(f"/log/{play['seq']}")
    assert (after["erased"], after["dice"], after["roll"]) == (True, play["dice"], play["roll"])
    assert "Xyzzy" not in stored(host, game) + game.send("GET", "/export").text
    assert kind.send_roll(player, retry, question="Xyzzy one?", note="Xyzzy two").json()["entry"] == after
    game.refused(404, None, f"/notes/{play['seq']}", "PUT", text="Back")


def test_undo_stops_at_an_erased_play_and_an_undone_one_cannot_be_redone(kind, game):
    _, second, _ = (kind.roll(game)["seq"] for _ in range(3))
    game.do("/erase", entries=[second])
    third = game.do("/undo")["undoes"]
    game.refused(409, "nothing-to-undo", "/undo")
    game.do("/erase", entries=[third])
    game.refused(409, "nothing-to-redo", "/redo")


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
    for body in ({"entries": [theirs]}, {"card": 1}, {"actor": game.state["you"]["id"]}):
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


def test_the_words_leave_the_file_and_its_wal(tmp_path):
    rng = random.Random(0)
    with Server(tmp_path) as server:
        kept, erased, pruned = games = [Game.create(server.client) for _ in range(3)]
        guest = kept.invite("player")
        for _ in range(150):
            for word, game in {"Stays": kept, "Guest": guest, "Erased": erased, "Pruned": pruned}.items():
                seq = game.do("/notes", text=f"{word}! " * rng.choice([1, 5, 30, 900]))["seq"]
                game.send(rng.choice(["PUT", "GET"]), f"/notes/{seq}", {"text": f"{word}! " * rng.choice([1, 40])})
        kept.do("/erase", actor=guest.seat)
        assert b"Guest!" not in on_disk(server)
        erased.send("DELETE")
        assert b"Erased!" not in on_disk(server)
        url = server.settings["database_url"]
        query(
            url, f"UPDATE entries SET body = replace(body, '\"at\":\"2', '\"at\":\"1') WHERE game_id = '{games[2].id}'"
        )
        assert run_cli("prune", "--idle-days", 1, "--yes", database_url=url).returncode == 0
        assert (b"Pruned!" in on_disk(server), b"Stays!" in on_disk(server)) == (False, True)


def test_a_reader_in_another_process_delays_only_the_wal(tmp_path):
    with Server(tmp_path) as server, closing(sqlite3.connect(tmp_path / "games.db", isolation_level=None)) as other:
        game = Game.create(server.client)
        seq = game.do("/notes", text="Xyzzy")["seq"]
        other.execute("BEGIN")
        other.execute("SELECT count(*) FROM entries").fetchall()
        game.do("/erase", entries=[seq])
        assert (tmp_path / "games.db-wal").stat().st_size
        other.execute("COMMIT")
        eventually(lambda: not (tmp_path / "games.db-wal").stat().st_size)
        assert b"Xyzzy" not in on_disk(server)


def test_what_a_crash_left_is_hidden_and_then_scrubbed(game, host, tmp_path):
    seq, url = game.do("/notes", text="Xyzzy")["seq"], host.settings["database_url"]
    query(url, f"INSERT INTO scrubs (game_id, seq, erasing) VALUES ('{game.id}', {seq}, 1)")
    assert ("Xyzzy" in stored(host, game), "Xyzzy" in game.send("GET", "/export").text) == (True, False)
    with Server(tmp_path, database_url=url, api_keys=f"bot:{BOT}"):
        eventually(lambda: "Xyzzy" not in stored(host, game))
