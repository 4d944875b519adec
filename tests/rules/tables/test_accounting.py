"""Nothing in a file is dropped or changed in silence."""

import json
import random
import re
from itertools import count

import pytest

from tests.rules.tables.reading import (
    CSV,
    FILES,
    JSON,
    MARKDOWN,
    PLAIN,
    InvalidRequest,
    list_tables,
    pipes,
    read,
    read_one,
    read_path,
    refusal,
)


def jumble(rng):
    """Tables, lists and prose, some of them damaged. Each Q word is used once, and never in a header."""
    words = (f"Q{chr(97 + n // 26 % 26)}{chr(97 + n % 26)}" for n in count())
    comma = rng.choice(",;\t")
    lines = []
    for _ in range(rng.randint(1, 4)):
        lines += rng.choice([[], [f"## {next(words)}"], [f"{next(words)}:"], [f"Ask {next(words)} first.", ""]])
        header, row = rng.choice(
            [
                (["| Roll | Result | Notes |", "|-|-|-|"], "| {n} | {a} | {b} |"),
                (["| Name | Use |", "|-|-|"], "| {a} | {b} |"),
                ([comma.join(["Roll", "Result", "Notes"])], comma.join(["{n}", "{a}", "{b}"])),
                ([], "{n}. {a} {b}"),
                ([], "- {a}"),
                ([], "{a}"),
            ]
        )
        rows = [row.format(n=n, a=next(words), b=next(words)) for n in range(1, rng.randint(3, 6))]
        if rng.random() < 0.4:
            rows.insert(rng.randint(1, len(rows)), rng.choice(["// {}", "**{}**", "9 {}", "  {}"]).format(next(words)))
        lines += [*header, *rows, *rng.choice([[], [""], ["", "---"]])]
    return "\n".join(lines)


@pytest.mark.parametrize("media_type", [CSV, MARKDOWN, PLAIN])
def test_every_word_is_in_a_table_or_in_a_skipped_line(media_type):
    loaded = 0
    for seed in range(400):
        text = jumble(random.Random(seed))
        try:
            upload = read(text, media_type)
        except InvalidRequest:
            continue
        loaded += 1
        told = str(upload.tables) + " ".join(each.text for each in upload.found.skipped)
        assert [word for word in re.findall(r"Q[a-z]{2}", text) if word not in told] == [], text
        assert all(
            text.splitlines()[each.line - 1].strip() == each.text.split("\n")[0] for each in upload.found.skipped
        )
    assert loaded > 200


@pytest.mark.parametrize(
    ("media_type", "text", "dice", "rows"),
    [
        (MARKDOWN, pipes("dice: 2d6kh | R", "1-5 | A", "6 | B"), "2d6kh", [[1, 5, "A"], [6, 6, "B"]]),
        (
            MARKDOWN,
            "---\ndice: 2d2kl\n---\n" + pipes("Roll | R", "1 | A", "2 | B"),
            "2d2kl",
            [[1, 1, "A"], [2, 2, "B"]],
        ),
        (MARKDOWN, pipes("2d6 | R", "≤ 6 | A", "7 or more | B"), "2d6", [[2, 6, "A"], [7, 12, "B"]]),
        (CSV, "2d6k1,Result\n1-5,A\n6,B", "2d6kh1", [[1, 5, "A"], [6, 6, "B"]]),
        (CSV, "d99,Result\n1-10,A\n11-99,B", "d99", [[1, 10, "A"], [11, 99, "B"]]),
        (CSV, "2d66,Result\n22-77,A\n78-132,B", "2d66", [[22, 77, "A"], [78, 132, "B"]]),
        (CSV, "d8,Result\n<4,A\n>3,B", "d8", [[1, 3, "A"], [4, 8, "B"]]),
        (PLAIN, "Luck (2d6)\n6- A\n7-9 B\n10+ C", "2d6", [[2, 6, "A"], [7, 9, "B"], [10, 12, "C"]]),
        (PLAIN, "d6 Luck\n1-3: A\n4, 5: B\n6: C", "d6", [[1, 3, "A"], [4, 5, "B"], [6, 6, "C"]]),
        (CSV, 'd3,Result\n"1,3",A\n2,B', "d3", [[1, 1, "A"], [2, 2, "B"], [3, 3, "A"]]),
        (CSV, "d10,Result\n1-8,A\n9-0,B", "d10", [[1, 8, "A"], [9, 10, "B"]]),
        (CSV, "d10,Result\n0,B\n1-9,A", "d10", [[1, 9, "A"], [10, 10, "B"]]),
        (CSV, "Result;Chance\nA;87,5%\nB;12,5%\nTotal;100%", "d1000", [[1, 875, "A"], [876, 1000, "B"]]),
        (CSV, "Weight,Result\n3,A\n1,B\n4,Total", "d4", [[1, 3, "A"], [4, 4, "B"]]),
        (CSV, "Finds,\nWho,Where\nA,B\nC\nD,E", "d3", [[1, 1, "A — B"], [2, 2, "C"], [3, 3, "D — E"]]),
        (CSV, "Ash,3\nBay,3", "d6", [[1, 3, "Ash"], [4, 6, "Bay"]]),
        (CSV, "Who;Where\nA;B\nC\nD;E", "d3", [[1, 1, "A — B"], [2, 2, "C"], [3, 3, "D — E"]]),
        (
            MARKDOWN,
            pipes("d2 | R", "1 | **A** \\*\\*b\\*\\*", "2 | 2 * 3 ^id"),
            "d2",
            [[1, 1, "A **b**"], [2, 2, "2 * 3"]],
        ),
    ],
)
def test_a_way_to_write_rolls(media_type, text, dice, rows):
    assert [each[1:] for each in list_tables(read(text, media_type))] == [(dice, rows)]


@pytest.mark.parametrize("dice", ["2d6x1", "d6!", "3d6r1", "2d6 keep highest", "1d6 x 10", "2d6 (drop lowest)"])
@pytest.mark.parametrize("layout", ["dice: {},Result\n1-6,A", "{} Mood,Result\n1-6,A", "Mood ({})\n1-3 A\n4-6 B"])
def test_dice_that_are_not_understood_never_become_a_d6(dice, layout):
    assert "cannot be rolled on" in refusal(layout.format(dice), PLAIN)


def test_a_faulty_table_is_named_and_the_others_load():
    text = "# A\n" + pipes("d6 | R", "1-2 | x", "4-6 | y") + "\n# B\n" + pipes("d1 | R", "1 | z")
    upload = read(text)
    assert list_tables(upload) == [("B", "d1", [[1, 1, "z"]])]
    assert [(each.line, each.lines) for each in upload.found.skipped if "gap" in each.reason] == [(2, 3)]
    with pytest.raises(InvalidRequest, match="gap"):
        read_one(text, MARKDOWN)


def test_a_link_to_a_name_that_two_tables_have_is_named():
    upload = read("A:\nRoll on B\nx\n\nB:\nx\ny\n\nB:\nx\ny", PLAIN)
    assert [(each.line, "several tables" in each.reason) for each in upload.found.skipped] == [(2, True)]
    assert upload.tables[0].rows[0].rolls == ()


def test_columns_and_a_table_column_make_several_tables():
    apart = [("Tree", "d2", [[1, 1, "Ash"], [2, 2, "Bay"]]), ("Fish", "d1", [[1, 1, "Cod"]])]
    assert list_tables(read("Tree,Fish\nAsh,Cod\nBay,", CSV, separate=True)) == apart
    named = read("Table,Roll,Result\nTree,1,Ash\n,2,Bay\nFish,1,Cod", CSV)
    assert (list_tables(named), named.found.skipped) == (apart, [])


def test_foundry_rerolls_a_face_with_no_row():
    results = [{"range": [1, 2], "text": "A"}, {"range": [5, 5], "text": "B"}]
    upload = read(json.dumps({"name": "N", "formula": "1d8", "replacement": False, "results": results}), "")
    assert list_tables(upload) == [("N", "d3", [[1, 2, "A"], [3, 3, "B"]])]
    assert [("replacement" in each.reason, "renumbered" in each.reason) for each in upload.found.skipped] == [
        (1, 0),
        (0, 1),
    ]


def test_foundry_results_that_share_faces_are_drawn_together():
    assert list_tables(read_path(FILES / "foundry-two-results.db")) == [
        ("Low Tide", "d6", [[1, 3, "Mud; Gulls"], [4, 6, "A wreck"]]),
        ("High Tide", "d6", [[1, 3, "Spray"], [4, 6, "A seal; A bottle"]]),
    ]
    results = [{"range": [1, 4], "text": "Mud"}, {"range": [3, 6], "text": "Gulls"}]
    upload = read(json.dumps({"name": "Tide", "formula": "1d6", "results": results}), JSON)
    assert list_tables(upload) == [("Tide", "d6", [[1, 2, "Mud"], [3, 4, "Mud; Gulls"], [5, 6, "Gulls"]])]


@pytest.mark.parametrize("media_type", [CSV, PLAIN])
def test_spaces_in_a_header_change_nothing(media_type):
    rows = [[1, 1, "Tar — Bells — Porter"], [2, 2, "Fish — Gulls — Nun"], [3, 3, "Oars — Clerk"], [4, 4, "Drunk"]]
    assert list_tables(read((FILES / "spaced-header.csv").read_bytes(), media_type)) == [("Table", "d4", rows)]


@pytest.mark.parametrize(
    ("media_type", "text"),
    [
        (MARKDOWN, (FILES / "ranged-grid.md").read_text()),
        (MARKDOWN, "## Boat\n" + pipes("Roll | R", "1-9 | Skiff", "10 Or More | Punt")),
        (CSV, "Boat\nRoll,Result\n1,Skiff\n3,Punt\n"),
        (CSV, "Boat\nRoll,Result\n1,Skiff, old\n2,Punt\n"),
        (PLAIN, "Boat:\n- Skiff\n    - Old\n"),
        (PLAIN, "Boat\n1. Skiff\nBarge\n2. Punt\n"),
        (JSON, '{"name": "Boat", "formula": "1d6!", "results": [{"range": [1, 6], "text": "Skiff"}]}'),
        (JSON, '{"tables": [{"name": "Boat", "rows": [{"min": 1, "max": 0, "text": "Skiff"}]}]}'),
    ],
)
def test_a_refusal_names_its_table_and_quotes_only_the_file(media_type, text):
    quotes = re.findall("“(.*?)”", refusal(text, media_type))
    assert "Boat" in quotes
    assert [quote for quote in quotes if quote not in text and quote != "tables.0.rows.0"] == []


@pytest.mark.parametrize(
    "text", ["RainFogSun", "Roll,Result1-4,Rain5-6,Fog", "| d2 | Sky ||-|-|| 1 | Rain || 2 | Fog |"]
)
@pytest.mark.parametrize("media_type", [CSV, MARKDOWN, PLAIN])
def test_a_text_that_lost_its_line_breaks_is_refused(text, media_type):
    assert "--data-binary" in refusal(text, media_type)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        pytest.param(b"[" + b"[[]]," * 200_000 + b"[]]", "too many lists", id="lists"),
        pytest.param((b'{"a":[' + b"[[]]," * 1_000 + b"[]]}\n") * 200, "too many lists", id="a pack of lists"),
        pytest.param(b"{}\n" * 100_000, "5,000 lines", id="lines"),
        pytest.param(b'{"_id":"x","a":[' + b'{"rows":[]},' * 1_000 + b'{"rows":[]}]}', "1,000 tables", id="tables"),
        pytest.param(b'{"results":[' + b'"a row",' * 50_000 + b"0]}", "50,000 rows", id="rows"),
    ],
)
def test_tangled_json_is_refused_before_it_is_read(content, why):
    assert why in refusal(content, JSON)


@pytest.mark.parametrize("sides", [2, 3, 5, 7, 9])
def test_only_4_6_and_8_repeat_as_digits_over_unnumbered_rows(sides):
    dice = f"d{sides}{sides}"
    count = sides * sides
    rows = "- Rain\n" * count
    ((table, doubt),) = read(f"# Sky ({dice})\n{rows}").assign_slugs({})
    assert (table.name, table.dice, "do not fit" in doubt.reason) == (f"Sky ({dice})", f"d{count}", True)
    assert f"the rows end at {count}, but {dice} goes up to" in refusal(f"{dice}\n{rows}")


@pytest.mark.parametrize(("dice", "count", "first"), [("d44", 16, 11), ("d66", 36, 11), ("d33", 33, 1), ("d66", 66, 1)])
def test_unnumbered_rows_take_the_dice_that_have_as_many_totals(dice, count, first):
    ((name, read_as, rows),) = list_tables(read(f"# Sky ({dice})\n" + "- Rain\n" * count))
    assert (name, read_as, rows[0][0], rows[-1][0]) == ("Sky", dice, first, int(dice[1:]))


@pytest.mark.parametrize(
    ("media_type", "text", "why"),
    [
        (CSV, "+1,1,Rain\n+2,2,Fog\n", "“+1” is not a roll"),
        (CSV, "1,Ash,7,Bay\n2,Elm,9,Fir\n", "no row covers 3-6"),
        (CSV, "Result,Weight,Odds\nRain,1,2\n", "several columns of weights"),
        (MARKDOWN, pipes("Roll | Sky", "1 | Rain") + "2 Fog\n", "no upright bar"),
        (JSON, '{"rows": [{"min": 1, "max": 6, "text": "Rain"}], "dice": "d6!"}', "rolled on “d6!”"),
        (JSON, '{"results": [{"range": [1, 6], "text": "Rain"}, {"range": [4, 3], "text": "Fog"}]}', "runs backwards"),
        (JSON, json.dumps({"results": [{"range": [low, 500], "text": "Rain"} for low in range(1, 500)]}), "overlap"),
    ],
    ids=lambda value: value[:30],
)
def test_what_would_take_a_guess_is_refused(media_type, text, why):
    assert why in refusal(text, media_type)


def test_a_foundry_result_with_only_a_link_is_named_after_its_table():
    loot = {"_id": "b", "name": "Loot", "results": [{"range": [1, 2], "text": "Coins"}]}
    room = {"name": "Room", "results": [{"range": [1, 1], "documentUuid": "RollTable.b"}]}
    (row,) = read(json.dumps([room, loot]), JSON).tables[0].rows
    assert (row.text, row.rolls) == ("Loot", ("loot",))
