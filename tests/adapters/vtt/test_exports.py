import json
import re

import pytest
from jsonschema import Draft7Validator

from api.table_files.vtt.foundry import FoundryVersion, build_roll_table
from domain.core.chance.tables import Row, Table
from tests.support.games import problem
from tests.support.server import ROOT

TABLES = ["action", "target", "location", "hidden", "pay-the-price"]
CREDITED = ["Michael Elliott", "Shawn Tomkin", "CC BY 4.0", "John Harper", "CC BY 3.0"]
SCHEMA = ROOT / "../shared/specs/datasworn-0.1.0.schema.json"


@pytest.fixture(scope="module")
def package(api):
    return api.get("/exports/datasworn").json()


def assert_is_the_table(api, slug, rows):
    assert [face for low, high, _ in rows for face in range(low, high + 1)] == list(range(1, 101))
    served = api.get(f"/oracles/{slug}/tables").json()["items"][0]["rows"]
    assert rows == [(row["min"], row["max"], row["text"]) for row in served]


@pytest.mark.outside
def test_the_package_passes_the_datasworn_schema(package):
    if not SCHEMA.is_file():
        pytest.skip("Datasworn's schema is not ours to ship. Put it at ../shared/specs/datasworn-0.1.0.schema.json")
    validator = Draft7Validator(json.loads(SCHEMA.read_text()))
    validator.validate(package)
    assert not validator.is_valid(json.loads(json.dumps(package).replace('"1d100"', '"d100"')))


def test_keys_ids_and_ranges_are_sound_where_the_schema_does_not_look(api, package):
    ((name, collection),) = package["oracles"].items()
    assert all(re.fullmatch("[a-z][a-z_]{3,}", key) for key in [package["_id"], name, *collection["contents"]])
    for slug, (key, table) in zip(TABLES, collection["contents"].items(), strict=True):
        path = f"devils_dice/{name}/{key}"
        assert (table["_id"], table["dice"]) == (f"oracle_rollable:{path}", "1d100")
        assert all(row["_id"] == f"oracle_rollable.row:{path}.{at}" for at, row in enumerate(table["rows"]))
        assert_is_the_table(api, slug, [(row["roll"]["min"], row["roll"]["max"], row["text"]) for row in table["rows"]])


@pytest.mark.parametrize("slug", TABLES)
@pytest.mark.parametrize(
    ("query", "stamp", "wording"),
    [("?version=12", "12.331", ["text"]), ("?version=13", "13.341", ["description", "name"])],
)
def test_a_roll_table_has_its_versions_shape(api, slug, query, stamp, wording):
    table = api.get(f"/exports/foundry/{slug}{query}").json()
    assert (table["formula"], table["replacement"], table["_stats"]) == ("1d100", True, {"coreVersion": stamp})
    for result in table["results"]:
        assert set(result) == {"type", "range", "weight", "drawn", *wording}
        low, high = result["range"]
        assert (result["type"], result["drawn"], result["weight"]) == ("text", False, high - low + 1)
    assert_is_the_table(api, slug, [(*result["range"], result[wording[0]]) for result in table["results"]])


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("datasworn", "devils-dice-datasworn"),
        ("foundry/Pay the Price", "fvtt-rolltable-devils-dice-pay-the-price-v13"),
        ("foundry/yes-no-likely?version=12", "fvtt-rolltable-devils-dice-yes-no-likely-v12"),
    ],
)
def test_a_download_has_a_name_and_the_credits(api, path, name):
    response = api.get(f"/exports/{path}")
    assert (
        response.headers["content-disposition"] == f"attachment; filename=\"{name}.json\"; filename*=UTF-8''{name}.json"
    )
    file = response.json()
    credits_ = file["description"] if path == "datasworn" else file["flags"]["world"]["credits"]
    assert [each for each in CREDITED if each not in credits_] == []


def test_version_14_is_the_same_as_13(api):
    older, newer = (api.get("/exports/foundry/action", params={"version": version}) for version in (13, 14))
    assert (newer.status_code, newer.json()) == (200, older.json())


def test_foundry_has_no_description_to_print_in_every_chat_card(api):
    assert api.get("/exports/foundry/action").json()["description"] == ""


def test_wording_stays_text_in_foundrys_html():
    table = Table("odd", "Odd", (Row(1, 6, "<b> & co"),))
    assert build_roll_table(table, FoundryVersion.V12).results[0]["text"] == "&lt;b&gt; &amp; co"


def test_a_refusal_says_what_there_is(api):
    assert "pay-the-price" in problem(api.get("/exports/foundry/mystery"), 404)["detail"]
    assert "12, 13 or 14" in problem(api.get("/exports/foundry/action?version=11"), 422)["detail"]
