"""From a file to its tables, in five steps: blocks, drafts, rows, links, and accounting for what is left.

A step that cannot go on raises `Malformed`. That costs only the block or the draft in hand.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from api.table_files.accounting import unaccounted
from api.table_files.blocks.decoding import lines_of
from api.table_files.blocks.text import TEXT_TYPES, sheet_of
from api.table_files.blocks.workbooks import WORKBOOK_TYPES, sheets_in
from api.table_files.drafts import drafts_of
from api.table_files.found import Found, FoundTable
from api.table_files.links import linked
from api.table_files.parts import Block, Draft, NotForRolling, Sheet, unreadable
from api.table_files.rows import table_of
from domain.core import limits
from domain.core.errors import Malformed

FILE_TYPES = (*TEXT_TYPES, *WORKBOOK_TYPES)


@dataclass
class _Reading:
    """What has come of one sheet."""

    sheet: Sheet
    drafts: list[Draft] = field(default_factory=list)
    tables: list[FoundTable] = field(default_factory=list)
    reasons: dict[int, str] = field(default_factory=dict)
    faults: list[Malformed] = field(default_factory=list)

    @contextmanager
    def trying(self, lines: Iterable[int]) -> Iterator[None]:
        try:
            yield
        except Malformed as fault:
            self.faults.append(fault)
            self.reasons |= dict.fromkeys(lines, fault.detail)


class _Tally:
    """Stops a file as soon as it is past a limit."""

    tables = rows = 0

    def count(self, lines: list[int]) -> None:
        self.tables, self.rows = self.tables + 1, self.rows + len(lines)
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
    drafts = [(draft, reading.reasons) for reading in readings for draft in reading.drafts]
    tables = linked(drafts, [table for reading in readings for table in reading.tables])
    skipped = [item for each in readings for item in unaccounted(each.sheet, each.drafts, each.reasons)]
    faults = [fault for reading in readings for fault in reading.faults]
    return Found(tables, skipped, [fault for fault in faults if not (tables and isinstance(fault, NotForRolling))])


def _read(sheet: Sheet, separate: bool, tally: _Tally) -> _Reading:
    reading = _Reading(sheet)
    for block in sheet.blocks:
        for draft in _drafted(block, separate, reading, tally):
            lines = [item.line for item in draft.items]
            tally.count(lines)
            with reading.trying(filter(None, [draft.line, *lines])):
                reading.tables.append(table_of(replace(draft, dice=draft.dice or sheet.dice)))
                reading.drafts.append(draft)
    if sheet.name:
        is_alone = len(reading.tables) == 1 and not sheet.tab
        reading.tables = [
            replace(each, name=sheet.name) if is_alone or not each.name else each for each in reading.tables
        ]
    return reading


def _drafted(block: Block, separate: bool, reading: _Reading, tally: _Tally) -> list[Draft]:
    lines = [record.line for record in block.records]
    with reading.trying(lines):
        return drafts_of(block, separate=separate)
    tally.count(lines[:1])
    return []
