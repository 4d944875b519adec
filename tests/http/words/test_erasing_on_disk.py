"""Erasing, as the disk sees it: after a crash, on a full disk, in the write-ahead log and in a backup."""

import json
import random
import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest

from api.storage.driver import sqlite3
from domain.core.limits import MIB
from tests.http.kinds import SESSION
from tests.storage.direct import query
from tests.support.games import Game, problem
from tests.support.in_process import stored_text
from tests.support.receiver import eventually
from tests.support.server import DEVILS_DICE, Server, run_cli


def on_disk(server):
    return b"".join(file.read_bytes() for file in server.folder.glob("games.db*"))


def long_game(server, entries, text="Xyzzy"):
    """Returns a game of many notes, and the id of their author."""
    game = SESSION.start(server.client)
    game.do("/notes", text=text)
    export = game.read("/export")
    export["log"][1:] = [export["log"][1] | {"seq": seq} for seq in range(2, entries + 1)]
    export["session"]["version"] = entries
    game.send("DELETE")
    return SESSION.imported(server.client, json.dumps(export)), export["log"][1]["actor"]["id"]


def kill_during(server, request, condition):
    """Sends the request, and kills the server as soon as the query has a row."""

    def send():
        with suppress(httpx.TransportError):
            return request()

    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(send)
        while not (answer.done() or query(server.settings["database_url"], condition)):
            pass
        server.kill()
    assert answer.result() is None, "It was answered before the server could be killed"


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


@pytest.mark.parametrize(
    "condition",
    [
        "SELECT id FROM games WHERE erasure IS NOT NULL",
        "SELECT seq FROM entries WHERE seq = 2 AND body NOT LIKE '%Xyzzy%'",
    ],
    ids=["while planning", "while rewriting"],
)
def test_after_a_crash_another_server_finishes_the_erasure_before_the_next_command(tmp_path, database_url, condition):
    with Server(tmp_path, database_url=database_url) as other, Server(tmp_path, database_url=database_url) as doomed:
        game, actor = long_game(doomed, 4000)
        kill_during(doomed, lambda: game.do("/erase", actor=actor), condition)
        assert "Xyzzy" in stored_text(database_url, game.id)
        game = game.through(other.client)
        eventually(lambda: game.send("POST", "/notes", {"text": "Afterwards"}).is_success)
        assert [entry["kind"] for entry in game.read("/log", after=4000)["items"]] == ["import", "erase", "note"]
        assert "Xyzzy" not in stored_text(database_url, game.id)


def test_a_command_that_waited_for_its_senders_erasure_does_not_bring_their_label_back(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(1) as pool:
        url = server.settings["database_url"]
        game, _ = long_game(server, 4000)
        leaver = game.invite("owner", label="Plugh")
        erasure = pool.submit(game.do, "/erase", actor=leaver.seat)
        while not (erasure.done() or query(url, "SELECT id FROM games WHERE erasure IS NOT NULL")):
            pass
        eventually(lambda: leaver.send("POST", "/notes", {"text": "Goodbye"}).is_success)
        assert (erasure.result()["seq"], "Plugh" in stored_text(url, game.id)) == (4002, False)


@pytest.mark.parametrize("is_deleted", [False, True], ids=["erasure", "deletion"])
def test_what_a_crash_cut_short_is_in_no_backup_and_is_finished_at_the_next_start(tmp_path, is_deleted):
    with Server(tmp_path) as server:
        url = server.settings["database_url"]
        game, actor = long_game(server, 8000)
        kept = Game.create(server.client)
        if is_deleted:
            kill_during(server, lambda: game.send("DELETE"), "SELECT id FROM games WHERE hidden_since IS NOT NULL")
        else:
            kill_during(server, lambda: game.do("/erase", actor=actor), "SELECT number FROM erasure_steps")
    assert "Xyzzy" in stored_text(url, game.id)
    assert run_cli("backup", tmp_path / "backup.db", database_url=url).returncode == 0
    assert b"Xyzzy" not in (tmp_path / "backup.db").read_bytes()
    with Server(tmp_path) as server:
        eventually(lambda: "Xyzzy" not in stored_text(url, game.id))
        assert kept.through(server.client).state["version"] == 1


def test_a_backup_of_a_database_too_large_to_compact_holds_no_erased_word(tmp_path):
    with Server(tmp_path) as server:
        long_game(server, 400, "Stays. " * 1400)
        game = Game.create(server.client)
        seqs = [game.do("/notes", text="Xyzzy " * length)["seq"] for length in (1, 5, 30, 900) * 10]
        game.do("/erase", notes=seqs)
        assert run_cli("backup", tmp_path / "backup.db", database_url=server.settings["database_url"]).returncode == 0
    backup = (tmp_path / "backup.db").read_bytes()
    assert (len(backup) > 8 * MIB, b"Xyzzy" in backup) == (True, False)


def test_erasing_what_is_already_erased_does_not_compact_the_database_again(tmp_path):
    with Server(tmp_path) as server:
        url = server.settings["database_url"]
        game = Game.create(server.client)
        seq = game.do("/notes", text="Xyzzy")["seq"]
        # Each VACUUM raises this number.
        versions = [query(url, "PRAGMA schema_version")]
        for _ in range(3):
            game.do("/erase", entries=[seq])
            versions.append(query(url, "PRAGMA schema_version"))
    assert versions[0] < versions[1] == versions[2] == versions[3]


def erase_on_a_full_disk(server):
    games = [Game.create(server.client) for _ in range(2)]
    for game in games:
        game.do("/notes", text="Xyzzy")
    filler = Game.create(server.client)
    for length in (10_000, 1):
        while filler.send("POST", "/notes", {"text": "x" * length}).is_success:
            pass
    problem(games[0].send("POST", "/notes", {"text": "x" * 10_000}), 503)
    # Each erasure logs an entry, so sooner or later one needs a new page.
    for _ in range(10):
        games[0].do("/erase", entries=[2])
    assert "Xyzzy" not in games[0].send("GET", "/export").text
    assert games[1].send("DELETE").status_code == 204
    filler.do("/erase", actor=filler.state["you"]["id"])
    filler.do("/notes", text="There is room again.")


def test_erasing_and_deleting_work_on_a_full_disk(tmp_path, small_disk):
    folder, prefix = small_disk(12 * 1024)
    with Server(tmp_path, program=(*prefix, DEVILS_DICE), database_url=f"sqlite:///{folder / 'games.db'}") as server:
        erase_on_a_full_disk(server)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process's files")
def test_erasing_and_deleting_work_at_the_limit_on_a_files_size(tmp_path):
    with Server(tmp_path) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (6 * MIB, 6 * MIB))
        erase_on_a_full_disk(server)
