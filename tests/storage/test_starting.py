"""The server migrates its database as it starts, and refuses to start on one that it cannot use."""

import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import create_engine
from sqlmodel import SQLModel

from api.runtime.errors import SetupError
from api.storage.database import migrate, parse_database_url
from api.storage.driver import has_wal_reset_fix, sqlite3
from tests.storage.direct import is_sqlite, query
from tests.support.games import Game
from tests.support.server import Server, free_port, run_cli

SECRET = "hunter2"


def start_and_read_refusal(**settings):
    done = run_cli("serve", "--port", free_port(), **settings)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Traceback" not in done.stderr
    return done.stderr


def test_the_migrations_make_the_tables_that_the_code_declares(database_url):
    migrate(parse_database_url(database_url))
    engine = create_engine(parse_database_url(database_url))
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
    engine.dispose()


def test_a_migration_that_fails_halfway_leaves_nothing(database_url):
    query(database_url, "CREATE TABLE tokens (in_the_way INTEGER)")
    with pytest.raises(SetupError, match="already exists"):
        migrate(parse_database_url(database_url))
    query(database_url, "DROP TABLE tokens")
    migrate(parse_database_url(database_url))
    assert query(database_url, "SELECT * FROM games") == []


def test_only_its_owner_may_read_a_new_sqlite_file(tmp_path):
    path = tmp_path / "new folder" / "games.db"
    migrate(parse_database_url(f"sqlite:///{path}"))
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_two_replicas_that_start_at_once_migrate_once(tmp_path, database_url):
    replicas = [Server(tmp_path, database_url=database_url) for _ in range(2)]
    one, other = replicas
    try:
        with ThreadPoolExecutor() as threads:
            list(threads.map(Server.start, replicas))
        assert Game.create(one.client).through(other.client).state["version"] == 1
        assert len(query(database_url, "SELECT * FROM alembic_version")) == 1
    finally:
        for replica in replicas:
            replica.__exit__()


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path, database_url):
    query(database_url, "CREATE TABLE alembic_version AS SELECT '9999' AS version_num")

    def contents():
        if is_sqlite(database_url):
            return (tmp_path / "games.db").read_bytes()
        tables = query(database_url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        return tables, query(database_url, "SELECT * FROM alembic_version")

    before = contents()
    assert "newer release" in start_and_read_refusal(database_url=database_url)
    assert contents() == before


def test_each_bad_setting_is_named_without_its_value(tmp_path):
    message = start_and_read_refusal(
        database_url=f"sqlite:///{tmp_path}/games.db", api_keys=f"bot:{SECRET}", rate_limit=SECRET
    )
    assert "DEVILS_DICE_API_KEYS: key 1 must be name:secret" in message
    assert "DEVILS_DICE_RATE_LIMIT" in message
    assert SECRET not in message


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        (f"mysql://dice:{SECRET}@127.0.0.1/games", "must be sqlite:///"),
        (f"postgresql://dice:{SECRET}/games", "must be sqlite:///"),
        (SECRET, "must be sqlite:///"),
        ("sqlite:///:memory:", "must be sqlite:///"),
        (f"postgresql://dice:a@{SECRET}@127.0.0.1/games", "%40"),
        (f"postgresql://dice:a@b/{SECRET}@127.0.0.1/games", "%40"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, advice):
    with pytest.raises(SetupError, match=advice) as refused:
        parse_database_url(url)
    assert SECRET not in str(refused.value)


def test_a_database_that_cannot_be_opened_is_named_without_its_password(postgres):
    message = start_and_read_refusal(
        database_url=postgres.url(f"absent?password={SECRET}").replace("dice@", f"dice:{SECRET}@")
    )
    assert f"Cannot open the database at postgresql://dice:***@127.0.0.1:{postgres.port}/absent" in message
    assert SECRET not in message


def test_a_postgresql_database_that_cannot_hold_all_text_is_refused(postgres):
    with pytest.raises(SetupError, match="UTF8"):
        migrate(parse_database_url(postgres.new_database("ENCODING LATIN1")))


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    path = tmp_path / "story.md"
    text = "It was a dark night. " * 50
    path.write_text(text)
    with pytest.raises(SetupError, match="not a database"):
        migrate(parse_database_url(f"sqlite:///{path}"))
    assert path.read_text() == text


def test_only_the_versions_of_sqlite_that_have_the_fix_are_trusted():
    fixed = [(3, 44, 6), (3, 44, 7), (3, 50, 7), (3, 51, 3), (3, 52, 0), (4, 0, 0)]
    faulty = [(3, 40, 1), (3, 44, 5), (3, 45, 0), (3, 49, 9), (3, 50, 6), (3, 51, 0), (3, 51, 2)]
    assert [version for version in fixed + faulty if has_wal_reset_fix(version)] == fixed


def test_a_sqlite_without_the_fix_is_refused_and_postgresql_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 40, 1))
    with pytest.raises(SetupError, match=r"fixed in 3\.51\.3"):
        parse_database_url(f"sqlite:///{tmp_path}/games.db")
    assert parse_database_url("postgresql://dice@127.0.0.1/dice").database == "dice"
