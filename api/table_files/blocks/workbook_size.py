"""Measures a workbook before calamine opens it.

Calamine makes room for every cell up to the farthest one, so a very small file could take a great deal of memory.
"""

import io
import re
import zlib
from typing import Literal, NoReturn
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from domain.core import limits
from domain.core.errors import make_field_error

MAX_CELLS = 1_000_000
NOT_A_WORKBOOK = (
    "This is not an .xlsx or .ods workbook, or it is cut short or has a password. Save it again, or as CSV."
)
TOO_LARGE = (
    "The workbook is too large: the limits are 32 MiB unpacked, 100,000 rows, 1,000,000 cells and 1 MiB of text. "
    "Empty cells count if a filled cell comes after them. Delete everything that is not a table."
)
_MAX_BYTES = 32 * limits.MIB
_MAX_ROWS = 100_000
_MAX_DEPTH = 100
_MAX_COPIED_CHARACTERS = 100_000_000

_Element = Literal["sheet", "row", "cell", "shared text"]
_ODS_PARTS = ("mimetype", "META-INF/manifest.xml", "content.xml")
_ODS_TAGS: dict[str, _Element] = {
    "table": "sheet",
    "table-row": "row",
    "table-cell": "cell",
    "covered-table-cell": "cell",
}
_XLSX_TAGS: dict[str, _Element] = {"sheetData": "sheet", "row": "row", "c": "cell", "si": "shared text"}


def measure_and_repack(content: bytes) -> bytes:
    """Refuses a workbook that is too large, and otherwise returns an archive of only the parts that were measured."""
    repacked = io.BytesIO()
    try:
        with ZipFile(io.BytesIO(content)) as archive, ZipFile(repacked, "w") as copy:
            is_ods = "content.xml" in archive.namelist()
            meter = _WorkbookMeter(is_ods=is_ods)
            unique_names = dict.fromkeys(archive.namelist())
            for name in unique_names:
                if name in _ODS_PARTS or (not is_ods and name.endswith((".xml", ".rels"))):
                    with archive.open(name) as file:
                        part = file.read(_MAX_BYTES + 1)
                    meter.add_part(name, part)
                    copy.writestr(name, _turn_errors_into_text(part))
    except (BadZipFile, EOFError, RuntimeError, ValueError, OSError, zlib.error, expat.ExpatError):
        raise make_field_error("", NOT_A_WORKBOOK) from None
    return repacked.getvalue()


def _turn_errors_into_text(part: bytes) -> bytes:
    """Rewrites the XML of .xlsx and .ods so that a cell's error, such as #REF!, is read as text."""
    part = part.replace(b' t="e"', b' t="str"')
    return part.replace(b' office:string-value=""', b"")


def _parse_cell_reference(reference: str) -> tuple[int, int]:
    """Returns the column and the row of a reference such as `AB12`, both counted from 1."""
    letters, digits = re.split(r"(?<=[A-Z])(?=[0-9])", reference.upper())
    column = 0
    # Eight letters are already far beyond the limit.
    for letter in letters[:8]:
        # In base 36, A is 10.
        column = column * 26 + int(letter, 36) - 9
    return column, int(digits)


def _refuse_structure(*_: object) -> NoReturn:
    """Refuses XML that declares entities or nests its rows.

    No spreadsheet writes that, and calamine might count it differently than we do.
    """
    raise make_field_error("", NOT_A_WORKBOOK)


class _WorkbookMeter:
    """Follows the XML of the sheets without keeping any of it, and stops as soon as the workbook is too large."""

    def __init__(self, *, is_ods: bool) -> None:
        self._is_ods = is_ods
        self._tags = _ODS_TAGS if is_ods else _XLSX_TAGS

        # These are totals for the whole workbook.
        self._byte_count = 0
        self._tag_count = 0
        self._cells_in_earlier_sheets = 0
        self._filled_cells = 0
        self._longest_text = 0

        # These describe the current sheet.
        self._row = 0
        self._column = 0
        self._last_filled_row = 0
        self._last_filled_column = 0

        # These describe the current position in the XML.
        self._depth = 0
        self._open_elements: dict[_Element, dict[str, str]] = {}
        self._text_length = 0
        self._is_filled = False

    def add_part(self, name: str, part: bytes) -> None:
        """Measures one file of the archive."""
        self._byte_count += len(part)
        self._tag_count += part.count(b"<")
        self._check_size()
        if name == "mimetype":
            return
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start_element
        parser.EndElementHandler = self._end_element
        parser.CharacterDataHandler = self._add_text
        parser.EntityDeclHandler = _refuse_structure
        parser.Parse(part, True)

    def _start_element(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            _refuse_structure()
        element = self._classify(tag)
        if element is None:
            # Any other element inside a cell is content. In .ods, `text:c` stands for a run of that many spaces.
            self._is_filled = True
            self._text_length += abs(int(attributes.get("text:c", 0)))
            return
        if element in self._open_elements or "cell" in self._open_elements or "shared text" in self._open_elements:
            _refuse_structure()
        self._open_elements[element] = attributes
        self._is_filled = any(key.startswith(("office:", "table:formula")) for key in attributes)
        self._text_length = sum(map(len, attributes.values()))

    def _add_text(self, text: str) -> None:
        self._text_length += len(text)

    def _end_element(self, tag: str) -> None:
        self._depth -= 1
        element = self._classify(tag)
        if element is None:
            return
        if element in ("cell", "shared text"):
            self._longest_text = max(self._longest_text, self._text_length)
        if element == "cell":
            self._end_cell()
        elif element == "row":
            self._row = self._find_last_row()
            self._column = 0
        elif element == "sheet":
            self._end_sheet()
        del self._open_elements[element]
        self._check_size()

    def _classify(self, tag: str) -> _Element | None:
        local_name = tag.rpartition(":")[2]
        return self._tags.get(local_name)

    def _end_cell(self) -> None:
        attributes = self._open_elements["cell"]
        row = self._find_last_row()
        copies = 1
        if self._is_ods:
            repeated_columns = abs(int(attributes.get("table:number-columns-repeated", 1)))
            copies = repeated_columns * (row - self._row)
            self._column += repeated_columns
        elif "r" in attributes:
            self._column, row = _parse_cell_reference(attributes["r"])
        else:
            self._column += 1
        # Empty cells take no room. A spreadsheet writes them to the very end of the sheet, for their styles.
        if self._is_filled:
            self._filled_cells += copies
            self._last_filled_row = max(self._last_filled_row, row)
            self._last_filled_column = max(self._last_filled_column, self._column)

    def _end_sheet(self) -> None:
        self._cells_in_earlier_sheets += self._last_filled_row * self._last_filled_column
        self._row = 0
        self._column = 0
        self._last_filled_row = 0
        self._last_filled_column = 0

    def _find_last_row(self) -> int:
        """Returns the number of the open row, or of its last copy if it is repeated."""
        attributes = self._open_elements.get("row", {})
        if self._is_ods:
            return self._row + max(1, int(attributes.get("table:number-rows-repeated", 1)))
        return int(attributes.get("r", self._row + 1))

    def _check_size(self) -> None:
        spanned_cells = self._cells_in_earlier_sheets + self._last_filled_row * self._last_filled_column
        cell_count = max(spanned_cells, self._filled_cells, self._tag_count // 2)
        # Any cell may be a copy of the longest text.
        copied_characters = max(self._filled_cells, 1) * self._longest_text
        if (
            self._byte_count > _MAX_BYTES
            or self._last_filled_row > _MAX_ROWS
            or cell_count > MAX_CELLS
            or copied_characters > _MAX_COPIED_CHARACTERS
        ):
            raise make_field_error("", TOO_LARGE)
