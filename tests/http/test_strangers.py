"""No caller can take what the others need."""

import http.client
import json
import time
from contextlib import ExitStack, closing

import pytest

from api.games import GAMES
from api.table_files.uploads import UploadedFile, read_single_table
from domain.core.errors import InvalidRequest
from schemas.export import read_export
from schemas.requests.json_parsing import parse_json
from tests.http.kinds import BOT, JSON, SESSION
from tests.http.wire import unfinished
from tests.support.games import Game, bearer, problem
from tests.support.server import Server

MIB = 2**20


def upload(server, size, sent, headers=None, path="/sessions/import"):
    """A request whose body stops after `sent` of its `size` bytes."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=40)
    connection.request("POST", path, b" " * sent, JSON | {"Content-Length": size} | (headers or {}))
    return connection


def answer_to(connection):
    answer = connection.getresponse()
    return answer.status, json.load(answer)["code"]


def until(status, send):
    """The uploads that went before may still be on their way."""
    deadline = time.monotonic() + 10
    while (response := send()).status_code != status and time.monotonic() < deadline:
        time.sleep(0.05)
    return response


def faults_in(read, *arguments):
    with pytest.raises(InvalidRequest) as refusal:
        read(*arguments)
    return [fault.pointer for fault in refusal.value.faults]


@pytest.mark.parametrize("path", [("log",), ("tables",), ("log", 0, "dice"), ("log", 0, "changes")], ids=str)
def test_an_exports_lists_are_checked_only_up_to_their_first_wrong_item(kind, game, path):
    holder = export = game.read("/export")
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = [{}] * 1000
    pointers = faults_in(read_export, json.dumps(export).encode(), GAMES, kind.noun)
    assert pointers
    assert all(pointer.startswith(f"#/{'/'.join(map(str, path))}/0/") for pointer in pointers)


def test_so_are_a_tables_rows_and_a_commands_dice(kind, game):
    rows = json.dumps({"rows": [{}] * 1000}).encode()
    assert faults_in(read_single_table, UploadedFile(rows), "weather", None) == [
        f"#/rows/0/{name}" for name in ("min", "max", "text")
    ]
    assert len(problem(kind.send_roll(game, dice={"d6": [9] * 1000}), 422)["errors"]) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"format":1,"session":{},"log":[' + b"[]," * 4_000_000 + b"[]]}", "6,000,000 values"),
        (json.dumps({"format": 1} | {f"x{n}": 0 for n in range(1000)}).encode(), "1,000 fields"),
    ],
    ids=["values", "fields"],
)
def test_a_file_of_endless_tiny_parts_is_refused_unread(content, cause):
    with pytest.raises(InvalidRequest, match=cause):
        read_export(content, GAMES, "session")


@pytest.mark.parametrize("unit", ["[[]]", "{}", "0", '{"":0}', '["\\\\",[],"\\"",[[]]]'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_tangled_json_is_refused_before_it_is_parsed(unit, encoding):
    unclosed = "[" + f"{unit}," * 100_000
    with pytest.raises(InvalidRequest, match="too many lists"):
        parse_json(unclosed.encode(encoding))


def test_another_encoding_hides_no_tangle():
    with pytest.raises(InvalidRequest, match="too many lists"):
        parse_json(('["\\"",' + "[]," * 100_000).encode("utf-16"))


def test_brackets_in_text_are_no_tangle():
    texts = ["\\", '"[{,' * 50_000, '\\"', "[[]]," * 50_000]
    assert parse_json(json.dumps(texts).encode()) == texts


def test_nor_is_the_densest_export(game):
    for _ in range(3):
        game.do("/rolls", expression="d6" + "+1" * 99)
    log = game.read("/export")["log"][-3:] * 100
    assert parse_json(json.dumps(log, separators=(",", ":")).encode()) == log


def test_a_tangle_is_refused_wherever_json_is_read(kind, game):
    tangle = b'{"a":[' + b"[[]]," * 100_000 + b"[]]}"
    for path in (f"{game.path}/notes", f"{game.path}/tables?dry_run=true", f"{kind.base}/import", "/mcp"):
        response = game.client.post(path, content=tangle, headers=JSON | bearer(game.token))
        assert response.is_client_error
        assert "too many lists" in response.text


def test_imports_in_flight_are_bounded_and_a_stalled_body_times_out(tmp_path):
    def elsewhere(number):
        return {"X-Forwarded-For": f"192.0.2.{number}"}

    with Server(tmp_path) as server, ExitStack() as stack:
        game = Game.create(server.client)
        export = game.send("GET", "/export").content

        def send(content, headers):
            return server.client.post("/sessions/import", content=content, headers=JSON | headers)

        stalled = [upload(server, 100, 1, elsewhere(1)) for _ in range(8)]
        stalled += [upload(server, 96 * MIB, 95 * MIB, elsewhere(2))]
        stalled += [upload(server, 100, 1, bearer(game.token), f"{game.path}/notes")]
        for connection in stalled:
            stack.enter_context(closing(connection))
        for content, sender in ((export, 1), (export.ljust(7 * MIB), 3)):
            refusal = until(503, lambda content=content, sender=sender: send(content, elsewhere(sender)))
            problem(refusal, 503, "unavailable")
            assert int(refusal.headers["retry-after"]) > 0
        assert send(export, elsewhere(3)).status_code == 201
        assert {answer_to(connection) for connection in stalled} == {(408, "too-slow")}
        assert send(export.ljust(7 * MIB), elsewhere(1)).status_code == 201


def test_a_shutdown_answers_the_imports_in_flight_and_keeps_nothing_of_them(tmp_path):
    with Server(tmp_path) as server:
        export = Game.create(server.client).read("/export")
        export["log"] += [export["log"][0] | {"seq": seq, "kind": "oracle"} for seq in range(2, 10_001)]
        export["session"]["version"] = 10_000
        content = json.dumps(export).encode()
        uploads = [upload(server, len(content), 0) for _ in range(4)]
        for connection in uploads[1:]:
            connection.send(content)
        server.client.get("/health")
        assert server.stop() == 0
        assert {answer_to(connection) for connection in uploads} == {(503, "unavailable")}
        server.start()
    assert "Traceback" not in server.output.read_text()


def test_a_page_is_sent_as_it_is_read_and_comes_whole(game):
    texts = [f"{number} {'🎲' * 9_000}" for number in range(30)]
    seqs = [game.do("/notes", text=text)["seq"] for text in texts]
    response = game.send("GET", "/log", params={"after": seqs[0] - 1, "limit": 29})
    assert response.headers["transfer-encoding"] == "chunked"
    assert ([entry["note"] for entry in response.json()["items"]], response.json()["next_cursor"]) == (
        texts[:29],
        seqs[28],
    )


def test_an_address_has_256_mib_an_hour_whatever_its_tokens_and_a_key_has_no_limit(tmp_path):
    with Server(tmp_path, rate_limit=1000, api_keys=f"bot:{BOT}") as keyed, Server(tmp_path, rate_limit=1000) as open_:
        game = Game.create(open_.client)
        filler = b"x" * 64 * MIB
        for secret, server in [(BOT, keyed)] * 5 + [(game.invite("player").token, open_) for _ in range(3)]:
            problem(server.client.post("/sessions/import", content=filler, headers=bearer(secret)), 415)
        refusal = open_.client.post("/sessions/import", content=filler)
        assert "256 MiB" in problem(refusal, 429, "rate-limited")["detail"]
        assert 60 < int(refusal.headers["retry-after"]) <= 3600
        assert SESSION.send_roll(game).status_code == 200


def test_a_token_does_not_get_round_the_limit_on_creating(tmp_path):
    with Server(tmp_path, rate_limit=3) as server:
        token = None
        for _ in range(3):
            token = Game.create(server.client, key=token).token
        problem(server.client.post("/sessions", headers=bearer(token)), 429)
        problem(unfinished(server, "/sessions/import", bearer(token) | {"Content-Length": 5}), 429)


def test_an_open_server_never_asks_for_an_api_key(kind, api):
    for method in ("POST", "GET"):
        assert "API key" not in problem(api.request(method, kind.base, headers=bearer("revoked")), 401)["detail"]
