"""Reads the sheets of an .xlsx or .ods workbook."""

import io
import re

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from api.table_files.blocks.decoding import CONTROL_CHARACTER
from api.table_files.blocks.stacked_tables import split_sheet_into_blocks
from api.table_files.blocks.workbook_size import MAX_CELLS, NOT_A_WORKBOOK, TOO_LARGE, measure_and_repack
from api.table_files.intermediate import SourceSheet, build_records
from domain.core import limits
from domain.core.errors import make_field_error
from domain.core.text.wording import clip

WORKBOOK_TYPES = (
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "application/vnd.oasis.opendocument.spreadsheet",
)
_DEFAULT_TAB_NAME = re.compile(
    r"(sheet|tabelle|feuille?|hoja|foglio|blad|planilha|arkusz|лист|シート|工作表) ?\d+", re.IGNORECASE
)
_CELL_ERROR = re.compile(r"#(?:REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d{3}")
_HIDDEN = "The sheet is hidden. Unhide it if you want it to be read."


def read_workbook_sheets(content: bytes) -> list[SourceSheet]:
    """Returns every sheet of a workbook, or raises `InvalidRequest` if it is damaged or too large."""
    sheets = []
    cell_count = 0
    character_count = 0
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(measure_and_repack(content)))
        for tab in workbook.sheets_metadata:
            rows = _read_rows(workbook.get_sheet_by_name(tab.name))
            # The size is checked again, since several tabs may show the one sheet that was measured.
            for row in rows:
                cell_count += len(row)
                character_count += sum(map(len, row))
            if cell_count > MAX_CELLS or character_count > limits.MIB:
                raise make_field_error("", TOO_LARGE)
            is_visible = tab.visible == SheetVisibleEnum.Visible
            sheets.append(_build_sheet(clip(tab.name, limits.NAME), rows, is_visible=is_visible))
    except CalamineError:
        raise make_field_error("", NOT_A_WORKBOOK) from None
    return sheets


def _read_rows(sheet: CalamineSheet) -> list[list[str]]:
    rows = []
    for values in sheet.to_python(skip_empty_area=False):
        rows.append([_format_value(value) for value in values])
    return rows


def _format_value(value: object) -> str:
    """Returns a cell as text. A whole number, which a spreadsheet holds as a float, has no decimal point."""
    if isinstance(value, float):
        return f"{value:.12g}"
    return str(value)


def _clean_row(row: list[str]) -> list[str]:
    return [CONTROL_CHARACTER.sub(" ", cell).replace("\r\n", "\n") for cell in row]


def _build_sheet(tab_name: str, rows: list[list[str]], *, is_visible: bool) -> SourceSheet:
    """Divides a sheet into blocks. A hidden sheet has none, and all of its rows are reported as skipped."""
    rows = [_clean_row(row) for row in rows]
    lines = ["\t".join(row) for row in rows]
    if not is_visible:
        hidden_lines = {line: _HIDDEN for line, row in enumerate(rows, 1) if any(row)}
        return SourceSheet(lines=lines, blocks=[], tab_name=tab_name, line_problems=hidden_lines)

    line_problems = {}
    for line, row in enumerate(rows, 1):
        for column, cell in enumerate(row):
            if _CELL_ERROR.fullmatch(cell):
                line_problems[line] = f"A cell holds the error “{cell}”, and is read as empty."
                row[column] = ""
    name = None if _DEFAULT_TAB_NAME.fullmatch(tab_name) else tab_name
    blocks = split_sheet_into_blocks(build_records(enumerate(rows, 1)))
    return SourceSheet(lines=lines, blocks=blocks, name=name, tab_name=tab_name, line_problems=line_problems)
