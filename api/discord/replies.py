"""Answers in Discord's shapes, within its limits. Lengths are in UTF-16 units, the stricter way to count."""

import re
from typing import Any

Reply = dict[str, Any]

PONG: Reply = {"type": 1}
CONTENT = 2000
_MESSAGE, _UPDATE, _SUGGESTIONS, _MODAL = 4, 7, 8, 9
_EPHEMERAL = 64
_MARKS = re.compile(r"[\\`*_~|\[<]")
_LINE_OPENER = re.compile(r"^([ \t]*)(?:(?=[#>-])|(\d+)(?=\. ))", re.MULTILINE)


def cut(text: str, length: int) -> str:
    units = text.encode("utf-16-le")
    if len(units) <= 2 * length:
        return text
    kept = units[: 2 * (length - 1)].decode("utf-16-le", "ignore")
    dangling = (len(kept) - len(kept.rstrip("\\"))) % 2
    return kept[: len(kept) - dangling] + "…"


def escaped(text: str, length: int = CONTENT) -> str:
    return cut(_LINE_OPENER.sub(r"\g<0>\\", _MARKS.sub(r"\\\g<0>", text)), length)


def message(content: str, *, private: bool = False, replacing: bool = False, **parts: Any) -> Reply:
    """`content` must be escaped already. Nothing that the bot says ever pings anyone."""
    data = {"content": content, "allowed_mentions": {"parse": []}, **parts}
    return {"type": _UPDATE if replacing else _MESSAGE, "data": data | ({"flags": _EPHEMERAL} if private else {})}


def explanation(text: str) -> Reply:
    return message(escaped(text), private=True)


def suggestions(values: list[str]) -> Reply:
    return {"type": _SUGGESTIONS, "data": {"choices": [{"name": value, "value": value} for value in values[:25]]}}


def modal(custom_id: str, title: str, fields: list[dict[str, Any]]) -> Reply:
    return {"type": _MODAL, "data": {"custom_id": custom_id, "title": cut(title, 45), "components": fields[:5]}}
