"""Finding the rolls and the results among columns."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from domain.wording import clip
from schemas.table_text.headers import Label, die_of, label_of, title_of
from schemas.table_text.ranges import is_roll, starts_at_one, tidied
from schemas.table_text.records import Draft, Item, Record, unreadable

Labels = dict[int, Label | None]
_MOST_COLUMNS = 50


def read_grid(records: Sequence[Record]) -> Draft:
    start = _first_row(records)
    has_header = start > 0 and (len(records[start - 1].cells) > 1 or label_of(records[start - 1].first) is not None)
    header = records[start - 1] if has_header else Record(records[start].line, {})
    rows = [record for record in records[start:] if record.cells != header.cells]
    if len({at for record in (header, *rows) for at in record.cells}) > _MOST_COLUMNS:
        raise unreadable(header.line, f"the table has more than {_MOST_COLUMNS} columns. Keep the rolls and results")
    labels = {at: label_of(cell) for at, cell in header.cells.items()}
    rolls = _roll_columns(labels, rows, header.line)
    texts = _text_columns(labels, rows, rolls)
    known = {*labels, *rolls, *texts}
    return Draft(
        [_item(row, rolls, texts, known) for row in rows],
        title_of([record.first for record in records[: start - has_header]]),
        die_of(header.cells.values(), header.line),
    )


def _first_row(records: Sequence[Record]) -> int:
    """The row under a header that we know, since a title may hold a date. Failing that, the first with a roll."""
    for at, (record, following) in enumerate(pairwise(records)):
        if any(map(starts_at_one, record.cells.values())):
            break
        if _is_header(record) and not _is_header(following):
            return at + 1
    for at, record in enumerate(records):
        if any(map(is_roll if len(record.cells) > 1 else starts_at_one, record.cells.values())):
            return at
    if _is_header(records[-1]):
        raise unreadable(records[-1].line, "the header has no rows under it. Add them")
    raise _no_rolls(records[0].line)


def _is_header(record: Record) -> bool:
    cells = record.cells.values()
    return len(cells) > 1 and not any(map(is_roll, cells)) and any(label_of(cell) in ("roll", "min") for cell in cells)


def _roll_columns(labels: Labels, rows: Sequence[Record], line: int) -> list[int]:
    """One column of ranges, or those of the least and the most."""
    low, high, ranges = ([at for at in labels if labels[at] == label] for label in ("min", "max", "roll"))
    counts = Counter(at for row in rows for at, cell in row.cells.items() if is_roll(cell))
    if len(low) > 1 or sum(at in counts for at in ranges) > 1:
        raise unreadable(line, "there are several columns of rolls. Put all the rows in one, each under the last")
    if low and high:
        return [low[0], high[0]]
    if ranges:
        return [max(ranges, key=counts.__getitem__)]
    numeric = [at for at in sorted(counts) if 2 * counts[at] >= len(rows) and labels.get(at) in (None, "count", "min")]
    if not numeric:
        raise _no_rolls(line)
    has_other_text = any(at not in numeric[:2] for at in rows[0].cells)
    return numeric[:2] if has_other_text and _are_bounds(numeric[:2], rows[0]) else numeric[:1]


def _are_bounds(columns: list[int], row: Record) -> bool:
    return all(tidied(row.cells.get(at, "0")).replace(".", "").isdigit() for at in columns)


def _text_columns(labels: Labels, rows: Sequence[Record], rolls: list[int]) -> list[int]:
    """The column that is called the result, or else all that the header names, or else the fullest."""
    if named := [at for at in labels if labels[at] == "text"]:
        return named
    if others := [at for at in labels if at not in rolls and labels[at] is None]:
        return others
    counts = Counter(at for row in rows for at in row.cells if at not in rolls and labels.get(at) != "count")
    return [at for at, _ in counts.most_common(1)]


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
    return Item(row.line, row.cells.get(rolls[0], ""), text, row.cells.get(rolls[1]) if rolls[1:] else None)


def _no_rolls(line: int) -> Exception:
    return unreadable(
        line, "there are several columns, but none of rolls such as 1-2. Add one, or send a bare list as text/plain"
    )
