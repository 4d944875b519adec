"""From a file to a table's title and rows. The type is a hint: the layout is read from the text itself."""

from collections.abc import Sequence
from dataclasses import replace

from domain.errors import malformed
from domain.oracles.tables import Row, row_faults
from schemas.found_tables import FoundRow, FoundTable
from schemas.jsontext import invalid
from schemas.table_text import cells, markdown
from schemas.table_text.decoding import lines_of
from schemas.table_text.grids import read_grid
from schemas.table_text.headers import label_of, title_of
from schemas.table_text.lists import read_list
from schemas.table_text.ranges import is_roll, span_of
from schemas.table_text.records import Draft, Record, fault_on, filled, unreadable

_SHEETS = {"text/csv": ",", "text/tab-separated-values": "\t"}
_MARKDOWN = "text/markdown"
TEXT_TYPES = (*_SHEETS, _MARKDOWN, "text/plain")


def read_tables(content: bytes, media_type: str, charset: str | None = None) -> list[FoundTable]:
    name, rows = read_table(content, media_type, charset)
    return [FoundTable(name, None, tuple(FoundRow(row.min, row.max, row.text) for row in rows))]


def read_table(content: bytes, media_type: str, charset: str | None = None) -> tuple[str | None, tuple[Row, ...]]:
    name, lines = markdown.without_front_matter(markdown.unfenced(lines_of(content, charset)))
    draft = _draft(lines, media_type)
    return name or draft.title, _rows(draft)


def _draft(lines: list[str], media_type: str) -> Draft:
    if delimiter := cells.hinted(lines):
        return _from_records(cells.split(["", *lines[1:]], delimiter))
    if table := markdown.table_in(lines):
        draft = _from_records(table[1])
        return _unescaped(replace(draft, title=title_of(table[0])))
    opening = next((line.lstrip() for line in lines if line.strip()), "")
    if opening.startswith(('{"', '[{"', "{\\rtf", "<?xml", "<!", "<html", "<table")) or opening.rstrip() in ("{", "["):
        raise malformed("", "This is JSON or markup, not a table as text. Send JSON as application/json.")
    if delimiter := cells.delimiter_of(lines, is_sheet=media_type in _SHEETS):
        return _from_records(cells.split(lines, delimiter))
    if media_type in _SHEETS and (records := cells.split_without_rolls(lines, _SHEETS[media_type])):
        return _from_records(records)
    draft = read_list(filled((at, [line]) for at, line in enumerate(lines, 1)), is_markdown=media_type == _MARKDOWN)
    return _unescaped(draft) if media_type == _MARKDOWN else draft


def _from_records(records: Sequence[Record]) -> Draft:
    if any(len(record.cells) > 1 for record in records):
        return read_grid(records)
    if len(records) > 1 and label_of(records[0].first) == "roll" and all(is_roll(each.first) for each in records[1:]):
        raise unreadable(records[0].line, "there are rolls, but no results. Add a column for them")
    return read_list(records, is_markdown=False)


def _unescaped(draft: Draft) -> Draft:
    items = [replace(item, text=markdown.unescaped(item.text)) for item in draft.items]
    return replace(draft, items=items, title=draft.title and markdown.unescaped(draft.title))


def _rows(draft: Draft) -> tuple[Row, ...]:
    if not draft.items:
        raise malformed("", "The table has no rows. Send one to a line, such as “1-2,Rain”.")
    rows: list[Row] = []
    for item in draft.items:
        due = rows[-1].max + 1 if rows else 1
        low, high = (due, due) if item.roll is None else span_of(item.roll, item.line, due)
        if item.most is not None:
            high = span_of(item.most, item.line, max(low, due))[1]
        rows.append(Row(low, high, item.text))
    # A sheet may have been sorted by its results.
    placed = sorted(zip(rows, draft.items, strict=True), key=lambda pair: pair[0].min)
    rows, lines = [row for row, _ in placed], [item.line for _, item in placed]
    if faults := [fault_on(lines[index], why) for index, why in row_faults(rows)]:
        raise invalid(faults)
    if draft.die not in (None, rows[-1].max):
        raise unreadable(
            lines[-1], f"the rows end at {rows[-1].max}, but the header says d{draft.die}. Make the two agree"
        )
    return tuple(rows)
