"""A file becomes tables in six steps: blocks, drafts, rows, doubts, links, and accounting for what is left.

A step that cannot go on raises `Malformed`. That costs only the block or the draft in hand.
"""

from dataclasses import dataclass, field, replace

from api.table_files.accounting import describe_lines, unaccounted
from api.table_files.blocks.decoding import lines_of
from api.table_files.blocks.text import TEXT_TYPES, sheet_of
from api.table_files.blocks.workbooks import WORKBOOK_TYPES, sheets_in
from api.table_files.doubts import find_doubts, has_rolls
from api.table_files.drafts import drafts_of, sketch
from api.table_files.found import Found, FoundTable, name_table_in
from api.table_files.links import linked
from api.table_files.parts import Draft, Sheet, unreadable
from api.table_files.rows import table_of
from domain.core import limits
from domain.core.errors import Malformed

FILE_TYPES = (*TEXT_TYPES, *WORKBOOK_TYPES)


@dataclass
class _Reading:
    """What has come of one sheet."""

    sheet: Sheet
    errors: dict[int, str]
    """What was wrong with its cells before it was read, by line."""
    drafts: list[Draft] = field(default_factory=list)
    tables: list[FoundTable] = field(default_factory=list)
    failures: list[tuple[Draft, Malformed]] = field(default_factory=list)

    def fail(self, draft: Draft, fault: Malformed) -> None:
        lines = draft.lines
        errors = [f"On line {line}: {why}" for line, why in self.errors.items() if lines[0] <= line <= lines[-1]]
        fault = name_table_in(fault, draft.title or self.sheet.name, *errors[:1])
        self.failures.append((draft, fault))
        self.sheet.reasons.update(dict.fromkeys(lines, fault.detail))


class _Tally:
    """Stops a file as soon as it is past a limit."""

    tables = rows = 0

    def count(self, lines: list[int]) -> None:
        self.tables += 1
        self.rows += len(lines)
        if self.tables > limits.TABLES:
            raise unreadable(lines[0], f"a file has at most {limits.TABLES} tables")
        if self.rows > limits.UPLOAD_ROWS:
            raise unreadable(lines[limits.UPLOAD_ROWS - self.rows], f"a file has at most {limits.UPLOAD_ROWS:,} rows")


def read_file(content: bytes, media_type: str, charset: str | None = None, *, separate: bool = False) -> Found:
    """`separate` makes a table of each column of results."""
    is_text = media_type in TEXT_TYPES
    sheets = [sheet_of(lines_of(content, charset), media_type)] if is_text else sheets_in(content)
    tally = _Tally()
    readings = [_read(sheet, separate, tally) for sheet in sheets]
    drafts = [(draft, reading.sheet.reasons) for reading in readings for draft in reading.drafts]
    failures = [failure for reading in readings for failure in reading.failures]
    file_has_rolls = any(has_rolls(draft) for draft, _ in [*drafts, *failures])
    tables = linked(drafts, [table for reading in readings for table in _judge(reading, file_has_rolls)])
    skipped = [item for reading in readings for item in unaccounted(reading.sheet, reading.drafts)]
    # What would only have been in doubt is passed over without being a fault of the file.
    return Found(tables, skipped, [fault for draft, fault in failures if has_rolls(draft) or not file_has_rolls])


def _read(sheet: Sheet, separate: bool, tally: _Tally) -> _Reading:
    reading = _Reading(sheet, dict(sheet.reasons))
    for block in (block for block in sheet.blocks if block.records):
        try:
            drafts = drafts_of(block, separate=separate)
        except Malformed as fault:
            tally.count([block.records[0].line])
            reading.fail(sketch(block), fault)
            continue
        for draft in drafts:
            tally.count([item.line for item in draft.items])
            if not block.is_among_tables:
                draft = replace(draft, dice=draft.dice or sheet.dice)
            try:
                reading.tables.append(table_of(draft))
                reading.drafts.append(draft)
            except Malformed as fault:
                reading.fail(draft, fault)
    return reading


def _judge(reading: _Reading, file_has_rolls: bool) -> list[FoundTable]:
    """Gives the sheet's tables their doubts, and the sheet's name where it is theirs."""
    sheet = reading.sheet
    doubts = find_doubts(reading.drafts, sheet.lines, file_has_rolls=file_has_rolls)
    has_one_table = not sheet.tab and (len(doubts) == 1 or doubts.count(None) == 1)
    tables = []
    for draft, table, doubt in zip(reading.drafts, reading.tables, doubts, strict=True):
        if doubt:
            table = replace(table, doubt=describe_lines(sheet, draft.lines, doubt))
        if sheet.name and (not table.name or (has_one_table and (not doubt or len(doubts) == 1))):
            table = replace(table, name=sheet.name)
        tables.append(table)
    return tables
