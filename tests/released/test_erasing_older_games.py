"""Erasing works on what every release stored or exported."""

import json
import shutil
from pathlib import Path

import psycopg
import pytest

from api.storage.database import migrate, parse_database_url
from tests.http.kinds import whole_log
from tests.storage.conftest import database_url, postgres  # noqa: F401
from tests.storage.direct import connected, is_sqlite, query
from tests.support.games import Game
from tests.support.in_process import running_app, stored_text

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
TYPED = {
    "session": ("Lantern Job", "archivist", "cultists", "Six hoods", "A draft", "A mistake", "raining", "Pell"),
    "campaign": ("The Gate", "The gate", "Vey", "Osk", "Ilse", "Hold the pass", "their fires", "raining", "Pell"),
}


def load_saved(release, url):
    """Puts a release's saved database at the URL, and returns the seats of its games."""
    if is_sqlite(url):
        shutil.copy(release / "sqlite.db", url.removeprefix("sqlite:///"))
        return json.loads((release / "sqlite.json").read_text())
    with psycopg.connect(url) as connection:
        connection.execute((release / "postgresql.sql").read_text())
    return json.loads((release / "postgresql.json").read_text())


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_its_author_is_erased_and_no_undo_brings_a_word_back(release, database_url):  # noqa: F811
    seats = load_saved(release, database_url)
    with running_app(database_url) as client:
        for noun, seat in seats.items():
            stored = Game(client, noun, seat["id"], seat["token"])
            imported = Game.created(client, noun, client.post(f"/{noun}s/import", json=seat["export"]))
            for game in (stored, imported):
                rolls = [entry["roll"] for entry in whole_log(game)]
                game.do("/erase", actor=seat["export"]["log"][0]["actor"]["id"])
                assert [entry["roll"] for entry in whole_log(game)[:-1]] == rolls
                assert (game.read("/dossier")["items"], game.read("/tables/weather")["name"]) == ([], "Weather")
            while stored.send("POST", "/undo").is_success:
                pass
            assert not stored.state.get("contracts", stored.state.get("characters"))
            left = stored_text(database_url, stored.id) + stored_text(database_url, imported.id)
            assert [words for words in TYPED[noun] if words in left] == []


def test_an_erasure_that_a_crash_cut_short_under_1_2_is_finished_and_its_play_stops_undo(database_url):  # noqa: F811
    seat = load_saved(Path(__file__).with_name("1.2.0"), database_url)["session"]
    contract, note = 2, 17
    for seq in (contract, note):
        query(database_url, f"INSERT INTO scrubs (game_id, seq, erasing) VALUES ('{seat['id']}', {seq}, 1)")
    with running_app(database_url) as client:
        game = Game(client, "session", seat["id"], seat["token"])
        assert not any(words in json.dumps(whole_log(game)) for words in ("archivist", "It kept on."))
        assert game.read(f"/log/{contract}")["roll"] == seat["export"]["log"][contract - 1]["roll"]
        assert "The end" not in game.send("GET", "/journal?style=story").text
        assert [game.do("/undo")["undoes"] for _ in range(3)] == [5, 4, 3]
        game.refused(409, "nothing-to-undo", "/undo")
        # The task was left in the state, with no known author.
        edit = game.do("/contracts/1", "PATCH", task="Another job")
        game.do("/erase", entries=[edit["seq"]])
        assert "archivist" not in stored_text(database_url, game.id)
        Game.created(client, "session", client.post("/sessions/import", json=game.read("/export")))


def test_a_server_of_1_2_cannot_add_a_game_after_the_migration(database_url):  # noqa: F811
    load_saved(Path(__file__).with_name("1.2.0"), database_url)
    migrate(parse_database_url(database_url))
    columns = "kind, version, token_changes, seed, draws, last_card, size, created_at, updated_at, state"
    with connected(database_url) as old, pytest.raises(Exception, match=r"(?i)check constraint"):
        old.execute(f"INSERT INTO games (id, format, {columns}) SELECT id || '0', 3, {columns} FROM games")
