import stat
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from api.cli.backups import back_up
from api.runtime.errors import SetupError
from api.storage.database import migrate, parse_database_url
from tests.storage.direct import connected, query
from tests.support.games import Game
from tests.support.server import DEVILS_DICE, Server, environment, run_cli


@pytest.fixture
def source(tmp_path, monkeypatch):
    path = tmp_path / "odd #name" / "games.db"
    migrate(parse_database_url(f"sqlite:///{path}"))
    monkeypatch.setenv("DEVILS_DICE_DATABASE_URL", f"sqlite:///{path}")
    return path


def test_a_busy_server_is_copied_whole_and_privately(server, tmp_path):
    game, done, target = Game.create(server.client), threading.Event(), tmp_path / "copy.db"
    acknowledged = game.do("/notes", text="Before the backup")["seq"]

    def play():
        for _ in range(5000):
            if not done.wait(0.005):
                game.do("/oracles/yes-no")

    with ThreadPoolExecutor() as threads:
        playing = threads.submit(play)
        backup = run_cli("backup", target, **server.settings)
        done.set()
        playing.result()
    assert backup.returncode == 0, backup.stderr
    assert list(tmp_path.iterdir()) == [target]
    assert stat.S_IMODE(target.stat().st_mode) == 0o600
    copy = f"sqlite:///{target}"
    assert query(copy, "PRAGMA integrity_check") == [("ok",)]
    [(version,)] = query(copy, f"SELECT version FROM games WHERE id = '{game.id}'")
    assert query(copy, f"SELECT count(*) FROM entries WHERE game_id = '{game.id}'") == [(version,)]
    assert version >= acknowledged


def test_an_earlier_backup_is_never_overwritten(source, tmp_path):
    target = tmp_path / "copy.db"
    back_up(target)
    target.write_text("Last night's")
    with pytest.raises(SetupError, match="already exists"):
        back_up(target)
    assert target.read_text() == "Last night's"


def test_a_full_disk_is_explained_and_left_with_nothing(source, small_disk):
    folder, prefix = small_disk(16)
    command = [*prefix, "sh", "-c", '"$0" backup "$1/copy.db"; echo $?; ls -A "$1"', DEVILS_DICE, folder]
    settings = environment(database_url=f"sqlite:///{source}")
    done = subprocess.run(command, env=settings, capture_output=True, text=True, timeout=60)
    assert done.stdout == "2\n"
    assert "disk is full" in done.stderr


@pytest.mark.parametrize(("text", "reason"), [("", "no such table"), ("A dark night. " * 50, "not a database")])
def test_a_file_without_games_is_neither_copied_nor_migrated(tmp_path, monkeypatch, text, reason):
    source = tmp_path / "games.db"
    monkeypatch.setenv("DEVILS_DICE_DATABASE_URL", f"sqlite:///{source}")
    source.write_text(text)
    with pytest.raises(SetupError, match=reason):
        back_up(tmp_path / "copy.db")
    assert list(tmp_path.iterdir()) == [source]
    assert source.read_text() == text


def test_a_database_from_another_release_is_copied_as_it_is(source, tmp_path):
    query(f"sqlite:///{source}", "UPDATE alembic_version SET version_num = '9999'")
    back_up(tmp_path / "copy.db")
    assert query(f"sqlite:///{tmp_path}/copy.db", "SELECT * FROM alembic_version") == [("9999",)]


@pytest.mark.parametrize(
    ("url", "advice"),
    [("sqlite:///absent/games.db", "no database at"), ("postgresql://dice@127.0.0.1/dice", "pg_dump")],
)
def test_with_no_sqlite_file_it_says_what_to_do_and_creates_nothing(tmp_path, monkeypatch, url, advice):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DEVILS_DICE_DATABASE_URL", url)
    with pytest.raises(SetupError, match=advice):
        back_up(tmp_path / "copy.db")
    assert list(tmp_path.iterdir()) == []


def test_a_backup_holds_nothing_of_free_pages_or_of_the_unused_parts_of_pages(source, tmp_path):
    with connected(f"sqlite:///{source}") as careless:
        careless.execute("PRAGMA secure_delete = OFF")
        careless.execute("CREATE TABLE words (text)")
        careless.executemany("INSERT INTO words VALUES (?)", [["Xyzzy"], ["Kept"], ["Xyzzy " * 2_000_000]])
        careless.execute("DELETE FROM words WHERE text != 'Kept'")
    assert b"Xyzzy" in source.read_bytes()
    back_up(tmp_path / "copy.db")
    assert b"Xyzzy" not in (tmp_path / "copy.db").read_bytes()
    assert query(f"sqlite:///{tmp_path}/copy.db", "SELECT * FROM words") == [("Kept",)]


def test_a_backup_holds_nothing_of_a_game_whose_erasure_was_cut_short(tmp_path):
    with Server(tmp_path) as server:
        Game.create(server.client).do("/notes", text="Kept for good")
        erased = Game.create(server.client)
        erased.do("/notes", text="Xyzzy")
    url = server.settings["database_url"]
    query(url, f"UPDATE games SET hidden_since = unixepoch() WHERE id = '{erased.id}'")
    assert run_cli("backup", tmp_path / "copy.db", database_url=url).returncode == 0
    copy = (tmp_path / "copy.db").read_bytes()
    assert b"Kept for good" in copy
    assert b"Xyzzy" not in copy
    assert stat.S_IMODE((tmp_path / "copy.db").stat().st_mode) == 0o600
