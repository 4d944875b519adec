"""Listing the games, and erasing the abandoned ones."""

from datetime import UTC, datetime, timedelta

import pytest

from api.cli.pruning import erase_unless_played, list_all_games, list_idle_keyless_games
from api.runtime.errors import SetupError
from api.storage.database import migrate, parse_database_url
from tests.storage.direct import query
from tests.support.games import Game
from tests.support.server import Server, run_cli


def backdate(url, game, entry, **ago):
    then = f"{datetime.now(UTC) - timedelta(**ago):%Y-%m-%dT%H:%M:%SZ}"
    where = f"game_id = '{game.id}' AND seq = {entry['seq']}"
    query(url, f"UPDATE entries SET body = replace(body, '{entry['at']}', '{then}') WHERE {where}")
    return then


def table(url, *arguments):
    done = run_cli(*arguments, database_url=url)
    assert done.returncode == 0, done.stderr
    headings, *rows = (line.split("\t") for line in done.stdout.splitlines())
    return [dict(zip(headings, row, strict=True)) for row in rows]


def test_only_idle_keyless_games_are_pruned_and_only_with_yes(server):
    url = server.settings["database_url"]
    idle, owned, nearly, revisited, hidden = games = [Game.create(server.client) for _ in range(5)]
    times = [backdate(url, game, game.first_entry, days=30, hours=1) for game in games]
    times[2] = backdate(url, nearly, nearly.do("/oracles/yes-no"), days=29, hours=23)
    times[3] = revisited.do("/notes", text="é" * 2000)["at"]
    query(url, f"UPDATE games SET key_name = 'bot' WHERE id = '{owned.id}'")
    query(url, f"UPDATE games SET hidden_since = 4000000000 WHERE id = '{hidden.id}'")

    assert run_cli("reseed", database_url=url).returncode == 0

    listed = [row for row in table(url, "games") if row["id"] >= idle.id]
    assert [row["id"] for row in listed] == [game.id for game in games[:4]]
    assert [row["owner"] for row in listed] == ["-", "bot", "-", "-"]
    assert [row["last_play"] for row in listed] == times[:4]
    assert int(listed[3]["bytes"]) > 4000 > int(listed[0]["bytes"]) > 0

    assert table(url, "prune", "--idle-days", 30) == listed[:1]
    assert idle.send("GET").is_success
    assert table(url, "prune", "--idle-days", 30, "--yes") == listed[:1]
    assert [game.send("GET").is_success for game in games[:4]] == [False, True, True, True]
    assert query(url, f"SELECT * FROM entries WHERE game_id = '{idle.id}'") == []


def test_a_game_played_or_deleted_since_it_was_listed_is_passed_over(tmp_path, database_url, monkeypatch):
    monkeypatch.setenv("DEVILS_DICE_DATABASE_URL", database_url)
    with Server(tmp_path, database_url=database_url) as server:
        played, deleted, *abandoned = games = [Game.create(server.client) for _ in range(20)]
        for game in games:
            backdate(database_url, game, game.first_entry, days=2)
        idle, erased = list_idle_keyless_games(1), []
        assert len(idle) == len(games)
        played.do("/notes", text="Back again")
        assert deleted.send("DELETE").is_success
        assert erase_unless_played(idle, erased.append) == len(abandoned)
        assert [game.id for game in erased] == [game.id for game in abandoned]
        assert [(game.id, game.version) for game in list_all_games()] == [(played.id, 2)]


def test_many_games_are_each_listed_once(database_url, monkeypatch):
    monkeypatch.setenv("DEVILS_DICE_DATABASE_URL", database_url)
    migrate(parse_database_url(database_url))
    query(
        database_url,
        """WITH RECURSIVE numbers(n) AS (SELECT 1000 UNION ALL SELECT n + 1 FROM numbers WHERE n < 3499)
        INSERT INTO games (id, kind, format, version, token_changes, seed, draws, size, state)
        SELECT 'g' || n, 'session', 4, 1, 0, '', 0, 1, '{}' FROM numbers""",
    )
    body = '{"seq":1,"at":"2020-01-01T00:00:00Z"}'
    query(
        database_url,
        f"INSERT INTO entries (game_id, seq, kind, size, body) SELECT id, 1, 'start', 0, '{body}' FROM games",
    )
    assert [game.id for game in list_all_games()] == [f"g{number}" for number in range(1000, 3500)]


def test_listing_neither_creates_nor_migrates_a_database(database_url, tmp_path, monkeypatch):
    monkeypatch.setenv("DEVILS_DICE_DATABASE_URL", database_url)
    with pytest.raises(SetupError, match=r"no database at|does not exist"):
        list(list_all_games())
    assert list(tmp_path.iterdir()) == []
