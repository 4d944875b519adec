"""The backups and restores of docs/backups.md, run word for word, and what the commands say."""

import os
import re
import stat
import subprocess

import pytest

from tests.storage.direct import query
from tests.support.games import Game, problem
from tests.support.server import DEVILS_DICE, ROOT, Server, environment, run_cli


def commands_under(heading):
    section = (ROOT / "docs/backups.md").read_text().partition(f"## {heading}\n")[2]
    return re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1]


@pytest.fixture
def follow(tmp_path, postgres):
    """Runs a section's commands in a folder that is not the server's, and returns whether they succeeded."""
    folder = tmp_path / "elsewhere"
    folder.mkdir()
    path = os.pathsep.join([str(DEVILS_DICE.parent), str(postgres.programs), os.environ["PATH"]])
    # Given no URL, PostgreSQL's tools would find this cluster's own database, as they might find a user's.
    defaults = {"PGHOST": "127.0.0.1", "PGPORT": str(postgres.port), "PGUSER": "dice", "PGDATABASE": "postgres"}

    def run(heading, **settings):
        variables = environment(**settings) | defaults | {"PATH": path}
        done = subprocess.run(["sh", "-c", commands_under(heading)], cwd=folder, env=variables, capture_output=True)
        assert done.returncode == 0 or done.stderr, "It failed in silence"
        return done.returncode == 0

    run.folder = folder
    return run


def kinds_in(url):
    return [kind for (kind,) in query(url, "SELECT kind FROM entries ORDER BY seq")]


def test_sqlite_is_backed_up_and_restored(tmp_path, follow):
    with Server(tmp_path) as server:
        game = Game.create(server.client)
        assert follow("Backing up SQLite", **server.settings)
        game.do("/reveal")
    assert follow("Restoring SQLite", **server.settings)
    assert kinds_in(server.settings["database_url"]) == ["start", "reseed"]


def test_postgresql_is_backed_up_and_restored_and_no_mistake_loses_anything(tmp_path, postgres, follow):
    live = postgres.new_database()
    dump = follow.folder / "backup.dump"
    mistakes = [{}, {"database_url": ""}, {"database_url": postgres.url("mistyped")}]
    assert not any(follow("Backing up PostgreSQL", **settings) for settings in mistakes)
    assert not follow("Backing up PostgreSQL", database_url=postgres.url("postgres"))
    assert list(follow.folder.iterdir()) == []

    with Server(tmp_path, database_url=live) as server:
        game = Game.create(server.client)
        assert follow("Backing up PostgreSQL", database_url=live)
        game.do("/reveal")
    good = dump.read_bytes()
    assert stat.S_IMODE(dump.stat().st_mode) == 0o600
    for settings in (*mistakes, {"database_url": live}):
        assert not follow("Backing up PostgreSQL", **settings)
        assert not follow("Restoring PostgreSQL", **settings)
    assert list(follow.folder.iterdir()) == [dump]
    assert dump.read_bytes() == good
    assert kinds_in(live) == ["start", "reveal"]

    new = postgres.new_database()
    dump.write_bytes(good[:-100])
    assert not follow("Restoring PostgreSQL", database_url=new)
    dump.write_bytes(good)
    assert follow("Restoring PostgreSQL", database_url=new)
    assert kinds_in(new) == ["start", "reseed"]


def test_an_older_releases_dump_is_restored_and_reseeded(postgres, follow):
    old = postgres.new_database()
    new = postgres.new_database()
    query(old, (ROOT / "tests/released/1.0.0/postgresql.sql").read_text().replace("SELECT pg_catalog", "-- "))
    assert follow("Backing up PostgreSQL", database_url=old)
    assert follow("Restoring PostgreSQL", database_url=new)
    assert kinds_in(new).count("reseed") == 2


def test_a_mistyped_path_is_refused(tmp_path):
    for command in ("migrate", "reseed"):
        done = run_cli(command, database_url=f"sqlite:///{tmp_path}/games.db")
        assert (done.returncode, done.stdout) == (2, "")
    assert list(tmp_path.iterdir()) == []


def test_the_first_start_on_a_database_says_that_it_is_new(tmp_path, database_url):
    with Server(tmp_path, database_url=database_url) as server:
        server.stop()
        server.start()
    assert server.output.read_text().count("That database is new") == 1


@pytest.mark.parametrize("noun", ["session", "campaign"])
def test_a_new_owner_token_comes_with_the_way_to_revoke_the_others(server, noun):
    game = Game.create(server.client, noun)
    owners = [game, game.invite("owner")]
    player = game.invite("player")
    run_cli("token", game.id, **server.settings)
    done = run_cli("token", game.id, **server.settings)
    assert "2 other owner tokens" in done.stderr
    for path in re.findall(r"DELETE (\S+)", done.stderr):
        assert server.client.delete(path, headers={"Authorization": f"Bearer {done.stdout.strip()}"}).is_success
    for owner in owners:
        problem(owner.send("GET"), 401)
    assert player.send("GET").is_success


@pytest.mark.parametrize("public_url", [None, "https://dice.example/play-here/"])
def test_a_link_holds_a_token_that_opens_the_game(server, public_url):
    game = Game.create(server.client)
    settings = server.settings | ({"public_url": public_url} if public_url else {})
    page, _, fragment = run_cli("token", game.id, "--link", **settings).stdout.strip().partition("#")
    assert page == ("https://dice.example/play-here/play" if public_url else "http://127.0.0.1:8000/play")
    *invitation, token = fragment.split("/")
    assert invitation == ["join", "session", game.id]
    assert game.through(token=token).state["you"]["role"] == "owner"
