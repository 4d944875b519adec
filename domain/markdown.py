"""Writes a player's text into Markdown so that it stays text."""

import re

# Besides CommonMark's own: tables and strikethrough (GitHub); maths, tags, comments and highlights (Obsidian).
_MARKS = re.compile(r"[\\`*_\[\]|~$#]|%(?=%)|=(?==)")
_ENTITY = re.compile(r"&(?=#?\w+;)")
_BLOCK_OPENER = re.compile(r"^(\d+)(?=[.)])|^(?=[-+=:])")


def inline(text: str) -> str:
    """The text on one line."""
    return _line(" ".join(text.split()))


def paragraphs(text: str) -> str:
    """The text with its paragraphs and line breaks kept."""
    lines = "\n".join(_line(line.strip()) for line in text.splitlines())
    return "\n\n".join(block.replace("\n", "  \n") for block in re.split(r"\n{2,}", lines.strip()))


def _line(text: str) -> str:
    text = _MARKS.sub(r"\\\g<0>", _ENTITY.sub("&amp;", text))
    return _BLOCK_OPENER.sub(r"\g<0>\\", text.replace("<", "&lt;").replace(">", "&gt;"))
