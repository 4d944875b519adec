"""Limits the memory that downloads hold while nobody is reading them.

A download is made a slice at a time, and most slices are small. But one may be a whole table of 10,000 rows, behind
which stand objects of several times its size.
"""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.responses import LARGE_SLICE_BYTES
from domain.core.errors import Unavailable
from domain.core.limits import KIB, MIB

_CHUNK_BYTES = 64 * KIB
_MAX_UNSENT_BYTES = 12 * MIB
_COMMAND_METHODS = ("POST", "PUT", "PATCH", "DELETE")
"""The responses to these are never downloads."""


class StalledDownloadMiddleware:
    """Drops the downloads that have been stalled for longest, when too many large slices are waiting to be sent.

    Each download runs under a timeout with no deadline. The timeout identifies it, and is made to expire to drop it.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._unsent_sizes: dict[asyncio.Timeout, int] = {}
        """The size of each large slice that is being sent. The one that made progress most recently is last."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") in _COMMAND_METHODS:
            await self._app(scope, receive, send)
            return

        async def send_within_limit(message: Message) -> None:
            if message.get("more_body") and len(message["body"]) > LARGE_SLICE_BYTES:
                await self._send_in_chunks(message["body"], send, timeout)
            else:
                await send(message)

        try:
            async with asyncio.timeout(None) as timeout:
                await self._app(scope, receive, send_within_limit)
        except TimeoutError:
            if not timeout.expired():
                raise
        # This is outside the `except`, where the traceback would keep the download's memory until a full collection.
        if timeout.expired():
            raise Unavailable(
                "unavailable",
                "The client stopped reading the download, and the server needed the memory for other downloads.",
            )

    async def _send_in_chunks(self, body: bytes, send: Send, timeout: asyncio.Timeout) -> None:
        """Sends a large slice a little at a time, which shows whether the client is still reading."""
        is_being_dropped = timeout.when() is not None
        if not is_being_dropped:
            self._make_room_for(len(body))
            self._unsent_sizes[timeout] = len(body)
        try:
            for start in range(0, len(body), _CHUNK_BYTES):
                chunk = body[start : start + _CHUNK_BYTES]
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
                self._record_progress(timeout)
        finally:
            self._unsent_sizes.pop(timeout, None)

    def _record_progress(self, timeout: asyncio.Timeout) -> None:
        """Moves a download to the end of the order in which they are dropped."""
        if timeout in self._unsent_sizes:
            size = self._unsent_sizes.pop(timeout)
            self._unsent_sizes[timeout] = size

    def _make_room_for(self, size: int) -> None:
        """Drops downloads until a slice of this size fits, or until none is left."""
        while self._unsent_sizes and size + sum(self._unsent_sizes.values()) > _MAX_UNSENT_BYTES:
            longest_stalled = next(iter(self._unsent_sizes))
            del self._unsent_sizes[longest_stalled]
            longest_stalled.reschedule(0)
