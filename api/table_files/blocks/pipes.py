"""Markdown's pipe tables. They are found by their rules, since people write many that GFM would call prose."""

import re
from collections.abc import Sequence
from dataclasses import replace

from api.table_files.blocks.prose import lists_among
from api.table_files.looks.headers import is_heading
from api.table_files.looks.marks import (
    BLOCK_ID,
    caption_among,
    is_bold,
    is_label,
    is_marked,
    name_among,
    prose_of,
    shielded,
    unshielded,
    without_notes,
)
from api.table_files.looks.ranges import is_roll
from api.table_files.parts import Block, Record, filled, unreadable
from domain.core import limits

_PIPE = re.compile(r"(?<!\\)\|")
_RULE_CELL = re.compile(r":?[-–—]+:?")
_QUOTE = re.compile(r"^(?: {0,3}>)+")
_ID_ON_ROW = re.compile(r"(?<=[| ])\^([\w-]+)[ |]*$")
_FENCE = re.compile(r" {0,3}(`{3,9}(?=[^`]*$)|~{3,})")


def pipe_blocks(lines: Sequence[str]) -> list[Block]:
    """Gives the pipe tables and the lists between them, or nothing if the text has no pipe table."""
    if not any("|" in line for line in lines):
        return []
    lines = [_QUOTE.sub("", line) if "|" in line else line for line in without_notes(lines)]
    prose = _without_code(lines)
    # A table in a code block is an example, unless there is no other.
    if _rules(prose):
        lines = prose
    rules = _rules(lines)
    if len(rules) > limits.TABLES:
        raise unreadable(rules[limits.TABLES] + 1, f"a file has at most {limits.TABLES} tables")
    tops = [next((at for at in reversed(range(rule)) if lines[at].strip()), rule) for rule in rules]
    blocks: list[Block] = []
    start = 0
    heading = None
    for top, rule, stop in zip(tops, rules, [*tops[1:], len(lines)], strict=False):
        end = _end(lines, rule, stop)
        above = prose_of(lines[start:top])
        is_headed = any(is_marked(*line) for line in above)
        if is_headed:
            heading = name_among(above)
        # A heading names the table under it. Where several share one, their own captions and headers come first.
        is_next_headed = stop == len(lines) or any(is_marked(*line) for line in prose_of(lines[end:stop]))
        is_shared = len(rules) > 1 and not (is_headed and is_next_headed)
        caption = caption_among(above) if is_shared or not heading else None
        title = caption or heading or name_among(above)
        blocks += lists_among(prose, start, top)
        block = _block(lines, start, top, rule, end)
        blocks.append(replace(block, title=title, shares_title=is_shared and not caption))
        start = end
    return [*blocks, *lists_among(prose, start, len(lines))] if rules else []


def _rules(lines: Sequence[str]) -> list[int]:
    """A row of dashes among the rows is no second rule."""
    rules: list[int] = []
    is_open = False
    for at, line in enumerate(lines):
        if "|" not in line:
            is_open = False
        elif _is_rule(line) and not (is_open and is_roll(_cells(lines[at - 1])[0])):
            rules.append(at)
            is_open = True
    return rules


def _without_code(lines: Sequence[str]) -> list[str]:
    kept = []
    fence = ""
    for line in lines:
        mark = _FENCE.match(line)
        kept.append("" if fence or mark else line)
        if mark:
            fence = "" if fence and mark[1].startswith(fence) else fence or mark[1]
    return kept


def _end(lines: Sequence[str], rule: int, stop: int) -> int:
    """Prose below a table is passed over, but nothing that may be a row."""
    end = rule + 1
    for at in range(rule + 1, stop):
        if "|" in lines[at] and _is_row(lines[at], lines[rule], is_apart=at > end):
            end = at + 1
    return end


def _is_row(line: str, rule: str, *, is_apart: bool) -> bool:
    """Prose may hold a pipe too, and so may a page's footer."""
    if line.lstrip().startswith("|"):
        return True
    cells = _cells(line)
    if is_apart:
        return len(cells) > 1 and is_roll(cells[0]) and not rule.lstrip().startswith("|") and not is_bold(line)
    return len(cells) > 1 and not is_heading(line)


def _block(lines: Sequence[str], start: int, top: int, rule: int, end: int) -> Block:
    width = len(_cells(lines[rule]))
    rows = {at: lines[at] for at in range(top, end) if at != rule and lines[at].strip() not in ("", "//")}
    below = next((lines[at].strip() for at in range(end, min(end + 3, len(lines))) if lines[at].strip()), "")
    block_id = BLOCK_ID.fullmatch(below)
    if on_row := _ID_ON_ROW.search(rows.get(end - 1, "")[-100:]):
        rows[end - 1] = rows[end - 1].removesuffix(on_row[0])
    records = filled((at + 1, _cells(line)) for at, line in rows.items())
    header = records[0] if records and records[0].line <= rule else Record(top + 1, {}, width)
    named = on_row or block_id
    block = Block(records, is_markdown=True, header=header, above=tuple(lines[start:top]), block_id=named and named[1])
    title = next((at for at in list(rows)[1:] if "|" not in lines[at] and is_label(lines[at])), None)
    if end < len(lines) and "|" not in lines[end] and is_roll(" ".join(lines[end].split()[:1])):
        return replace(block, fault=unreadable(end + 1, "a row has no upright bar (|) between its roll and its result"))
    return replace(block, doubt="A line among its rows may be the title of another table.") if title else block


def _is_rule(line: str) -> bool:
    return not line.strip("|:-–— \t\xa0") and all(_RULE_CELL.fullmatch(cell.strip()) for cell in _cells(line))


def _cells(line: str) -> list[str]:
    cells = [unshielded(cell) for cell in _PIPE.split(shielded(line).strip().removeprefix("|"))]
    return cells[:-1] if len(cells) > 1 and not cells[-1] else cells
