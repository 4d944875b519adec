"""What is wrapped round Markdown: a code fence, and front matter."""

import re

_FIELD = re.compile(r"([\w-]+):(.*)")
_FENCE = re.compile(r"```\w*")


def unfenced(lines: list[str]) -> list[str]:
    """What is copied from a chat often comes in a code fence."""
    written = [at for at, line in enumerate(lines) if line.strip()]
    ends = written[:1] + written[-1:]
    return ["" if at in ends and _FENCE.fullmatch(line.strip()) else line for at, line in enumerate(lines)]


def without_front_matter(lines: list[str]) -> tuple[dict[str, str], list[str]]:
    """Its fields, and the lines with blanks in its place."""
    marks = [at for at, line in enumerate(lines) if line.strip() == "---"][:2]
    if len(marks) < 2 or any(map(str.strip, lines[: marks[0]])):
        return {}, lines
    matter = (_FIELD.match(line.strip()) for line in lines[marks[0] : marks[1]])
    fields = {field[1].lower(): field[2].strip().strip("\"'") for field in matter if field}
    if not fields:
        return {}, lines
    return fields, [""] * (marks[1] + 1) + lines[marks[1] + 1 :]
