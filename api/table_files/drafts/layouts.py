"""The layouts that have columns: a grid of two dice, panes side by side, and rows that name their table."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import pairwise

from api.table_files.drafts.columns import read_columns
from api.table_files.drafts.header import parted
from api.table_files.drafts.lists import read_list
from api.table_files.looks.dice import throw_for
from api.table_files.looks.headers import dice_of, label_of, title_of
from api.table_files.looks.ranges import bounds_of, is_roll, starts_at_one
from api.table_files.parts import Block, Draft, Item, Record, unreadable

_COLUMN_FIRST = re.compile(r"\b(first|1st)\b((?!row|second)[^.,;]){0,40}\bcolumn", re.IGNORECASE)


def drafts_in(block: Block, separate: bool) -> list[Draft]:
    records = block.records
    if block.header and not any(len(record.cells) > 1 for record in records):
        return [_one_column(records, block.header)]
    if grid := _two_dice(records, block.above):
        return [grid]
    above, header, rows = parted(records, block.header)
    if starts := _pane_starts(header, rows):
        return _side_by_side(above, header, rows, starts)
    return _by_table(header, rows, separate) or read_columns(above, header, rows, separate)


def _one_column(records: Sequence[Record], header: Record) -> Draft:
    rows = [record for record in records if record is not header]
    if not rows:
        raise unreadable(header.line, "the header has no rows under it. Add them")
    cell = next(iter(header.cells.values()), "")
    draft = read_list(rows, is_markdown=False)
    dice = draft.dice or dice_of([cell])
    return replace(draft, line=header.line, dice=dice, column=None if label_of(cell) else title_of([cell]))


def _by_table(header: Record, rows: Sequence[Record], separate: bool) -> list[Draft]:
    """A column headed Table says whose each row is. Where it is blank, the row above says."""
    column = next((at for at, cell in header.cells.items() if label_of(cell) == "table"), None)
    if column is None or column not in rows[0].cells or len(header.cells) < 2:
        return []
    tables: dict[str, list[Record]] = {}
    name = ""
    for row in rows:
        name = row.cells.get(column, name).strip()
        if row.cells.keys() - {column}:
            tables.setdefault(name, []).append(_drop(row, [column]))
    if len(tables) == len(rows) > 1:
        return []
    return [
        replace(draft, items=[replace(item, also=name) for item in draft.items])
        for name, own in tables.items()
        for draft in read_columns([name], _drop(header, [column]), own, separate)
    ]


def _drop(record: Record, columns: Container[int]) -> Record:
    return replace(record, cells={at: cell for at, cell in record.cells.items() if at not in columns})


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
    if not throw_for(f"d{height};d{spans[-1][1]}", 11):
        why = "a grid needs two like dice that are read as digits, as in d66. Make a table of each column instead"
        raise unreadable(header.line, why)
    return Draft(items, title_of(above), dice=f"d{height};d{spans[-1][1]}", line=header.line, above=tuple(above))


def _grid_row(row: Record, side: int, columns: dict[int, tuple[int, int]], order: int) -> list[Item]:
    span = bounds_of(row.cells.get(side, ""))
    if not span or row.cells.keys() != {side, *columns}:
        raise unreadable(row.line, "a row of the grid needs its number, and one result in each column")
    rolls = {at: ";".join(f"{low}-{high}" for low, high in (span, column)[::order]) for at, column in columns.items()}
    return [Item(row.line, roll, row.cells[at].strip(), also=row.cells[side]) for at, roll in rolls.items()]


def _pane_starts(header: Record, rows: Sequence[Record]) -> list[int]:
    """The columns of rolls, if there are several and each has results to its right."""
    first = next((row for row in rows if len(row.cells) > 1), rows[0])
    numeric = [at for at, cell in first.cells.items() if is_roll(cell)]
    labels = {at: label_of(header.cells.get(at, "")) for at in numeric}
    starts = [at for at in numeric if labels[at] == "min"] or [at for at in numeric if labels[at] == "roll"]
    are_headed_alike = len({header.cells.get(at, "").strip() for at in numeric}) == 1
    if not starts and are_headed_alike and sum(starts_at_one(first.cells[at]) for at in numeric) < 2:
        starts = numeric
    has_results = all(right - left > 1 for left, right in pairwise([*starts, max(first.cells) + 1]))
    return starts if len(starts) > 1 and has_results else []


def _side_by_side(above: list[str], header: Record, rows: Sequence[Record], starts: list[int]) -> list[Draft]:
    """A pane goes on from the one to its left, unless its rolls start again."""
    drafts: list[Draft] = []
    columns = {at for record in (header, *rows) for at in record.cells}
    for left, right in pairwise([0, *starts[1:], max(columns) + 1]):
        others = {at for at in columns if not left <= at < right}
        head, *body = (_drop(record, others) for record in (header, *rows))
        (pane,) = read_columns(above, head, [row for row in body if row.cells], separate=False)
        last = drafts[-1] if drafts else None
        if last and _lowest(pane) != _lowest(last) and pane.dice in (None, last.dice):
            drafts[-1] = replace(last, items=last.items + pane.items)
        else:
            drafts.append(pane)
    return drafts


def _lowest(draft: Draft) -> int:
    return min(((bounds_of(item.roll or "") or (0, 0))[0] for item in draft.items), default=0)
