import csv
import io
import random
import re

import pytest

from domain.core.errors import UnclearEncoding
from tests.rules.tables.reading import CSV, MARKDOWN, PLAIN, TSV, InvalidRequest, read_tables

TYPES = (CSV, TSV, MARKDOWN, PLAIN)
RANGED = [(1, 2, "Rain"), (3, 98, "Fog, thick"), (99, 100, "Café")]
LISTED = [(1, 1, "Rain"), (2, 2, "Fog, thick"), (3, 3, "2 cafés")]
SHEET = 'Roll,Result\n1–2,Rain\n3-98,"Fog, thick"\n99-00,Café\n'
PIPES = "| dice: 1d100 | Result |\n|:--|--:|\n| 1-2 | Rain |\n| 3–98 | Fog, thick |\n| 99-00 | Café |\n"


def read(content, media_type=CSV, charset=None):
    (table,) = read_tables(content.encode() if isinstance(content, str) else content, media_type, charset)
    return table.name, [(row.min, row.max, row.text) for row in table.rows]


def refusal(*arguments):
    with pytest.raises(InvalidRequest) as caught:
        read(*arguments)
    return caught.value.detail


@pytest.mark.parametrize("media_type", TYPES)
@pytest.mark.parametrize(
    ("title", "text"),
    [
        (None, SHEET),
        (None, SHEET.replace("\n", "\r")),
        (None, f"```csv\n{SHEET}```"),
        ("Weather", f"Weather,\r\nSaved,2024-01-02\r\n,\r\n{SHEET},\r\n"),
        (None, "sep=;\nROLL;RESULT\n1-2;Rain\n3-98;Fog, thick\n99-100;Café"),
        ("Weather", "Weather\n1 - 2;Rain\n\n3 to 98;Fog, thick\n99—00;Café"),
        (None, ";Wurf;;Ergebnis;\n;01-02;;Rain;\n;03-98;;Fog, thick;\n;99-00;;Café;"),
        (None, "result\tMAX\tMin\tNotes\nRain\t2\t1\twet\nFog, thick\t98\t3\nCafé\t0\t99"),
        (None, "1\t2\tRain\n3.0\t9.8E+01\tFog, thick\n99\t00\tCafé"),
        (None, ',d100,Weather\n0,99-00,Café\n1,\'3-98,"Fog, thick"\n2,="1-2",Rain'),
        ("Weather", f"Weather,d100\n{SHEET}"),
        (None, PIPES),
        ("Weather", f"# Book\n\n## Weather\n\nRoll at dawn.\n\n{PIPES}\nSee [[Seasons|the seasons]].\n^weather"),
        ("Weather", f"---\ntype: oracle_rollable\nname: 'Weather'\n---\n{PIPES}"),
        (None, "Roll | Result\n--- | ---\n**1-2** | Rain\n3-98 | Fog, thick\n99-00 | Café"),
        ("Weather", "Weather\n1-2 Rain\n3–98 Fog, thick\n99-00 Café"),
        (None, "d100 Result\n- 1-2: Rain\n- 3-98: Fog, thick\n- 99-00: Café"),
    ],
)
def test_every_layout_gives_the_same_table(text, title, media_type):
    assert read(text, media_type) == (title, RANGED)


@pytest.mark.parametrize("media_type", [CSV, MARKDOWN, PLAIN])
@pytest.mark.parametrize(
    ("title", "text"),
    [
        (None, "Rain\nFog, thick\n2 cafés\n"),
        (None, "Rain\n\nFog, thick\n\n2 cafés\n"),
        (None, "Result\nRain\nFog, thick\n2 cafés\n"),
        ("Weather", "Weather\n\nRain\nFog, thick\n2 cafés\n"),
        ("Weather", "Weather:\nRain\nFog, thick\n2 cafés\n"),
        ("Weather", "Weather\n=======\nRain\nFog, thick\n2 cafés\n"),
        ("Weather", "# Weather\n- Rain\n* Fog, thick\n• 2 cafés\n"),
        ("3 skies", "3 skies\n1. Rain\n2) Fog, thick\n3: 2 cafés\n"),
        (None, "1 - Rain\n2 - Fog, thick\n3 - 2 cafés\n"),
        (None, "| Sky |\n|---|\n| Rain |\n| Fog, thick |\n| 2 cafés |"),
    ],
)
def test_a_list_gives_a_face_to_each_line(text, title, media_type):
    assert read(text, media_type) == (title, LISTED)


@pytest.mark.parametrize(
    ("media_type", "text", "texts"),
    [
        (MARKDOWN, "|d2|Result|\n|-|-|\n|1|This \\| that|\n|2|Up<br>down|", ["This | that", "Up\ndown"]),
        (MARKDOWN, "1. Rain\n1. Fog\n   and frost", ["Rain", "Fog and frost"]),
        (PLAIN, "Die\nOutcome", ["Die", "Outcome"]),
        (PLAIN, "1,000 coins\n2,000 coins", ["1,000 coins", "2,000 coins"]),
        (PLAIN, "Rain, thin\nFog, thick", ["Rain, thin", "Fog, thick"]),
        (CSV, '"Rain, thin"\nFog', ["Rain, thin", "Fog"]),
        (CSV, '1,"Say ""no""\nand go"\n2,20', ['Say "no"\nand go', "20"]),
        (CSV, "d2,Name,Effect\n1,Rain,Wet\n2,Fog,", ["Rain — Wet", "Fog"]),
        (TSV, '1\t"No," she says\n2\tYes', ['"No," she says', "Yes"]),
    ],
)
def test_a_result_is_kept_whole(media_type, text, texts):
    assert read(text, media_type) == (None, [(1, 1, texts[0]), (2, 2, texts[1])])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_the_encoding_is_recognised(encoding):
    assert read(SHEET.encode(encoding)) == (None, RANGED)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Un marchand pressé vous bouscule à la sortie de l'église, près du château", "cp1252"),
        ("Ein Händler grüßt freundlich, doch die Tür ist verschlossen", "cp1252"),
        ("Dozorca widział obcy samochód. Sąsiadka nie otwiera drzwi, a na schodach są świeże ślady", "cp1250"),
        ("Дворник видел чужую машину", "cp1251"),
        ("Ο θυρωρός είδε ένα ξένο αυτοκίνητο", "cp1253"),  # noqa: RUF001
        ("Kapıcı yabancı bir araba gördü. Komşu kapıyı açmıyor", "cp1254"),  # noqa: RUF001
        ("路地で猫が鳴いている", "cp932"),
        ("골목에서 고양이가 울고 있다", "cp949"),
        ("门房看见一辆陌生的汽车", "gb18030"),
        ("門房看見一輛陌生的汽車停在巷口", "cp950"),
    ],
)
@pytest.mark.parametrize("ending", ["", "\r\n", "\r\n\x1a"])
def test_what_windows_saves_is_recognised(text, encoding, ending):
    assert read(f"d6;Result\r\n1-6;{text}{ending}".encode(encoding)) == (None, [(1, 6, text)])


@pytest.mark.parametrize(("text", "other"), [("£5", "Ł5"), ("La città è deserta", "La cittа и deserta")])  # noqa: RUF001
def test_bytes_that_read_two_ways_are_refused_with_both(text, other):
    content = f"Roll,Result\n1-6,{text}\n".encode("cp1252")
    assert all(part in refusal(content) for part in (text, other, "charset="))
    assert read(content, CSV, "cp1252") == (None, [(1, 6, text)])


def test_every_likely_reading_is_offered_with_the_lines_that_tell_them_apart():
    text = "Roll;Résultat\r\n1-2;Pluie glacée\r\n3-4;“Brouillard” – épais\r\n5-6;Café à 5 €\r\n"
    with pytest.raises(UnclearEncoding) as refused:
        read(text.encode("cp1252"))
    readings = refused.value.readings
    assert (readings[0].charset, readings[0].text) == ("cp1252", "Roll;Résultat … 5-6;Café à 5 €")
    assert len({reading.text for reading in readings}) == len(readings) == 3


def test_the_last_byte_of_a_large_file_counts_towards_its_encoding():
    assert read((f"{'x' * 999}\n" * 250 + "Café").encode("cp1252"))[1][-1] == (251, 251, "Café")


def test_a_charset_is_obeyed():
    russian = "1-6,Дождь\n".encode("cp1251")
    assert read(russian, CSV, "Windows-1251") == (None, [(1, 6, "Дождь")])
    assert read(SHEET.encode("cp1252"), CSV, "ISO-8859-1") == (None, RANGED)
    assert read("1-6,é\n".encode(), CSV, "cp1252") == (None, [(1, 6, "Ã©")])
    assert "charset=" in refusal(russian, CSV, "UTF-8")
    assert "unknown" in refusal(SHEET, CSV, "punycode")
    assert "line 4" in refusal(SHEET.encode()[:-2])


@pytest.mark.parametrize(
    "date",
    ["2-Jan", "Jan-02", "1/2/2024", "2024-01-02", "2024-01-02 00:00:00", "02. Jan", "02.01.24", "45293", "1月2日"],
)
@pytest.mark.parametrize("layout", ["Roll,Result\n{},Rain\n3-6,Fog", "\n{};Rain\n3-6;Fog", "1;Rain\n{};Fog"])
def test_a_range_that_became_a_date_is_named(date, layout):
    assert refusal(layout.format(date)).startswith(f"On line 2, “{date}” looks like a range that a spreadsheet")


@pytest.mark.parametrize(
    ("media_type", "text", "line", "why"),
    [
        (CSV, 'Roll,Result\n1-2,"Rain\nand more"\n\n4-6,Fog', 5, "gap"),
        (CSV, "sep=;\n1-3;Rain\n3-6;Fog", 3, "overlap"),
        (CSV, "d8,Result\n1-6,Rain", 2, "d8"),
        (CSV, "1-2,Rain\n3-6,Fog, thick", 2, "Quote"),
        (CSV, '1-2,Rain\n3-4,"Fog\n5-6,Sun', 2, "quoted"),
        (CSV, "1-2,Rain\n3-6,", 2, "needs a text"),
        (CSV, "1-2,Rain\n3-6,F\0g", 2, "NUL"),
        (CSV, "Roll,Result\n", 1, "no rows"),
        (CSV, "Roll\n1-2\n3-6", 1, "no results"),
        (CSV, "d2,d4,Result\n1,1-2,Rain\n2,3-4,Fog", 1, "several columns of rolls"),
        (CSV, "Min,Max,Result\n1,n/a,Rain", 2, "“n/a” is not a roll"),
        (PLAIN, "2-Jan Rain\n4-Mar Fog", 1, "date"),
        (PLAIN, "1-2 Rain\n3-Apr Fog", 2, "date"),
        (PLAIN, "1-2\nRain\n3-6\nFog", 1, "same line"),
        (CSV, "1,Café\n2,Thé".encode()[:-1], 2, "cut short"),
        (PLAIN, "1. Rain\n3. Fog", 2, "gap"),
        (PLAIN, "1. Rain\nFog\n2. Sun", 2, "has no number or bullet"),
        (PLAIN, "2-Jan Rain\n3-4: Fog\n5-6: Sun", 1, "date"),
        (MARKDOWN, "- Rain\n  - Heavy", 2, "nested"),
    ],
)
def test_a_fault_names_its_line(media_type, text, line, why):
    detail = refusal(text, media_type)
    assert detail.startswith(f"On line {line}, ")
    assert why in detail


def make_cell(chance):
    """The reader drops the spaces at the end of a line, in a cell too, so none are made there."""
    middle = "".join(chance.choices('abcdeé1 ,;"\n-', k=chance.randint(0, 9)))
    return re.sub(r" +\n", "\n", f"Q{middle}x")


@pytest.mark.parametrize("has_header", [False, True])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_what_a_spreadsheet_writes_is_read_back(delimiter, encoding, has_header):
    chance = random.Random(f"{delimiter} {encoding} {has_header}")
    for _ in range(10):
        file = io.StringIO()
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerows([["Roll", "Result"]] * has_header)
        expected = []
        top = 0
        for _ in range(chance.randint(1, 8)):
            low = top + 1
            top += chance.randint(1, 9)
            text = make_cell(chance)
            expected.append((low, top, text))
            writer.writerow([f"{low}–{top}", text])
        assert read(file.getvalue().encode(encoding)) == (None, expected), file.getvalue()


PIECES = [
    *'\n\n\n,;\t|" -#.0123\0',
    "Roll",
    "min",
    "max",
    "Result",
    "d6",
    "Rain",
    "1-2",
    "---",
    "|-|",
    "2-Jan",
    "sep=;",
]


@pytest.mark.parametrize("media_type", TYPES)
def test_anything_is_a_whole_table_or_a_refusal(media_type):
    chance = random.Random(media_type)
    texts = ["".join(chance.choices(PIECES, k=chance.randint(0, 20))) for _ in range(120)]
    noises = [chance.randbytes(chance.randint(0, 12)) for _ in range(40)]
    loaded = 0
    for content in [*texts, *noises]:
        try:
            _, rows = read(content, media_type)
        except InvalidRequest:
            continue
        loaded += 1
        assert [low for low, _, _ in rows] == [1, *(high + 1 for _, high, _ in rows[:-1])], content
        assert all(text.strip() and "\0" not in text for _, _, text in rows), content
    assert loaded >= 10
