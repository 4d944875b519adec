"""Taking turns on the event loop, so that a hundred requests at once hold others up no longer than one does."""

import asyncio
import time
from collections.abc import AsyncIterable, AsyncIterator, Sized
from contextlib import asynccontextmanager, suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from api.http.unread import LARGE_SLICE

T = TypeVar("T", bound=Sized)

_LONGEST_TURN_SECONDS = 0.1
"""A turn that lasts longer is waiting for something, such as a lock or an upload, and the next one begins beside it."""
_PAUSE_SECONDS = 0.005
"""Other requests take several rounds of the loop each, so a turn that was longer than this is followed by a pause."""


class _Line:
    def __init__(self) -> None:
        self._back = asyncio.Lock()
        self._front = asyncio.Lock()
        self._latest: asyncio.Event | None = None
        self._began = 0.0

    async def wait_for_turn(self) -> asyncio.Event:
        """Returns the event to set when the turn is over."""
        async with self._back:
            return await self.wait_at_the_front()

    async def wait_at_the_front(self) -> asyncio.Event:
        async with self._front:
            if self._latest and not self._latest.is_set():
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LONGEST_TURN_SECONDS):
                        await self._latest.wait()
                if time.monotonic() - self._began > _PAUSE_SECONDS:
                    await asyncio.sleep(_PAUSE_SECONDS)
            self._latest = asyncio.Event()
            self._began = time.monotonic()
            return self._latest


class Turns:
    """Work under one name is done one piece at a time, in order. This is for fairness, and never for correctness."""

    def __init__(self) -> None:
        self._lines: WeakValueDictionary[str, _Line] = WeakValueDictionary()

    @asynccontextmanager
    async def take(self, name: str, *, is_urgent: bool = False) -> AsyncIterator[None]:
        line = self._lines.setdefault(name, _Line())
        if is_urgent:
            is_over = await line.wait_at_the_front()
        else:
            is_over = await line.wait_for_turn()
        try:
            yield
        finally:
            is_over.set()

    async def take_for_each(self, name: str, parts: AsyncIterable[T]) -> AsyncIterator[T]:
        """Makes each part in a turn of its own. Sending it takes no turn, so a slow reader holds up nothing."""
        unmade = aiter(parts)
        holds_much = False
        while True:
            # Whatever made a large part keeps it until it makes the next, so such downloads must not pile up in line.
            async with self.take(name, is_urgent=holds_much):
                try:
                    part = await anext(unmade)
                except StopAsyncIteration:
                    return
            holds_much = len(part) > LARGE_SLICE
            yield part
