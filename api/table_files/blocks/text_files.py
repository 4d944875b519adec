"""Decides whether a text file holds pipe tables, delimited cells or lists, and divides it into blocks.

The media type is only a hint. The layout is read from the text itself.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from api.table_files.blocks.delimiters import (
    detect_delimiter,
    find_declared_delimiter,
    split_records,
    split_sheet_without_rolls,
)
from api.table_files.blocks.front_matter import split_front_matter, strip_code_fence
from api.table_files.blocks.list_sections import split_into_lists
from api.table_files.blocks.pipe_tables import find_pipe_blocks
from api.table_files.blocks.stacked_tables import split_sheet_into_blocks
from api.table_files.errors import make_line_error
from api.table_files.intermediate import Block, Record, SourceSheet, build_records
from api.table_files.syntax.comments import erase_comments, has_content
from api.table_files.syntax.list_items import WEIGHTED_ITEM
from api.table_files.syntax.markup import is_heading
from api.table_files.syntax.titles import clean_title
from domain.core import limits
from domain.core.errors import make_field_error

_SHEET_DELIMITERS = {"text/csv": ",", "text/tab-separated-values": "\t"}
_MARKDOWN = "text/markdown"
TEXT_TYPES = (*_SHEET_DELIMITERS, _MARKDOWN, "text/plain")
_MAX_LINES = 5 * limits.UPLOAD_ROWS
_JSON_AND_MARKUP_OPENINGS = ('{"', '[{"', "{\\rtf", "<?xml", "<!", "<html", "<table")
_COMMAS_IGNORED = "Each line is taken whole as a row, though its commas may be meant to separate columns."


def read_text_sheet(lines: list[str], media_type: str) -> SourceSheet:
    """Divides a text file's lines into blocks, and reads its front matter."""
    if len(lines) == 1 and lines[0].strip():
        raise make_field_error(
            "",
            "The text has no line break, so it would be a single row. End each row with one. "
            "With curl, send a file with `--data-binary`, since `-d` drops them.",
        )
    written_lines = [number for number, line in enumerate(lines, 1) if line.strip(",;\t ")]
    if len(written_lines) > _MAX_LINES:
        raise make_line_error(written_lines[limits.UPLOAD_ROWS], f"a file has at most {limits.UPLOAD_ROWS:,} rows")
    last_written_line = max(written_lines, default=1)
    lines = strip_code_fence(lines[:last_written_line])

    delimiter = find_declared_delimiter(lines[0])
    if delimiter:
        lines = ["", *lines[1:]]
        return SourceSheet(lines=lines, blocks=split_sheet_into_blocks(split_records(lines, delimiter)))

    fields, body = split_front_matter(lines)
    return SourceSheet(
        lines=lines,
        blocks=_find_blocks(body, media_type),
        name=fields.get("name") or fields.get("title"),
        dice=fields.get("dice"),
    )


def _find_blocks(lines: list[str], media_type: str) -> Iterable[Block]:
    """Tries each layout in turn: pipe tables, delimited cells, and lastly lists."""
    pipe_blocks = find_pipe_blocks(lines)
    if pipe_blocks:
        return pipe_blocks

    is_sheet = media_type in _SHEET_DELIMITERS
    is_markdown = media_type == _MARKDOWN
    uncommented_lines = erase_comments(lines)
    opening_line = _find_opening_line(uncommented_lines)
    if opening_line.startswith(_JSON_AND_MARKUP_OPENINGS) or opening_line.rstrip() in ("{", "["):
        raise make_field_error("", "This is JSON or markup, not a table as text. Send JSON as `application/json`.")

    delimiter = detect_delimiter(uncommented_lines, is_sheet=is_sheet)
    if delimiter and not _is_weighted_list(uncommented_lines):
        # A sheet's comments are left to the CSV reader, which knows when a line is inside a quoted cell.
        records = split_records(lines if is_sheet else uncommented_lines, delimiter)
        title = None
        if is_markdown and is_heading(opening_line):
            title = clean_title(opening_line)
        return (replace(block, title=title) for block in split_sheet_into_blocks(records))

    doubt = None
    if is_sheet and not delimiter:
        sheet_records = split_sheet_without_rolls(lines, _SHEET_DELIMITERS[media_type])
        if sheet_records and _differ_from_whole_lines(sheet_records, lines):
            return split_sheet_into_blocks(sheet_records)
        if "," in opening_line and _mostly_have_commas(uncommented_lines):
            doubt = _COMMAS_IGNORED
    return _find_list_blocks(uncommented_lines, is_markdown=is_markdown, doubt=doubt)


def _find_list_blocks(lines: Sequence[str], *, is_markdown: bool, doubt: str | None) -> Iterable[Block]:
    """Takes each line as a single cell, and divides the lines into lists, which all get the doubt if there is one."""
    records = build_records((number, [line]) for number, line in enumerate(lines, 1))
    blocks = split_into_lists(records, is_markdown=is_markdown)
    if doubt:
        return (replace(block, doubt=doubt) for block in blocks)
    return blocks


def _find_opening_line(lines: Sequence[str]) -> str:
    for line in lines:
        if line.strip():
            return line.lstrip()
    return ""


def _is_weighted_list(lines: Sequence[str]) -> bool:
    """Returns whether every line is like "Oak,3"."""
    return all(WEIGHTED_ITEM.fullmatch(line.strip()) and line.count(",") == 1 for line in lines if has_content(line))


def _differ_from_whole_lines(records: Sequence[Record], lines: Sequence[str]) -> bool:
    """Returns whether reading the lines as CSV made any difference, by splitting one or by taking off its quotes."""
    return any(record.has_several_cells or record.first_cell != lines[record.line - 1].strip() for record in records)


def _mostly_have_commas(lines: Sequence[str]) -> bool:
    written_lines = [line for line in lines if has_content(line)]
    comma_count = sum(1 for line in written_lines if "," in line)
    return 2 * comma_count > len(written_lines)
