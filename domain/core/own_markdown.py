"""Fits a player's own Markdown into a larger document, so that it cannot outrank or swallow what is around it."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

# Tags, comments, maths and code fences could all run on past the end of the text.
_RUNAWAY = re.compile(r"<|`(?=``)|~(?=~~)|%(?=%)|\$(?=\$)")
_MARGIN = re.compile(r"(?:[ >]|[-+*] |[0-9]{1,9}[.)] )*")
_EMPTY_ITEM = re.compile(r"[-+*]|[0-9]{1,9}[.)]")
_HEADING = re.compile(r"#{1,6}(?= |$)")
_UNDERLINE = re.compile(r"=+|-+")
_RULE = re.compile(r"[-*_ ]+")
_FENCE = re.compile(r"`{3,}+(?!.*`)|~{3,}")
_CHAPTER_LEVEL = 2
_LOWEST_LEVEL = 6
_CODE_INDENT = " " * 4


@dataclass
class _Line:
    margin: str
    """The indentation, and the marks of any quotes and lists that the line is in."""
    body: str
    kind: Literal["blank", "code", "heading", "rule", "text"] = "text"

    @property
    def starts_an_item(self) -> bool:
        return bool(self.margin.strip(" >"))


def inline(text: str) -> str:
    """Returns the text on one line, which is never a heading."""
    line = _split_line(" ".join(text.split()))
    if _HEADING.match(line.body):
        line.body = f"\\{line.body}"
    return _contain(line.margin + line.body)


def paragraphs(text: str) -> str:
    """Returns the text with its headings below a chapter's, and with each of its lines still a line."""
    lines = _lower_headings(_read_lines(text))
    for line, following in pairwise(lines):
        is_continued = line.kind == following.kind == "text" and not following.starts_an_item
        if is_continued and not line.body.endswith("\\"):
            line.body += "  "
    return _contain("\n".join(line.margin + line.body for line in lines))


def _contain(text: str) -> str:
    return _RUNAWAY.sub(lambda found: "&lt;" if found[0] == "<" else f"\\{found[0]}", text)


def _split_line(text: str) -> _Line:
    body = _MARGIN.sub("", text, count=1)
    return _Line(text.removesuffix(body), body)


def _read_lines(text: str) -> list[_Line]:
    """Marks blank lines and indented code. A fence will be shown as text, so the headings inside it are escaped."""
    lines: list[_Line] = []
    open_fence = ""
    is_in_a_list = False
    for typed in text.strip().splitlines():
        line = _split_line(typed.expandtabs(4).rstrip())
        follows_text = bool(lines) and lines[-1].kind == "text"
        if line.starts_an_item or _EMPTY_ITEM.fullmatch(line.body):
            is_in_a_list = True
        elif line.body and not line.margin and not follows_text:
            is_in_a_list = False

        if not line.body:
            line.kind = "blank"
        elif line.margin.startswith(_CODE_INDENT) and line.margin.isspace() and not follows_text and not is_in_a_list:
            line.kind = "code"
        elif open_fence and (_HEADING.match(line.body) or _UNDERLINE.fullmatch(line.body)):
            line.body = f"\\{line.body}"
        elif _HEADING.match(line.body):
            line.kind = "heading"
        else:
            open_fence = _fence_after(line, open_fence)
        lines.append(line)
    return lines


def _fence_after(line: _Line, open_fence: str) -> str:
    """Returns the marks of the code fence that is open after this line, or nothing if none is."""
    fence = _FENCE.match(line.body)
    if fence is None:
        return open_fence
    if not open_fence:
        return fence[0]
    if fence[0] == line.body and fence[0].startswith(open_fence):
        return ""
    return open_fence


def _lower_headings(lines: list[_Line]) -> list[_Line]:
    """Rewrites headings of both kinds, those with hashes and those with an underline."""
    result: list[_Line] = []
    for line in lines:
        if line.kind == "heading":
            title = line.body.lstrip("#")
            line.body = _hashes(len(line.body) - len(title)) + title
        elif line.kind == "text" and _UNDERLINE.fullmatch(line.body) and not line.starts_an_item:
            above = result[-1] if result else None
            if above and above.kind == "text" and _is_underlined(above, line):
                level = 1 if line.body.startswith("=") else 2
                result[-1] = _Line(above.margin, f"{_hashes(level)} {above.body}", "heading")
                continue
            if above and (above.margin or above.body):
                # A blank line makes sure that no reader takes this one for an underline.
                result.append(_Line(line.margin.rstrip(), "", "blank"))
        if line.kind == "text" and _RULE.fullmatch(line.body):
            line.kind = "rule"
        result.append(line)
    return result


def _is_underlined(line: _Line, underline: _Line) -> bool:
    """An underline must be in the same quote and the same list item as its line."""
    if line.margin.count(">") != underline.margin.count(">"):
        return False
    return not line.starts_an_item or len(underline.margin) >= len(line.margin)


def _hashes(level: int) -> str:
    return "#" * min(level + _CHAPTER_LEVEL, _LOWEST_LEVEL)
