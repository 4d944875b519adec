"""A program: a workbook in, and its sheets out as JSON, or null if it is none. It fails on one that is too large."""

import io
import json
import sys

from python_calamine import CalamineError, CalamineWorkbook

_MEMORY = 512 * 1024 * 1024
_CELLS = 1_000_000
_CHARACTERS = 1024 * 1024


def sheets_of(content: bytes) -> list[tuple[str, list[list[str]]]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets, cells, characters = [], 0, 0
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name)
        bottom, right = sheet.end or (0, 0)
        if (cells := cells + (bottom + 1) * (right + 1)) > _CELLS:
            sys.exit(1)
        rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
        if (characters := characters + sum(len(cell) for row in rows for cell in row)) > _CHARACTERS:
            sys.exit(1)
        sheets.append((name, [row if any(row) else [] for row in rows]))
    return sheets


def _text(cell: object) -> str:
    return f"{cell:.12g}" if isinstance(cell, float) else str(cell)


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        print(json.dumps(sheets_of(sys.stdin.buffer.read())))
    except CalamineError as error:
        if "limit" in str(error):
            raise
        print("null")
