"""Summed and digit dice, tables that roll on tables, and whole files."""

import json
from collections import Counter
from itertools import product

import pytest

from tests.rules.games import Game, refused, verify_export
from tests.rules.tables.reading import JSON, list_row_faults, read, read_dice, read_dice_of_table, roll_a_loop


def rows(*spans):
    return [dict(zip(("min", "max", "text", "rolls"), span, strict=False)) for span in spans]


def read_json(document):
    return read(json.dumps(document), JSON).tables


@pytest.fixture
def game():
    return Game.start("session")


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
    throw = read_dice(typed, min(throws))
    assert (throw.notation, list(throw.sides)) == (spelt, sides)
    assert {each: throw.compute_chance(each, each) for each in throw.totals} == {
        each: ways / len(throws) for each, ways in Counter(throws).items()
    }


def test_d66_from_1_is_one_die_and_a_sum_has_limits():
    assert read_dice("d66", 1).sides == (66,)
    assert (read_dice("d1000000", 1).sides, read_dice("d1000001", 1)) == ((1_000_000,), None)
    assert [read_dice(each, 1) for each in ("11d6", "2d101", "0d6", "d0", "2d6*2", "")] == [None] * 6


@pytest.mark.parametrize(
    ("dice", "lowest", "highest", "sides"),
    [
        *((f"d{die}{die}", 11, 11 * die, (die, die)) for die in (2, 3, 5, 7, 9)),
        ("d33", 1, 33, (33,)),
        ("2d66", 2, 132, (66, 66)),
        ("2d66", 22, 132, (6, 6, 6, 6)),
        ("d66+1", 2, 67, (66,)),
        ("100-d66", 34, 99, (66,)),
    ],
)
def test_a_tables_rows_say_what_its_dice_mean(dice, lowest, highest, sides):
    throw = read_dice_of_table(dice, lowest, highest)
    assert (throw.sides, throw.totals[0], throw.totals[-1]) == (sides, lowest, highest)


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
    assert list_row_faults(dice, spans) == ([fault] if fault else [])


def test_a_loop_stops_at_twenty_results_and_says_so():
    for seed in range(200):
        results, dice, remark = roll_a_loop(str(seed), ["gone", "pay-the-price", "mystery"])
        assert len(dice) == len(results) <= 20
        assert "“gone”" in remark
        assert "20 results" in remark


def test_nested_tables_roll_depth_first_verify_and_import(game):
    tables = [
        {"name": "Alley", "dice": "2d6", "rows": rows((2, 6, "Rain"), (7, 12, "Trouble", ["thugs", "mood"]))},
        {"name": "Thugs", "dice": "d66", "rows": rows((11, 66, "Twins", ["action"]))},
        {"name": "Mood", "dice": "4dF", "rows": rows((-4, -1, "Sour"), (0, 4, "Sweet"))},
    ]
    added = game.add_tables(tables=tables)["tables"]
    assert [row["chance"] for row in added[0]["rows"]] == [15 / 36, 21 / 36]
    some = game.refuses("dice-count", "oracle", "alley", dice={"d6": [3, 4, 2, 5]})
    assert some["dice_needed"] == {"d3": 4, "d6": 4, "d100": 1}
    oracle = game.play("oracle", "alley", dice={"d6": [3, 4, 2, 5], "d100": [1], "d3": [1, 1, 2, 3]})["oracle"]
    assert [(each["table"], each["roll"]) for each in oracle["results"]] == [
        ("alley", 7), ("thugs", 25), ("action", 1), ("mood", -1),
    ]  # fmt: skip
    game.play("oracle", "alley")
    game.play("reveal")
    export = game.export()
    assert verify_export(export)["wrong"] == []
    assert game.import_copy().export()["tables"] == export["tables"]
    export["log"][2]["oracle"]["results"][0]["roll"] = 8
    assert verify_export(export)["wrong"] != []


def test_twenty_of_the_longest_rows_still_import(game):
    game.add_tables(name="Loop", rows=rows((1, 1, "🎲" * 1000, ["loop"])))
    assert game.play("oracle", "loop")["summary"].endswith("20 results.")
    assert game.import_copy().entry(3) == game.entry(3)


def test_200_tables_fill_a_game_and_one_can_still_be_replaced(game):
    game.add_tables(tables=[{"name": f"T{number}", "rows": rows((1, 2, "Rain"))} for number in range(200)])
    refused("game-full", game.put_table, "more", rows=rows((1, 2, "Rain")))
    game.put_table("t0", name="Replaced", rows=rows((1, 2, "Rain")))
    assert game.export()["tables"][0]["name"] == "Replaced"


def test_undo_passes_over_changes_and_removals(game):
    roll = game.play("oracle", "action")
    game.put_table("kept", rows=rows((1, 2, "Rain")))
    game.put_table("gone", rows=rows((1, 2, "Rain")))
    assert game.play("remove-table", "gone")["kind"] == "remove-table"
    assert game.play("undo")["undoes"] == roll["seq"]
    assert [table["id"] for table in game.export()["tables"]] == ["kept"]
    game.refuses("not-found", "remove-table", "gone")


def test_a_table_takes_narration_like_any_command(game):
    assert game.put_table("mood", rows=rows((1, 2, "Grim")), note="For the wake.")["note"] == "For the wake."


def test_foundry_rows_are_plain_words_and_follow_links():
    results = [
        {"range": [5, 5], "name": "Rope", "description": "<p>Fifty feet</p><p>Marsh &amp; <b>S</b>ons [[1d4]]</p>"},
        {"range": [2, 2], "type": 1, "text": "Loot", "collection": "RollTable", "resultId": "b"},
        {"range": [3, 3], "type": "document", "name": "Loot", "documentUuid": "RollTable.b"},
        {"range": [4, 4], "text": "See @UUID[RollTable.b]{this} and @UUID[Actor.z]{Marsh}"},
        {"range": [6, 6], "text": "Roll on Loot"},
    ]
    loot = {"_id": "b", "name": "Loot", "formula": "", "results": [{"range": [1, 2], "text": "Coins"}]}
    table, _ = read_json([{"_id": "a", "name": "Room", "formula": "2d3", "results": results}, loot])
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
    tables = read_json(
        {"datasworn_version": "0", "oracles": {"a": {"contents": {"o": omens}, "collections": {"b": inner}}}}
    )
    assert [(row.text, row.rolls) for table in tables for row in table.rows] == [
        ("A — B", ()),
        ("Omens", ("omens",)),
        ("Two", ("omens", "omens")),
    ]
