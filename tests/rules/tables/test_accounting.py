"""Nothing in a file is dropped or changed in silence."""

import io
import json
import random
import re
import zipfile
from itertools import count
from pathlib import Path

import openpyxl
import pytest

from api.table_files.blocks.workbooks import WORKBOOK_TYPES
from api.table_files.uploads import File, table_in, tables_in
from domain.core.errors import Malformed

CSV, MARKDOWN, PLAIN, (XLSX, ODS) = "text/csv", "text/markdown", "text/plain", WORKBOOK_TYPES
MORE = Path(__file__).parents[4] / "shared/tables/more"
INDEX = MORE / "expected.json"
MAY_BE_REFUSED = {"weight-last.csv": "weights or rolls", "unlike-digit-dice.md": "d4d6"}


def read(content, media_type=MARKDOWN, **options):
    return tables_in(File(content.encode() if isinstance(content, str) else content, media_type), None, **options)


def shown(upload):
    return [(each.name, each.dice, [[row.min, row.max, row.text] for row in each.rows]) for each in upload.tables]


def refusal(*arguments):
    with pytest.raises(Malformed) as caught:
        read(*arguments)
    return caught.value.detail


def jumble(rng):
    """Tables, lists and prose, some of them damaged. Each Q word is used once, and never in a header."""
    words, comma = (f"Q{chr(97 + n // 26 % 26)}{chr(97 + n % 26)}" for n in count()), rng.choice(",;\t")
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
        except Malformed:
            continue
        loaded += 1
        told = str(shown(upload)) + " ".join(each.text for each in upload.skipped)
        assert [word for word in re.findall(r"Q[a-z]{2}", text) if word not in told] == [], text
        assert all(text.splitlines()[each.line - 1].strip() == each.text.split("\n")[0] for each in upload.skipped)
    assert loaded > 200


@pytest.mark.parametrize(("name", "case"), json.loads(INDEX.read_text()).items() if INDEX.exists() else [])
def test_a_file_of_each_further_kind(name, case):
    content = (MORE / name).read_bytes()
    if name in MAY_BE_REFUSED:
        assert MAY_BE_REFUSED[name] in refusal(content, case["content_type"])
        return
    got = shown(read(content, case["content_type"]))
    assert [each[1:] for each in got] == [(each["dice"], each["rows"]) for each in case["tables"]]
    assert all(each["name"] in (None, table[0]) for each, table in zip(case["tables"], got, strict=True))


def pipes(header, *rows):
    return "\n".join(f"| {line} |" for line in (header, "|".join("-" * (header.count("|") + 1)), *rows)) + "\n"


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
    assert [each[1:] for each in shown(read(text, media_type))] == [(dice, rows)]


@pytest.mark.parametrize("dice", ["2d6k1", "d6!", "3d6r1", "2d6 keep highest", "1d6 x 10", "2d6 (drop lowest)"])
@pytest.mark.parametrize("layout", ["dice: {},Result\n1-6,A", "{} Mood,Result\n1-6,A", "Mood ({})\n1-3 A\n4-6 B"])
def test_dice_that_are_not_understood_never_become_a_d6(dice, layout):
    assert "cannot be rolled on" in refusal(layout.format(dice), PLAIN)


def test_a_faulty_table_is_named_and_the_others_load():
    text = "# A\n" + pipes("d6 | R", "1-2 | x", "4-6 | y") + "\n# B\n" + pipes("d1 | R", "1 | z")
    upload = read(text)
    assert shown(upload) == [("B", "d1", [[1, 1, "z"]])]
    assert [(each.line, each.lines) for each in upload.skipped if "gap" in each.reason] == [(2, 3)]
    with pytest.raises(Malformed, match="gap"):
        table_in(File(text.encode(), MARKDOWN), "mine", None)


def test_a_link_to_a_name_that_two_tables_have_is_named():
    upload = read("A:\nRoll on B\nx\n\nB:\nx\ny\n\nB:\nx\ny", PLAIN)
    assert [(each.line, "several tables" in each.reason) for each in upload.skipped] == [(2, True)]
    assert upload.tables[0].rows[0].rolls == ()


def test_columns_and_a_table_column_make_several_tables():
    apart = [("Tree", "d2", [[1, 1, "Ash"], [2, 2, "Bay"]]), ("Fish", "d1", [[1, 1, "Cod"]])]
    assert shown(read("Tree,Fish\nAsh,Cod\nBay,", CSV, separate=True)) == apart
    named = read("Table,Roll,Result\nTree,1,Ash\n,2,Bay\nFish,1,Cod", CSV)
    assert (shown(named), named.skipped) == (apart, [])


def test_foundry_rerolls_a_face_with_no_row():
    results = [{"range": [1, 2], "text": "A"}, {"range": [5, 5], "text": "B"}]
    upload = read(json.dumps({"name": "N", "formula": "1d8", "replacement": False, "results": results}), "")
    assert shown(upload) == [("N", "d3", [[1, 2, "A"], [3, 3, "B"]])]
    assert [("replacement" in each.reason, "renumbered" in each.reason) for each in upload.skipped] == [(1, 0), (0, 1)]


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for place, value in cells.items():
            sheet[place] = value
    book.save(saved)
    return saved.getvalue()


def test_each_sheet_of_a_workbook_is_a_table():
    content = workbook(
        Trees={"B2": 1, "C2": "Ash", "B3": 2, "C3": "Bay"}, Gaps={"A1": 1, "B1": "x", "A2": 3, "B2": "y"}
    )
    upload = read(content, XLSX)
    assert shown(upload) == [("Trees", "d2", [[1, 1, "Ash"], [2, 2, "Bay"]])]
    assert [each.reason[:31] for each in upload.skipped] == ["In the sheet “Gaps”: On line 2,"]


def test_a_workbook_past_a_limit_is_refused():
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", b" " * (33 * 2**20))
    assert "32 MiB" in refusal(bomb.getvalue(), ODS)
    assert "too large" in refusal(workbook(Far={"A1": "x", "XFD1048576": "y"}), XLSX)
    assert "not an .xlsx" in refusal(workbook(Cut={"A1": "x"})[:-40], XLSX)
