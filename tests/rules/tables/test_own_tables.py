import pytest

from tests.support.games import Game, problem
from tests.support.transcripts import run, transcript_of

ROWS = [{"min": 1, "max": 5, "text": "Rain"}, {"min": 6, "max": 8, "text": "Café"}]
SHOWN = {"dice": "d8", "rows": [ROWS[0] | {"rolls": [], "chance": 5 / 8}, ROWS[1] | {"rolls": [], "chance": 3 / 8}]}
SHEET = "1-5,Rain\n6-8,Café\n"


@pytest.fixture(params=["session", "campaign"])
def game(request, api):
    return Game.create(api, request.param)


def upload(game, content, media_type="text/csv", headers=None, **params):
    headers = {"Content-Type": media_type} | (headers or {})
    return game.send("PUT", "/tables/night-sky", headers=headers, content=content, params=params)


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


def test_head_reads_a_table_named_events_but_not_the_stream(game):
    game.do("/tables/events", "PUT", rows=ROWS)
    assert [game.send("HEAD", path).status_code for path in ("/tables/events", "/events")] == [200, 405]


def test_undo_passes_over_changes_and_removals(game):
    roll = game.do("/oracles/action")
    game.do("/tables/kept", "PUT", rows=ROWS)
    game.do("/tables/gone", "PUT", rows=ROWS)
    assert game.do("/tables/gone", "DELETE")["kind"] == "remove-table"
    assert game.do("/undo")["undoes"] == roll["seq"]
    assert [table["id"] for table in game.read("/tables")["items"]] == ["kept"]
    game.refused(404, "not-found", "/tables/gone", "DELETE")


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


def test_fifty_tables_fill_a_game(game):
    for number in range(200):
        game.do(f"/tables/t{number}", "PUT", rows=ROWS)
    game.refused(409, "game-full", "/tables/more", "PUT", rows=ROWS)
    game.do("/tables/t0", "PUT", name="Replaced", rows=ROWS)
    assert game.read("/tables/t0")["name"] == "Replaced"


def test_the_text_examples_in_openapi_work(game, api):
    body = api.get("/openapi.json").json()["paths"][f"/{game.noun}s/{{id}}/tables/{{slug}}"]["put"]["requestBody"]
    assert len(body["x-text-content"]) == 4
    for media_type, content in body["x-text-content"].items():
        rows = upload(game, content["examples"]["example"]["value"], media_type).json()["entry"]["request"]["rows"]
        assert [row["text"] for row in rows] == ["Rain", "Fog"]


def test_the_page_shows_what_its_example_prints(server):
    commands, shown = transcript_of("docs/tables.md")
    assert shown
    assert run(commands, server).split() == shown


def test_a_table_takes_narration_like_any_command(api):
    entry = Game.create(api).do(
        "/tables/mood", "PUT", rows=[{"min": 1, "max": 2, "text": "Grim"}], note="For the wake."
    )
    assert entry["note"] == "For the wake."


def test_an_upload_says_what_it_passed_over_and_keeps_only_what_is_asked(game):
    text = "# Loot\n1. A\n2. B\n\n# Loot\n1. C\n2. D\n\n# Gap\n1. E\n3. F\n"

    def upload(**params):
        return game.send("POST", "/tables", content=text, headers={"Content-Type": "text/markdown"}, params=params)

    preview, answer = upload(dry_run=True).json(), upload(only="loot-2").json()
    assert [table["id"] for table in preview["tables"]] == ["loot", "loot-2"]
    assert [(table["id"], table["rows"][0]["text"]) for table in game.read("/tables")["items"]] == [("loot-2", "C")]
    assert answer["skipped"] == preview["skipped"]
    assert "gap" in answer["skipped"][-1]["reason"]
    assert answer["entry"]["summary"].endswith("3 lines of the file were passed over.")
    assert "`gap`" in problem(upload(only="gap"), 422)["detail"]
