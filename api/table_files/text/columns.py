"""The layouts that have columns: tables one under another, a grid of two dice, and panes side by side."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from api.table_files.text.grids import is_header, parted, read_columns
from api.table_files.text.headers import label_of, title_of
from api.table_files.text.ranges import bounds_of, is_roll, starts_at_one
from api.table_files.text.records import Draft, Item, Record, unreadable
from api.table_files.text.sections import record_drafts
from domain.core import limits

_COLUMN_FIRST = re.compile(r"\b(first|1st)\b((?!row|second)[^.,;]){0,40}\bcolumn", re.IGNORECASE)


def sheet_drafts(records: Sequence[Record], title: str | None = None) -> Iterator[Draft]:
    if len(lines := [each.line for each in records if is_roll(each.first)]) > limits.UPLOAD_ROWS + limits.TABLES:
        raise unreadable(lines[limits.UPLOAD_ROWS], f"a file has at most {limits.UPLOAD_ROWS:,} rows")
    is_wide = any(len(record.cells) > 1 for record in records)
    for part in _stacked(records) if is_wide else [records]:
        for draft in drafts_in(part):
            yield replace(draft, title=draft.title or title)


def drafts_in(records: Sequence[Record], header: Record | None = None, prose: Sequence[str] = ()) -> Iterator[Draft]:
    if not any(len(record.cells) > 1 for record in records):
        yield from _one_column(records, header)
    elif grid := _two_dice(records, prose):
        yield grid
    else:
        above, header, rows = parted(records, header)
        starts = _pane_starts(header, rows)
        yield from _side_by_side(above, header, rows, starts) if starts else [read_columns(above, header, rows)]


def check_results(records: Sequence[Record]) -> None:
    if len(records) > 1 and label_of(records[0].first) == "roll" and all(is_roll(each.first) for each in records[1:]):
        raise unreadable(records[0].line, "there are rolls, but no results. Add a column for them")


def _one_column(records: Sequence[Record], header: Record | None) -> Iterator[Draft]:
    check_results(records)
    if header and not records:
        raise unreadable(header.line, "the header has no rows under it. Add them")
    return record_drafts(records, is_markdown=False, is_one=header is not None)


def _stacked(records: Sequence[Record]) -> Iterator[Sequence[Record]]:
    """A table starts under a new header, or where the rolls start again after a break."""
    rows = [
        at for at, record in enumerate(records) if len(record.cells) > 1 and any(map(is_roll, record.cells.values()))
    ]
    start, header = 0, next((each.cells for each in records[: rows[0] if rows else 0][::-1] if is_header(each)), None)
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


def _two_dice(records: Sequence[Record], prose: Sequence[str]) -> Draft | None:
    """One die picks the row, and another the column."""
    top = next(at for at, record in enumerate(records) if len(record.cells) > 1)
    header, rows = records[top], records[top + 1 :]
    if not rows or not starts_at_one(rows[0].first):
        return None
    side = min(rows[0].cells)
    columns = {at: span for at, cell in header.cells.items() if at > side and (span := bounds_of(cell))}
    spans = list(columns.values())
    if len(spans) < 2 or is_roll(header.cells.get(side, "")) or len(columns) < len(header.cells.keys() - {side}):
        return None
    if spans[0][0] != 1 or any(right[0] != left[1] + 1 for left, right in pairwise(spans)):
        return None
    above = [record.first for record in records[:top]]
    order = -1 if any(map(_COLUMN_FIRST.search, [*prose, *above])) else 1
    items = [item for row in rows for item in _grid_row(row, side, columns, order)]
    height = (bounds_of(rows[-1].first) or (0, 0))[1]
    return Draft(items, title_of(above), dice=f"d{height};d{spans[-1][1]}", line=header.line, above=tuple(above))


def _grid_row(row: Record, side: int, columns: dict[int, tuple[int, int]], order: int) -> list[Item]:
    span = bounds_of(row.cells.get(side, ""))
    if not span or row.cells.keys() != {side, *columns}:
        raise unreadable(row.line, "a row of the grid needs its number, and one result in each column")
    rolls = {at: ";".join(f"{low}-{high}" for low, high in (span, column)[::order]) for at, column in columns.items()}
    return [Item(row.line, roll, row.cells[at].strip()) for at, roll in rolls.items()]


def _pane_starts(header: Record, rows: Sequence[Record]) -> list[int]:
    """The columns of rolls, if there are several and each has results to its right."""
    first = next((row for row in rows if len(row.cells) > 1), rows[0])
    numeric = [at for at, cell in first.cells.items() if is_roll(cell)]
    for kind in ("min", "roll"):
        if starts := [at for at in numeric if label_of(header.cells.get(at, "")) == kind]:
            break
    else:
        starts = (
            numeric
            if _count_on(numeric, rows) and len({header.cells.get(at, "").strip() for at in numeric}) == 1
            else []
        )
    has_results = all(right - left > 1 for left, right in pairwise([*starts, max(first.cells) + 1]))
    return starts if len(starts) > 1 and has_results else []


def _count_on(columns: list[int], rows: Sequence[Record]) -> bool:
    """Whether the columns share out one die's faces."""
    spans = sorted(span for row in rows for at in columns if (span := bounds_of(row.cells.get(at, ""))))
    return len(columns) > 1 and all(b[0] in (a[1] + 1, a[1] // 10 * 10 + 11) for a, b in pairwise(spans))


def _side_by_side(above: list[str], header: Record, rows: Sequence[Record], starts: list[int]) -> list[Draft]:
    """A pane goes on from the one to its left, unless its rolls start again."""
    drafts: list[Draft] = []
    for left, right in pairwise([*starts, None]):
        left = 0 if left == starts[0] else left or 0
        head, *body = (_cut(record, left, right) for record in (header, *rows))
        pane = read_columns(above, head, [row for row in body if row.cells])
        last = drafts[-1] if drafts else None
        if last and _lowest(pane) != _lowest(last) and pane.dice in (None, last.dice):
            drafts[-1] = replace(last, items=last.items + pane.items)
        else:
            drafts.append(pane)
    return drafts


def _cut(record: Record, left: int, right: int | None) -> Record:
    cells = {at: cell for at, cell in record.cells.items() if left <= at and (right is None or at < right)}
    return replace(record, cells=cells)


def _lowest(draft: Draft) -> int:
    return min(((bounds_of(item.roll or "") or (0, 0))[0] for item in draft.items), default=0)
