from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.adapters.integrators.conftest import KEY, SETTINGS
from tests.support.games import Game, bearer, problem
from tests.support.postgres import Postgres
from tests.support.server import Server

ZOE = {"Act-As": "zo%C3%AB"}


@pytest.fixture
def game(keyed):
    game = Game.create(keyed, "campaign", key=KEY)
    game.do("/characters", name="Vey")
    game.owner, game.token = game.token, KEY
    game.seat = game.send("POST", "/tokens", {"label": "Zoë", "characters": [1], "external_id": "zoë"}).json()
    return game


def test_racing_to_find_or_create_gives_everyone_the_same_game(tmp_path):
    with Postgres() as cluster, Server(tmp_path, database_url=cluster.new_database(), **SETTINGS) as server:

        def found(_):
            answer = server.client.post("/sessions", json={"external_id": "guild-7/1"}, headers=bearer(KEY))
            return answer.json()["session"]["id"] if answer.is_success else problem(answer, 409)["id"]

        with ThreadPoolExecutor(8) as pool:
            [game_id] = set(pool.map(found, range(16)))
        assert server.client.get(f"/sessions/{game_id}", headers=bearer(KEY)).is_success


def test_act_as_is_that_seat_in_every_way(game, keyed):
    game.do("/dossier", kind="person", name="The traitor", secret=True)
    assert game.send("GET", headers=ZOE).json() == game.through(token=game.seat["token"]).state
    assert game.send("GET", "/dossier", headers=ZOE).json()["items"] == []
    problem(game.send("POST", "/moves/pass-time", headers=ZOE), 403)
    once = {"Idempotency-Key": "one"}
    entry = game.send("POST", "/notes", {"text": "Hello"}, ZOE | once).json()["entry"]
    assert entry["actor"] == {"id": game.seat["id"], "role": "player", "label": "Zoë", "external_id": None}
    again = game.through(token=game.seat["token"]).send("POST", "/notes", {"text": "Hello"}, once)
    assert again.json()["entry"] == entry
    assert "pass-time" in keyed.get(f"/games/{game.id}", headers=bearer(KEY)).text
    assert "pass-time" not in keyed.get(f"/games/{game.id}", headers=bearer(KEY) | ZOE).text


def test_act_as_needs_a_key_a_game_and_a_seat(game, keyed):
    for person in ("", "nobody"):
        problem(game.send("GET", headers={"Act-As": person}), 403, "no-seat")
    problem(game.through(token=game.owner).send("GET", headers=ZOE), 403, "forbidden")
    for path in ("/games", "/oracles/mystery", "/webhooks"):
        problem(keyed.get(path, headers=bearer(KEY) | ZOE), 403, "forbidden")


def test_a_seat_is_a_keys_to_give_and_unique(game):
    problem(game.through(token=game.owner).send("POST", "/tokens", {"external_id": "x"}), 403)
    taken = problem(game.send("POST", "/tokens", {"external_id": "zoë"}), 409, "external-id-taken")
    assert taken["id"] == game.seat["id"]
    game.send("PATCH", f"/tokens/{game.seat['id']}", {"external_id": None})
    problem(game.send("GET", headers=ZOE), 403, "no-seat")


def test_304_only_while_the_view_is_surely_the_same(game):
    player = game.through(token=game.seat["token"])

    def status(version, who=player, **headers):
        return who.send("GET", headers={"If-None-Match": f'"{version}"', **headers}).status_code

    assert [status(1), status(2), status(2, game), status(2, game, **ZOE)] == [200, 304, 304, 200]
    game.send("PATCH", f"/tokens/{game.seat['id']}", {"label": "Z"})
    assert status(2) == 304
    game.send("PATCH", f"/tokens/{game.seat['id']}", {"characters": []})
    assert status(2) == 200
    assert status(3) == 304


def test_a_key_whispers_to_people_by_their_external_ids_and_nobody_else_learns_them(keyed):
    game = Game.create(keyed, "campaign", key=KEY).through(token=KEY)
    ann, bob, cy = (game.invite("player", external_id=f"user-{name}") for name in ("ann", "bob", "cy"))
    body = {"text": "The bridge is mined.", "secret": True, "to": ["user-bob"]}

    from_the_key = game.do("/notes", **body)
    from_ann = game.send("POST", "/notes", body, headers={"Act-As": "user-ann"}).json()["entry"]
    reply = game.do("/notes", text="So it is.", secret=True, to=["user-bob", bob.seat], follows=from_ann["seq"])

    for entry in (from_the_key, from_ann, reply):
        assert bob.read(f"/log/{entry['seq']}")["secret"]["to"] == [bob.seat]
        assert cy.read(f"/log/{entry['seq']}")["secret"] is None
    assert "user-" not in bob.send("GET", "/export").text
    ann.refused(409, "unknown-seat", "/notes", **body)
    game.refused(409, "unknown-seat", "/notes", **body | {"to": ["user-nobody"]})
