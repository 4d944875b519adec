"""Fuzzes the table reader, which must refuse in words that can be sent, or give a table that an export could hold."""

import contextlib
import json

from api.table_files.blocks.text_files import TEXT_TYPES
from api.table_files.reading import read_file
from api.table_files.uploads import UploadedFile, read_single_table
from domain.core.chance.tables import find_row_faults
from domain.core.chance.throws import parse_throw
from domain.core.errors import InvalidRequest
from domain.services.checks.audit import find_table_faults
from schemas.codec import encode
from tests.fuzz.engine import check_sendable

JSON = "application/json"
TEXTS = (
    'Weather\nd6,Result,Notes\n1-2,Rain,wet\n3-5,"Fog, ""thick""\nand cold",\n6,Sun,\n',
    "sep=;\nMin;Max;Text\n1;50;Pluie glacée\n51;00;Soleil\n",
    "\tRoll\tWho\tWhat\n0\t01–10\tA\tB\n1\t11..20\tC\tD\n",
    "---\nname: Weather\n---\n# Sky\n\n| d4 | Result |\n|:--|--:|\n| **1** | Rain<br>\\| |\n| 2-4 | Fog |\n\n[[a|b]]\n",
    "```md\n## Loot\n1. Gold\n   and more\n2) Silver\n3-4: Lead\n```\n",
    "Names:\n- Ash\n- Vey\n  the bold\n* Osk\n",
    "Names\n=====\nAsh\nVey\nOsk\n",
    "3 things\nd3 Result\n1 A\n2 B\n3 C\n",
    "Ash,\nVey,\n",
    "1|A\n2 to 3|B\n",
    "# A\n|2d2|R|\n|-|-|\n|2|Roll on B|\n||**x**|\n|3-4|`dice: [[n^b]]`|\n\n**B**\n|dF|R|\n|-|-|\n|-1-+1|[[a|b]]|\n^b",
    ",1,2\n1,A,B\n2,C,D\n",
    "dice: 1d2;1d2,R\n1;1-2,A\n2;1-2,B\n",
    "# note\nid,result,weight\n1,A,2\n2,B,0.5\n",
    "d4,R,d4,R\n1,A,3,C\n2,B,4,D\n\nMore\nd2,R\n1,E\n2,F\n",
    "# A\n|d2|R|\n|-|-|\n|1|x|\n|2|y|\n\n## Fares\n|Who|Price|\n|-|-|\n|A|2p|\n\nNotes:\n- a\n- b\n\n1. c\n2. d\n",
    "Where,Chance,What\nA,60%,B\n\nC,0.75,D\n",
    "d4,R,0,C\n2,B,;;;\n\nMore\nd2,R[1,E\n",
    "d2 Clubs\n// note\nA\nB\n\nDrinks:\n1 A line that is long enough to be\nwrapped.\n2 Roll on Clubs\n",
)
# fmt: off
PIECES = (
    *"\n\r\t ,;|\"'-–#*_\\:.0019²٣①½\0\x0b\x0c\x1a\x1c\x85\xa0\u2028\u200b\u3000\ufeffİ語🎲", "\n\n", "\n  ", "\r\n",
    "---", "===", "|-|", "\n|-|-|\n", "```", "<br>", "sep=|\n", "name: ", "title:", "# ", "- ", "1. ", "1-", "00",
    "d6", "2d6", "4dF", "d66", ";1", "-1", "//", "[[", "]]", "^b", "<!--", "%%", "**", "id",
    "d%", "d0", "d٣", "roll", "min", "max", "result", "weight", "no", "1e+06", "1.0", "1,000 ",
    "10+", " or less", "≤", "4,5", "kh", "{a|b}", "Table", "Total",
    "2-Jan", "1/2", "45000", "999999999", "\\ud800", "\\u0000", "1e999", "null", "[", "{",
)
# fmt: on
CHARSETS = ("utf-8", "utf-16", "utf-16-be", "utf-32", "latin1", "cp037", "cp1251", "shift_jis", "gb18030", "big5", "?")
LARGEST = 1024 * 1024


class Tables:
    """A case is the content, its media type and its charset."""

    def __init__(self):
        rows = [{"min": 1, "max": 4, "text": "Rain"}, {"min": 5, "max": 6, "text": "Fog"}]
        self.seeds = [(text.encode(), media_type, None) for text in TEXTS for media_type in TEXT_TYPES]
        self.seeds += [(json.dumps({"name": "Weather", "rows": rows}).encode(), JSON, None)] * 3

    def mutate(self, rng, case):
        content, media_type, charset = case
        for _ in range(rng.choice((1, 1, 2, 4, 8))):
            content = _edit_at_random(rng, content, rng.choice(self.seeds)[0])[:LARGEST]
        if rng.random() < 0.05:
            charset = rng.choice(CHARSETS)
            with contextlib.suppress(LookupError):
                content = content.decode(errors="replace").encode(charset, "replace")
            charset = rng.choice((charset, None))
        return content, media_type, charset

    def check(self, case):
        content, media_type, charset = case
        try:
            if media_type != JSON:
                _check_parsed_file(read_file(content, media_type, charset))
            (table,) = read_single_table(UploadedFile(content, media_type, charset), "mine", None).tables
        except InvalidRequest as refusal:
            check_sendable(refusal)
            return False
        assert list(find_table_faults([table])) == []
        assert (
            read_single_table(UploadedFile(encode(table)), "mine", None).tables[0].highest_total == table.highest_total
        )
        return True


def _check_parsed_file(parsed):
    tables = parsed.tables
    assert encode([parsed.skipped, [table.doubt for table in tables]])
    for table in tables:
        throw = parse_throw(table.dice, table.rows[0].min) if table.dice else None
        assert table.dice == (throw and throw.notation)
        assert list(find_row_faults(table.rows, throw)) == []
        assert all(0 <= index < len(tables) for row in table.rows for index in row.linked_indexes)


def _edit_at_random(rng, content, other):
    """Cuts the content short, swaps a line for one of `other`, or replaces a few bytes."""
    start = rng.randint(0, len(content))
    end = start + rng.choice((0, 0, 1, 1, 3, 10))
    piece = rng.choice(PIECES).encode()
    match rng.randrange(12):
        case 0:
            return rng.choice((content[:start], content[start:]))
        case 1:
            lines = content.split(b"\n")
            lines.insert(rng.randrange(len(lines)), rng.choice(other.split(b"\n")))
            lines.pop(rng.randrange(len(lines)))
            return b"\n".join(lines)
        case 2:
            piece = rng.randbytes(1)
        case 3:
            piece = b""
        case 4:
            piece = other[rng.randrange(len(other)) :][: rng.randint(1, 30)]
        case 5:
            piece = rng.choice((piece, content[start:end])) * rng.choices((3, 60, 1_100, 50_000), (60, 30, 4, 1))[0]
    return content[:start] + piece + content[end:]
