"""Nothing acknowledged is lost, and the service comes back by itself."""

import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.storage.direct import connected, is_sqlite, log_of, query
from tests.support.games import Game, bearer, problem
from tests.support.receiver import eventually
from tests.support.server import Server

WRITERS = 8
COMMANDS_EACH = 200


def check_unavailable(response):
    problem(response, 503, "unavailable")
    assert int(response.headers["Retry-After"]) > 0


def write_during(fault, game):
    """Brings on the fault while commands are in flight. Returns every entry that was answered with 200."""
    entries = []
    busy = threading.Event()

    def write():
        with suppress(httpx.TransportError):
            for _ in range(COMMANDS_EACH):
                answer = game.send("POST", "/oracles/yes-no")
                if answer.status_code != 200:
                    check_unavailable(answer)
                    return
                entries.append(answer.json()["entry"])
                if len(entries) >= 60:
                    busy.set()

    with ThreadPoolExecutor(WRITERS) as threads:
        writers = [threads.submit(write) for _ in range(WRITERS)]
        assert busy.wait(60)
        fault()
    for writer in writers:
        writer.result()
    assert len(entries) < WRITERS * COMMANDS_EACH, "The fault came after the load"
    return entries


def check_kept(entries, game):
    """Checks that the log has no gap and holds all these entries, and that the dice go on from where they were."""
    log = log_of(game)
    assert [entry["seq"] for entry in log] == list(range(1, game.state["version"] + 1))
    assert [entry for entry in entries if entry not in log] == []
    assert game.do("/oracles/yes-no")["dice"][0]["draw"] == sum(len(entry["dice"]) for entry in log)


def test_a_restart_and_then_kill_9_under_load_lose_nothing(tmp_path, database_url):
    with Server(tmp_path, database_url=database_url) as server:
        game = Game.create(server.client)
        roll = ("POST", "/moves/face-danger", {}, {"Idempotency-Key": "before the restart"})
        entry = game.send(*roll).json()["entry"]
        export = game.read("/export")
        assert server.stop() == 0
        server.start()
        assert game.send(*roll).json()["entry"] == entry
        assert game.read("/export") == export
        game.do("/undo")

        entries = write_during(server.kill, game)
        server.start()
        check_kept(entries, game)


def test_postgresql_crashing_under_load_is_503_until_it_is_back(tmp_path, postgres):
    with Server(tmp_path, database_url=postgres.new_database()) as server:
        game = Game.create(server.client)
        try:
            entries = write_during(postgres.stop, game)
            check_unavailable(game.send("POST", "/oracles/yes-no"))
            check_unavailable(server.client.post("/sessions"))
            check_unavailable(server.client.get("/health"))
            assert server.client.get("/dice/2").status_code == 200
        finally:
            postgres.start()
        assert server.client.get("/health").status_code == 200
        check_kept(entries, game)

        postgres.stop()
        postgres.start()
        assert game.do("/notes", text="A connection that died while idle is replaced unnoticed.")["kind"] == "note"
    assert "Traceback" not in server.output.read_text()


def test_writes_come_back_by_themselves_after_postgresql_has_been_read_only(tmp_path, postgres):
    url = postgres.new_database()
    name = url.rpartition("/")[2]
    admin = postgres.url("postgres")
    with Server(tmp_path, database_url=url) as server, ThreadPoolExecutor(WRITERS) as threads:
        game = Game.create(server.client)
        # As in a failover, the old connections end, and each new one stays read-only for as long as it lives.
        query(admin, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        query(admin, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
        check_unavailable(game.send("POST", "/oracles/yes-no"))
        assert set(threads.map(lambda _: game.state["version"], range(100))) == {1}

        query(admin, f"ALTER DATABASE {name} RESET default_transaction_read_only")
        eventually(lambda: game.send("POST", "/oracles/yes-no").is_success)
        assert [game.do("/oracles/yes-no")["seq"] for _ in range(20)] == list(range(3, 23))
    assert "Traceback" not in server.output.read_text()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process's files")
def test_a_full_disk_is_503_until_there_is_room(tmp_path):
    with Server(tmp_path) as server:
        game = Game.create(server.client)
        pid = server.process.pid
        roomy = resource.prlimit(pid, resource.RLIMIT_FSIZE)

        def fill():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, ((tmp_path / "games.db-wal").stat().st_size, roomy[1]))

        entries = write_during(fill, game)
        check_unavailable(game.send("POST", "/notes", {"text": "x" * 10_000}))
        assert game.state["version"] == 1 + len(entries)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, roomy)
        check_kept(entries, game)


def test_a_locked_database_is_503_until_it_is_free(tmp_path, database_url):
    # SQLite's lock keeps out only writers. PostgreSQL's keeps out readers too.
    if is_sqlite(database_url):
        lock = "BEGIN EXCLUSIVE"
        health = 200
    else:
        lock = "BEGIN; LOCK TABLE games"
        health = 503
    with Server(tmp_path, database_url=database_url) as server, ThreadPoolExecutor() as threads:
        game = Game.create(server.client)
        with connected(database_url) as holder:
            holder.execute(lock)
            answers = [
                threads.submit(game.send, "POST", "/oracles/yes-no"),
                threads.submit(server.client.post, "/sessions"),
            ]
            assert server.client.get("/health").status_code == health
            for answer in answers:
                check_unavailable(answer.result())
        assert server.client.get("/health").status_code == 200
        assert game.do("/oracles/yes-no")["seq"] == 2


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_under_load_ends_the_streams_and_exits_cleanly(tmp_path, workers):
    with Server(tmp_path, workers=workers) as server:
        game = Game.create(server.client)
        with server.client.stream("GET", f"{game.path}/events", headers=bearer(game.token)) as stream:
            entries = write_during(server.process.terminate, game)
            assert stream.read().endswith(b"\n\n")
        assert server.process.wait(30) == 0
    with connected(server.settings["database_url"]) as database:
        assert database.execute("SELECT version FROM games").fetchall() == [(1 + len(entries),)]
    output = server.output.read_text()
    assert "Traceback" not in output
    assert "ERROR" not in output
