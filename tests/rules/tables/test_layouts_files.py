import json
from pathlib import Path

import pytest

from tests.rules.tables.reading import read_tables

FILES = Path(__file__).parent / "files"
PUBLIC = Path(__file__).parents[4] / "shared/tables/public"
LINKED = {"`dice: [[Backstreets^thugs]]`": "Thugs", "[Omens](oracle_rollable:backstreets/omens)": "Omens"}
SAVED = {
    "as it is": lambda text: text.encode(),
    "on Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "as UTF-16": lambda text: text.encode("utf-16"),
}


def texts_in(folder):
    index = folder / "expected.json"
    cases = json.loads(index.read_text()) if index.exists() else {}
    return [pytest.param(name, case, id=name) for name, case in cases.items() if not name.endswith(".json")]


def dice_of(table):
    return table.dice or f"d{table.rows[-1].max}"


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(("name", "case"), texts_in(FILES))
def test_a_small_file_of_each_kind_is_read(name, case, saved):
    tables = read_tables(SAVED[saved]((FILES / name).read_text()), case["content_type"])
    assert [(each.name, dice_of(each), [[row.min, row.max, row.text] for row in each.rows]) for each in tables] == [
        (each["name"], each["dice"].lower(), [[low, high, LINKED.get(text, text)] for low, high, text in each["rows"]])
        for each in case["tables"]
    ]
    rolls = {row.text: [tables[at].name for at in row.rolls] for each in tables for row in each.rows if row.rolls}
    assert rolls == {LINKED.get(text, text): [target] for text, target in case.get("rolls", {}).items()}


@pytest.mark.parametrize(("name", "case"), texts_in(PUBLIC))
def test_a_public_file_is_read(name, case):
    tables = read_tables((PUBLIC / name).read_bytes(), case["content_type"])
    assert [(dice_of(each), len(each.rows)) for each in tables] == [(e["dice"], e["rows"]) for e in case["tables"]]
    for table, expected in zip(tables, case["tables"], strict=True):
        assert expected["first"] in table.rows[0].text
        assert expected["last"] in table.rows[-1].text
