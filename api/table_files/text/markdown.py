"""Markdown's front matter, tables and escapes."""

import re
from collections.abc import Sequence

from api.table_files.text.pipes import pipe_tables
from api.table_files.text.records import Record, unreadable

_FIELD = re.compile(r"([\w-]+):(.*)")
_FENCE = re.compile(r"```\w*")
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
    """The lines above the only table, and its records."""
    tables = pipe_tables(lines)
    if len(tables) > 1:
        raise unreadable(tables[1].rule, "a second table starts. Send one table at a time")
    return (tables[0].above, tables[0].records) if tables else None


def unescaped(text: str) -> str:
    return _ESCAPE.sub(r"\1", _BREAK.sub("\n", text))
