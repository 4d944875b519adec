"""Parting a sheet whose tables stand one under another."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from api.table_files.blocks.sections import list_blocks
from api.table_files.looks.headers import is_header, label_of
from api.table_files.looks.ranges import bounds_of, is_roll
from api.table_files.parts import Block, Record, unreadable
from domain.core import limits


def sheet_blocks(records: Sequence[Record]) -> Iterator[Block]:
    if len(lines := [each.line for each in records if is_roll(each.first)]) > limits.UPLOAD_ROWS + limits.TABLES:
        raise unreadable(lines[limits.UPLOAD_ROWS], f"a file has at most {limits.UPLOAD_ROWS:,} rows")
    if any(len(record.cells) > 1 for record in records):
        return map(Block, _stacked(records))
    return list_blocks(records, is_markdown=False)


def _stacked(records: Sequence[Record]) -> Iterator[Sequence[Record]]:
    """A table starts under a new header, or where the rolls start again after a break."""
    rows = [
        at for at, record in enumerate(records) if len(record.cells) > 1 and any(map(is_roll, record.cells.values()))
    ]
    start, header = 0, next((each.cells for each in records[: rows[0] if rows else 0][::-1] if is_header(each)), None)
    if header and "table" in map(label_of, header.values()):
        rows = []
    seen: set[int] = set()
    for before, at in pairwise(rows):
        if span := bounds_of(records[before].first):
            seen.add(span[0])
        headers = [each.cells for each in records[before + 1 : at] if is_header(each)]
        low = (bounds_of(records[at].first) or (0, 0))[0]
        is_apart = records[at].line > records[before].line + 1 + "".join(records[before].cells.values()).count("\n")
        starts_again = low in seen and (headers or (is_apart and low == 1))
        if starts_again or (header and headers and headers[-1] != header):
            yield records[start : before + 1]
            start, header, seen = before + 1, headers[-1] if headers else None, set()
    yield records[start:]
