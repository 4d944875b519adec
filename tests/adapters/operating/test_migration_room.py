"""Migrating a SQLite database on a disk with little room."""

import re
import shutil
import subprocess
import sys

import pytest

from api.storage.database import migrate, parse_database_url
from domain.core.limits import MIB
from tests.storage.direct import connected, query
from tests.support.server import ROOT, environment

MIGRATE = """
import sys
from api.runtime.errors import SetupError
from api.storage import database
from api.storage.sqlite import migration_room

if sys.argv[2:] == ["underestimate"]:
    migration_room._ROOM_FOR_EACH_BYTE = 0
try:
    database.migrate(database.parse_database_url(f"sqlite:///{sys.argv[1]}"))
except SetupError as error:
    print(error)
"""


@pytest.fixture(scope="module", params=["1.0.0", "1.1.0"])
def old_database(request, tmp_path_factory):
    """An older release's games, with logs that are long enough to fill about 10 MiB."""
    path = tmp_path_factory.mktemp("old") / "games.db"
    shutil.copy(ROOT / "tests/released" / request.param / "sqlite.db", path)
    with connected(f"sqlite:///{path}") as old:
        while path.stat().st_size < 8 * MIB:
            old.execute(
                "INSERT INTO entries (game_id, seq, body) "
                "SELECT game_id, seq + version, body FROM entries JOIN games ON games.id = game_id"
            )
            old.execute("UPDATE games SET version = version * 2")
    return path


@pytest.fixture
def migrate_with_room(old_database, small_disk, tmp_path):
    """Gives what the migration said, and a copy of the database as it was left."""

    def run(free_bytes, *options):
        folder, prefix = small_disk((old_database.stat().st_size + free_bytes) // 1024)
        after = tmp_path / "after"
        shutil.rmtree(after, ignore_errors=True)
        script = 'old=$1 disk=$2 after=$3; shift 3; cp "$old" "$disk" && "$@" && cp -r "$disk" "$after"'
        migration = [sys.executable, "-c", MIGRATE, folder / "games.db", *options]
        command = [*prefix, "sh", "-c", script, "sh", old_database, folder, after, *migration]
        done = subprocess.run(command, env=environment(), capture_output=True, text=True, timeout=120)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout, after / "games.db"

    return run


def revision_of(database):
    return query(f"sqlite:///{database}", "SELECT version_num FROM alembic_version")


def test_too_little_room_is_refused_and_the_room_that_it_asks_for_is_enough(old_database, migrate_with_room):
    said, database = migrate_with_room(2 * old_database.stat().st_size)
    assert database.read_bytes() == old_database.read_bytes()
    needed = int(re.search(r"needs (\d+) MiB free", said)[1])

    said, database = migrate_with_room(needed * MIB)
    assert said == ""
    assert revision_of(database) > revision_of(old_database)


@pytest.mark.parametrize("times_its_size", [1, 3])
def test_a_migration_that_outgrows_the_disk_is_never_committed(old_database, migrate_with_room, times_its_size):
    said, database = migrate_with_room(times_its_size * old_database.stat().st_size, "underestimate")
    assert re.search("disk is full|disk filled up", said)
    assert [file.name for file in database.parent.glob("*-wal")] == []
    assert revision_of(database) == revision_of(old_database)


def test_it_ends_with_the_wal_empty_and_the_file_compact_even_while_the_file_is_open(old_database, tmp_path):
    url = f"sqlite:///{shutil.copy(old_database, tmp_path)}"
    with connected(url) as idle:
        idle.execute("PRAGMA journal_mode = WAL")
        idle.execute("SELECT * FROM games").fetchall()
        migrate(parse_database_url(url))
        idle.execute("VACUUM INTO ?", [str(tmp_path / "compact.db")])
        assert (tmp_path / "games.db-wal").stat().st_size == 0
        assert (tmp_path / "games.db").stat().st_size == (tmp_path / "compact.db").stat().st_size
