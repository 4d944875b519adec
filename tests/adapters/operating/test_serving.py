"""The server's processes: their limits, their warnings and their deaths."""

import os
import re
import resource
import signal
import socket
import time
import tomllib
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from api.runtime.settings import Settings
from api.storage.driver import sqlite3
from tests.support.games import Game, bearer
from tests.support.server import DEVILS_DICE, ROOT, Server, run_cli

FRESH = {"Connection": "close"}


def eventually(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def workers_of(server, count):
    """Their pids, once that many have started."""
    eventually(lambda: server.output.read_text().count("startup complete") >= count)
    return [int(pid) for pid in re.findall(r"Started server process \[(\d+)", server.output.read_text())]


def metric(server, name):
    families = text_string_to_metric_families(server.client.get("/metrics", headers=FRESH).text)
    samples = [sample for family in families for sample in family.samples if sample.name == name]
    return sum(sample.value for sample in samples if sample.labels.get("operation") not in ("getHealth", "getMetrics"))


def is_listening(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", server.port)) == 0


def test_a_dead_workers_streams_are_forgotten_and_workers_go_with_their_supervisor(tmp_path):
    with Server(tmp_path, workers=2, program=("env", f"TMPDIR={tmp_path}", DEVILS_DICE)) as server:
        workers, game = workers_of(server, 2), Game.create(server.client)
        with server.client.stream("GET", f"{game.path}/events", headers=bearer(game.token)):
            eventually(lambda: metric(server, "devils_dice_open_streams") == 1)
            for pid in workers:
                os.kill(pid, signal.SIGKILL)
        workers_of(server, 4)
        assert metric(server, "devils_dice_open_streams") == 0
        assert metric(server, "devils_dice_requests_total") == 2
        assert len(list(tmp_path.glob("*/gauge_*"))) == 2

        server.process.kill()
        eventually(lambda: not is_listening(server))
        eventually(lambda: not list(tmp_path.glob("*/gauge_*")))
    assert "Traceback" not in server.output.read_text()


def test_workers_serve_with_no_room_for_metrics_and_say_so(tmp_path, small_disk):
    _, prefix = small_disk(4)
    with Server(tmp_path, workers=2, program=(*prefix, DEVILS_DICE)) as server:
        workers_of(server, 2)
        Game.create(server.client).do("/oracles/yes-no")
        assert "devils_dice_open_streams" in server.client.get("/metrics").text
    assert "No space left on device" in server.output.read_text()
    assert "died" not in server.output.read_text()


def test_workers_keep_counting_once_the_temporary_disk_has_filled(tmp_path, small_disk):
    folder, prefix = small_disk(4096)
    with Server(tmp_path, workers=2, program=(*prefix, DEVILS_DICE)) as server:
        workers_of(server, 2)
        with pytest.raises(OSError, match="No space"):
            Path(f"/proc/{server.process.pid}/root{folder}/filler").write_bytes(bytes(4096 * 1024))
        paths = [path for path in server.client.get("/openapi.json").json()["paths"] if "{id}" in path]
        assert len(paths) > 30
        for path in paths:
            for method in ("GET", "POST"):
                assert server.client.request(method, path, headers=FRESH).is_client_error
        assert metric(server, "devils_dice_requests_total") == 1 + 2 * len(paths)
    assert "died" not in server.output.read_text()


def test_silent_sockets_beyond_the_usual_file_limit_keep_nobody_out(tmp_path):
    limit, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if ceiling < 2048:
        pytest.skip("This needs a hard limit of 2,048 open files")
    program = ("sh", "-c", 'ulimit -Sn 1024 && ulimit -Hn 2048 && exec "$@"', "sh", DEVILS_DICE)
    with Server(tmp_path, program=program) as server, ExitStack() as stack:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(limit, 2048), ceiling))
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, (limit, ceiling))
        for _ in range(1030):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=10))
        newcomer = stack.enter_context(httpx.Client(base_url=server.url, timeout=10, trust_env=False))
        Game.create(newcomer).do("/oracles/yes-no")
    assert "may open only 2048 files" in server.output.read_text()


def test_an_empty_list_of_proxies_believes_the_local_one(tmp_path):
    with Server(tmp_path, program=("env", "FORWARDED_ALLOW_IPS=", DEVILS_DICE), rate_limit=2) as server:

        def roll_from(address):
            return server.client.get("/dice/1", headers={"X-Forwarded-For": address}).status_code

        assert 429 in [roll_from("192.0.2.1") for _ in range(6)]
        assert roll_from("192.0.2.2") == 200


@pytest.mark.parametrize("workers", [1, 2])
def test_the_address_is_printed_only_once_it_listens(tmp_path, workers):
    server = Server(tmp_path, workers=workers).launch()
    try:
        eventually(lambda: server.url in server.output.read_text())
        assert is_listening(server)
    finally:
        server.stop()


def test_the_driver_has_no_wal_reset_bug():
    assert sqlite3.sqlite_version_info >= (3, 51, 3)


def test_compose_passes_on_every_setting():
    passed = re.findall(r"^ +DEVILS_DICE_(\w+):", (ROOT / "compose.yaml").read_text(), re.MULTILINE)
    assert sorted(passed) == sorted(name.upper() for name in Settings.model_fields)


@pytest.mark.parametrize("workers", [1, 2])
def test_port_0_picks_a_free_port_and_prints_it(tmp_path, workers):
    server = Server(tmp_path, workers=workers)
    server.command[server.command.index("--port") + 1] = "0"
    server.launch()
    try:
        eventually(lambda: "Games are kept" in server.output.read_text())
        url = re.search(r"dealing at (\S+)", server.output.read_text())[1]
        assert httpx.get(f"{url}/health", trust_env=False, timeout=60).json()["status"] == "ok"
    finally:
        server.stop()


def test_version_prints_the_projects_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    done = run_cli("--version")
    assert (done.returncode, done.stdout) == (0, f"devils-dice {version}\n")
