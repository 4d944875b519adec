"""The heaviest things that one caller can ask for. Each is set up in turn, then yielded as a name and the work."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg

from benchmarks.rig import JSON, export_of, export_with_cards, imported, new_games, wrk
from benchmarks.streams import STREAMS, listening, read_until
from domain.core.limits import CARDS, KIB, MIB, NARRATION, OF_EACH, TABLE_ROWS
from tests.support.games import bearer

TABLE_BYTES = 256 * KIB


def notes(server):
    for name, text, count, path in (
        ("the journal of 99 notes of 10,000 newlines", "a" + "\n" * (NARRATION - 2) + "z", 99, "/journal"),
        ("the journal of 99 notes of Markdown marks", "*_[`<#|&\n-" * (NARRATION // 10), 99, "/journal"),
        ("20 such notes as HTML", "*_[`<#|&\n-" * (NARRATION // 10), 20, "/journal?format=html&prose=markdown"),
        ("a log page of 1,000 long notes", "x" * NARRATION, 1000, "/log?limit=1000"),
    ):
        (game,) = new_games(server, 1)
        for _ in range(count):
            game.do("/notes", text=text)
        yield name, partial(_send, game, "GET", path)


def largest_export(server):
    entries = 31 * MIB * 2000 // len(export_of(server, 2000))
    return export_of(server, entries).encode()


def largest_game(server):
    file = largest_export(server)
    games = []
    yield "a 31 MiB import", lambda: games.append(imported(server, file))
    yield "its export", lambda: _send(games[0], "GET", "/export")
    yield "a search of it", lambda: _send(games[0], "GET", "/log?q=nowhere")
    actor, unerased = games[0].read("/log/2")["actor"]["id"], list(games)
    yield (
        "a preview of erasing its author",
        lambda: _send(games[0], "POST", "/erase?dry_run=true", body={"actor": actor}),
    )
    yield "the erasure of its author", lambda: unerased.pop().do("/erase", actor=actor)
    yield "its deletion", lambda: _send(games.pop(), "DELETE", "")


def erasures(server):
    """First, while the database is small enough to be compacted after each."""
    (game,) = new_games(server, 1)
    for _ in range(350):
        game.do("/notes", text="x" * NARRATION)
    yield "an erasure in a database of 8 MiB", lambda: game.do("/erase", entries=[game.do("/notes", text="x")["seq"]])
    yield "filling a game with long notes and erasing them", partial(_fill_and_erase, server)
    for _ in range(10):
        game.do("/dossier", kind="clue", name="Accents", text="a" + "\u0301" * 4999 + "\u0316" * 4999)
    yield "a search of ten cards of 10,000 accents", partial(_send, game, "GET", "/dossier?q=nowhere")


def _fill_and_erase(server):
    (game,) = new_games(server, 1)
    while game.send("POST", "/notes", {"text": "x" * NARRATION}).is_success:
        pass
    game.do("/erase", actor=game.state["you"]["id"])


def tables(server):
    as_json, as_csv = _json_table(), _csv_table()
    scratch, full = new_games(server, 2)
    put = partial(_send, scratch, "PUT", "/tables/large")
    yield "a 256 KiB table as JSON", partial(put, content=as_json, headers=JSON)
    yield "a 256 KiB table as CSV", partial(put, content=as_csv, headers={"Content-Type": "text/csv"})
    most = "".join(f"{face},{'A long result. ' * 6}\n" for face in range(1, 10_001))
    post = partial(_send, scratch, "POST", "/tables", content=most, headers={"Content-Type": "text/csv"})
    yield "a file of 10,000 rows and nearly 1 MiB", post
    sums = [{"name": f"Sum {n}", "dice": f"9d100+d{n % 99 + 2}+{n // 99}"} for n in range(200)]
    sums = [
        each | {"rows": [{"min": 10 + n // 99, "max": 902 + n % 99 + n // 99, "text": "Rain"}]}
        for n, each in enumerate(sums)
    ]
    yield "200 tables of different ten-dice sums", lambda: new_games(server, 1)[0].do("/tables", tables=sums)
    (costly,) = new_games(server, 1)
    kept = [{"dice": f"10d100kh9+{n}", "rows": [{"min": 9 + n, "max": 900 + n, "text": "Rain"}]} for n in range(30)]
    costly.do("/tables", tables=[each | {"name": f"Kept {n}"} for n, each in enumerate(kept)])
    yield "a list of 30 tables on the costliest dice", partial(_send, costly, "GET", "/tables")
    for number in range(OF_EACH):
        _send(full, "PUT", f"/tables/large-{number}", content=as_json, headers=JSON)
    yield "a list of 50 tables of 256 KiB", partial(_send, full, "GET", "/tables")


def sequels(server):
    first = imported(server, export_with_cards(server, CARDS, NARRATION))
    for number in range(20):
        _send(first, "PUT", f"/tables/large-{number}", content=_json_table(), headers=JSON)
    yield "a sequel of 1,000 long cards and 20 large tables", partial(_send, first, "POST", "/sequel")
    yield "a part of its story, with the cast", partial(_send, first, "GET", "/journal?style=story&after=1")


def games_of_a_key(server, key):
    request = partial(server.client.request, url="/sessions", headers=bearer(key))
    for _ in range(1000):
        request("POST").raise_for_status()
    yield "a key's list of 1,000 games", lambda: request("GET", params={"limit": 1000}).raise_for_status()


def crowds(server, seconds):
    (game,) = new_games(server, 1)
    yield "eight commands waiting on one locked game", partial(_queue_on_lock, server, game)
    yield "1,000 streams on one game", partial(_play_to_a_crowd, server, game)
    bad_tokens = [f"GET {game.path} {game.token[:-8]}{number:08}" for number in range(10_000)]
    yield "a flood of bad tokens", partial(wrk, server, bad_tokens, seconds, connections=128)


def _send(game, method, path, **options):
    game.send(method, path, **options).raise_for_status()


def _json_table():
    row = '{"min":1000,"max":1000,"text":"Rain"},'
    rows = [{"min": face, "max": face, "text": "Rain"} for face in range(1, TABLE_BYTES // len(row))]
    return json.dumps({"name": "Large", "rows": rows}, separators=(",", ":"))


def _csv_table():
    width = TABLE_BYTES // TABLE_ROWS - 1
    return "".join(f"{face},Rain".ljust(width, "n") + "\n" for face in range(1, TABLE_ROWS + 1))


def _queue_on_lock(server, game):
    with ThreadPoolExecutor(8) as pool, psycopg.connect(server.settings["database_url"]) as holder:
        holder.execute("SELECT 1 FROM games WHERE id = %s FOR UPDATE", [game.id])
        commands = [pool.submit(game.do, "/moves/ask-the-devil") for _ in range(8)]
        time.sleep(2)
    for command in commands:
        command.result()


def _play_to_a_crowd(server, game):
    with listening(server, [game] * STREAMS) as listeners:
        for _ in range(5):
            mark = f"id: {game.do('/moves/ask-the-devil')['seq']}\n".encode()
            for listener in listeners:
                read_until(listener, mark)
