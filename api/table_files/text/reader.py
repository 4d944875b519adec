"""From a file to its tables. The type is a hint: the layout is read from the text itself."""

from collections.abc import Iterator
from dataclasses import replace

from api.table_files.found import FoundTable
from api.table_files.text import cells, markdown
from api.table_files.text.columns import check_results, drafts_in, sheet_drafts
from api.table_files.text.decoding import lines_of
from api.table_files.text.headers import is_heading
from api.table_files.text.links import linked
from api.table_files.text.marks import is_marked, name_among, prose_of, without_notes
from api.table_files.text.pipes import PipeTable, pipe_tables
from api.table_files.text.records import Draft, unreadable
from api.table_files.text.rows import table_of
from api.table_files.text.sections import list_drafts
from domain.core import limits
from domain.core.errors import malformed

_MOST_LINES = 5 * limits.UPLOAD_ROWS
_SHEETS = {"text/csv": ",", "text/tab-separated-values": "\t"}
_MARKDOWN = "text/markdown"
TEXT_TYPES = (*_SHEETS, _MARKDOWN, "text/plain")


def read_tables(content: bytes, media_type: str, charset: str | None = None) -> list[FoundTable]:
    return linked(*_read(content, media_type, charset))


def _read(content: bytes, media_type: str, charset: str | None) -> tuple[list[Draft], list[FoundTable]]:
    lines = lines_of(content, charset)
    if len(written := [at for at, line in enumerate(lines, 1) if line.strip(",;\t ")]) > _MOST_LINES:
        raise unreadable(written[limits.UPLOAD_ROWS], f"a file has at most {limits.UPLOAD_ROWS:,} rows")
    name, lines = markdown.without_front_matter(markdown.unfenced(lines[: max(written, default=1)]))
    drafts: list[Draft] = []
    rows = 0
    for draft in _drafts(lines, media_type):
        if not draft.items:
            continue
        drafts.append(draft)
        if len(drafts) > limits.TABLES:
            raise unreadable(draft.items[0].line, f"a file has at most {limits.TABLES} tables")
        if (rows := rows + len(draft.items)) > limits.UPLOAD_ROWS:
            line = draft.items[limits.UPLOAD_ROWS - rows].line
            raise unreadable(line, f"a file has at most {limits.UPLOAD_ROWS:,} rows")
    if not drafts:
        raise malformed("", "The table has no rows. Send one to a line, such as “1-2,Rain”.")
    tables = [table_of(draft) for draft in drafts]
    if name:
        tables = [replace(each, name=name) if len(tables) == 1 or not each.name else each for each in tables]
    return drafts, tables


def _drafts(lines: list[str], media_type: str) -> Iterator[Draft]:
    if delimiter := cells.hinted(lines):
        return sheet_drafts(cells.split(["", *lines[1:]], delimiter))
    if tables := pipe_tables(lines):
        return map(_unescaped, _pipe_drafts(tables))
    is_sheet, is_markdown = media_type in _SHEETS, media_type == _MARKDOWN
    bare = without_notes(lines)
    opening = next((line.lstrip() for line in bare if line.strip()), "")
    if opening.startswith(('{"', '[{"', "{\\rtf", "<?xml", "<!", "<html", "<table")) or opening.rstrip() in ("{", "["):
        raise malformed("", "This is JSON or markup, not a table as text. Send JSON as application/json.")
    if delimiter := cells.delimiter_of(bare, is_sheet=is_sheet):
        heading = name_among([(opening, False)]) if is_markdown and is_heading(opening) else None
        return sheet_drafts(cells.split(lines if is_sheet else bare, delimiter), heading)
    records = cells.split_without_rolls(lines, _SHEETS[media_type]) if is_sheet else None
    if records and (any(len(record.cells) > 1 or record.first != lines[record.line - 1].strip() for record in records)):
        return sheet_drafts(records)
    if records:
        check_results(records)
    drafts = list_drafts(bare, is_markdown=is_markdown)
    return map(_unescaped, drafts) if is_markdown else drafts


def _pipe_drafts(tables: list[PipeTable]) -> Iterator[Draft]:
    """A table with no title of its own keeps the heading that it stands under."""
    heading = None
    for table in tables:
        prose = prose_of(table.above)
        if any(is_marked(*line) for line in prose):
            heading = name_among(prose)
        for draft in drafts_in(table.records, table.header, table.above):
            above = (*table.above, *draft.above)
            yield replace(draft, title=heading or name_among(prose), above=above, block_id=table.block_id)


def _unescaped(draft: Draft) -> Draft:
    items = [replace(item, text=markdown.unescaped(item.text)) for item in draft.items]
    return replace(draft, items=items, title=draft.title and markdown.unescaped(draft.title))
