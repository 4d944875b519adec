"""The reader asks where it is unsure, and a table in doubt loads only when it is asked for."""

import pytest

from tests.rules.tables.reading import (
    CSV,
    FILES,
    MARKDOWN,
    PLAIN,
    list_doubts,
    list_tables,
    pipes,
    read,
    read_path,
)

DOUBTFUL = FILES / "doubtful"
ROLLED = "## Sky\n\n" + pipes("d2 | Result", "1 | Rain", "2 | Fog") + "\n"
NO_ROLLS = "no column of rolls"
GROUPS = "Blank lines split"
NUMBERS = "columns of numbers"
KINDS = [
    ("price-list.md", ["Ferry Passengers"], "Fares", NO_ROLLS),
    ("numbered-steps.md", ["Ferry Passengers"], "How to run a crossing", NO_ROLLS),
    ("stat-block.md", ["Ferry Passengers"], "River Pike", NO_ROLLS),
    ("footer-only.md", [], "Links", NO_ROLLS),
    ("bare-groups.txt", [], "Table", GROUPS),
    ("mixed-groups.txt", [], "lodger", GROUPS),
    ("lone-lookup.csv", [], "Table", NUMBERS),
    ("group-column.csv", [], "Table", "add up to 200%"),
]


def test_every_doubtful_file_has_its_case():
    assert {path.name for path in DOUBTFUL.iterdir()} == {name for name, *_ in KINDS}


@pytest.mark.parametrize(("name", "sure", "doubted", "why"), KINDS)
def test_a_file_of_each_doubtful_kind(name, sure, doubted, why):
    upload = read_path(DOUBTFUL / name)
    assert [table[0] for table in list_tables(upload)] == sure
    assert why in list_doubts(upload)[doubted]


@pytest.mark.parametrize(
    ("media_type", "text", "why"),
    [
        (MARKDOWN, pipes("Item | Price", "Rope | 2 gp", "Lamp | £5"), NUMBERS),
        (CSV, "Item,Price\nRope,1\nLamp,2\nMule,3\n", NUMBERS),
        (PLAIN, "Item,Price\nRope,5\nLamp,2\n", NUMBERS),
        (CSV, "Item,Cost,Weight\nRope,1 gp,10\nLamp,5 sp,2\n", NUMBERS),
        (PLAIN, "Rope - 2 gp\nLamp - 5 gp\n", NUMBERS),
        (CSV, "Level,Title,XP\n1,Runner,0\n2,Fixer,300\n", NUMBERS),
        (CSV, "d2,Calm,Riot\n1,20%,80%\n2,70%,30%\n", NUMBERS),
        (CSV, "Result,Chance\nRain,10%\nFog,25%\n", "add up to 35%"),
        (PLAIN, "Weather (d6):\nRain 1-3\nFog 4-5\nSun 6\n", "misread"),
        (MARKDOWN, "## Rumours (d6)\n1. A\n2. B\n3. C\n4. D\n5. E\n", "misread"),
        (PLAIN, "Rain 1-3\nFog 4-5\nSun 6\n", "misread"),
        (PLAIN, "Rain 50%\nFog 30%\nSun 20%\n", "misread"),
        (PLAIN, "1. Rain     4. Hail\n2. Fog      5. Snow\n3. Sun      6. Wind\n", "misread"),
        (PLAIN, "Trees\n\nAsh\nBay\n\nFish\n\nCod\nDab\n", GROUPS),
        (MARKDOWN, "- Ash\n- Bay\n\n- Cod\n- Dab\n", GROUPS),
        (CSV, "Tree,Use\nAsh,Oars\nBay,Soup\n,\nFish,Use\nCod,Pie\n", GROUPS),
        (PLAIN, "A wallet that holds no more than\na few dollars.\nA dry umbrella.\n", "continue the line above"),
        (CSV, "Item, Found, Flaw\nUmbrella, Depot, Bent\nSatchel, Baths\nFlask, Chapel, Leaks\n", "commas"),
        (MARKDOWN, pipes("Tree | Use", "Ash | Oars") + "**Fish**\n| Cod | Pie |\n", "title of another table"),
        (MARKDOWN, "# Book\nBy the harbour club\n\n## Trees\n- Ash\n- Bay\n", "may be prose"),
        (MARKDOWN, ROLLED + "## Gear\n- Rope\n- Lamp\n", NO_ROLLS),
        (MARKDOWN, ROLLED + "## Pike\n\nIt has a bite (d2)\n\n- Lurks\n- Flees\n", NO_ROLLS),
        (MARKDOWN, ROLLED + "## Ranks\n" + pipes("Level | Title", "1 | Runner", "2 | Fixer"), NO_ROLLS),
        (PLAIN, "Sky\n1-2 Rain\n3 Fog\n\nSteps\n1. Look\n2. Leap\n", NO_ROLLS),
    ],
)
def test_what_may_be_no_random_table_is_in_doubt(media_type, text, why):
    (doubt,) = list_doubts(read(text, media_type)).values()
    assert why in doubt


@pytest.mark.parametrize(
    ("media_type", "text", "count"),
    [
        (PLAIN, "Rain\n\nFog\n\nSun\n", 1),
        (PLAIN, "Sky\n\nRain\nFog\nSun\n", 1),
        (PLAIN, "1. Rain\n2. Fog\n\n3. Sun\n4. Hail\n", 1),
        (PLAIN, "10 gold\n20 gold\nA ruby\nA pearl\nA map\n", 1),
        (CSV, "d2,Item,Price\n1,Rope,2 gp\n2,Lamp,5 gp\n", 1),
        (CSV, "Result,Chance\nRain,33%\nFog,33%\nSun,33%\n", 1),
        (CSV, "Result,Weight\nRain,200\nSun,5\n,\nFog,100\n", 1),
        (MARKDOWN, ROLLED + "## Gear (d2)\n- Rope\n- Lamp\n", 2),
        (MARKDOWN, ROLLED + "## Gear\n\nRoll 1d2.\n\n1. Rope\n2. Lamp\n", 2),
    ],
)
def test_a_clean_file_has_no_doubt(media_type, text, count):
    upload = read(text, media_type)
    assert (len(list_tables(upload)), list_doubts(upload)) == (count, {})


def test_notes_take_neither_the_slug_nor_the_links_of_their_table():
    text = "## Sky\n- Look up\n- Then roll\n\n" + ROLLED + "## Day\n" + pipes("d1 | Result", "1 | Roll on Sky")
    tables = [table for table, _ in read(text).assign_slugs({})]
    notes, sky, day = tables
    assert (notes.id, sky.id, day.rows[0].rolls) == ("sky-2", "sky", ("sky",))
