"""The limits on a request's body and on a game's size."""

import json

import pytest

from tests.http.kinds import BOT, JSON, KINDS
from tests.http.wire import unfinished
from tests.support.games import Game, bearer, problem
from tests.support.server import Server

KIB = 2**10
MIB = 2**20


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_may_be_512_kib_and_no_more(game, chunked):
    def send(size):
        content = b'{"text": "Padded"}'.ljust(size)
        return game.send("POST", "/notes", None, JSON, content=iter([content]) if chunked else content)

    assert send(512 * KIB).status_code == 200
    problem(send(512 * KIB + 1), 413)


def test_a_body_is_refused_before_it_has_all_arrived(kind, game, server):
    headers = JSON | bearer(game.token)
    for path, most in [(kind.base, 512 * KIB), (f"{game.path}/notes", 512 * KIB), (f"{kind.base}/import", 96 * MIB)]:
        problem(unfinished(server, path, headers | {"Content-Length": most + 1}), 413)
        chunk = b"%x\r\n" % (most + 1) + b" " * (most + 1)
        problem(unfinished(server, path, headers | {"Transfer-Encoding": "chunked"}, chunk), 413)


def test_a_stranger_is_refused_before_any_of_the_body(kind, game, twin):
    for path in (f"{game.path}/notes", f"{kind.base}/import"):
        problem(unfinished(twin, path, JSON | {"Content-Length": 100 * MIB}), 401)


@pytest.mark.parametrize(("levels", "too_deep"), [(32, False), (33, True), (30_000, True)])
def test_json_may_be_32_levels_deep(game, levels, too_deep):
    content = '{"text":' + "[" * (levels - 1) + "]" * (levels - 1) + "}"
    detail = problem(game.send("POST", "/notes", None, JSON, content=content), 422)["detail"]
    assert ("32 levels" in detail) == too_deep


def test_text_is_limited_by_characters_not_bytes(kind, game):
    for method, path, body, field, most in [
        ("POST", "/notes", {}, "text", 10_000),
        ("POST", *kind.rolling, "note", 10_000),
        ("POST", *kind.rolling, "question", 1_000),
        ("PATCH", "", {}, "title", 200),
    ]:
        assert len(game.do(path, method, **body, **{field: "🎲" * most})["summary"]) <= 1_000
        refusal = game.refused(422, None, path, method, **body, **{field: "x" * (most + 1)})
        assert refusal["errors"][0]["pointer"] == f"#/{field}"


def test_a_game_has_at_most_50_tokens(game):
    for _ in range(49):
        game.invite("spectator")
    problem(game.send("POST", "/tokens", {"role": "player"}), 409, "game-full")
    spectator = next(token for token in game.read("/tokens")["items"] if token["role"] == "spectator")
    game.send("DELETE", f"/tokens/{spectator['id']}")
    assert game.send("POST", "/tokens", {"role": "player"}).status_code == 201


def test_a_full_game_refuses_play_but_can_still_be_kept(kind, game, api):
    played = kind.change(game)
    for _ in range(1000):
        response = game.send("POST", "/notes", {"text": "🎲" * 10_000})
        if response.status_code != 200:
            break
    problem(response, 409, "game-full")
    problem(kind.send_roll(game), 409, "game-full")
    assert game.state["next"] == []
    assert 31 * MIB < len(game.send("GET", "/export").content) <= 32 * MIB
    game.do("/reveal")
    game.do(f"/notes/{played['seq'] + 1}", "DELETE")
    assert game.do("/undo")["undoes"] == played["seq"]
    copy = kind.imported(api, json.dumps(game.read("/export"), indent=4, ensure_ascii=False))
    assert copy.state["version"] == game.state["version"] + 1
    assert [doomed.send("DELETE").status_code for doomed in (game, copy)] == [204, 204]


def test_the_rate_is_per_token_or_else_per_address(tmp_path):
    def assert_allows_five(send, status):
        assert [send(number).status_code for number in range(5)] == [status] * 5
        response = send(5)
        problem(response, 429)
        assert 1 <= int(response.headers["retry-after"]) <= 60

    with Server(tmp_path, rate_limit=5, api_keys=f"bot:{BOT}") as server:
        api = server.client
        games = [Game.create(api, kind.noun, BOT) for kind in KINDS]
        assert_allows_five(lambda number: api.get(games[0].path, headers=bearer(f"unknown-{number}")), 401)
        problem(api.get("/dice/2"), 429)
        for game in games:
            assert_allows_five(lambda _, game=game: game.send("GET"), 200)
        for path, headers in [(games[0].path, bearer(BOT)), ("/health", {}), ("/metrics", {})]:
            assert {api.get(path, headers=headers).status_code for _ in range(10)} == {200}


def test_a_game_holds_only_so_many_of_what_it_makes(kind, game):
    path, body = kind.making
    for _ in range(kind.most_made):
        game.do(path, **body)
    game.refused(409, "game-full", path, **body)
    assert game.path + path not in [action["path"] for action in game.state["next"]]
    kind.roll(game)
