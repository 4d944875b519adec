import pytest

from tests.rules.tables.reading import CSV, MARKDOWN, PLAIN, TSV, InvalidRequest, read_tables

AB = [(1, 1, "Ash"), (2, 2, "Bay")]
CD = [(1, 1, "Cod"), (2, 2, "Dab")]


def read(text, media_type):
    tables = read_tables(text.encode(), media_type)
    return [(each.name, each.dice, [(row.min, row.max, row.text) for row in each.rows]) for each in tables]


def written(text, form):
    """Cells are parted by ¦."""
    if form != "pipes":
        return read(text.replace("¦", form), {"\t": TSV, "|": PLAIN}.get(form, CSV))
    lines = [f"| {line.replace('¦', ' | ')} |" for line in text.splitlines()]
    header, *rows = lines
    return read("\n".join([header, "|---" * (header.count("|") - 1) + "|", *rows]), MARKDOWN)


@pytest.mark.parametrize("form", [",", ";", "\t", "|", "pipes"])
@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("2D6¦Mood\n2–6¦Ash\n7 to 12¦Bay", "2d6", [(2, 6, "Ash"), (7, 12, "Bay")]),
        ("Roll (d8 + d12)¦Mood\n2-6¦Ash\n7-20¦Bay", "d8+d12", [(2, 6, "Ash"), (7, 20, "Bay")]),
        ("2d6-2¦Mood\n0¦Ash\n1-10¦Bay", "2d6-2", [(0, 0, "Ash"), (1, 10, "Bay")]),
        ("4dF¦Mood\n−4 to −1¦Ash\n0–+4¦Bay", "4df", [(-4, -1, "Ash"), (0, 4, "Bay")]),
        ("d66¦Job\n11-22¦Ash\n23-66¦Bay", "d66", [(11, 22, "Ash"), (23, 66, "Bay")]),
        ("Roll¦Job\n11-36¦Ash\n41-66¦Bay", "d66", [(11, 36, "Ash"), (41, 66, "Bay")]),
        ("d66¦Job\n1-22¦Ash\n23-66¦Bay", None, [(1, 22, "Ash"), (23, 66, "Bay")]),
        ("¦1¦2\n1¦A¦B\n2¦C¦D", "d22", [(11, 11, "A"), (12, 12, "B"), (21, 21, "C"), (22, 22, "D")]),
        ("d3¦Tree¦d3¦Tree\n1¦Ash¦3¦Elm\n2¦Bay¦¦", None, [*AB, (3, 3, "Elm")]),
        ("#¦Tree¦#¦Tree\n1¦Ash¦2¦Bay\n3¦Elm¦4¦Fir", None, [*AB, (3, 3, "Elm"), (4, 4, "Fir")]),
        ("Tree¦Weight\nAsh¦3\nBay¦1", None, [(1, 3, "Ash"), (4, 4, "Bay")]),
        ("Weight¦Tree\n1¦Ash\n3¦Bay", None, [(1, 1, "Ash"), (2, 4, "Bay")]),
        ("ID¦Tree¦Chance\n1¦Ash¦75%\n2¦Bay¦25%", None, [(1, 75, "Ash"), (76, 100, "Bay")]),
        ("ID¦Tree¦Weight\n1.0¦Ash¦3.0\n2.0¦Bay¦1.0", None, [(1, 3, "Ash"), (4, 4, "Bay")]),
        ("d2¦Tree¦Weight\n1¦Ash¦9\n2¦Bay¦4", None, AB),
        ("id¦Tree\n101¦Ash\n205¦Bay", None, AB),
        ("Tree¦Use\nAsh¦Oars\nBay¦Soup", None, [(1, 1, "Ash — Oars"), (2, 2, "Bay — Soup")]),
        ("Tree¦Age\nAsh¦40\nBay¦12", None, [(1, 1, "Ash — 40"), (2, 2, "Bay — 12")]),
        ("d2¦Tree¦\n1¦Ash¦Oars\n2¦Bay¦Soup", None, [(1, 1, "Ash — Oars"), (2, 2, "Bay — Soup")]),
        ("¦¦\n1¦Ash¦Oars\n2¦Bay¦Soup", None, [(1, 1, "Ash — Oars"), (2, 2, "Bay — Soup")]),
        ("d2¦Tree\nTall¦\n1¦Ash\n¦Short\n2¦Bay", None, AB),
        ("#¦Tree\n1¦Ash\n2¦Bay", None, AB),
        ("d2¦Tree\n1¦[[Ash|it]]\n2¦Bay", None, [(1, 1, "[[Ash|it]]"), (2, 2, "Bay")]),
    ],
)
def test_columns_read_the_same_whatever_parts_them(text, dice, rows, form):
    assert written(text, form) == [(None, dice, rows)]


@pytest.mark.parametrize("media_type", [PLAIN, MARKDOWN, CSV])
@pytest.mark.parametrize(
    "text",
    [
        "Trees:\nAsh\nBay\nFish:\nCod\nDab",
        "# Trees\nAsh\nBay\n\n# Fish\nCod\nDab",
        "# Book\n\nRoll on each.\n\n## Trees\n- Ash\n- Bay\n## Fish\n- Cod\n- Dab",
        "**Trees**\nAsh\nBay\n\n**Fish**\nCod\nDab",
        "Trees\n=====\nAsh\nBay\n\nFish\n----\nCod\nDab",
        "[Trees]\nAsh\nBay\n\n[Fish]\nCod\nDab",
        "d2 Trees\nAsh\nBay\n\nFish (1d2)\nCod\nDab",
        "Trees\n1. Ash\n2. Bay\n\nFish\n1. Cod\n2. Dab",
        "Trees\n1. Ash\n2. Bay\nFish\n1. Cod\n2. Dab",
        "Trees\n- Ash\n- Bay\n\nFish\n- Cod\n- Dab",
        "Trees\nd2,Kind\n1,Ash\n2,Bay\n\nFish\nd2,Kind\n1,Cod\n2,Dab",
        "**Trees**\n|d2|Kind|\n|-|-|\n|1|Ash|\n|2|Bay|\n\n- prose\n\nFish\n---\n|d2|Kind|\n|-|-|\n|1|Cod|\n|2|Dab|",
    ],
)
def test_several_tables_stay_apart(text, media_type):
    assert read(text, media_type) == [("Trees", None, AB), ("Fish", None, CD)]


@pytest.mark.parametrize(
    ("media_type", "text", "name"),
    [
        (PLAIN, "Trees (D2)\nAsh\nBay", "Trees"),
        (PLAIN, "1d2: Trees\n1. Ash\n2. Bay", "Trees"),
        (PLAIN, "Trees\nd2 Kind\nAsh\nBay", "Trees"),
        (PLAIN, "Trees:\n# two\nAsh\n// Elm\nBay", "Trees"),
        (PLAIN, "// a note\n\nAsh\nBay", None),
        (PLAIN, "1 Ash\nSHORT ONES\n2 Bay", None),
        (CSV, '# say "so, then\nRoll,Result\n1,Ash\n// 2,Elm\n2,Bay', None),
        (CSV, "// a note\nAsh\n# another\nBay", None),
        (MARKDOWN, "#trees #wood\n<!-- a\nnote -->\n- Ash\n- Bay\n^trees", None),
        (MARKDOWN, "# Trees\n```\n|a|b|\n|-|-|\n```\n> |d2|Kind|\n> |-|-|\n> |1|Ash|\n> |2|Bay|", "Trees"),
    ],
)
def test_titles_and_notes_are_not_rows(media_type, text, name):
    assert read(text, media_type) == [(name, None, AB)]


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("2d6 rats\nAsh", None, [(1, 1, "2d6 rats"), (2, 2, "Ash")]),
        ("2d6 Mood\n2-6 Ash\n7-12 Bay", "2d6", [(2, 6, "Ash"), (7, 12, "Bay")]),
        ("Mood (4dF)\n-4 to -1: Ash\n0 to +4: Bay", "4df", [(-4, -1, "Ash"), (0, 4, "Bay")]),
        ("1d6;1d6,Job\n1-3;1-6,Ash\n4-6;1-6,Bay", "d66", [(11, 36, "Ash"), (41, 66, "Bay")]),
        (
            "1. A wallet that holds no more than\nten dollars and a note from\nMadame Orsolo.\n2. Bay",
            None,
            [(1, 1, "A wallet that holds no more than ten dollars and a note from Madame Orsolo."), (2, 2, "Bay")],
        ),
    ],
)
def test_a_plain_file_has_its_dice_and_whole_rows(text, dice, rows):
    assert [table[1:] for table in read(text, PLAIN)] == [(dice, rows)]


@pytest.mark.parametrize(
    "text",
    ["Rain\nHe says:\nFog", "A cat\nA rat\n\nA dog\n3 orcs", "Cat\n3 orcs\nDog\n1 bat\nRat\nCow", "A,Bo\nC,Di\nE,Flo"],
)
def test_a_bare_list_is_not_parted_at_a_row_that_looks_odd(text):
    ((_, _, rows),) = read(text, PLAIN)
    assert [row[2] for row in rows] == list(filter(None, text.splitlines()))


@pytest.mark.parametrize(
    ("cell", "text", "rolls"),
    [
        ("Roll twice on the Big Fish table", None, (1, 1)),
        ("A net: roll on **big fish**.", "A net: roll on big fish.", (1,)),
        ("Roll on Big Fish Market", None, ()),
        ("Roll on Trees", None, ()),
        ("[[d6]] [Big Fish](https://example.com/big-fish)", None, ()),
        ("See [[#Big Fish|these]]", "See Big Fish", (1,)),
        ("Roll on [these](#big-fish)", "Roll on Big Fish", (1,)),
        ("`dice: [](Note.md#^fish)`", "Big Fish", (1,)),
        ("`dice: [[Note#^fish]]`", "Big Fish", (1,)),
        ("[x](datasworn:oracle_rollable:mine/sea/big_fish)", "Big Fish", (1,)),
        ("@UUID[RollTable.abc]{Big Fish}", "Big Fish", (1,)),
    ],
)
def test_a_row_rolls_on_another_table_of_its_file(cell, text, rolls):
    file = f"# Trees\n|d1|R|\n|-|-|\n|1|{cell}|\n# Big Fish\n|d1|R|\n|-|-|\n|1|Cod|\n\n^fish"
    (row,) = read_tables(file.encode(), MARKDOWN)[0].rows
    assert (row.text, row.linked_indexes) == (text or cell, rolls)


@pytest.mark.parametrize(
    ("media_type", "text", "line", "why"),
    [
        (CSV, "Roll,Result\n2-6,Ash\n7-12,Bay", 2, "name the dice"),
        (CSV, "Roll,Result\n11-49,Ash\n51-99,Bay", 2, "no row covers 1-10"),
        (CSV, "2d6,Result\n2-6,Ash\n7-11,Bay", 3, "up to 12"),
        (CSV, "11d6,Result\n11-66,Ash", 1, "ten dice"),
        (CSV, "Result,Weight\nAsh,2\nBay,often", 3, "not a weight"),
        (CSV, "Roll,Result\n1,Ash\n,Bay", 3, "roll is missing"),
        (CSV, ",1,2\n1,A,B\n2,C", 3, "grid"),
        (CSV, "Rain, thin\nFog, thick", 1, "header or a row"),
        (PLAIN, "1 Ash\nShort ones\n2 Bay", 2, "has no number or bullet"),
        (PLAIN, "1. A wallet that holds no more than\n20 dollars.\n2. Bay", 2, "gap"),
        (PLAIN, "d2 rats\nd4 bats\nd6 cats", 1, "title or a row"),
        pytest.param(PLAIN, "A:\nx\ny\n\n" * 201, 802, "200 tables", id="tables"),
        pytest.param(PLAIN, "x\n" * 10_001, 10_001, "10,000 rows", id="rows"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line(media_type, text, line, why):
    with pytest.raises(InvalidRequest) as caught:
        read(text, media_type)
    assert caught.value.detail.startswith(f"On line {line}, ")
    assert why in caught.value.detail
