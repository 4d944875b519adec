"""A workbook's sheets."""

import io
import re

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from api.table_files.blocks.archives import MOST_CELLS, NO_WORKBOOK, TOO_LARGE, measure_and_repack
from api.table_files.blocks.decoding import CONTROL
from api.table_files.blocks.sheets import sheet_blocks
from api.table_files.parts import Sheet, filled
from domain.core import limits
from domain.core.errors import malformed
from domain.core.wording import clip

WORKBOOK_TYPES = (
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "application/vnd.oasis.opendocument.spreadsheet",
)
_UNNAMED = re.compile(
    r"(sheet|tabelle|feuille?|hoja|foglio|blad|planilha|arkusz|лист|シート|工作表) ?\d+", re.IGNORECASE
)
_ERROR = re.compile(r"#(?:REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d{3}")


def sheets_in(content: bytes) -> list[Sheet]:
    sheets = []
    cells = characters = 0
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(measure_and_repack(content)))
        for tab in book.sheets_metadata:
            rows = _read_rows(book.get_sheet_by_name(tab.name))
            # Several tabs may show the one sheet that was measured.
            cells += sum(map(len, rows))
            characters += sum(len(cell) for row in rows for cell in row)
            if cells > MOST_CELLS or characters > limits.MIB:
                raise malformed("", TOO_LARGE)
            sheets.append(_make_sheet(clip(tab.name, limits.NAME), rows, tab.visible == SheetVisibleEnum.Visible))
    except CalamineError:
        raise malformed("", NO_WORKBOOK) from None
    return sheets


def _read_rows(sheet: CalamineSheet) -> list[list[str]]:
    rows = sheet.to_python(skip_empty_area=False)
    return [[f"{cell:.12g}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]


def _make_sheet(tab: str, rows: list[list[str]], is_visible: bool) -> Sheet:
    rows = [[CONTROL.sub(" ", cell).replace("\r\n", "\n") for cell in row] for row in rows]
    lines = ["\t".join(row) for row in rows]
    if not is_visible:
        hidden = {at: "The sheet is hidden. Show it to have it read." for at, row in enumerate(rows, 1) if any(row)}
        return Sheet(lines, [], tab=tab, reasons=hidden)
    reasons = {}
    for line, row in enumerate(rows, 1):
        for column, cell in enumerate(row):
            if _ERROR.fullmatch(cell):
                reasons[line] = f"A cell holds the error “{cell}”, and is read as empty."
                row[column] = ""
    name = None if _UNNAMED.fullmatch(tab) else tab
    return Sheet(lines, sheet_blocks(filled(enumerate(rows, 1))), name, tab=tab, reasons=reasons)
