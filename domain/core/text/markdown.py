"""Escapes a player's plain text, so that nothing in it is read as Markdown."""

import re

from domain.core.text.wording import clip

# Besides CommonMark's own marks, these make tables and strikethrough on GitHub, and maths and tags in Obsidian.
_SPECIAL_CHARACTERS = "\\`*_[]|~$#"
_BACKSLASH_ESCAPES = str.maketrans({character: f"\\{character}" for character in _SPECIAL_CHARACTERS})
_HTML_ESCAPES = str.maketrans({"<": "&lt;", ">": "&gt;"})
_ESCAPES = {**_BACKSLASH_ESCAPES, **_HTML_ESCAPES}

# In Obsidian, `%%` opens a comment and `==` opens a highlight.
_DOUBLED_MARK = re.compile(r"%(?=%)|=(?==)")
_ENTITY_START = re.compile(r"&(?=#?\w+;)")
# This matches up to the mark that would turn a line into a list item, an underline or a definition.
_BEFORE_BLOCK_MARK = re.compile(r"^(\d+)(?=[.)])|^(?=[-+=:])", re.MULTILINE)
_PARAGRAPH_BREAK = re.compile(r"\n{2,}")


def format_inline(text: str) -> str:
    """Escapes a text, and puts it on one line."""
    one_line = " ".join(text.split())
    return _escape(one_line)


def format_paragraphs(text: str) -> str:
    """Escapes a text, and keeps its paragraphs and line breaks."""
    lines = [line.strip() for line in text.splitlines()]
    escaped = _escape("\n".join(lines)).strip()
    # Markdown keeps a line break only if the line ends in two spaces.
    blocks = [block.replace("\n", "  \n") for block in _PARAGRAPH_BREAK.split(escaped)]
    return "\n\n".join(blocks)


def _escape(text: str) -> str:
    text = _ENTITY_START.sub("&amp;", text)
    text = text.translate(_ESCAPES)
    text = _DOUBLED_MARK.sub(lambda match: f"\\{match[0]}", text)
    return _BEFORE_BLOCK_MARK.sub(lambda match: f"{match[0]}\\", text)


def shorten(text: str, max_length: int) -> str:
    """Escapes a text and puts it on one line. Escaping lengthens it, so it is cut again until the result fits."""
    length = max_length
    line = format_inline(clip(text, length))
    while len(line) > max_length:
        length = length * 2 // 3
        line = format_inline(clip(text, length))
    return line
