"""Removes what may be wrapped around a Markdown file: a code fence, and front matter.

Both are replaced by blank lines, so that every other line keeps its number.
"""

import re

_FIELD = re.compile(r"(?P<name>[\w-]+):(?P<value>.*)")
_FENCE = re.compile(r"```\w*")


def strip_code_fence(lines: list[str]) -> list[str]:
    """Removes a fence from the first and last lines of a text. What is copied from a chat often comes in one."""
    written_indexes = [index for index, line in enumerate(lines) if line.strip()]
    if not written_indexes:
        return lines
    result = list(lines)
    for index in (written_indexes[0], written_indexes[-1]):
        if _FENCE.fullmatch(lines[index].strip()):
            result[index] = ""
    return result


def split_front_matter(lines: list[str]) -> tuple[dict[str, str], list[str]]:
    """Returns the fields between a file's opening pair of `---` lines, and the lines without that front matter."""
    marker_indexes = [index for index, line in enumerate(lines) if line.strip() == "---"]
    if len(marker_indexes) < 2:
        return {}, lines
    start, end = marker_indexes[:2]
    if any(line.strip() for line in lines[:start]):
        return {}, lines

    fields = {}
    for line in lines[start:end]:
        match = _FIELD.match(line.strip())
        if match:
            fields[match["name"].lower()] = match["value"].strip().strip("\"'")
    if not fields:
        return {}, lines
    blank_lines = [""] * (end + 1)
    return fields, blank_lines + lines[end + 1 :]
