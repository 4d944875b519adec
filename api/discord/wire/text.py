"""Escapes text for Discord and fits it within Discord's limits.

All lengths are in UTF-16 code units, which is the stricter way to count.
"""

import re
from urllib.parse import quote

MAX_MESSAGE_LENGTH = 2000

_URL_PATTERN = r"https?://[^\s]+"
_URL_OR_MARKUP = re.compile(rf"(?P<url>{_URL_PATTERN})|[\\`*_~|\[<]")
_UNSAFE_IN_A_URL = re.compile(r"[\\`|<]|\](?=\()|\*\*+")
_ESCAPE_IN_A_URL = re.compile(r"\\([_~#&])")
_BEFORE_BLOCK_MARKUP = re.compile(r"^([ \t]*)(?:(?=[#>-])|(\d+)(?=\. ))", re.MULTILINE)
"""Matches the start of a line, up to the character that would make it a heading, a quotation or a list item."""


def measure(text: str) -> int:
    """Returns the length of a text as Discord counts it."""
    return len(text.encode("utf-16-le")) // 2


def take_prefix(text: str, length: int) -> str:
    """Returns as much of the start of a text as fits in `length`, without splitting a character."""
    encoded = text.encode("utf-16-le")
    return encoded[: 2 * length].decode("utf-16-le", "ignore")


def truncate(text: str, length: int) -> str:
    """Shortens a text that is longer than `length`, and ends it with an ellipsis."""
    if measure(text) <= length:
        return text
    prefix = take_prefix(text, length - 1)
    trailing_backslashes = len(prefix) - len(prefix.rstrip("\\"))
    if trailing_backslashes % 2 == 1:
        # The cut fell between a backslash and the character that it escaped.
        prefix = prefix[:-1]
    return prefix + "…"


def collapse_whitespace(text: str) -> str:
    """Puts a text on one line, with single spaces between its words."""
    return " ".join(text.split())


def escape(text: str, length: int = MAX_MESSAGE_LENGTH) -> str:
    """Escapes a text so that Discord shows it as it was typed, and truncates it to `length`."""
    text = _URL_OR_MARKUP.sub(_escape_match, text)
    text = _BEFORE_BLOCK_MARKUP.sub(r"\g<0>\\", text)
    return truncate(text, length)


def _escape_match(match: re.Match[str]) -> str:
    url = match["url"]
    if url:
        # Discord reads a link whole, so a backslash there would become part of it.
        return _UNSAFE_IN_A_URL.sub(lambda unsafe: quote(unsafe[0]), url)
    return "\\" + match[0]


def escape_line(text: str, length: int) -> str:
    """Puts a text on one line, escapes it, and truncates it to `length`."""
    return escape(collapse_whitespace(text), length)


def convert_markdown(markdown: str) -> str:
    """Converts the journal's Markdown to Discord's dialect."""
    # Discord shows HTML entities as they are typed, so they become its own escapes.
    text = markdown.replace("&lt;", "\\<")
    text = text.replace("&gt;", "\\>")
    text = text.replace("&amp;", "&")
    # It has no horizontal rule.
    text = text.replace("\n\n---\n", "\n")
    return re.sub(_URL_PATTERN, _unescape_url, text)


def _unescape_url(match: re.Match[str]) -> str:
    return _ESCAPE_IN_A_URL.sub(r"\1", match[0])
