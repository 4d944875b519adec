"""Finds Markdown's pipe tables.

A table is found by its separator, which is the row of dashes under its header. This is more forgiving than a Markdown
parser, since people write many tables that GitHub's rules would call prose.

Positions in this module are indexes into the lines, so they are one less than line numbers.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from api.table_files.blocks.prose_lists import find_lists_in_prose
from api.table_files.errors import make_line_error
from api.table_files.intermediate import Block, Record, build_records
from api.table_files.syntax.comments import erase_comments, has_content
from api.table_files.syntax.markup import hide_inner_pipes, is_bold, is_heading, parse_block_id, restore_inner_pipes
from api.table_files.syntax.roll_cells import is_roll
from api.table_files.syntax.titles import choose_prose_title, find_caption, is_label, is_marked_title, list_prose_lines
from domain.core import limits

_UNESCAPED_PIPE = re.compile(r"(?<!\\)\|")
_SEPARATOR_CELL = re.compile(r":?[-–—]+:?")
_BLOCKQUOTE_MARKS = re.compile(r"^(?: {0,3}>)+")
_BLOCK_ID_ON_ROW = re.compile(r"(?<=[| ])\^(?P<id>[\w-]+)[ |]*$")
_FENCE = re.compile(r" {0,3}(?P<marks>`{3,9}(?=[^`]*$)|~{3,})")


@dataclass(frozen=True, kw_only=True)
class _TablePosition:
    """Says where a pipe table is among the lines."""

    prose_start: int
    """The prose above the table starts here, just after the previous table."""
    header: int
    separator: int
    end: int
    """This is just after the table's last row."""
    prose_end: int
    """The prose below the table stops here, at the next table's header or at the end of the file."""


def find_pipe_blocks(lines: Sequence[str]) -> list[Block]:
    """Returns a text's pipe tables and the lists between them, or nothing if it has no pipe table."""
    if not any("|" in line for line in lines):
        return []
    lines = [_unquote_row(line) for line in erase_comments(lines)]
    lines_outside_code = _erase_code_blocks(lines)
    # A table in a code block is only an example, unless there is no other.
    if _find_separators(lines_outside_code):
        lines = lines_outside_code
    positions = _locate_tables(lines)
    if not positions:
        return []

    blocks: list[Block] = []
    heading = None
    for position in positions:
        prose = list_prose_lines(lines[position.prose_start : position.header])
        has_own_heading = any(is_marked_title(line) for line in prose)
        if has_own_heading:
            heading = choose_prose_title(prose)
        is_alone_under_heading = has_own_heading and _ends_its_section(lines, position)
        shares_heading = len(positions) > 1 and not is_alone_under_heading

        # A heading names the table under it. If several share one, their own captions and headers come first.
        caption = None
        if shares_heading or not heading:
            caption = find_caption(prose)
        title = caption or heading or choose_prose_title(prose)

        blocks.extend(find_lists_in_prose(lines_outside_code, position.prose_start, position.header))
        block = _build_block(lines, position)
        blocks.append(replace(block, title=title, shares_title=shares_heading and not caption))
    blocks.extend(find_lists_in_prose(lines_outside_code, positions[-1].end, len(lines)))
    return blocks


def _unquote_row(line: str) -> str:
    """Takes the `>` marks off a row of a table that is inside a block quote."""
    if "|" not in line:
        return line
    return _BLOCKQUOTE_MARKS.sub("", line)


def _erase_code_blocks(lines: Sequence[str]) -> list[str]:
    """Replaces the lines of each fenced code block with blank lines."""
    result = []
    opening_marks = None
    for line in lines:
        fence = _FENCE.match(line)
        if opening_marks:
            result.append("")
            if fence and fence["marks"].startswith(opening_marks):
                opening_marks = None
        elif fence:
            result.append("")
            opening_marks = fence["marks"]
        else:
            result.append(line)
    return result


def _locate_tables(lines: Sequence[str]) -> list[_TablePosition]:
    separators = _find_separators(lines)
    if len(separators) > limits.TABLES:
        raise make_line_error(separators[limits.TABLES] + 1, f"a file has at most {limits.TABLES} tables")
    headers = [_find_header(lines, separator) for separator in separators]
    prose_ends = [*headers[1:], len(lines)]
    positions = []
    prose_start = 0
    for header, separator, prose_end in zip(headers, separators, prose_ends, strict=False):
        end = _find_end(lines, separator, prose_end)
        positions.append(
            _TablePosition(prose_start=prose_start, header=header, separator=separator, end=end, prose_end=prose_end)
        )
        prose_start = end
    return positions


def _find_separators(lines: Sequence[str]) -> list[int]:
    """Returns the position of each table's separator. A row of dashes among a table's rows does not count."""
    separators: list[int] = []
    is_in_table = False
    for index, line in enumerate(lines):
        if "|" not in line:
            is_in_table = False
        elif _is_separator(line):
            follows_a_row = is_in_table and is_roll(_split_cells(lines[index - 1])[0])
            if not follows_a_row:
                separators.append(index)
                is_in_table = True
    return separators


def _find_header(lines: Sequence[str], separator: int) -> int:
    """Returns the position of the nearest written line above a separator, or the separator's own if there is none."""
    for index in reversed(range(separator)):
        if lines[index].strip():
            return index
    return separator


def _find_end(lines: Sequence[str], separator: int, limit: int) -> int:
    """Returns the position after a table's last row. It leaves out prose below, but nothing that may be a row."""
    end = separator + 1
    for index in range(separator + 1, limit):
        if "|" in lines[index] and _is_row(lines[index], lines[separator], is_after_a_gap=index > end):
            end = index + 1
    return end


def _is_row(line: str, separator: str, *, is_after_a_gap: bool) -> bool:
    """Returns whether a line with a pipe is a row. Prose may hold a pipe too, and so may the footer of a page."""
    if line.lstrip().startswith("|"):
        return True
    cells = _split_cells(line)
    if len(cells) < 2:
        return False
    if is_after_a_gap:
        rows_open_with_a_pipe = separator.lstrip().startswith("|")
        return is_roll(cells[0]) and not rows_open_with_a_pipe and not is_bold(line)
    return not is_heading(line)


def _ends_its_section(lines: Sequence[str], position: _TablePosition) -> bool:
    """Returns whether a table is the last one, or the next table has a heading of its own."""
    if position.prose_end == len(lines):
        return True
    prose_below = list_prose_lines(lines[position.end : position.prose_end])
    return any(is_marked_title(line) for line in prose_below)


def _build_block(lines: Sequence[str], position: _TablePosition) -> Block:
    """Splits a table's header and rows into cells."""
    rows = {}
    for index in range(position.header, position.end):
        if index != position.separator and has_content(lines[index]):
            rows[index] = lines[index]

    last_index = position.end - 1
    id_on_row = _BLOCK_ID_ON_ROW.search(rows.get(last_index, "")[-100:])
    block_id: str | None
    if id_on_row:
        block_id = id_on_row["id"]
        rows[last_index] = rows[last_index].removesuffix(id_on_row[0])
    else:
        block_id = _find_block_id_below(lines, position.end)

    records = build_records((index + 1, _split_cells(line)) for index, line in rows.items())
    separator_line = position.separator + 1
    if records and records[0].line < separator_line:
        header = records[0]
    else:
        # The header's cells are all blank.
        header = Record(line=position.header + 1, cells={}, width=len(_split_cells(lines[position.separator])))
    block = Block(
        records=records,
        is_markdown=True,
        header=header,
        lines_above=tuple(lines[position.prose_start : position.header]),
        block_id=block_id,
    )

    if position.end < len(lines) and _is_row_without_a_pipe(lines[position.end]):
        error = make_line_error(position.end + 1, "a row has no upright bar (|) between its roll and its result")
        return replace(block, error=error)
    body_lines = [lines[index] for index in rows][1:]
    if any("|" not in line and is_label(line) for line in body_lines):
        return replace(block, doubt="A line among its rows may be the title of another table.")
    return block


def _find_block_id_below(lines: Sequence[str], end: int) -> str | None:
    """Returns the block id on the first written line just under a table, if that is one."""
    for line in lines[end : end + 3]:
        if line.strip():
            return parse_block_id(line)
    return None


def _is_row_without_a_pipe(line: str) -> bool:
    words = line.split()
    return "|" not in line and len(words) > 0 and is_roll(words[0])


def _is_separator(line: str) -> bool:
    if line.strip("|:-–— \t\xa0"):
        return False
    return all(_SEPARATOR_CELL.fullmatch(cell.strip()) for cell in _split_cells(line))


def _split_cells(line: str) -> list[str]:
    """Splits a row into cells. The pipes at its two ends are optional."""
    text = hide_inner_pipes(line).strip().removeprefix("|")
    cells = [restore_inner_pipes(cell) for cell in _UNESCAPED_PIPE.split(text)]
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells
