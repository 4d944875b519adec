"""Writes a player's text into Markdown so that it stays text."""

import re

# Besides CommonMark's own: tables and strikethrough (GitHub); maths, tags, comments and highlights (Obsidian).
_MARKS = str.maketrans({mark: f"\\{mark}" for mark in "\\`*_[]|~$#"} | {"<": "&lt;", ">": "&gt;"})
_DOUBLED = re.compile(r"%(?=%)|=(?==)")
_ENTITY = re.compile(r"&(?=#?\w+;)")
_BLOCK_OPENER = re.compile(r"^(\d+)(?=[.)])|^(?=[-+=:])", re.MULTILINE)


def inline(text: str) -> str:
    """The text on one line."""
    return _escaped(" ".join(text.split()))


def paragraphs(text: str) -> str:
    """The text with its paragraphs and line breaks kept."""
    lines = _escaped("\n".join(map(str.strip, text.splitlines())))
    return "\n\n".join(block.replace("\n", "  \n") for block in re.split(r"\n{2,}", lines.strip()))


def _escaped(text: str) -> str:
    text = _DOUBLED.sub(lambda found: f"\\{found[0]}", _ENTITY.sub("&amp;", text).translate(_MARKS))
    return _BLOCK_OPENER.sub(lambda found: f"{found[0]}\\", text)
