"""Recognises comments, which are no part of any table."""

import re
from collections.abc import Sequence

EMPTY_COMMENT = "//"
"""This takes a comment's place. A blank line would not do, since that ends a group of rows."""
_SHEET_COMMENT = re.compile(r"\s*(?://|#(?! *[,;\t|]))")
_BLOCK_COMMENT_MARKERS = {"<!--": "-->", "%%": "%%"}


def is_sheet_comment(line: str) -> bool:
    """Returns whether a line of a CSV file is a comment. A `#` alone in its cell is a column's header instead."""
    return bool(_SHEET_COMMENT.match(line))


def has_content(line: str) -> bool:
    """Returns whether a line is neither blank nor a comment that `erase_comments` emptied."""
    return line.strip() not in ("", EMPTY_COMMENT)


def erase_comments(lines: Sequence[str]) -> list[str]:
    """Replaces each line of a `//`, `;`, `<!-- -->` or `%% %%` comment with `EMPTY_COMMENT`."""
    result = list(lines)
    block_start = 0
    closing_marker = None
    for index, line in enumerate(lines):
        text = line.strip()
        if not text:
            continue
        if closing_marker is None and text.startswith(("<!--", "%%")):
            opening_marker = "%%" if text.startswith("%%") else "<!--"
            closing_marker = _BLOCK_COMMENT_MARKERS[opening_marker]
            block_start = index
            text = text.removeprefix(opening_marker)
        if closing_marker and closing_marker in text:
            # A comment that has more text after it is kept, so that the text is not lost.
            if text.endswith(closing_marker):
                result[block_start : index + 1] = [EMPTY_COMMENT] * (index + 1 - block_start)
            closing_marker = None
        elif _is_line_comment(text) or (text.startswith("# ") and _is_between_comments(lines, index)):
            result[index] = EMPTY_COMMENT
    return result


def _is_line_comment(line: str) -> bool:
    return line.startswith("//") or (line.startswith("; ") and line.count(";") == 1)


def _is_between_comments(lines: Sequence[str], index: int) -> bool:
    if not 0 < index < len(lines) - 1:
        return False
    return _is_line_comment(lines[index - 1]) and _is_line_comment(lines[index + 1])
