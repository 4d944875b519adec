"""A text file's blocks. The type is a hint: the layout is read from the text itself."""

from collections.abc import Iterable
from dataclasses import replace

from api.table_files.blocks import cells, markdown
from api.table_files.blocks.pipes import pipe_blocks
from api.table_files.blocks.sections import list_blocks
from api.table_files.blocks.sheets import sheet_blocks
from api.table_files.looks.headers import is_heading
from api.table_files.looks.marks import name_among, without_notes
from api.table_files.looks.numbering import WEIGHED
from api.table_files.parts import Block, Sheet, filled, unreadable
from domain.core import limits
from domain.core.errors import malformed

_MOST_LINES = 5 * limits.UPLOAD_ROWS
_SHEETS = {"text/csv": ",", "text/tab-separated-values": "\t"}
_MARKDOWN = "text/markdown"
_WHOLE_LINES = "Each line is taken whole as a row, though its commas may part columns."
TEXT_TYPES = (*_SHEETS, _MARKDOWN, "text/plain")


def sheet_of(lines: list[str], media_type: str) -> Sheet:
    if len(lines) == 1 and lines[0].strip():
        raise malformed(
            "",
            "The text has no line break, so it would be a single row. End each row with one. "
            "With curl, send a file with `--data-binary`, since `-d` drops them.",
        )
    if len(written := [at for at, line in enumerate(lines, 1) if line.strip(",;\t ")]) > _MOST_LINES:
        raise unreadable(written[limits.UPLOAD_ROWS], f"a file has at most {limits.UPLOAD_ROWS:,} rows")
    lines = markdown.unfenced(lines[: max(written, default=1)])
    if delimiter := cells.hinted(lines):
        lines = ["", *lines[1:]]
        return Sheet(lines, sheet_blocks(cells.split(lines, delimiter)))
    matter, body = markdown.without_front_matter(lines)
    return Sheet(lines, _blocks(body, media_type), matter.get("name") or matter.get("title"), matter.get("dice"))


def _blocks(lines: list[str], media_type: str) -> Iterable[Block]:
    blocks: Iterable[Block] = pipe_blocks(lines)
    if blocks:
        return blocks
    is_sheet, is_markdown = media_type in _SHEETS, media_type == _MARKDOWN
    bare = without_notes(lines)
    opening = next((line.lstrip() for line in bare if line.strip()), "")
    if opening.startswith(('{"', '[{"', "{\\rtf", "<?xml", "<!", "<html", "<table")) or opening.rstrip() in ("{", "["):
        raise malformed("", "This is JSON or markup, not a table as text. Send JSON as `application/json`.")
    delimiter = cells.delimiter_of(bare, is_sheet=is_sheet)
    written = [line.strip() for line in bare if line.strip() not in ("", "//")]
    if delimiter and not all(WEIGHED.fullmatch(line) and line.count(",") == 1 for line in written):
        heading = name_among([(opening, False)]) if is_markdown and is_heading(opening) else None
        blocks = sheet_blocks(cells.split(lines if is_sheet else bare, delimiter))
        return (replace(block, title=heading) for block in blocks)
    records = cells.split_without_rolls(lines, _SHEETS[media_type]) if is_sheet and not delimiter else None
    if records and (any(len(record.cells) > 1 or record.first != lines[record.line - 1].strip() for record in records)):
        return sheet_blocks(records)
    blocks = list_blocks(filled((at, [line]) for at, line in enumerate(bare, 1)), is_markdown=is_markdown)
    if is_sheet and not delimiter and 2 * sum("," in line for line in written) > len(written) and "," in opening:
        return (replace(block, doubt=_WHOLE_LINES) for block in blocks)
    return blocks
