"""A workbook's sheets."""

import io
import json
import re
import subprocess
import sys
from pathlib import Path
from zipfile import BadZipFile, ZipFile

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
_UNPACKED_MIB = 32
_SECONDS = 10
_UNPACKER = str(Path(__file__).with_name("unpacker.py"))
_UNNAMED = re.compile(
    r"(sheet|tabelle|feuille?|hoja|foglio|blad|planilha|arkusz|лист|シート|工作表) ?\d+", re.IGNORECASE
)
_NO_WORKBOOK = "This is not an .xlsx or .ods workbook, or it is cut short or has a password. Save it again, or as CSV."


def sheets_in(content: bytes) -> list[Sheet]:
    _check_unpacked_size(content)
    return [_sheet(clip(tab, limits.NAME), rows) for tab, rows in _unpacked(content)]


def _check_unpacked_size(content: bytes) -> None:
    try:
        size = sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist())
    except (BadZipFile, NotImplementedError, ValueError):
        raise malformed("", _NO_WORKBOOK) from None
    if size > _UNPACKED_MIB * limits.MIB:
        raise malformed("", f"A workbook may unpack to {_UNPACKED_MIB} MiB at most. Save just its tables, or as CSV.")


def _unpacked(content: bytes) -> list[tuple[str, list[list[str]]]]:
    """In a process of its own: calamine makes room for every cell up to the farthest, and aborts if there is none."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", _UNPACKER], input=content, capture_output=True, timeout=_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise malformed("", f"The workbook took over {_SECONDS} seconds to open. Save just its tables.") from None
    if done.returncode:
        most = "1,000,000 cells, counting the empty ones before the farthest, and 1 MiB of text"
        raise malformed("", f"The workbook is too large: it may have {most}. Clear what is not a table.")
    sheets: list[tuple[str, list[list[str]]]] | None = json.loads(done.stdout)
    if sheets is None:
        raise malformed("", _NO_WORKBOOK)
    return sheets


def _sheet(tab: str, rows: list[list[str]]) -> Sheet:
    rows = [[CONTROL.sub(" ", cell).replace("\r\n", "\n") for cell in row] for row in rows]
    name = None if _UNNAMED.fullmatch(tab) else tab
    return Sheet(["\t".join(row) for row in rows], sheet_blocks(filled(enumerate(rows, 1))), name, tab=tab)
