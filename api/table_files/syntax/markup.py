"""Recognises the markup of Markdown and Obsidian in a line."""

import re

BULLET = re.compile(r"[-*+–—]\s+|[•◦▪‣·●]\s*")
HORIZONTAL_RULE = re.compile(r"[-=*_ ]{3,}|```\w*")
"""A code fence counts too, since it also divides the text and says nothing."""
_BLOCK_ID = re.compile(r"\^([\w-]+)")
_HEADING = re.compile(r"#{1,6}\s")
_TAGS = re.compile(r"#[^\W\d][\w/-]*(?:,? +#[\w/-]+)*")
_BOLD_LINE = re.compile(r"(\*\*|__)\*?[^*_]+\*?\1:?")
_BOLD_SPAN = re.compile(
    r"(?<![\\*])(\*{2,3})(?=[^\s*])(?P<starred>[^*]{1,1000})(?<![\s\\])\1"
    r"|(?<![\\\w])__(?=[^\s_])(?P<underscored>[^_]{1,1000})__(?!\w)"
)
_ESCAPED_PUNCTUATION = re.compile(r"\\([!-/:-@\[-`{-~])")
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_SPAN_THAT_MAY_HOLD_PIPES = re.compile(r"`dice[^`]{1,300}`|\[\[[^\[\]]{1,300}\]\]|\{[^{}]{1,300}\}")
# Decoding refuses control characters, so no file has this one of its own.
_PIPE_PLACEHOLDER = "\x01"


def is_heading(line: str) -> bool:
    return bool(_HEADING.match(line.lstrip()))


def is_bold(line: str) -> bool:
    """Returns whether the whole line is in bold."""
    return bool(_BOLD_LINE.fullmatch(line.strip()))


def has_bullet(line: str) -> bool:
    return bool(BULLET.match(line.lstrip()))


def strip_bullet(line: str) -> str:
    """Returns a line without its bullet, if it has one, and without surrounding spaces."""
    line = line.strip()
    bullet = BULLET.match(line)
    if bullet is None:
        return line
    return line[bullet.end() :]


def parse_block_id(line: str) -> str | None:
    """Returns the id on a line such as `^omens`, by which Obsidian links to the block above it."""
    match = _BLOCK_ID.fullmatch(line.strip())
    if match is None:
        return None
    return match[1]


def is_tag(line: str) -> bool:
    """Returns whether a line holds nothing but Obsidian's tags, or a block id."""
    return bool(_TAGS.fullmatch(line.strip()) or parse_block_id(line))


def strip_markdown(text: str) -> str:
    """Removes bold markers and backslash escapes, and turns `<br>` into a line break."""
    text = _BOLD_SPAN.sub(r"\g<starred>\g<underscored>", text)
    text = _LINE_BREAK.sub("\n", text)
    return _ESCAPED_PUNCTUATION.sub(r"\1", text)


def hide_inner_pipes(line: str) -> str:
    """Hides the pipe in `[[note|alias]]` or `{this|that}`, so that the line is not split into cells there."""
    if "|" not in line:
        return line
    return _SPAN_THAT_MAY_HOLD_PIPES.sub(lambda span: span[0].replace("|", _PIPE_PLACEHOLDER), line)


def restore_inner_pipes(cell: str) -> str:
    """Undoes `hide_inner_pipes`."""
    return cell.replace(_PIPE_PLACEHOLDER, "|")
