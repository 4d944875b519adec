"""`devils-dice restore` puts a whole backup in place, or changes nothing."""

import json
import shutil
import signal
import stat
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from api.cli.backups import restore
from api.runtime.errors import SetupError
from domain.core.chance.dice import draw_face
from tests.storage.direct import connected, query
from tests.support.games import Game
from tests.support.server import DEVILS_DICE, ROOT, Server, environment, run_cli

RELEASES = sorted((ROOT / "tests/released").glob("[0-9]*"))
KILLED_AT_A_STEP = """
import os, signal, sys
from api.cli import app

steps_left = int(sys.argv.pop(1))

def die_before_a_step(event, arguments):
    global steps_left
    if event in ("os.rename", "os.remove") and "games.db" in str(arguments):
        steps_left -= 1
        if steps_left < 0:
            os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(die_before_a_step)
app()
"""


class Scene:
    """A folder whose server was killed, so that what was played after the backup is only in the WAL."""

    def __init__(self, folder):
        self.folder = folder
        self.backup = folder / "backup.db"
        self.database = folder / "games.db"
        self.url = f"sqlite:///{self.database}"

    def contents(self):
        return {file.name: file.read_bytes() for file in self.folder.iterdir()}


def kinds_in(database):
    return [kind for (kind,) in query(f"sqlite:///{database}", "SELECT kind FROM entries ORDER BY seq")]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    with Server(folder) as server:
        game = Game.create(server.client)
        game.do("/notes", text="Before the backup " * 500)
        assert run_cli("backup", folder / "backup.db", **server.settings).returncode == 0
        revealed = game.do("/reveal")["seed"]
        server.kill()
    return folder, game, revealed


@pytest.fixture
def scene(played, tmp_path, monkeypatch):
    scene = Scene(Path(shutil.copytree(played[0], tmp_path / "odd #name")))
    monkeypatch.setenv("DEVILS_DICE_DATABASE_URL", scene.url)
    return scene


def test_the_games_go_back_with_new_seeds_and_what_they_replace_is_kept(scene, played):
    _, game, revealed = played
    backup = scene.backup.read_bytes()
    done = run_cli("restore", scene.backup, database_url=scene.url)
    assert done.returncode == 0, done.stderr
    (kept,) = scene.folder.glob("*replaced*")
    assert str(kept) in done.stdout
    assert [stat.S_IMODE(file.stat().st_mode) for file in (kept, scene.database)] == [0o600, 0o600]
    assert kinds_in(kept) == ["start", "note", "reveal"]
    assert scene.backup.read_bytes() == backup
    with Server(scene.folder) as server:
        game = game.through(server.client)
        assert [entry["kind"] for entry in game.read("/log")["items"]] == ["start", "note", "reseed"]
        dice = game.do("/rolls", expression="20d20")["dice"]
    assert [die["face"] for die in dice] != [draw_face(revealed, die["draw"], 20) for die in dice]


def test_a_restore_can_itself_be_taken_back(scene):
    first = restore(scene.backup).kept
    second = restore(first).kept
    assert kinds_in(scene.database) == ["start", "note", "reveal", "reseed"]
    assert kinds_in(first) == ["start", "note", "reveal"]
    assert kinds_in(second) == ["start", "note", "reseed"]


def test_a_copy_of_a_database_in_use_that_lacks_every_game_replaces_nothing(scene, tmp_path):
    copy = Path(shutil.copy(scene.database, tmp_path / "copy.db"))
    before = scene.contents()
    with pytest.raises(SetupError, match="has no games"):
        restore(copy)
    assert scene.contents() == before


def run_sql(statement):
    return lambda file: query(f"sqlite:///{file}", statement)


def rewrite(change):
    return lambda file: file.write_bytes(change(file.read_bytes()))


def replace_with_another_programs(file):
    file.unlink()
    query(f"sqlite:///{file}", "CREATE TABLE games (name)")


SPOILERS = {
    "missing": Path.unlink,
    "empty": rewrite(lambda _: b""),
    "text": rewrite(lambda _: b"It was a dark night. " * 500),
    "without its last page": rewrite(lambda whole: whole[:-4096]),
    "without its last byte": rewrite(lambda whole: whole[:-1]),
    "with a blank page": rewrite(lambda whole: whole[:8192] + bytes(4096) + whole[12288:]),
    "another program's": replace_with_another_programs,
    "a newer release's": run_sql("UPDATE alembic_version SET version_num = '9999'"),
    "no release's": run_sql("DELETE FROM alembic_version"),
    "without a table": run_sql("DROP TABLE tokens"),
    "without an entry": run_sql("DELETE FROM entries WHERE seq = 1"),
    "without its games": run_sql("DELETE FROM games"),
    "with a damaged entry": run_sql("UPDATE entries SET body = '{' WHERE seq = 1"),
    "with a damaged state": run_sql("UPDATE games SET state = '{'"),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_file_that_is_no_whole_backup_changes_nothing(scene, spoil):
    spoil(scene.backup)
    before = scene.contents()
    with pytest.raises(SetupError, match="Nothing was changed"):
        restore(scene.backup)
    assert scene.contents() == before


def test_the_database_itself_is_no_backup(scene):
    before = scene.contents()
    done = run_cli("restore", scene.database, database_url=scene.url)
    assert (done.returncode, done.stdout) == (2, "")
    assert "the database itself" in done.stderr
    assert scene.contents() == before


def test_postgresql_is_sent_to_its_own_tools(scene, monkeypatch):
    monkeypatch.setenv("DEVILS_DICE_DATABASE_URL", "postgresql://dice@127.0.0.1/dice")
    with pytest.raises(SetupError, match=r"pg_restore.*reseed"):
        restore(scene.backup)


def is_refused_as_in_use(scene):
    done = run_cli("restore", scene.backup, database_url=scene.url)
    return done.returncode == 2 and "is in use" in done.stderr and not list(scene.folder.glob("*replaced*"))


@pytest.mark.parametrize("workers", [1, 2])
def test_it_refuses_while_a_server_runs_even_one_whose_file_was_deleted(scene, played, workers):
    with Server(scene.folder, workers=workers) as server:
        assert is_refused_as_in_use(scene)
        assert played[1].through(server.client).do("/notes", text="Still here")["seq"] == 4
        scene.database.unlink()
        assert is_refused_as_in_use(scene)


def test_it_refuses_while_mcp_runs(scene):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([DEVILS_DICE, "mcp"], env=environment(database_url=scene.url), **pipes) as mcp:
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "host", "version": "1"}}
        for method, params in [("initialize", hello), ("tools/call", {"name": "list_games"})]:
            message = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
            mcp.stdin.write(json.dumps(message).encode() + b"\n")
            mcp.stdin.flush()
            assert "result" in json.loads(mcp.stdout.readline())
        assert is_refused_as_in_use(scene)


def test_it_refuses_while_another_program_such_as_an_older_release_has_the_file_open(scene):
    with connected(scene.url) as idle:
        idle.execute("SELECT * FROM games").fetchall()
        assert is_refused_as_in_use(scene)
    assert kinds_in(scene.database) == ["start", "note", "reveal"]


@pytest.mark.parametrize("damage", [Path.unlink, rewrite(lambda _: b""), rewrite(lambda _: b"Garbage " * 5000)])
def test_a_lost_or_damaged_database_is_replaced_and_its_wal_is_not_applied_to_the_backup(scene, damage):
    damage(scene.database)
    kept = restore(scene.backup).kept
    assert b'"kind":"reveal"' in b"".join(file.read_bytes() for file in scene.folder.glob(f"{kept.name}*"))
    assert query(scene.url, "PRAGMA integrity_check") == [("ok",)]
    assert kinds_in(scene.database) == ["start", "note", "reseed"]


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_an_older_releases_backup_is_migrated_on_a_new_machine(release, tmp_path):
    url = f"sqlite:///{tmp_path}/new folder/games.db"
    done = run_cli("restore", release / "sqlite.db", database_url=url)
    assert done.returncode == 0, done.stderr
    assert "no database there to keep" in done.stdout
    for seat in json.loads((release / "sqlite.json").read_text()).values():
        log = json.loads(run_cli("export", seat["id"], database_url=url).stdout)["log"]
        assert [entry["kind"] for entry in log] == [*(entry["kind"] for entry in seat["export"]["log"]), "reseed"]


def test_a_kill_at_any_step_leaves_the_old_games_or_the_restored_ones(played, tmp_path):
    outcomes = set()
    for step in count():
        scene = Scene(Path(shutil.copytree(played[0], tmp_path / str(step))))
        command = [sys.executable, "-c", KILLED_AT_A_STEP, str(step), "restore", scene.backup]
        done = subprocess.run(command, env=environment(database_url=scene.url), capture_output=True, timeout=60)
        assert query(scene.url, "PRAGMA integrity_check") == [("ok",)]
        outcomes.add((done.returncode, *kinds_in(scene.database)))
        if done.returncode != -signal.SIGKILL:
            break
    assert outcomes == {(-signal.SIGKILL, "start", "note", "reveal"), (0, "start", "note", "reseed")}
    killed = Scene(tmp_path / "0")
    assert run_cli("restore", killed.backup, database_url=killed.url).returncode == 0
    assert list(killed.folder.glob(".*")) == []
