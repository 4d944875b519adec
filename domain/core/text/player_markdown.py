"""Fits Markdown that a player wrote into a larger document.

The player's formatting is kept, with two exceptions. Their headings are moved below the level of a chapter, and
anything that could stay open and swallow the rest of the document is escaped.
"""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

# HTML tags, code fences, comments and maths could all run on past the end of the text.
_OPENING_MARK = re.compile(r"<|`(?=``)|~(?=~~)|%(?=%)|\$(?=\$)")
_MARGIN = re.compile(r"(?:[ >]|[-+*] |[0-9]{1,9}[.)] )*")
_EMPTY_ITEM = re.compile(r"[-+*]|[0-9]{1,9}[.)]")
_HEADING = re.compile(r"#{1,6}(?= |$)")
_UNDERLINE = re.compile(r"=+|-+")
_HORIZONTAL_RULE = re.compile(r"[-*_ ]+")
_FENCE = re.compile(r"`{3,}+(?!.*`)|~{3,}")
_CHAPTER_LEVEL = 2
_LOWEST_LEVEL = 6
_CODE_INDENT = " " * 4


@dataclass
class _MarkdownLine:
    """Holds one line of Markdown, split into its margin and the rest."""

    margin: str
    """The indentation, and the marks of any quotes and lists that the line is in."""
    body: str
    kind: Literal["blank", "code", "heading", "rule", "text"] = "text"

    @property
    def starts_list_item(self) -> bool:
        return bool(self.margin.strip(" >"))

    @property
    def is_indented_like_code(self) -> bool:
        return self.margin.startswith(_CODE_INDENT) and self.margin.isspace()


def format_inline(text: str) -> str:
    """Puts the Markdown on one line, which is never a heading."""
    line = _split_margin(" ".join(text.split()))
    if _HEADING.match(line.body):
        line.body = f"\\{line.body}"
    return _escape_opening_marks(line.margin + line.body)


def format_paragraphs(text: str) -> str:
    """Moves the Markdown's headings below a chapter's, and keeps each of its line breaks."""
    lines = _lower_headings(_classify_lines(text))
    for line, next_line in pairwise(lines):
        is_same_paragraph = line.kind == "text" and next_line.kind == "text" and not next_line.starts_list_item
        # Markdown keeps a line break only if the line ends in a backslash or in two spaces.
        if is_same_paragraph and not line.body.endswith("\\"):
            line.body += "  "
    return _escape_opening_marks("\n".join(line.margin + line.body for line in lines))


def _escape_opening_marks(text: str) -> str:
    """Escapes each mark that could open something which runs on past the end of the text."""
    return _OPENING_MARK.sub(_escape_match, text)


def _escape_match(match: re.Match[str]) -> str:
    if match[0] == "<":
        return "&lt;"
    return f"\\{match[0]}"


def _split_margin(text: str) -> _MarkdownLine:
    body = _MARGIN.sub("", text, count=1)
    return _MarkdownLine(margin=text.removesuffix(body), body=body)


def _classify_lines(text: str) -> list[_MarkdownLine]:
    """Splits a text into lines, and marks those that are blank, indented code or headings.

    A code fence will be shown as plain text, so the headings inside one are escaped.
    """
    lines: list[_MarkdownLine] = []
    open_fence = ""
    is_in_list = False
    for raw_line in text.strip().splitlines():
        line = _split_margin(raw_line.expandtabs(4).rstrip())
        follows_text = bool(lines) and lines[-1].kind == "text"
        if line.starts_list_item or _EMPTY_ITEM.fullmatch(line.body):
            is_in_list = True
        elif line.body and not line.margin and not follows_text:
            is_in_list = False

        if not line.body:
            line.kind = "blank"
        elif line.is_indented_like_code and not follows_text and not is_in_list:
            line.kind = "code"
        elif open_fence and (_HEADING.match(line.body) or _UNDERLINE.fullmatch(line.body)):
            line.body = f"\\{line.body}"
        elif _HEADING.match(line.body):
            line.kind = "heading"
        else:
            open_fence = _find_fence_open_after(line, open_fence)
        lines.append(line)
    return lines


def _find_fence_open_after(line: _MarkdownLine, open_fence: str) -> str:
    """Returns the marks of the code fence that is open after this line, or an empty string if none is."""
    match = _FENCE.match(line.body)
    if match is None:
        return open_fence
    fence = match[0]
    if not open_fence:
        return fence
    if fence == line.body and fence.startswith(open_fence):
        return ""
    return open_fence


def _lower_headings(lines: list[_MarkdownLine]) -> list[_MarkdownLine]:
    """Moves headings below the level of a chapter, whether they are written with hashes or with an underline."""
    lowered: list[_MarkdownLine] = []
    for line in lines:
        if line.kind == "heading":
            title = line.body.lstrip("#")
            level = len(line.body) - len(title)
            line.body = _make_lowered_hashes(level) + title
        elif lowered and _looks_like_underline(line):
            above = lowered[-1]
            if _is_underlined(above, line):
                lowered[-1] = _convert_underlined_heading(above, line)
                continue
            if above.margin or above.body:
                # A blank line makes sure that no Markdown reader takes this line for an underline.
                lowered.append(_MarkdownLine(margin=line.margin.rstrip(), body="", kind="blank"))

        if line.kind == "text" and _HORIZONTAL_RULE.fullmatch(line.body):
            line.kind = "rule"
        lowered.append(line)
    return lowered


def _looks_like_underline(line: _MarkdownLine) -> bool:
    return line.kind == "text" and _UNDERLINE.fullmatch(line.body) is not None and not line.starts_list_item


def _is_underlined(line: _MarkdownLine, underline: _MarkdownLine) -> bool:
    """Says whether an underline makes a heading of this line. The two must be in the same quote and list item."""
    if line.kind != "text":
        return False
    if line.margin.count(">") != underline.margin.count(">"):
        return False
    return not line.starts_list_item or len(underline.margin) >= len(line.margin)


def _convert_underlined_heading(title: _MarkdownLine, underline: _MarkdownLine) -> _MarkdownLine:
    """Turns a line and its underline into one lowered heading that is written with hashes."""
    level = 1 if underline.body.startswith("=") else 2
    body = f"{_make_lowered_hashes(level)} {title.body}"
    return _MarkdownLine(margin=title.margin, body=body, kind="heading")


def _make_lowered_hashes(level: int) -> str:
    """Returns the hashes for a player's heading of this level, once it is moved below a chapter."""
    return "#" * min(level + _CHAPTER_LEVEL, _LOWEST_LEVEL)
