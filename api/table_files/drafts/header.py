"""Finding the header among a block's records."""

from collections.abc import Sequence
from itertools import pairwise

from api.table_files.looks.headers import MOST_COLUMNS, is_header, label_of
from api.table_files.looks.ranges import is_roll, starts_at_one
from api.table_files.parts import Record, unreadable


def parted(records: Sequence[Record], header: Record | None = None) -> tuple[list[str], Record, list[Record]]:
    """The lines above the header, the header, and the rows. `header` is one that the file marks as such."""
    start = _first_row(records)
    if start == 0 and header and header.cells and not is_roll(header.first):
        start = 1
    if start is None:
        wide = next((at for at, record in enumerate(records) if len(record.cells) > 1), 0)
        start = int(bool(header.cells)) if header else wide + 1
        top = max(start - 1, 0)
        if header is None and start:
            _check_header(records[top])
    else:
        top = _header_above(records, start)
    width = header.width if header else 0
    header = records[top] if top < start else Record(records[start].line, {}, width)
    rows = [record for record in records[min(top + 1, start) :] if record.cells != header.cells]
    if not rows:
        raise unreadable(header.line, "the header has no rows under it. Add them")
    if len({at for record in (header, *rows) for at in record.cells}) > MOST_COLUMNS:
        raise unreadable(header.line, f"the table has more than {MOST_COLUMNS} columns. Keep the rolls and results")
    return [record.first for record in records[:top]], header, rows


def _first_row(records: Sequence[Record]) -> int | None:
    """The row under a header that we know, since a title may hold a date. Failing that, the first with a roll."""
    for at, (record, following) in enumerate(pairwise(records)):
        if any(map(starts_at_one, record.cells.values())):
            break
        if is_header(record) and not is_header(following):
            return at + 1
    for at, record in enumerate(records):
        if any(map(is_roll if len(record.cells) > 1 else starts_at_one, record.cells.values())):
            is_late = at > 1 and all(len(each.cells) > 1 for each in records[:at])
            return None if is_late and not is_roll(record.first) else at
    return None


def _header_above(records: Sequence[Record], start: int) -> int:
    """`start` if there is none. A group's label may stand between it and the first row."""
    if start > 0 and (len(records[start - 1].cells) > 1 or label_of(records[start - 1].first) is not None):
        return start - 1
    return start - 2 if start > 1 and records[start - 2].cells.keys() == records[start].cells.keys() else start


def _check_header(record: Record) -> None:
    first, *others = (cell.strip() for cell in record.cells.values())
    if first[0].isupper() and others and all(cell[0].islower() and not label_of(cell) for cell in others):
        raise unreadable(
            record.line,
            "this may be a header or a row. Add a header, or save a bare list as plain text. "
            "That is sent as `text/plain`",
        )
