"""Sending, previewing and reading a game's own tables. How a file is read is tested in `tests/rules/tables`."""

import pytest

from tests.rules.tables.reading import FILES, JSON, TYPES, XLSX, read
from tests.rules.tables.tangled import UNITS, tangle_of
from tests.rules.tables.test_workbooks import TOO_LARGE, TREES, make_xlsx
from tests.support.games import Game, problem

ROWS = [{"min": 1, "max": 5, "text": "Rain"}, {"min": 6, "max": 8, "text": "Café"}]
SHOWN = {"dice": "d8", "rows": [ROWS[0] | {"rolls": [], "chance": 5 / 8}, ROWS[1] | {"rolls": [], "chance": 3 / 8}]}
SHEET = "1-5,Rain\n6-8,Café\n"
DOUBTFUL = FILES / "doubtful"


def upload(game, content, media_type="text/csv", headers=None, **params):
    headers = {"Content-Type": media_type} | (headers or {})
    return game.send("PUT", "/tables/night-sky", headers=headers, content=content, params=params)


def send_file(game, name, method="POST", path="/tables", **params):
    file = DOUBTFUL / name
    headers = {"Content-Type": TYPES[file.suffix]}
    return game.send(method, path, content=file.read_bytes(), headers=headers, params=params)


def list_slugs(game):
    return sorted(table["id"] for table in game.read("/tables")["items"])


def test_a_table_is_logged_read_rolled_and_exported(game, api):
    entry = game.do("/tables/weather", "PUT", name="Skies", rows=ROWS)
    table = {"id": "weather", "name": "Skies", **SHOWN}
    assert (entry["kind"], entry["request"]) == ("table", {"slug": "weather", "name": "Skies", "rows": ROWS})
    assert game.read("/tables") == {"items": [table], "next_cursor": None}
    assert game.do("/oracles/weather", dice={"d8": [6]})["oracle"]["text"] == "Café"
    copy = Game.created(api, game.noun, api.post(f"/{game.noun}s/import", json=game.read("/export")))
    assert copy.read("/tables/weather") == table


def test_a_table_can_be_sent_as_it_was_read(game):
    game.do("/tables/weather", "PUT", rows=ROWS)
    game.do("/tables/copy", "PUT", **game.read("/tables/weather"))
    assert game.read("/tables/copy") == {"id": "copy", "name": "Weather", **SHOWN}


def test_a_table_is_replaced_and_removed(game):
    game.do("/tables/weather", "PUT", rows=ROWS)
    game.do("/tables/weather", "PUT", name="Replaced", rows=ROWS)
    assert game.read("/tables/weather")["name"] == "Replaced"
    game.do("/tables/weather", "DELETE")
    assert list_slugs(game) == []
    game.refused(404, "not-found", "/tables/weather", "DELETE")


def test_an_entry_shows_its_added_tables_as_they_are_read(game):
    assert game.do("/tables", name="Skies", rows=ROWS)["tables"] == [game.read("/tables/skies")]


def test_head_reads_a_table_named_events_but_not_the_stream(game):
    game.do("/tables/events", "PUT", rows=ROWS)
    assert [game.send("HEAD", path).status_code for path in ("/tables/events", "/events")] == [200, 405]


@pytest.mark.parametrize(
    ("title", "params", "name"), [("", {}, "Night Sky"), ("Skies\n", {}, "Skies"), ("Skies\n", {"name": "Up"}, "Up")]
)
def test_the_name_is_the_one_given_or_the_title_or_the_slug(game, title, params, name):
    upload(game, (title + SHEET).encode("cp850"), 'Text/CSV; header=absent; charset="IBM850"', **params)
    assert game.read("/tables/night-sky") == {"id": "night-sky", "name": name, **SHOWN}


def test_a_retry_is_replayed_and_other_rows_are_not(game):
    key = {"Idempotency-Key": "once"}
    assert upload(game, SHEET, headers=key).json()["entry"] == upload(game, SHEET, headers=key).json()["entry"]
    problem(upload(game, SHEET.replace("Rain", "Hail"), headers=key), 422, "idempotency-key-reused")


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"rows": []}, "#/rows"),
        ({"rows": ROWS, "nam": "Skies"}, "#/nam"),
        ({"rows": [ROWS[0], ROWS[0]]}, "#/rows/1"),
        ({"rows": [ROWS[0] | {"min": True}]}, "#/rows/0/min"),
    ],
)
def test_bad_json_is_pointed_at(game, body, pointer):
    assert game.refused(422, "invalid-request", "/tables/weather", "PUT", **body)["errors"][0]["pointer"] == pointer


def test_what_is_refused_stores_nothing(game):
    game.refused(409, "built-in-table", "/tables/action", "PUT", rows=ROWS)
    assert "text/markdown" in problem(upload(game, SHEET, "application/vnd.ms-excel"), 415)["detail"]
    assert "line 2" in problem(upload(game, "1,Rain\n3,Fog"), 422)["detail"]
    problem(upload(game, SHEET.encode().ljust(1024 * 1024 + 1)), 413)
    assert game.read("/tables")["items"] == []
    assert upload(game, SHEET.encode().ljust(1024 * 1024)).status_code == 200


def test_the_text_examples_in_openapi_work(game, api):
    body = api.get("/openapi.json").json()["paths"][f"/{game.noun}s/{{id}}/tables/{{slug}}"]["put"]["requestBody"]
    assert len(body["x-text-content"]) == 4
    for media_type, content in body["x-text-content"].items():
        rows = upload(game, content["examples"]["example"]["value"], media_type).json()["entry"]["request"]["rows"]
        assert [row["text"] for row in rows] == ["Rain", "Fog"]


def test_an_upload_says_what_it_passed_over_and_keeps_only_what_is_asked(game):
    text = "# Loot\n1. A\n2. B\n\n# Loot\n1. C\n2. D\n\n# Gap\n1. E\n3. F\n"

    def upload(**params):
        return game.send("POST", "/tables", content=text, headers={"Content-Type": "text/markdown"}, params=params)

    preview = upload(dry_run=True).json()
    answer = upload(only="loot-2").json()
    assert [table["id"] for table in preview["tables"]] == ["loot", "loot-2"]
    assert [(table["id"], table["rows"][0]["text"]) for table in game.read("/tables")["items"]] == [("loot-2", "C")]
    assert answer["skipped"] == preview["skipped"]
    assert "gap" in answer["skipped"][-1]["reason"]
    assert answer["entry"]["summary"].endswith("3 lines of the file were skipped.")
    assert "`gap`" in problem(upload(only="gap"), 422)["detail"]


def test_a_dry_run_changes_nothing_and_put_takes_one_table(game):
    names = ["Action", "Café", "Café"]
    file = {"tables": [{"name": name, "rows": ROWS} for name in names]}
    shown = game.send("POST", "/tables?dry_run=true", file).json()["tables"]
    assert [table["id"] for table in shown] == ["action-2", "cafe", "cafe-2"]
    assert game.read("/tables")["items"] == []
    assert "POST" in problem(game.send("PUT", "/tables/one", file), 422)["detail"]


@pytest.mark.parametrize("path", ["foundry/pay-the-price?version=12", "foundry/pay-the-price", "datasworn"])
def test_our_own_exports_read_back(api, path):
    [price] = api.get("/oracles/pay-the-price/tables").json()["items"]
    table = read(api.get(f"/exports/{path}").content, JSON).tables[-1]
    assert [(row.min, row.max, row.text) for row in table.rows] == [
        (row["min"], row["max"], row["text"]) for row in price["rows"]
    ]


def test_a_price_list_is_previewed_then_skipped_then_loaded_by_name(game):
    preview = send_file(game, "price-list.md", dry_run=True).json()
    passengers, fares = preview["tables"]
    assert (passengers["doubt"], preview["skipped"]) == (None, [])
    answer = send_file(game, "price-list.md").json()
    (skipped,) = answer["skipped"]
    assert (skipped["slug"], skipped["line"], skipped["lines"]) == ("fares", 12, 4)
    assert skipped["reason"].startswith(fares["doubt"])
    assert "only=fares" in skipped["reason"]
    assert answer["entry"]["summary"].endswith("4 lines of the file were skipped.")
    assert list_slugs(game) == ["ferry-passengers"]
    assert send_file(game, "price-list.md", only="fares").json()["skipped"] == []
    assert list_slugs(game) == ["fares", "ferry-passengers"]


def test_a_lone_table_in_doubt_is_previewed_and_refused_but_may_be_put(game):
    (table,) = send_file(game, "lone-lookup.csv", dry_run=True).json()["tables"]
    detail = problem(send_file(game, "lone-lookup.csv"), 422)["detail"]
    assert table["doubt"] in detail
    assert f"only={table['id']}" in detail
    assert list_slugs(game) == []
    assert send_file(game, "lone-lookup.csv", "PUT", "/tables/wards").status_code == 200
    assert list_slugs(game) == ["wards"]


def test_put_takes_the_table_and_names_its_notes(game):
    answer = send_file(game, "stat-block.md", "PUT", "/tables/ferry").json()
    assert game.read("/tables/ferry")["name"] == "Ferry Passengers"
    assert [skipped["line"] for skipped in answer["skipped"] if "no column of rolls" in skipped["reason"]] == [14]


def test_a_preview_that_is_sent_back_keeps_its_doubts(game):
    preview = send_file(game, "price-list.md", dry_run=True).json()
    assert [skipped["slug"] for skipped in game.send("POST", "/tables", preview).json()["skipped"]] == ["fares"]
    game.do("/tables/fares", "PUT", **preview["tables"][1])
    assert list_slugs(game) == ["fares", "ferry-passengers"]


def test_the_server_refuses_a_far_cell_and_reads_the_next_workbook(game):
    headers = {"Content-Type": XLSX}
    refusal = problem(game.send("POST", "/tables", content=TOO_LARGE["a far cell"], headers=headers), 422)
    assert "too large" in refusal["detail"]
    assert game.send("POST", "/tables", content=make_xlsx(Trees=TREES), headers=headers).status_code == 200


@pytest.mark.parametrize("media_type", ["text/csv", "text/markdown"])
@pytest.mark.parametrize("unit", UNITS, ids=lambda unit: repr(unit[:8]))
def test_the_largest_tangle_is_refused(api, unit, media_type):
    headers = {"Content-Type": media_type}
    problem(Game.create(api).send("POST", "/tables", content=tangle_of(unit), headers=headers), 422, "invalid-request")
