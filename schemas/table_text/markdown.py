"""Markdown's front matter, tables and escapes."""

import re
from collections.abc import Sequence

from schemas.table_text.ranges import is_roll
from schemas.table_text.records import Record, filled, unreadable

_FIELD = re.compile(r"([\w-]+):(.*)")
_FENCE = re.compile(r"```\w*")
_PIPE = re.compile(r"(?<!\\)\|")
_RULE_CELL = re.compile(r":?[-–—]+:?")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def unfenced(lines: list[str]) -> list[str]:
    """What is copied from a chat often comes in a code fence."""
    written = [at for at, line in enumerate(lines) if line.strip()]
    ends = written[:1] + written[-1:]
    return ["" if at in ends and _FENCE.fullmatch(line.strip()) else line for at, line in enumerate(lines)]


def without_front_matter(lines: list[str]) -> tuple[str | None, list[str]]:
    """The name that it gives, and the lines with blanks in its place."""
    marks = [at for at, line in enumerate(lines) if line.strip() == "---"][:2]
    if len(marks) < 2 or any(map(str.strip, lines[: marks[0]])):
        return None, lines
    matter = (_FIELD.match(line.strip()) for line in lines[marks[0] : marks[1]])
    fields = {field[1].lower(): field[2].strip().strip("\"'") for field in matter if field}
    if not fields:
        return None, lines
    return fields.get("name") or fields.get("title"), [""] * (marks[1] + 1) + lines[marks[1] + 1 :]


def table_in(lines: Sequence[str]) -> tuple[list[str], list[Record]] | None:
    """The lines above the table, and its records. Prose below it is passed over, but nothing that may be a row."""
    rules = [at for at, line in enumerate(lines) if _is_rule(line)]
    if not rules:
        return None
    top = next((at for at in reversed(range(rules[0])) if lines[at].strip()), rules[0])
    end = max(at for at, line in enumerate(lines) if "|" in line and (at == rules[0] or _is_row(line)))
    if len(rules) > 1:
        raise unreadable(rules[1] + 1, "a second table starts. Send one table at a time")
    if end + 1 < len(lines) and is_roll(" ".join(lines[end + 1].split()[:1])):
        raise unreadable(end + 2, "a row has no “|” between its roll and its result")
    records = filled((at + 1, _cells(lines[at])) for at in range(top, end + 1) if at != rules[0])
    if len(_cells(lines[rules[0]])) == 1:
        records = [record for record in records if record.line > rules[0]]
    return [line for line in lines[:top] if line.strip()], records


def unescaped(text: str) -> str:
    return _ESCAPE.sub(r"\1", _BREAK.sub("\n", text))


def _is_rule(line: str) -> bool:
    return "|" in line and all(_RULE_CELL.fullmatch(cell.strip()) for cell in _cells(line))


def _is_row(line: str) -> bool:
    """Prose may hold a pipe too, as in a wiki link."""
    return "[[" not in line.partition("|")[0]


def _cells(line: str) -> list[str]:
    cells = _PIPE.split(line.strip().removeprefix("|"))
    return cells[:-1] if len(cells) > 1 and not cells[-1] else cells
