"""Builds and inspects replies, which Discord calls interaction responses."""

from typing import Any

from api.discord.wire.text import escape, truncate

JsonObject = dict[str, Any]
Reply = JsonObject
"""The JSON of a reply. One that has an attachment also holds it under `FILE_KEY`, which Discord is never sent."""

FILE_KEY = "file"
EPHEMERAL = 64
"""The flag of a private message, which only the user who caused it can see."""
MAX_MODAL_FIELDS = 5

# These are the types of reply.
_PONG = 1
_MESSAGE = 4
_DEFERRED_MESSAGE = 5
_DEFERRED_UPDATE = 6
_UPDATE = 7
_SUGGESTIONS = 8
_MODAL = 9

_MAX_SUGGESTIONS = 25
_MAX_MODAL_TITLE_LENGTH = 45


def build_pong() -> Reply:
    """Builds the answer to the ping with which Discord checks the endpoint."""
    return {"type": _PONG}


def build_message(
    content: str,
    *,
    private: bool = False,
    embeds: list[JsonObject] | None = None,
    components: list[JsonObject] | None = None,
) -> Reply:
    """Builds a new message, which pings nobody. `content` must already be escaped."""
    data: JsonObject = {"content": content, "allowed_mentions": {"parse": []}}
    if embeds is not None:
        data["embeds"] = embeds
    if components is not None:
        data["components"] = components
    if private:
        data["flags"] = EPHEMERAL
    return {"type": _MESSAGE, "data": data}


def build_update(content: str, *, components: list[JsonObject]) -> Reply:
    """Builds a message that replaces the one that was clicked. `content` must already be escaped."""
    reply = build_message(content, components=components)
    reply["type"] = _UPDATE
    return reply


def build_explanation(text: str) -> Reply:
    """Builds a private message from text that has not been escaped."""
    return build_message(escape(text), private=True)


def build_deferred_message(*, private: bool) -> Reply:
    """Builds a deferral for which Discord shows a new message, saying that the bot is thinking."""
    data = {}
    if private:
        data["flags"] = EPHEMERAL
    return {"type": _DEFERRED_MESSAGE, "data": data}


def build_deferred_update() -> Reply:
    """Builds a deferral for which Discord shows nothing new. The later edit goes to the message that was clicked."""
    return {"type": _DEFERRED_UPDATE}


def build_suggestions(values: list[str]) -> Reply:
    """Builds the list that Discord shows while the user is typing an option."""
    choices = [{"name": value, "value": value} for value in values[:_MAX_SUGGESTIONS]]
    return {"type": _SUGGESTIONS, "data": {"choices": choices}}


def build_modal(custom_id: str, title: str, fields: list[JsonObject]) -> Reply:
    """Builds a pop-up form from as many of the fields as it has room for."""
    data = {
        "custom_id": custom_id,
        "title": truncate(title, _MAX_MODAL_TITLE_LENGTH),
        "components": fields[:MAX_MODAL_FIELDS],
    }
    return {"type": _MODAL, "data": data}


def append_line(reply: Reply, line: str) -> None:
    """Adds a line, which must already be escaped, to the end of a message."""
    reply["data"]["content"] += f"\n{line}"


def is_update(reply: Reply) -> bool:
    """Says whether a reply, or the deferral of one, replaces the message that was clicked."""
    return reply["type"] in (_UPDATE, _DEFERRED_UPDATE)


def is_private(reply: Reply) -> bool:
    """Says whether only one user sees a reply. That is so of any update, as the bot replaces only private messages."""
    return is_update(reply) or reply["data"].get("flags") == EPHEMERAL


def is_modal(reply: Reply) -> bool:
    """Says whether a reply is a pop-up form."""
    return bool(reply["type"] == _MODAL)
