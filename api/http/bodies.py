"""Reads a request's body, within its limits of size and time."""

import asyncio
from collections.abc import Callable

from fastapi import Request
from starlette.datastructures import MutableHeaders

from api.http.concurrency.shutdown import get_shutdown
from domain.core.errors import Refusal, make_field_error
from domain.core.limits import KIB, MIB
from schemas.requests.json_parsing import parse_object, refuse_tangled_request

MAX_BODY_BYTES = 512 * KIB
"""JSON may spend twelve bytes on one character, and a request may hold some 35,000 characters."""
_MAX_STALL_SECONDS = 15
_MIN_BYTES_PER_SECOND = 8 * KIB
"""Without a minimum rate, a byte now and then would keep a body open for ever."""


class TooLarge(Refusal):
    """The body is larger than the route allows."""


class TooSlow(Refusal):
    """The body stopped arriving, or arrived too slowly."""


class WrongMediaType(Refusal):
    """The body's `Content-Type` is not one that the route reads."""


class JsonRequest(Request):
    """Hands FastAPI a body that has been read and parsed by our stricter rules. An empty body counts as `{}`."""

    def __init__(self, request: Request, content: bytes) -> None:
        require_json(request, content)
        refuse_tangled_request(content)
        if not content:
            content = b"{}"
        self._content = content
        self._document = parse_object(content)
        # FastAPI calls `json` only for this media type, and a request with no body may have named any or none.
        headers = MutableHeaders(scope=request.scope)
        headers["content-type"] = "application/json"
        super().__init__(request.scope, request.receive)

    async def body(self) -> bytes:
        return self._content

    async def json(self) -> object:
        return self._document


def get_media_type(request: Request) -> str:
    """Returns the request's `Content-Type` in lower case, without parameters such as `charset`."""
    content_type = request.headers.get("content-type", "")
    return content_type.partition(";")[0].strip().lower()


def is_json(request: Request) -> bool:
    media_type = get_media_type(request)
    return media_type == "application/json" or media_type.endswith("+json")


def require_json(request: Request, content: bytes) -> None:
    """Refuses a body that is not labelled as JSON, unless it is empty."""
    if content and not is_json(request):
        raise WrongMediaType(
            "unsupported-media-type",
            "The server cannot read that kind of content here. Send the body with `Content-Type: application/json`.",
        )


async def read_body(
    request: Request, max_bytes: int = MAX_BODY_BYTES, on_part: Callable[[int], None] | None = None
) -> bytes:
    """Reads the whole body, and counts it against the caller's rate limit.

    `on_part` is called with the size of each part as it arrives, and may raise an error to refuse it.
    """
    content_length = request.headers.get("content-length", "")
    if content_length.isdigit():
        _check_size(int(content_length), max_bytes)
    content = bytearray()
    loop = asyncio.get_running_loop()
    deadline = loop.time() + _MAX_STALL_SECONDS
    has_more = True
    async with get_shutdown(request).interruptible():
        while has_more:
            part, has_more = await _receive_part(request, deadline)
            # Each part earns more time in proportion to its size, but no more than one stall's worth can be saved up.
            earned_seconds = len(part) / _MIN_BYTES_PER_SECOND
            deadline = min(deadline + earned_seconds, loop.time() + _MAX_STALL_SECONDS)
            if not part:
                continue
            _check_size(len(content) + len(part), max_bytes)
            if on_part is not None:
                on_part(len(part))
            request.state.count_bytes(len(part))
            content += part
    return bytes(content)


async def _receive_part(request: Request, deadline: float) -> tuple[bytes, bool]:
    """Returns the next part of the body, and whether there is more."""
    try:
        async with asyncio.timeout_at(deadline):
            message = await request.receive()
    except TimeoutError:
        raise TooSlow("too-slow", f"The body stalled for {_MAX_STALL_SECONDS} seconds. Send it again.") from None
    if message["type"] != "http.request":
        raise make_field_error("", "The connection closed before the body was complete.")
    return message.get("body", b""), message.get("more_body", False)


def _check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise TooLarge("too-large", f"That is too large: at most {_format_size(max_bytes)} can be sent at once.")


def _format_size(size: int) -> str:
    if size >= MIB:
        return f"{size // MIB} MiB"
    return f"{size // KIB} KiB"
