"""Markdown's pipe tables. They are found by their rules, since people write many that GFM would call prose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt

from api.table_files.text.headers import is_heading
from api.table_files.text.marks import BLOCK_ID, is_label, shielded, unshielded, without_notes
from api.table_files.text.ranges import is_roll
from api.table_files.text.records import Record, filled, unreadable
from domain.core import limits

_PIPE = re.compile(r"(?<!\\)\|")
_RULE_CELL = re.compile(r":?[-–—]+:?")
_QUOTE = re.compile(r"^(?: {0,3}>)+")
_FENCES = MarkdownIt("zero").enable("fence").disable(["inline", "text_join"])


@dataclass(frozen=True)
class PipeTable:
    above: list[str]
    """The lines since the table before."""
    header: Record
    rule: int
    records: list[Record]
    block_id: str | None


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
        tables.append(_table(lines, start, top, rule, end))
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
        if "|" in lines[at] and _is_row(lines[at], is_apart=at > end):
            end = at + 1
    if end < stop and is_roll(" ".join(lines[end].split()[:1])):
        raise unreadable(end + 1, "a row has no “|” between its roll and its result")
    return end


def _is_row(line: str, *, is_apart: bool) -> bool:
    """Prose may hold a pipe too."""
    cells = _cells(line)
    is_barred = line.lstrip().startswith("|")
    return is_barred or (len(cells) > 1 and (is_roll(cells[0]) or not (is_apart or is_heading(line))))


def _table(lines: Sequence[str], start: int, top: int, rule: int, end: int) -> PipeTable:
    width = len(_cells(lines[rule]))
    rows = [at for at in range(top, end) if at != rule and lines[at].strip() not in ("", "//")]
    records = filled((at + 1, _cells(lines[at])) for at in rows)
    if not any(is_roll(record.first) for record in records):
        for at in rows[1:]:
            if "|" not in lines[at] and is_label(lines[at]):
                raise unreadable(at + 1, "a title stands among the rows. Give the table below it a header")
    header = records[0] if records and records[0].line <= rule else Record(top + 1, {}, width)
    below = next((lines[at].strip() for at in range(end, min(end + 3, len(lines))) if lines[at].strip()), "")
    block_id = BLOCK_ID.fullmatch(below)
    if width == 1:
        records = [record for record in records if record.line > rule]
    return PipeTable(list(lines[start:top]), header, rule + 1, records, block_id[1] if block_id else None)


def _is_rule(line: str) -> bool:
    return not line.strip("|:-–— \t\xa0") and all(_RULE_CELL.fullmatch(cell.strip()) for cell in _cells(line))


def _cells(line: str) -> list[str]:
    cells = [unshielded(cell) for cell in _PIPE.split(shielded(line).strip().removeprefix("|"))]
    return cells[:-1] if len(cells) > 1 and not cells[-1] else cells
