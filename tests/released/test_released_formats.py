"""Every database and export that a release wrote opens, whole, and plays on."""

import json
import re
import shutil
from datetime import datetime
from pathlib import Path

import psycopg
import pytest
from jsonschema import Draft202012Validator

from api.storage.database import migrate, parse_database_url
from tests.released.save import RETRY
from tests.released.test_erasing_older_games import load_saved
from tests.storage.conftest import database_url, postgres  # noqa: F401
from tests.storage.direct import connected, query
from tests.storage.test_filters import check_filters
from tests.support.documents import committed
from tests.support.games import Game
from tests.support.in_process import running_app
from tests.support.postgres import Postgres
from tests.support.server import Server, run_cli

RELEASES = pytest.mark.parametrize("release", sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda path: path.name)
DOCUMENT = committed()
WORDING = ("prompt", "label")


def holds(now, then):
    """Whether all that was there still is. A later release may add fields, and reword what it derives."""
    if isinstance(then, dict):
        return all(name in now and (name in WORDING or holds(now[name], then[name])) for name in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def plays_on(game):
    if game.noun == "session":
        assert game.do("/moves/devils-bargain")["roll"]["outcome"] == "success"
    else:
        game.do("/moves/suffer", consequence=2, option="reduced-effect")
        assert game.state["clocks"][0]["filled"] == 2
    assert game.do("/oracles/weather", dice={"d8": [4]})["oracle"]["text"] == "Fog"
    journal = game.send("GET", "/journal").text
    assert ("It was raining." in journal, "A mistake" in journal) == (True, False)


def tells_its_story(game):
    """Its entries are valid by today's OpenAPI, and today's reads find their way round them."""
    schema = {"$ref": f"#/components/schemas/{game.noun.title()}Log", "components": DOCUMENT["components"]}
    Draft202012Validator(schema).validate(game.read("/log"))
    assert [len(game.read("/log", q=q)["items"]) for q in ("raining", "draft", "mistake")] == [1, 0, 0]
    check_filters(game)
    assert "It was raining." in game.send("GET", "/recap").text
    theirs = game.invite("spectator").send("GET", "/log").text
    assert [words in theirs for words in ("It was raining.", "A draft", "A mistake")] == [True, False, False]
    assert not re.search(r"\b[Yy]our?\b", game.send("GET", "/journal?style=story").text.split("Where I sleep")[-1])
    if game.state["redo_seq"] is None:
        game.refused(409, "nothing-to-redo", "/redo")
    assert game.do("/dossier", kind="clue", name="A new lead")["card"] == game.read("/dossier")["items"][-1]


def is_dated_by_its_log(server, saved, game_id):
    ((created, updated),) = query(
        server.settings["database_url"], f"SELECT created_at, updated_at FROM games WHERE id = '{game_id}'"
    )
    assert [created, updated] == [datetime.fromisoformat(saved["log"][n]["at"]).timestamp() for n in (0, -1)]


def is_stored_in_todays_shape(server, game):
    """An export passes entries on as they are stored, unless they are secret or concern a card."""
    statement = f"SELECT body, cards FROM entries WHERE game_id = '{game.id}' ORDER BY seq"
    rows = query(server.settings["database_url"], statement)
    served = [entry | {"withdrawn": False} for entry in game.read("/log")["items"]]
    for (body, cards), entry in zip(rows, served, strict=True):
        assert entry["secret"] or cards or holds(json.loads(body), entry)


def opens_whole(server, seats):
    for noun, seat in json.loads(seats.read_text()).items():
        game, saved = Game(server.client, noun, seat["id"], seat["token"]), seat["export"]
        assert holds(game.read("/export") | {"format": saved["format"]}, saved)
        is_dated_by_its_log(server, saved, game.id)
        is_stored_in_todays_shape(server, game)
        assert game.send("POST", "/reveal", headers=RETRY).headers["Idempotent-Replayed"] == "true"
        tells_its_story(game)
        plays_on(game)
        while (undone := game.send("POST", "/undo")).is_success:
            pass
        assert undone.json()["code"] == "nothing-to-undo"
        assert not game.state.get("contracts", game.state.get("characters"))


@RELEASES
def test_its_sqlite_database(release, tmp_path):
    shutil.copy(release / "sqlite.db", tmp_path / "games.db")
    with Server(tmp_path) as server:
        opens_whole(server, release / "sqlite.json")


@RELEASES
def test_its_postgresql_database(release, tmp_path):
    with Postgres() as cluster:
        url = cluster.new_database()
        with psycopg.connect(url) as connection:
            connection.execute((release / "postgresql.sql").read_text())
        with Server(tmp_path, database_url=url) as server:
            opens_whole(server, release / "postgresql.json")


@RELEASES
@pytest.mark.parametrize("noun", ["session", "campaign"])
def test_its_export(api, release, noun):
    saved = json.loads((release / "sqlite.json").read_text())[noun]["export"]
    game = Game.created(api, noun, api.post(f"/{noun}s/import", json=saved))
    assert holds(
        game.state, {name: value for name, value in saved[noun].items() if name not in ("id", "version", "commitment")}
    )
    assert holds(game.read("/log")["items"][:-1], saved["log"])
    tells_its_story(game)
    plays_on(game)


def test_the_migration_finds_the_chapters_of_notes_and_of_missions(database_url):  # noqa: F811
    seats = load_saved(Path(__file__).with_name("1.2.0"), database_url)
    make_heading = """replace(body, '"chapter":false', '"chapter":true')"""
    query(database_url, f"UPDATE entries SET body = {make_heading} WHERE kind = 'edit-note'")
    with running_app(database_url) as client:
        campaign = Game(client, "campaign", seats["campaign"]["id"], seats["campaign"]["token"])
        assert [each["title"] for each in campaign.read("/chapters")["items"]] == ["Hold the pass", "It was raining."]


@pytest.mark.parametrize(
    "command", [("journal", "1"), ("export", "1"), ("token", "1"), ("prune", "--idle-days", "1", "--yes")]
)
def test_a_command_that_may_run_beside_an_older_server_never_migrates(command, tmp_path):
    saved = Path(__file__).with_name("1.1.0") / "sqlite.db"
    copy = Path(shutil.copy(saved, tmp_path))
    done = run_cli(*command, database_url=f"sqlite:///{copy}")
    assert (done.returncode, "devils-dice serve" in done.stderr, copy.read_bytes()) == (2, True, saved.read_bytes())


def test_the_migration_overwrites_what_an_older_release_erased_and_shuts_that_release_out(tmp_path):
    url = f"sqlite:///{shutil.copy(Path(__file__).with_name('1.1.0') / 'sqlite.db', tmp_path / 'games.db')}"
    with connected(url) as old:
        old.execute("PRAGMA secure_delete = OFF")
        old.execute("CREATE TABLE gone AS SELECT ? AS words", ["Xyzzy " * 100_000])
        old.execute("DROP TABLE gone")
    assert b"Xyzzy" in (tmp_path / "games.db").read_bytes()
    migrate(parse_database_url(url))
    assert b"Xyzzy" not in (tmp_path / "games.db").read_bytes()
    assert query(url, "SELECT DISTINCT format FROM games") == [(4,)]
    with pytest.raises(Exception, match="NOT NULL"):
        query(url, "INSERT INTO entries (game_id, seq, body) SELECT id, 999, '{}' FROM games")
