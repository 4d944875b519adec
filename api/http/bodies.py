"""Reading a request's body, within its limits of size and time."""

import asyncio
from collections.abc import Callable
from typing import Any

from fastapi import Request
from starlette.datastructures import MutableHeaders

from api.http.problems import TooLarge, TooSlow, WrongMediaType
from domain.core.errors import malformed
from domain.core.limits import KIB, MIB
from schemas.jsontext import parse_object, refuse_tangled_request

BODY_BYTES = 512 * KIB
"""JSON may spend twelve bytes on one character, and a request may hold some 35,000."""
STALL_SECONDS = 15
_SLOWEST = 8 * KIB
"""Bytes a second. Without it, a byte now and then would keep a body open for ever."""


def media_type_of(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


def is_json(request: Request) -> bool:
    media_type = media_type_of(request)
    return media_type == "application/json" or media_type.endswith("+json")


async def read_body(request: Request, most: int = BODY_BYTES, hold: Callable[[int], None] = lambda _: None) -> bytes:
    """`hold` is told the size of each part, and may refuse it."""
    declared = request.headers.get("content-length", "")
    _check_size(int(declared) if declared.isdigit() else 0, most)
    content = bytearray()
    now = asyncio.get_running_loop().time
    deadline, more = now() + STALL_SECONDS, True
    async with request.app.state.shutdown.cuts_short():
        while more:
            part, more = await _receive_part(request, deadline)
            deadline = min(deadline + len(part) / _SLOWEST, now() + STALL_SECONDS)
            if part:
                _check_size(len(content) + len(part), most)
                hold(len(part))
                request.state.count_bytes(len(part))
                content += part
    return bytes(content)


async def _receive_part(request: Request, deadline: float) -> tuple[bytes, bool]:
    """Returns the next part of the body, and whether there is more."""
    try:
        async with asyncio.timeout_at(deadline):
            message = await request.receive()
    except TimeoutError:
        raise TooSlow("too-slow", f"The body stalled for {STALL_SECONDS} seconds. Send it again.") from None
    if message["type"] != "http.request":
        raise malformed("", "The connection closed before the body was complete.")
    return message.get("body", b""), message.get("more_body", False)


def require_json(request: Request, content: bytes) -> None:
    if content and not is_json(request):
        raise WrongMediaType(
            "unsupported-media-type",
            "That is not a kind of file that is read here. Send the body with `Content-Type: application/json`.",
        )


class JsonRequest(Request):
    """Hands FastAPI a body that has been read and parsed by our stricter rules. No body is the same as {}."""

    def __init__(self, request: Request, content: bytes) -> None:
        require_json(request, content)
        refuse_tangled_request(content)
        self._content = content or b"{}"
        self._document = parse_object(self._content)
        MutableHeaders(scope=request.scope)["content-type"] = "application/json"
        super().__init__(request.scope, request.receive)

    async def body(self) -> bytes:
        return self._content

    async def json(self) -> Any:
        return self._document


def _check_size(size: int, most: int) -> None:
    if size > most:
        limit = f"{most // MIB} MiB" if most >= MIB else f"{most // KIB} KiB"
        raise TooLarge("too-large", f"That is too large: at most {limit} can be sent at once.")
