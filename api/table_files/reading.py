"""A file becomes tables in six steps: blocks, drafts, rows, doubts, accounting for what is left, and links.

A step that cannot go on raises `Malformed`. That costs only the block or the draft in hand.
"""

from dataclasses import replace

from api.table_files.accounting import describe_lines, unaccounted
from api.table_files.blocks.decoding import lines_of
from api.table_files.blocks.text import TEXT_TYPES, sheet_of
from api.table_files.blocks.workbooks import WORKBOOK_TYPES, sheets_in
from api.table_files.doubts import find_doubts, has_rolls
from api.table_files.drafts import draft_tables
from api.table_files.found import Found, FoundTable, name_table_in
from api.table_files.links import link_tables
from api.table_files.parts import Draft, Sheet, unreadable
from api.table_files.rows import table_of
from domain.core import limits
from domain.core.errors import Malformed

FILE_TYPES = (*TEXT_TYPES, *WORKBOOK_TYPES)


def read_file(content: bytes, media_type: str, charset: str | None = None, *, separate: bool = False) -> Found:
    """`separate` makes a table of each column of results."""
    is_text = media_type in TEXT_TYPES
    sheets = [sheet_of(lines_of(content, charset), media_type)] if is_text else sheets_in(content)
    drafts: list[Draft] = []
    for sheet in sheets:
        for draft in draft_tables(sheet, separate):
            sheet.drafts.append(draft)
            drafts.append(draft)
            _check_limits(drafts)
    file_has_rolls = any(map(has_rolls, drafts))
    found = Found()
    for sheet in sheets:
        _add_sheet(found, sheet, file_has_rolls)
    return link_tables(found)


def _check_limits(drafts: list[Draft]) -> None:
    """Stops a file at the draft that takes it past a limit."""
    items = drafts[-1].items
    if len(drafts) > limits.TABLES:
        raise unreadable(items[0].line, f"a file has at most {limits.TABLES} tables")
    excess = sum(len(draft.items) for draft in drafts) - limits.UPLOAD_ROWS
    if excess > 0:
        raise unreadable(items[-excess].line, f"a file has at most {limits.UPLOAD_ROWS:,} rows")


def _add_sheet(found: Found, sheet: Sheet, file_has_rolls: bool) -> None:
    reasons = dict(sheet.reasons)
    read = []
    tables = []
    for draft in sheet.drafts:
        try:
            tables.append(table_of(draft))
            read.append(draft)
        except Malformed as fault:
            lines = draft.lines
            errors = [f"On line {line}: {why}" for line, why in sheet.reasons.items() if lines[0] <= line <= lines[-1]]
            named = name_table_in(fault, draft.title or sheet.name, *errors[:1])
            reasons.update(dict.fromkeys(lines, named.detail))
            # What would only have been in doubt is passed over without being a fault of the file.
            if has_rolls(draft) or not file_has_rolls:
                found.faults.append(named)
    found.tables += _judge(sheet, read, tables, file_has_rolls)
    found.skipped += unaccounted(sheet, read, reasons)


def _judge(sheet: Sheet, drafts: list[Draft], tables: list[FoundTable], file_has_rolls: bool) -> list[FoundTable]:
    """Gives the sheet's tables their doubts, and the sheet's name where it is theirs."""
    doubts = find_doubts(drafts, sheet.lines, file_has_rolls=file_has_rolls)
    has_one_table = not sheet.tab and (len(doubts) == 1 or doubts.count(None) == 1)
    judged = []
    for draft, table, doubt in zip(drafts, tables, doubts, strict=True):
        if doubt:
            table = replace(table, doubt=describe_lines(sheet, draft.lines, doubt))
        if sheet.name and (not table.name or (has_one_table and (not doubt or len(doubts) == 1))):
            table = replace(table, name=sheet.name)
        judged.append(table)
    return judged
