"""Loading a file's tables under other names."""

import pytest

from domain.core.chance.tables import Row, Table
from domain.oracles.slugs import rename_tables
from tests.http.kinds import unique
from tests.support.games import Game, problem

FILE = "# Weather\n\n| d2 | Result |\n|-|-|\n| 1 | Hail |\n| 2 | Sleet |\n\n# Day\n\n| d2 | Result |\n|-|-|\n"
FILE += "| 1 | Calm |\n| 2 | Roll on Weather |\n"


def upload(game, content=FILE, media_type="text/markdown", key=None, **query):
    headers = {"Content-Type": media_type} | ({"Idempotency-Key": key} if key else {})
    return game.send("POST", "/tables", headers=headers, content=content, params=query)


def make_table(slug, name):
    return Table(slug, name, (Row(1, 6, "Rain"),))


def test_a_renamed_table_leaves_its_held_namesake_alone_and_is_still_rolled_on(api):
    game = Game.create(api)
    game.do("/tables/weather", "PUT", name="Weather", rows=[{"min": 1, "max": 6, "text": "Rain"}])
    held = game.read("/tables/weather")
    previewed = upload(game, rename="weather:Winter: worse", dry_run=True).json()["tables"]
    assert [(table["id"], table["name"]) for table in previewed] == [("winter-worse", "Winter: worse"), ("day", "Day")]
    answer = upload(game, rename="weather:Winter: worse", only="weather,day").json()
    assert answer["entry"]["request"]["slugs"] == ["winter-worse", "day"]
    assert game.read("/tables/weather") == held
    assert game.read("/tables/day")["rows"][1]["rolls"] == ["winter-worse"]


def test_the_other_tables_keep_the_slugs_that_the_plain_preview_gave_them():
    tables = [make_table("weather", "Weather"), make_table("weather-2", "Weather"), make_table("day", "Day")]
    renamed = rename_tables(tables, {"weather": "Day"}, {"weather": "Weather"})
    assert [table.id for table in renamed] == ["day-2", "weather-2", "day"]


def test_a_key_that_is_sent_again_with_another_name_is_refused(api):
    game = Game.create(api)
    key = unique()
    upload(game, key=key, rename="day:Night")
    assert upload(game, key=key, rename="day:Night").headers["idempotent-replayed"] == "true"
    problem(upload(game, key=key, rename="day:Dusk"), 422, "idempotency-key-reused")


@pytest.mark.parametrize("rename", ["day", "day: ", ":Night", "dawn:Night", "day:" + "x" * 201, ["day:A", "day:B"]])
@pytest.mark.parametrize("dry_run", [True, False])
def test_a_bad_renaming_is_refused(api, rename, dry_run):
    refusal = problem(upload(Game.create(api), rename=rename, dry_run=dry_run), 422)
    assert refusal["errors"][0]["pointer"] == "#/rename"
