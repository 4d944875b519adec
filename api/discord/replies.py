"""Answers in Discord's shapes, within its limits. Lengths are in UTF-16 units, the stricter way to count."""

import re
from typing import Any
from urllib.parse import quote

from domain.core.log import Entry

Reply = dict[str, Any]

PONG: Reply = {"type": 1}
CONTENT = 2000
DINER_RED = 0xB3202C
_MESSAGE = 4
_DEFERRED_MESSAGE = 5
_DEFERRED_UPDATE = 6
_UPDATE = 7
_SUGGESTIONS = 8
_MODAL = 9
_EPHEMERAL = 64
_LINK = r"https?://[^\s]+"
_MARKS = re.compile(rf"({_LINK})|[\\`*_~|\[<]")
_UNSAFE_IN_A_LINK = re.compile(r"[\\`|<]|\](?=\()|\*\*+")
_LINE_OPENER = re.compile(r"^([ \t]*)(?:(?=[#>-])|(\d+)(?=\. ))", re.MULTILINE)


def cut(text: str, length: int) -> str:
    units = text.encode("utf-16-le")
    if len(units) <= 2 * length:
        return text
    kept = units[: 2 * (length - 1)].decode("utf-16-le", "ignore")
    dangling = (len(kept) - len(kept.rstrip("\\"))) % 2
    return kept[: len(kept) - dangling] + "…"


def escaped(text: str, length: int = CONTENT) -> str:
    """Discord reads a link whole, so a backslash there would become part of it."""
    marked = _MARKS.sub(lambda found: _link(found[1]) if found[1] else f"\\{found[0]}", text)
    return cut(_LINE_OPENER.sub(r"\g<0>\\", marked), length)


def _link(url: str) -> str:
    return _UNSAFE_IN_A_LINK.sub(lambda found: quote(found[0]), url)


def line(text: str, length: int) -> str:
    return escaped(" ".join(text.split()), length)


def from_markdown(markdown: str) -> str:
    """Discord shows entities as typed, so they become its own escapes. It has no horizontal rule."""
    text = markdown.replace("&lt;", "\\<").replace("&gt;", "\\>").replace("&amp;", "&").replace("\n\n---\n", "\n")
    return re.sub(_LINK, lambda found: re.sub(r"\\([_~#&])", r"\1", found[0]), text)


def message(content: str, *, private: bool = False, replacing: bool = False, **parts: Any) -> Reply:
    """`content` must be escaped already. Nothing that the bot says ever pings anyone."""
    data = {"content": content, "allowed_mentions": {"parse": []}, **parts}
    return {"type": _UPDATE if replacing else _MESSAGE, "data": data | ({"flags": _EPHEMERAL} if private else {})}


def explanation(text: str) -> Reply:
    return message(escaped(text), private=True)


def in_secret(entry: Entry) -> Reply:
    """The channel hears nothing of what is face down."""
    return explanation(f"In secret. {entry.unfolded().summary}")


def deferred_message(*, private: bool) -> Reply:
    """Discord shows a new message that says the bot is thinking."""
    return {"type": _DEFERRED_MESSAGE, "data": {"flags": _EPHEMERAL} if private else {}}


def deferred_update() -> Reply:
    """Discord shows nothing new, and the later edit goes to the message that was clicked."""
    return {"type": _DEFERRED_UPDATE}


def is_update(reply: Reply) -> bool:
    """Says whether a reply, or the deferral of one, replaces the message that was clicked."""
    return reply["type"] in (_UPDATE, _DEFERRED_UPDATE)


def is_private(reply: Reply) -> bool:
    """The bot replaces only its private messages."""
    return is_update(reply) or reply["data"].get("flags") == _EPHEMERAL


def is_modal(reply: Reply) -> bool:
    return bool(reply["type"] == _MODAL)


def suggestions(values: list[str]) -> Reply:
    return {"type": _SUGGESTIONS, "data": {"choices": [{"name": value, "value": value} for value in values[:25]]}}


def modal(custom_id: str, title: str, fields: list[dict[str, Any]]) -> Reply:
    return {"type": _MODAL, "data": {"custom_id": custom_id, "title": cut(title, 45), "components": fields[:5]}}
