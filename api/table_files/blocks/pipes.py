"""Markdown's pipe tables. They are found by their rules, since people write many that GFM would call prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from markdown_it import MarkdownIt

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
from domain.core.errors import Malformed

_PIPE = re.compile(r"(?<!\\)\|")
_RULE_CELL = re.compile(r":?[-–—]+:?")
_QUOTE = re.compile(r"^(?: {0,3}>)+")
_ID_ON_ROW = re.compile(r"(?<=[| ])\^([\w-]+)[ |]*$")
_FENCES = MarkdownIt("zero").enable("fence").disable(["inline", "text_join"])


@dataclass(frozen=True)
class PipeTable:
    start: int
    """The index of the line after the table before."""
    top: int
    end: int
    block: Block


def pipe_blocks(tables: Sequence[PipeTable], lines: list[str]) -> Iterator[Block]:
    """The tables, and the lists between them."""
    prose = _without_code(without_notes(lines))
    for table, block in zip(tables, _titled([each.block for each in tables]), strict=True):
        yield from lists_among(prose, table.start, table.top)
        yield block
    yield from lists_among(prose, tables[-1].end, len(lines))


def _titled(blocks: Sequence[Block]) -> Iterator[Block]:
    """A heading names the table under it. Where several share one, their own captions and headers come first."""
    proses = [prose_of(block.above) for block in blocks]
    is_headed = [any(is_marked(*line) for line in prose) for prose in proses]
    heading = None
    for block, prose, has_own, next_has in zip(blocks, proses, is_headed, [*is_headed[1:], True], strict=True):
        heading = name_among(prose) if has_own else heading
        is_shared = not (has_own and next_has) and len(blocks) > 1
        caption = caption_among(prose) if (is_shared or not heading) and not (prose and is_marked(*prose[-1])) else None
        yield replace(block, title=caption or heading or name_among(prose), shares_title=is_shared and not caption)


def pipe_tables(lines: Sequence[str]) -> list[PipeTable]:
    if not any("|" in line for line in lines):
        return []
    lines = [_QUOTE.sub("", line) if "|" in line else line for line in without_notes(lines)]
    if not (rules := _rules(lines)):
        return []
    # A table in a code block is an example, unless there is no other.
    outside = _without_code(lines)
    if kept := [at for at in rules if outside[at]]:
        lines, rules = outside, kept
    if len(rules) > limits.TABLES:
        raise unreadable(rules[limits.TABLES] + 1, f"a file has at most {limits.TABLES} tables")
    tops = [next((at for at in reversed(range(rule)) if lines[at].strip()), rule) for rule in rules]
    tables, start = [], 0
    for top, rule, stop in zip(tops, rules, [*tops[1:], len(lines)], strict=True):
        end = _end(lines, rule, stop)
        tables.append(PipeTable(start, top, end, _block(lines, start, top, rule, end)))
        start = end
    return tables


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


def _without_code(lines: list[str]) -> list[str]:
    written = [at for at, line in enumerate(lines) if line.lstrip().startswith(("```", "~~~"))]
    kept = list(lines)
    for token in _FENCES.parse("\n".join(lines[at][:100] for at in written)):
        if token.type == "fence" and token.map:
            first, last = written[token.map[0]], written[token.map[1] - 1]
            kept[first : last + 1] = [""] * (last + 1 - first)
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
    return replace(block, fault=_fault_in(lines, rows, records, end)) if records else block


def _fault_in(lines: Sequence[str], rows: Iterable[int], records: Sequence[Record], end: int) -> Malformed | None:
    if end < len(lines) and "|" not in lines[end] and is_roll(" ".join(lines[end].split()[:1])):
        return unreadable(end + 1, "a row has no `|` between its roll and its result")
    title = next((at for at in list(rows)[1:] if "|" not in lines[at] and is_label(lines[at])), None)
    if title and not any(is_roll(record.first) for record in records):
        return unreadable(title + 1, "a title stands among the rows. Give the table below it a header")
    return None


def _is_rule(line: str) -> bool:
    return not line.strip("|:-–— \t\xa0") and all(_RULE_CELL.fullmatch(cell.strip()) for cell in _cells(line))


def _cells(line: str) -> list[str]:
    cells = [unshielded(cell) for cell in _PIPE.split(shielded(line).strip().removeprefix("|"))]
    return cells[:-1] if len(cells) > 1 and not cells[-1] else cells
