"""A workbook is measured before it is opened, since calamine makes room for every cell up to the farthest."""

import io
import re
import zlib
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from domain.core import limits
from domain.core.errors import malformed

MOST_CELLS = 1_000_000
NO_WORKBOOK = "This is not an .xlsx or .ods workbook, or it is cut short or has a password. Save it again, or as CSV."
TOO_LARGE = (
    "The workbook is too large: it may unpack to 32 MiB, and have 100,000 rows and 1,000,000 cells, counting the "
    "empty ones before the farthest, and 1 MiB of text. Clear what is not a table."
)
_MOST_BYTES = 32 * limits.MIB
_MOST_ROWS = 100_000
_DEEPEST = 100
_MOST_COPIED_CHARACTERS = 100_000_000
_ODS_PARTS = ("mimetype", "META-INF/manifest.xml", "content.xml")
_ODS_TAGS = {"table": "sheet", "table-row": "row", "table-cell": "cell", "covered-table-cell": "cell"}
_XLSX_TAGS = {"sheetData": "sheet", "row": "row", "c": "cell", "si": "text"}


def measure_and_repack(content: bytes) -> bytes:
    """Gives an archive of just the parts that were measured, in which a cell's error, such as #REF!, is text."""
    repacked = io.BytesIO()
    try:
        with ZipFile(io.BytesIO(content)) as archive, ZipFile(repacked, "w") as copy:
            is_ods = "content.xml" in archive.namelist()
            measure = _Measure(is_ods)
            for name in dict.fromkeys(archive.namelist()):
                if name in _ODS_PARTS or (not is_ods and name.endswith((".xml", ".rels"))):
                    with archive.open(name) as file:
                        part = file.read(_MOST_BYTES + 1)
                    measure.add_part(name, part)
                    copy.writestr(name, part.replace(b' t="e"', b' t="str"').replace(b' office:string-value=""', b""))
    except (BadZipFile, EOFError, RuntimeError, ValueError, OSError, zlib.error, expat.ExpatError):
        raise malformed("", NO_WORKBOOK) from None
    return repacked.getvalue()


class _Measure:
    """Follows the sheets' XML without keeping any of it, and stops as soon as the workbook is too large."""

    def __init__(self, is_ods: bool) -> None:
        self.is_ods = is_ods
        self.tags = _ODS_TAGS if is_ods else _XLSX_TAGS
        self.open: dict[str, dict[str, str]] = {}
        self.bytes = self.brackets = self.depth = self.earlier_cells = self.filled_cells = self.longest_text = 0
        self.row = self.column = self.bottom = self.right = self.text = 0
        self.is_filled = False

    def add_part(self, name: str, part: bytes) -> None:
        self.bytes += len(part)
        self.brackets += part.count(b"<")
        self.check()
        if name != "mimetype":
            parser = expat.ParserCreate()
            parser.StartElementHandler = self.start
            parser.EndElementHandler = self.end
            parser.CharacterDataHandler = self.add_text
            parser.EntityDeclHandler = lambda *_: self.refuse()
            parser.Parse(part, True)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > _DEEPEST:
            self.refuse()
        kind = self.tags.get(tag.rpartition(":")[2])
        if kind is None:
            self.is_filled = True
            self.text += abs(int(attributes.get("text:c", 0)))
            return
        if self.open.keys() & {kind, "cell", "text"}:
            self.refuse()
        self.open[kind] = attributes
        self.is_filled = any(key.startswith(("office:", "table:formula")) for key in attributes)
        self.text = sum(map(len, attributes.values()))

    def add_text(self, text: str) -> None:
        self.text += len(text)

    def end(self, tag: str) -> None:
        self.depth -= 1
        kind = self.tags.get(tag.rpartition(":")[2])
        if kind is None:
            return
        if kind in ("cell", "text"):
            self.longest_text = max(self.longest_text, self.text)
        if kind == "cell":
            self.end_cell()
        elif kind == "row":
            self.row = self.find_last_row()
            self.column = 0
        elif kind == "sheet":
            self.earlier_cells += self.bottom * self.right
            self.row = self.column = self.bottom = self.right = 0
        del self.open[kind]
        self.check()

    def end_cell(self) -> None:
        """Empty cells take no room. A spreadsheet writes them to the sheet's very end, for their styles."""
        cell = self.open["cell"]
        row = self.find_last_row()
        columns = rows = 1
        if self.is_ods:
            columns = abs(int(cell.get("table:number-columns-repeated", 1)))
            rows = row - self.row
        self.column += columns
        if "r" in cell and not self.is_ods:
            letters, digits = re.split(r"(?<=[A-Z])(?=[0-9])", cell["r"].upper())
            self.column = sum((int(letter, 36) - 9) * 26**power for power, letter in enumerate(letters[:8][::-1]))
            row = int(digits)
        if self.is_filled:
            self.filled_cells += columns * rows
            self.bottom = max(self.bottom, row)
            self.right = max(self.right, self.column)

    def find_last_row(self) -> int:
        attributes = self.open.get("row", {})
        if self.is_ods:
            return self.row + max(1, int(attributes.get("table:number-rows-repeated", 1)))
        return int(attributes.get("r", self.row + 1))

    def check(self) -> None:
        """Any cell may be a copy of the longest text."""
        cells = max(self.earlier_cells + self.bottom * self.right, self.filled_cells, self.brackets // 2)
        copied = max(self.filled_cells, 1) * self.longest_text
        if (
            self.bytes > _MOST_BYTES
            or self.bottom > _MOST_ROWS
            or cells > MOST_CELLS
            or copied > _MOST_COPIED_CHARACTERS
        ):
            raise malformed("", TOO_LARGE)

    def refuse(self) -> None:
        """No spreadsheet declares entities, or nests its rows, and calamine might count those differently."""
        raise malformed("", NO_WORKBOOK)
