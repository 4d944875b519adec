"""A bound on what downloads hold while nobody reads them.

A download is made a slice at a time, and most slices are small. But one may be a whole table of 10,000 rows, behind
which stand objects of several times its size.
"""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from domain.core.errors import Unavailable
from domain.core.limits import KIB, MIB

LARGE_SLICE = 256 * KIB
_CHUNK = 64 * KIB
_MOST_UNSENT = 12 * MIB
_COMMAND_METHODS = ("POST", "PUT", "PATCH", "DELETE")
"""Their answers are never downloads."""


class UnreadLimit:
    """When too many large slices are waiting to be sent, it drops the downloads that have been still for longest."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._unsent: dict[asyncio.Timeout, int] = {}
        """The size of each slice that is being sent, with the one that moved last at the end."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") in _COMMAND_METHODS:
            await self._app(scope, receive, send)
            return

        async def limited(message: Message) -> None:
            if message.get("more_body") and len(message["body"]) > LARGE_SLICE:
                await self._send_in_chunks(message["body"], send, cutter)
            else:
                await send(message)

        try:
            async with asyncio.timeout(None) as cutter:
                await self._app(scope, receive, limited)
        except TimeoutError:
            if not cutter.expired():
                raise
        # Not inside the `except`, where the traceback would keep the download's memory until a full collection.
        if cutter.expired():
            raise Unavailable("unavailable", "The download was not being read, and others needed its room.")

    async def _send_in_chunks(self, body: bytes, send: Send, cutter: asyncio.Timeout) -> None:
        if cutter.when() is None:
            self._make_room_for(len(body))
            self._unsent[cutter] = len(body)
        try:
            for start in range(0, len(body), _CHUNK):
                await send({"type": "http.response.body", "body": body[start : start + _CHUNK], "more_body": True})
                if cutter in self._unsent:
                    self._unsent[cutter] = self._unsent.pop(cutter)
        finally:
            self._unsent.pop(cutter, None)

    def _make_room_for(self, size: int) -> None:
        while self._unsent and size + sum(self._unsent.values()) > _MOST_UNSENT:
            stillest = next(iter(self._unsent))
            del self._unsent[stillest]
            stillest.reschedule(0)
