"""Whole files: those written for this project, and other people's, which are kept outside it."""

import json
from pathlib import Path

import pytest

from tests.rules.tables.reading import FILES, list_doubts, list_tables, read, refusal

PUBLIC = Path(__file__).parents[4] / "shared/tables/public"
LINKED = {"`dice: [[Backstreets^thugs]]`": "Thugs", "[Omens](oracle_rollable:backstreets/omens)": "Omens"}
REFUSED = {"weight-last.csv": "weights or rolls", "unlike-digit-dice.md": "d4d6"}
IN_DOUBT = {"reference-table.md": ["Days to sell"]}
SAVED = {
    "as it is": lambda text: text.encode(),
    "on Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "as UTF-16": lambda text: text.encode("utf-16"),
}


def list_cases(folder):
    cases = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    return [pytest.param(name, case, id=name) for name, case in cases.items()]


def list_public_cases():
    if PUBLIC.is_dir():
        return list_cases(PUBLIC)
    reason = "Other people's table files are not ours to ship. Put them in ../shared/tables/public"
    return [pytest.param(None, None, marks=pytest.mark.skip(reason=reason))]


@pytest.mark.parametrize(
    ("folder", "others"),
    [(FILES, {"foundry-two-results.db", "ranged-grid.md", "spaced-header.csv"}), (FILES / "more", set())],
    ids=["files", "more"],
)
def test_every_file_has_its_case(folder, others):
    """The others have tests of their own, in `test_accounting.py`."""
    names = {path.name for path in folder.iterdir() if path.is_file()}
    assert names == {"expected.json", *others, *(case.id for case in list_cases(folder))}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(("name", "case"), list_cases(FILES))
def test_a_small_file_of_each_kind_is_read_without_doubt(name, case, saved):
    upload = read(SAVED[saved]((FILES / name).read_text(encoding="utf-8")), case["content_type"])
    assert (list_doubts(upload), upload.found.faults) == ({}, [])
    for (title, dice, rows), expected in zip(list_tables(upload), case["tables"], strict=True):
        assert dice == expected["dice"].lower()
        assert rows == [[low, high, LINKED.get(text, text)] for low, high, text in expected["rows"]]
        assert expected["name"] in (None, title)
    names = {table.id: table.name for table in upload.tables}
    rolls = {row.text: [names[slug] for slug in row.rolls] for each in upload.tables for row in each.rows if row.rolls}
    assert rolls == {LINKED.get(text, text): [target] for text, target in case.get("rolls", {}).items()}


@pytest.mark.parametrize(("name", "case"), list_cases(FILES / "more"))
def test_a_file_of_each_further_kind(name, case):
    content = (FILES / "more" / name).read_bytes()
    if name in REFUSED:
        assert REFUSED[name] in refusal(content, case["content_type"])
        return
    upload = read(content, case["content_type"])
    assert list(list_doubts(upload)) == IN_DOUBT.get(name, [])
    for (title, dice, rows), expected in zip(list_tables(upload), case["tables"], strict=True):
        assert (dice, rows) == (expected["dice"], expected["rows"])
        assert expected["name"] in (None, title)


@pytest.mark.outside
@pytest.mark.parametrize(("name", "case"), list_public_cases())
def test_a_public_file_is_read(name, case):
    upload = read((PUBLIC / name).read_bytes(), case["content_type"])
    assert upload.found.faults == []
    for (_, dice, rows), expected in zip(list_tables(upload), case["tables"], strict=True):
        assert (dice, len(rows)) == (expected["dice"], expected["rows"])
        assert expected["first"] in rows[0][2]
        assert expected["last"] in rows[-1][2]
