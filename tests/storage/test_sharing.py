"""A database is shared: with a pooler, with other games and with whatever else is on its disk."""

import asyncio
import json
import os
import resource
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

import pytest

from api.games import GAMES
from api.http.streams.batches import EventParts
from api.http.streams.open_streams import OpenStreams
from api.runtime.system import RealSystem
from api.storage.database import migrate, parse_database_url
from api.storage.token_lookups import TokenLookups
from api.wiring import open_database
from domain.core.access import Caller, compute_digest
from domain.devils_dice.moves.beginning import NewSession
from domain.devils_dice.rules import DEVILS_DICE
from domain.ports import Services
from domain.services.hosting import lifecycle
from tests.http.kinds import BOT, SESSION
from tests.storage.direct import connected, query, row_counts
from tests.support.games import Game, problem
from tests.support.postgres import pgbouncer
from tests.support.server import Server

MIB = 2**20


def play_ten_games_at_once(client):
    def play(_):
        game = Game.create(client, key=BOT)
        for number in range(12):
            assert SESSION.send_roll(game, {"Idempotency-Key": str(number)}).status_code == 200
            assert game.through(token=BOT).state["version"] == number + 2
        return len(game.read("/log")["items"])

    with ThreadPoolExecutor(10) as threads:
        assert list(threads.map(play, range(10))) == [13] * 10


def test_pgbouncer_in_transaction_mode_needs_no_setting(tmp_path, postgres):
    with (
        pgbouncer(postgres, postgres.new_database()) as url,
        Server(tmp_path, database_url=url, api_keys=f"bot:{BOT}") as server,
    ):
        play_ten_games_at_once(server.client)


@pytest.mark.parametrize("settings", [{}, {"pool_size": 2}], ids=["by itself", "by the setting"])
def test_fewer_connections_than_eight_will_do(tmp_path, postgres, settings):
    url = postgres.new_database()
    role = f"few{len(settings)}"
    query(
        url, f"CREATE ROLE {role} LOGIN CONNECTION LIMIT {-1 if settings else 3}; GRANT ALL ON SCHEMA public TO {role}"
    )
    with Server(tmp_path, database_url=url.replace("dice@", f"{role}@"), api_keys=f"bot:{BOT}", **settings) as server:
        play_ten_games_at_once(server.client)
        assert query(url, f"SELECT count(*) FROM pg_stat_activity WHERE usename = '{role}'")[0][0] <= 3


def test_commands_that_wait_for_locked_games_leave_the_connections_to_others(tmp_path, postgres):
    url = postgres.new_database()
    with Server(tmp_path, database_url=url, pool_size=2) as server, ThreadPoolExecutor(12) as threads:
        *locked, free = (Game.create(server.client) for _ in range(4))
        with connected(url) as holder:
            holder.execute(f"BEGIN; SELECT 1 FROM games WHERE id <> '{free.id}' FOR UPDATE")
            waiting = [threads.submit(SESSION.send_roll, game) for game in locked * 4]
            for _ in range(5):
                SESSION.roll(free)
            assert not any(command.done() for command in waiting)
        assert [command.result().status_code for command in waiting] == [200] * 12


def test_listeners_to_one_game_share_a_read_and_so_do_waiting_tokens(database_url):
    async def check():
        database = open_database(parse_database_url(database_url))
        services = Services(database, RealSystem(), print)
        listeners = OpenStreams(database, GAMES)
        tokens = TokenLookups(database)
        created = await lifecycle.start(services, DEVILS_DICE, NewSession(), lifecycle.Creator())
        game_id = created.played.game.id
        owner = Caller(created.played.entry.actor.id, "owner")
        parts = EventParts(game=True, passages=False)
        next_batch = partial(listeners.read_batch, owner, game_id, 0, parts=parts, is_behind=False)
        with listeners.listen_to(game_id):
            first, *others = await asyncio.gather(*(next_batch() for _ in range(100)))
            assert first.version == 1
            assert all(batch is first for batch in others)
            assert await next_batch() is not first
        grants = await asyncio.gather(*map(tokens.find, ["bad", compute_digest(created.token), "worse"]))
        assert [grant and grant.game_id for grant in grants] == [None, game_id, None]
        await database.close()

    migrate(parse_database_url(database_url))
    asyncio.run(check())


@contextmanager
def small_disk(folder):
    folder.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", folder], capture_output=True).returncode:
        pytest.skip("Only root can mount a small disk")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def wait_for_writable(server, wanted):
    """Returns what `/health` says of writes, once it has had time to change. It keeps each answer for a second."""
    deadline = time.monotonic() + 10
    while server.client.get("/health").json()["writable"] != wanted and time.monotonic() < deadline:
        time.sleep(0.1)
    return server.client.get("/health").json()["writable"]


def build_long_export(game, megabytes):
    game.do("/notes", text="x" * 10_000)
    export = game.read("/export")
    export["log"] += [export["log"][-1] | {"seq": seq} for seq in range(3, megabytes * 50)]
    export["session"]["version"] = len(export["log"])
    return json.dumps(export)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process's files")
@pytest.mark.parametrize("limit", ["disk", "file size"])
def test_an_import_that_overflows_leaves_nothing_and_a_full_disk_can_be_cleared(tmp_path, limit):
    with ExitStack() as stack:
        folder = stack.enter_context(small_disk(tmp_path / "disk")) if limit == "disk" else tmp_path
        url = f"sqlite:///{folder / 'games.db'}"
        server = stack.enter_context(Server(tmp_path, database_url=url))
        if limit == "file size":
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (12 * MIB, resource.RLIM_INFINITY))
        game = Game.create(server.client)
        hoard = Game.create(server.client)
        problem(SESSION.send_import(server.client, build_long_export(game, 28)), 503)
        assert row_counts(url)[:2] == [2, 3]
        for length in (10_000, 1_000):
            assert any(not hoard.send("POST", "/notes", {"text": "🎲" * length}).is_success for _ in range(500))
        assert wait_for_writable(server, False) is False
        assert hoard.send("DELETE").status_code == 204
        assert wait_for_writable(server, True) is True
        SESSION.roll(game)


def test_a_game_can_be_erased_when_another_program_has_filled_the_disk(tmp_path):
    with small_disk(tmp_path / "disk") as disk, Server(tmp_path, database_url=f"sqlite:///{disk}/games.db") as server:
        game = Game.create(server.client)
        with suppress(OSError):
            (disk / "filler").write_bytes(os.urandom(24 * MIB))
        assert wait_for_writable(server, False) is False
        assert game.send("DELETE").status_code == 204
