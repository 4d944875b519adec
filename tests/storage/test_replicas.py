"""Two servers that share one PostgreSQL database behave as one."""

import json
from functools import partial

import pytest

from tests.http.wire import at_once
from tests.storage.direct import log_of
from tests.support.games import Game, bearer, problem
from tests.support.server import Server

KEY = "a-key-for-these-tests"


@pytest.fixture(scope="module")
def clients(postgres, tmp_path_factory):
    folder = tmp_path_factory.mktemp("replicas")
    settings = {"database_url": postgres.new_database(), "api_keys": f"bot:{KEY}"}
    with Server(folder, **settings) as one, Server(folder, **settings) as other:
        yield one.client, other.client
        assert "ERROR" not in one.output.read_text() + other.output.read_text()


@pytest.fixture
def twins(clients):
    """Returns one game twice, as it is reached through each replica."""
    game = Game.create(clients[0], key=KEY)
    return game, game.through(clients[1])


def race(count, pair, send):
    """Calls `send` this many times at once, with each of the pair in turn."""
    return at_once([partial(send, pair[number % 2]) for number in range(count)])


def test_racing_commands_all_apply_and_share_no_draw(twins):
    entries = race(40, twins, lambda game: game.do("/oracles/yes-no"))
    log = log_of(twins[0])
    assert sorted(entries, key=lambda entry: entry["seq"]) == log[1:]
    draws = [die["draw"] for entry in log for die in entry["dice"]]
    assert len(draws) >= 40
    assert draws == list(range(len(draws)))


def test_one_idempotency_key_sent_at_the_same_instant_rolls_once(twins):
    answers = race(12, twins, lambda game: game.send("POST", "/oracles/yes-no", {}, {"Idempotency-Key": "once"}))
    assert [answer.json()["entry"] for answer in answers] == log_of(twins[1])[1:] * 12
    assert sum("Idempotent-Replayed" not in answer.headers for answer in answers) == 1


def test_one_of_many_commands_for_a_version_applies(twins):
    answers = race(12, twins, lambda game: game.send("POST", "/notes", {"text": "Mine"}, {"If-Match": '"1"'}))
    assert sorted(answer.status_code for answer in answers) == [200] + [412] * 11


def test_one_of_many_creations_takes_an_external_id(clients):
    body = {"external_id": "channel"}
    answers = race(8, clients, lambda client: client.post("/sessions", json=body, headers=bearer(KEY)))
    assert sorted(answer.status_code for answer in answers) == [201] + [409] * 7
    assert len(clients[0].get("/sessions", params=body, headers=bearer(KEY)).json()["items"]) == 1


def test_a_stream_hears_the_other_replica_until_the_game_is_deleted_there(twins):
    here, there = twins
    with here.client.stream("GET", f"{here.path}/events", headers=bearer(here.token), timeout=10) as stream:
        heard = (json.loads(line[5:])["entry"] for line in stream.iter_lines() if line.startswith("data:"))
        for text in ("One", "Two", "Three"):
            assert there.do("/notes", text=text) == next(heard)
        assert there.send("DELETE").status_code == 204
        assert list(heard) == []
    problem(here.through(token=KEY).send("GET"), 404)


def test_an_export_from_one_replica_imports_on_the_other(twins):
    here, there = twins
    here.do("/notes", text="é語🎲")
    here.do("/oracles/yes-no")
    there.do("/undo")
    export = here.read("/export")
    imported = there.client.post("/sessions/import", json=export, headers=bearer(KEY))
    copy = Game.created(here.client, "session", imported)
    assert log_of(copy)[:-1] == export["log"]
    assert copy.do("/oracles/yes-no")["seq"] == len(export["log"]) + 2


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("GET", "/sessions?external_id=%00"),
        ("GET", "/sessions?after=%00"),
        ("GET", "/sessions?cursor=%00"),
        ("GET", "/sessions/%00"),
        ("GET", "{game}/tables/%00"),
        ("POST", "{game}/oracles/%00"),
        ("DELETE", "{game}/tokens/%00"),
        ("GET", "{game}/log?after=2147483647"),
        ("GET", "{game}/log?after=2147483648"),
        ("DELETE", "{game}/notes/2147483648"),
    ],
)
def test_a_value_that_postgresql_cannot_hold_is_no_outage(twins, method, path):
    answer = twins[0].client.request(method, path.format(game=twins[0].path), headers=bearer(KEY))
    assert answer.status_code in (200, 404, 422), answer.text
