"""One request, once it is known who sent it."""

import re
from collections.abc import Collection
from functools import cached_property
from typing import Any

from fastapi import Request

from api.http.problems import TooLarge, WrongMediaType
from api.http.watcher import Watcher
from domain.access import Caller
from domain.errors import malformed
from domain.play import Guard
from domain.ports import House
from schemas.jsontext import parse_object

KEY_LENGTH = 255
_VERSION_TAG = re.compile(r'"?([0-9]{1,10})"?')


class Call(Request):
    house: House
    watcher: Watcher
    caller: Caller
    """Set on every route that needs a credential."""
    key: Caller | None = None
    digest: str | None = None
    """The hash of the game's token, if that is what came."""
    content = b""

    @property
    def game_id(self) -> str:
        return str(self.path_params["id"])

    @cached_property
    def sent(self) -> dict[str, str]:
        """The headers, by lower-case name. Starlette's own search the whole list, and raise, for each one not sent."""
        return {name.decode("latin-1"): value.decode("latin-1") for name, value in reversed(self.scope["headers"])}

    @cached_property
    def media_type(self) -> str:
        return self.sent.get("content-type", "").partition(";")[0].strip().lower()

    @property
    def is_json(self) -> bool:
        return self.media_type == "application/json" or self.media_type.endswith("+json")

    async def read_content(self, most: int) -> None:
        declared = self.sent.get("content-length", "")
        size = int(declared) if declared.isdigit() else 0
        chunks: list[bytes] = []
        received, more = 0, True
        while more and max(size, received) <= most:
            message = await self.receive()
            if message["type"] != "http.request":
                raise malformed("", "The connection closed before the body was complete.")
            chunks.append(message.get("body", b""))
            received, more = received + len(chunks[-1]), message.get("more_body", False)
        if max(size, received) > most:
            limit = f"{most >> 20} MiB" if most >> 20 else f"{most >> 10} KiB"
            raise TooLarge("too-large", f"This route takes a body of at most {limit}. Send less.")
        self.content = b"".join(chunks)

    def require_json(self) -> None:
        if self.content and not self.is_json:
            raise WrongMediaType("unsupported-media-type", "Send the body with “Content-Type: application/json”.")

    def json_object(self) -> dict[str, Any]:
        """No body is the same as {}."""
        self.require_json()
        return parse_object(self.content) if self.content else {}

    def guard(self) -> Guard:
        key, tags = self.sent.get("idempotency-key"), self.sent.get("if-match")
        if key is not None:
            key = key[1:-1] if len(key) > 1 and key[0] == key[-1] == '"' else key
            if not 1 <= len(key) <= KEY_LENGTH:
                raise malformed("Idempotency-Key", f"The Idempotency-Key must be 1 to {KEY_LENGTH} characters.")
        return Guard(key, None if tags is None else _versions(tags))

    def already_has(self, etag: str) -> bool:
        tags = self.sent.get("if-none-match", "").split(",")
        return any(tag.strip().removeprefix("W/") in (etag, "*") for tag in tags)


def _versions(tags: str) -> Collection[int] | None:
    if tags.strip() == "*":
        return None
    return {int(match[1]) for tag in tags.split(",") if (match := _VERSION_TAG.fullmatch(tag.strip()))}
