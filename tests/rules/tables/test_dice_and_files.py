"""Summed and digit dice, tables that roll on tables, and whole files."""

import json
from collections import Counter
from itertools import product

import pytest

from api.table_files.uploads import File, tables_in
from domain.core.dice import Dice
from domain.core.tables import Row, Table, row_faults
from domain.core.throws import throw_of
from domain.oracles.chain import roll_through
from domain.services.verify import verify
from schemas.export import parse_export
from tests.support.games import Game, problem


def rows(*spans):
    return [dict(zip(("min", "max", "text", "rolls"), span, strict=False)) for span in spans]


def read(document):
    return tables_in(File(json.dumps(document).encode()), None).tables


@pytest.fixture
def game(api):
    return Game.create(api)


@pytest.mark.parametrize(
    ("typed", "spelt", "sides", "total"),
    [
        ("1D8", "d8", [8], sum),
        ("2d6 + 1", "2d6+1", [6, 6], lambda faces: sum(faces) + 1),
        ("1d8+1d12", "d8+d12", [8, 12], sum),
        ("4dF", "4df", [3] * 4, lambda faces: sum(faces) - 8),
        ("d66", "d66", [6, 6], lambda faces: 10 * faces[0] + faces[1]),
    ],
)
def test_chances_agree_with_a_count_of_every_throw(typed, spelt, sides, total):
    throws = [total(faces) for faces in product(*(range(1, each + 1) for each in sides))]
    throw = throw_of(typed, min(throws))
    assert (throw.notation, list(throw.sides)) == (spelt, sides)
    assert {each: throw.chance(each, each) for each in throw.totals} == {
        each: ways / len(throws) for each, ways in Counter(throws).items()
    }


def test_d66_from_1_is_one_die_and_a_sum_has_limits():
    assert throw_of("d66", 1).sides == (66,)
    assert (throw_of("d1000000", 1).sides, throw_of("d1000001", 1)) == ((1_000_000,), None)
    assert [throw_of(each, 1) for each in ("11d6", "2d101", "0d6", "d0", "2d6*2", "")] == [None] * 6


@pytest.mark.parametrize(
    ("dice", "spans", "fault"),
    [
        ("d66", [(11, 14), (15, 22), (23, 66)], None),
        ("d66", [(11, 16), (22, 66)], "there is a gap: no row covers 21"),
        ("d66", [(11, 16), (17, 20), (21, 66)], "d66 cannot roll 20"),
        ("2d6", [(1, 12)], "a table on 2d6 starts at 2, not 1"),
        ("2d6", [(2, 11)], "the rows end at 11, but 2d6 goes up to 12"),
        ("4df", [(-4, 0), (0, 4)], "there is an overlap: an earlier row also covers 0"),
    ],
)
def test_rows_cover_just_what_the_dice_can_roll(dice, spans, fault):
    found = row_faults([Row(*span, "x") for span in spans], throw_of(dice, spans[0][0]))
    assert [why for _, why in found] == ([fault] if fault else [])


def test_a_loop_stops_at_twenty_results_and_says_so():
    loop = Table("loop", "Loop", (Row(1, 2, "Again", ("gone", "pay-the-price", "mystery", "loop")),))
    for seed in range(200):
        dice = Dice(str(seed))
        roll, remark = roll_through(loop, dice, lambda _: None)
        assert len(dice.settle()) == len(roll.results) <= 20
        assert "“gone”" in remark
        assert "20 results" in remark


def test_nested_tables_roll_depth_first_verify_and_import(api, game):
    tables = [
        {"name": "Alley", "dice": "2d6", "rows": rows((2, 6, "Rain"), (7, 12, "Trouble", ["thugs", "mood"]))},
        {"name": "Thugs", "dice": "d66", "rows": rows((11, 66, "Twins", ["action"]))},
        {"name": "Mood", "dice": "4dF", "rows": rows((-4, -1, "Sour"), (0, 4, "Sweet"))},
    ]
    added = game.do("/tables", tables=tables)["tables"]
    assert added[0] == game.read("/tables/alley")
    assert [row["chance"] for row in added[0]["rows"]] == [15 / 36, 21 / 36]
    some = problem(game.send("POST", "/oracles/alley", {"dice": {"d6": [3, 4, 2, 5]}}), 422)
    assert some["dice_needed"] == {"d3": 4, "d6": 4, "d100": 1}
    oracle = game.do("/oracles/alley", dice={"d6": [3, 4, 2, 5], "d100": [1], "d3": [1, 1, 2, 3]})["oracle"]
    assert [(each["table"], each["roll"]) for each in oracle["results"]] == [
        ("alley", 7), ("thugs", 25), ("action", 1), ("mood", -1),
    ]  # fmt: skip
    game.do("/oracles/alley")
    game.do("/reveal")
    export = game.read("/export")
    assert verify(parse_export(json.dumps(export).encode())[1].log).wrong == []
    assert api.post("/sessions/import", json=export).status_code == 201
    export["log"][2]["oracle"]["results"][0]["roll"] = 8
    assert verify(parse_export(json.dumps(export).encode())[1].log).wrong != []


def test_twenty_of_the_longest_rows_still_import(api, game):
    game.do("/tables", name="Loop", rows=rows((1, 1, "🎲" * 1000, ["loop"])))
    assert game.do("/oracles/loop")["summary"].endswith("20 results.")
    assert api.post("/sessions/import", json=game.read("/export")).status_code == 201


def test_a_dry_run_changes_nothing_and_put_takes_one_table(game):
    names = ["Action", "Café", "Café"]
    file = {"tables": [{"name": name, "rows": rows((1, 4, "x"))} for name in names]}
    shown = game.send("POST", "/tables?dry_run=true", file).json()["tables"]
    assert [table["id"] for table in shown] == ["action-2", "cafe", "cafe-2"]
    assert game.read("/tables")["items"] == []
    assert "POST" in problem(game.send("PUT", "/tables/one", file), 422)["detail"]


@pytest.mark.parametrize("path", ["foundry/pay-the-price?version=12", "foundry/pay-the-price", "datasworn"])
def test_our_own_exports_read_back(api, path):
    [price] = api.get("/oracles/pay-the-price/tables").json()["items"]
    table = read(api.get(f"/exports/{path}").json())[-1]
    assert [(row.min, row.max, row.text) for row in table.rows] == [
        (row["min"], row["max"], row["text"]) for row in price["rows"]
    ]


def test_foundry_rows_are_plain_words_and_follow_links():
    results = [
        {"range": [5, 5], "name": "Rope", "description": "<p>Fifty feet</p><p>Marsh &amp; <b>S</b>ons [[1d4]]</p>"},
        {"range": [2, 2], "type": 1, "text": "Loot", "collection": "RollTable", "resultId": "b"},
        {"range": [3, 3], "type": "document", "name": "Loot", "documentUuid": "RollTable.b"},
        {"range": [4, 4], "text": "See @UUID[RollTable.b]{this} and @UUID[Actor.z]{Marsh}"},
        {"range": [6, 6], "text": "Roll on Loot"},
    ]
    loot = {"_id": "b", "name": "Loot", "formula": "", "results": [{"range": [1, 2], "text": "Coins"}]}
    table, _ = read([{"_id": "a", "name": "Room", "formula": "2d3", "results": results}, loot])
    assert [(row.text, row.rolls) for row in table.rows] == [
        ("Loot", ("loot",)),
        ("Loot", ("loot",)),
        ("See Loot and Marsh", ("loot",)),
        ("Rope — Fifty feet Marsh & Sons [[1d4]]", ()),
        ("Roll on Loot", ("loot",)),
    ]


@pytest.mark.parametrize("span", [lambda a, b: {"roll": a and {"min": a, "max": b}}, lambda a, b: {"min": a, "max": b}])
def test_datasworn_is_walked_in_both_versions(span):
    omens = {"_id": "x/omens", "name": "Omens", "dice": "1d4", "rows": [{**span(1, 4), "text": "A", "text2": "B"}]}
    night = [
        {**span(None, None), "text": "Never rolled"},
        {**span(1, 1), "text": "[An omen](datasworn:x/omens)", "oracle_rolls": [{"oracle": "x/omens"}]},
        {**span(2, 2), "text": "Two", "oracle_rolls": [{"oracle": "x/omens", "number_of_rolls": 2}, {"oracle": None}]},
    ]
    inner = {"contents": {"night": {"_id": "x/night", "name": "Night", "dice": "1d2", "rows": night}}}
    tables = read({"datasworn_version": "0", "oracles": {"a": {"contents": {"o": omens}, "collections": {"b": inner}}}})
    assert [(row.text, row.rolls) for table in tables for row in table.rows] == [
        ("A — B", ()),
        ("Omens", ("omens",)),
        ("Two", ("omens", "omens")),
    ]
