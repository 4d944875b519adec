"""Reads a text file or a workbook into tables, in six steps.

1. `blocks/` decodes the file and divides it into blocks, each of which may hold a table.
2. `drafts/` finds each block's header, rolls and results.
3. `row_ranges.py` works out the totals that each row covers, and the table's dice.
4. `doubts.py` marks the tables that may not be random tables at all.
5. `skipped_lines.py` lists every line that did not end up in a table.
6. `links.py` connects the rows that call for a roll on another table of the file.

A step that cannot go on raises `InvalidRequest`. From the second step on, that costs only the block or draft in hand.
"""

from dataclasses import replace

from api.table_files.blocks.decoding import decode_lines
from api.table_files.blocks.text_files import TEXT_TYPES, read_text_sheet
from api.table_files.blocks.workbooks import WORKBOOK_TYPES, read_workbook_sheets
from api.table_files.doubts import find_doubts, has_rolls
from api.table_files.drafts.drafting import draft_tables
from api.table_files.errors import add_table_name, make_line_error
from api.table_files.intermediate import Draft, SourceSheet
from api.table_files.links import link_tables
from api.table_files.parsed import ParsedFile, ParsedTable
from api.table_files.row_ranges import build_table
from api.table_files.skipped_lines import describe_lines, find_skipped_lines
from domain.core import limits
from domain.core.errors import InvalidRequest

FILE_TYPES = (*TEXT_TYPES, *WORKBOOK_TYPES)


def read_file(content: bytes, media_type: str, charset: str | None = None, *, separate: bool = False) -> ParsedFile:
    """Reads every table in a file. With `separate`, each column of results becomes a table of its own."""
    if media_type in TEXT_TYPES:
        sheets = [read_text_sheet(decode_lines(content, charset), media_type)]
    else:
        sheets = read_workbook_sheets(content)

    all_drafts: list[Draft] = []
    for sheet in sheets:
        for draft in draft_tables(sheet, separate=separate):
            sheet.drafts.append(draft)
            all_drafts.append(draft)
            _check_limits(all_drafts)

    file_has_rolls = any(has_rolls(draft) for draft in all_drafts)
    parsed = ParsedFile()
    for sheet in sheets:
        _add_sheet(parsed, sheet, file_has_rolls=file_has_rolls)
    link_tables(parsed)
    return parsed


def _check_limits(drafts: list[Draft]) -> None:
    """Refuses the file if the latest draft takes it past the limit on tables or rows."""
    latest_rows = drafts[-1].rows
    if len(drafts) > limits.TABLES:
        raise make_line_error(latest_rows[0].line, f"a file has at most {limits.TABLES} tables")
    excess = sum(len(draft.rows) for draft in drafts) - limits.UPLOAD_ROWS
    if excess > 0:
        raise make_line_error(latest_rows[-excess].line, f"a file has at most {limits.UPLOAD_ROWS:,} rows")


def _add_sheet(parsed: ParsedFile, sheet: SourceSheet, *, file_has_rolls: bool) -> None:
    """Adds a sheet's tables, faults and skipped lines to the result."""
    line_problems = dict(sheet.line_problems)
    usable_drafts = []
    tables = []
    for draft in sheet.drafts:
        try:
            table = build_table(draft)
        except InvalidRequest as error:
            named_error = add_table_name(error, draft.title or sheet.name, _find_cell_problem(sheet, draft))
            for line in draft.lines:
                line_problems[line] = named_error.detail
            # A table that would only have been in doubt is skipped without counting as a fault of the file.
            if has_rolls(draft) or not file_has_rolls:
                parsed.faults.append(named_error)
        else:
            usable_drafts.append(draft)
            tables.append(table)

    doubts = find_doubts(usable_drafts, sheet.lines, file_has_rolls=file_has_rolls)
    for draft, table, doubt in zip(usable_drafts, tables, doubts, strict=True):
        if doubt:
            table = replace(table, doubt=describe_lines(sheet, draft.lines, doubt))
        if _takes_sheet_name(table, sheet, doubts):
            table = replace(table, name=sheet.name)
        parsed.tables.append(table)
    parsed.skipped.extend(find_skipped_lines(sheet, usable_drafts, line_problems))


def _find_cell_problem(sheet: SourceSheet, draft: Draft) -> str | None:
    """Returns the first known problem among a draft's cells, such as a #REF!, which may be why it cannot be read."""
    lines = draft.lines
    for line, problem in sheet.line_problems.items():
        if lines[0] <= line <= lines[-1]:
            return f"On line {line}: {problem}"
    return None


def _takes_sheet_name(table: ParsedTable, sheet: SourceSheet, doubts: list[str | None]) -> bool:
    """Returns whether a table is named after its sheet. `doubts` has an item for each of the sheet's tables.

    A table without a name always is. In a text file, so is the only table, or the only one that is not in doubt.
    """
    if not sheet.name:
        return False
    if not table.name:
        return True
    if sheet.tab_name:
        return False
    return len(doubts) == 1 or (table.doubt is None and doubts.count(None) == 1)
