"""Finding the rolls and the results among columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from api.table_files.text.dice import sides_of
from api.table_files.text.headers import Label, dice_of, label_of, title_of
from api.table_files.text.marks import ends_a_sentence, runs_on
from api.table_files.text.ranges import bounds_of, is_roll, starts_at_one, tidied
from api.table_files.text.records import Draft, Item, Record, unreadable
from domain.core.wording import clip

Labels = dict[int, Label | None]
_MOST_COLUMNS = 50


def read_grid(records: Sequence[Record]) -> Draft:
    return read_columns(*parted(records))


def parted(records: Sequence[Record], header: Record | None = None) -> tuple[list[str], Record, list[Record]]:
    """The lines above the header, the header, and the rows. `header` is one that the file marks as such."""
    start = _first_row(records)
    if start is None:
        wide = next((at for at, record in enumerate(records) if len(record.cells) > 1), 0)
        start = 0 if header and not header.cells else wide + 1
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
    if len({at for record in (header, *rows) for at in record.cells}) > _MOST_COLUMNS:
        raise unreadable(header.line, f"the table has more than {_MOST_COLUMNS} columns. Keep the rolls and results")
    return [record.first for record in records[:top]], header, rows


def read_columns(above: Sequence[str], header: Record, rows: Sequence[Record]) -> Draft:
    labels = {at: label_of(cell) for at, cell in header.cells.items()}
    rolls = _roll_columns(labels, rows, header.line)
    weight = None if rolls else _weight_column(labels, header.line)
    if rolls:
        rows = _without_labels(rows, rolls[0])
    elif weight is None:
        _check_one_table(rows)
    texts = _text_columns(labels, rows, rolls, header.width)
    known = {*labels, *rolls, *texts} or {0}
    items = [_item(row, rolls, texts, known) for row in rows]
    if weight is not None:
        items = [replace(item, weight=row.cells.get(weight, "")) for item, row in zip(items, rows, strict=True)]
    dice = dice_of(header.cells.values())
    return Draft(items, title_of(above), sides_of(dice), dice, header.line, tuple(above))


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
            return None if is_late and not is_roll(record.first) and not _has_one(records[at:]) else at
    return None


def _has_one(records: Sequence[Record]) -> bool:
    return any(starts_at_one(cell) for record in records for cell in record.cells.values())


def _header_above(records: Sequence[Record], start: int) -> int:
    """`start` if there is none. A group's label may stand between it and the first row."""
    if start > 0 and (len(records[start - 1].cells) > 1 or label_of(records[start - 1].first) is not None):
        return start - 1
    return start - 2 if start > 1 and records[start - 2].cells.keys() == records[start].cells.keys() else start


def is_header(record: Record) -> bool:
    cells = record.cells.values()
    is_known = (label_of(cell) in ("roll", "min", "weight") for cell in cells)
    return 1 < len(cells) <= _MOST_COLUMNS and not any(map(is_roll, cells)) and any(is_known)


def _check_header(record: Record) -> None:
    first, *others = (cell.strip() for cell in record.cells.values())
    if first[0].isupper() and others and all(cell[0].islower() and not label_of(cell) for cell in others):
        raise unreadable(record.line, "this may be a header or a row. Add a header, or send a bare list as text/plain")


def _check_one_table(rows: Sequence[Record]) -> None:
    for before, row in pairwise(rows):
        if row.line > before.line + 1 and len(row.cells) == 1 < len(before.cells):
            raise unreadable(row.line, "this may be a row or another table's title. Give each table a column of rolls")


def _roll_columns(labels: Labels, rows: Sequence[Record], line: int) -> list[int]:
    """One column of ranges, those of the least and the most, or none."""
    low, high, ranges = ([at for at in labels if labels[at] == label] for label in ("min", "max", "roll"))
    counts = Counter(at for row in rows for at, cell in row.cells.items() if is_roll(cell))
    if len(low) > 1 or sum(at in counts for at in ranges) > 1:
        raise unreadable(line, "there are several columns of rolls. Put all the rows in one, each under the last")
    if low and high:
        return [low[0], high[0]]
    if ranges:
        return [max(ranges, key=counts.__getitem__)]
    wide = sum(len(row.cells) > 1 for row in rows)
    numeric = [at for at in sorted(counts) if 2 * counts[at] >= wide and labels.get(at) in (None, "count", "min")]
    # Beside plain numbers, a column of “+1” is a bonus.
    numeric = [at for at in numeric if not rows[0].cells.get(at, "").lstrip().startswith("+")] or numeric
    if labels and not any(_holds_rolls(at, labels, rows) for at in numeric):
        return []
    has_other_text = any(at not in numeric[:2] for at in rows[0].cells)
    return numeric[:2] if has_other_text and _are_bounds(numeric[:2], rows[0]) else numeric[:1]


def _holds_rolls(at: int, labels: Labels, rows: Sequence[Record]) -> bool:
    """A column of numbers may as well hold ids or ages."""
    cells = [row.cells[at] for row in rows if at in row.cells]
    spans = [bounds_of(cell) for cell in cells]
    is_first = at <= min(labels)
    if any(span is None or span[0] != span[1] for span in spans) and (is_first or any(map(starts_at_one, cells))):
        return True
    if "weight" in labels.values():
        return at in labels and labels[at] != "count" and is_first and any(map(starts_at_one, cells))
    if labels.get(at) == "count":
        lows = sorted(span[0] for span in spans if span)
        return lows[:1] in ([1], [2], [3], [11]) or lows[0] < 0
    return is_first or any(map(starts_at_one, cells))


def _weight_column(labels: Labels, line: int) -> int | None:
    weights = [at for at in labels if labels[at] == "weight"]
    if len(weights) > 1:
        raise unreadable(line, "there are several columns of weights. Keep one")
    return next(iter(weights), None)


def _without_labels(rows: Sequence[Record], roll: int) -> list[Record]:
    """Skips a group's label, and joins a line that was wrapped. Any other line without a roll is left to be refused."""
    kept: list[Record] = []
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        text = row.first.strip()
        if len(row.cells) > 1 or is_roll(text) or re.match(r"\d", row.cells.get(roll, "")):
            kept.append(row)
        elif kept and text[0].islower() and runs_on(kept[-1].cells[last := max(kept[-1].cells)], text):
            kept[-1] = replace(kept[-1], cells=kept[-1].cells | {last: f"{kept[-1].cells[last].rstrip()} {text}"})
        elif not following or not is_roll(following.cells.get(roll, "")) or ends_a_sentence(text):
            kept.append(row)
    return kept


def _are_bounds(columns: list[int], row: Record) -> bool:
    return all(tidied(row.cells.get(at, "0")).replace(".", "").isdigit() for at in columns)


def _text_columns(labels: Labels, rows: Sequence[Record], rolls: list[int], width: int) -> list[int]:
    """The column that is called the result, or else all that the header has, or else the fullest."""
    counts = Counter(
        at for row in rows for at in row.cells if at not in rolls and labels.get(at) not in ("count", "weight")
    )
    worded = {at for row in rows for at, cell in row.cells.items() if not cell.strip().isdigit()}
    blank = [at for at in counts if at < width and at not in labels and (at in worded or at > min(rolls or [width]))]
    named = [at for at in labels if labels[at] == "text"]
    if texts := (named or [at for at in labels if at not in rolls and labels[at] is None]) + blank:
        return sorted(texts)
    # What follows an unquoted comma seldom opens with a capital in every row.
    full = [
        at for at in counts if not labels and all(row.cells.get(at, "").lstrip("*_ ")[:1].isupper() for row in rows)
    ]
    return sorted({*(full if len(rows) > 1 else []), *(at for at, _ in counts.most_common(1))})


def _item(row: Record, rolls: list[int], texts: list[int], known: set[int]) -> Item:
    for at, cell in row.cells.items():
        # Left of the table, a number is a data frame's index.
        if at not in known and not (at < min(known) and cell.strip().isdigit()):
            raise unreadable(
                row.line,
                f"“{clip(cell.strip(), 40)}” is in a column without a header. "
                "Quote a result that holds the delimiter, or give each column a header",
            )
    text = " — ".join(row.cells[at].strip() for at in texts if at in row.cells)
    roll = row.cells.get(rolls[0], "") if rolls else None
    return Item(row.line, roll, text, row.cells.get(rolls[1]) if rolls[1:] else None)
