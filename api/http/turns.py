"""Taking turns on the event loop, so that a hundred requests at once hold others up no longer than one does."""

import asyncio
import time
from collections.abc import AsyncIterable, AsyncIterator, Sized
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from api.http.unread import LARGE_SLICE

T = TypeVar("T", bound=Sized)

_LONGEST_TURN_SECONDS = 0.1
"""A turn that lasts longer is waiting for something, such as a lock or an upload, and the next one begins beside it."""
_SLOW_SECONDS = 0.01
_LONGEST_PAUSE_SECONDS = 0.05


async def _give_way(began: float) -> None:
    """Other requests take several rounds of the loop each, so slow work is followed by a pause of its own length."""
    worked = time.thread_time() - began
    if worked > _SLOW_SECONDS:
        await asyncio.sleep(min(worked, _LONGEST_PAUSE_SECONDS))
    else:
        await asyncio.sleep(0)


class _Line:
    def __init__(self) -> None:
        self.length = 0
        """How many are waiting, or taking their turn."""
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
                await _give_way(self._began)
            return self.begin_turn()

    def begin_turn(self) -> asyncio.Event:
        self._latest = asyncio.Event()
        self._began = time.thread_time()
        return self._latest


class Turns:
    """Work under one name is done one piece at a time, in order. This is for fairness, and never for correctness."""

    def __init__(self) -> None:
        self._lines: dict[str, _Line] = {}

    @asynccontextmanager
    async def take(self, name: str, *, is_urgent: bool = False) -> AsyncIterator[None]:
        line = self._lines.get(name) or self._lines.setdefault(name, _Line())
        line.length += 1
        is_over = None
        try:
            if line.length == 1:
                is_over = line.begin_turn()
            elif is_urgent:
                is_over = await line.wait_at_the_front()
            else:
                is_over = await line.wait_for_turn()
            yield
        finally:
            if is_over:
                is_over.set()
            line.length -= 1
            if not line.length:
                del self._lines[name]

    async def take_for_each(self, name: str, parts: AsyncIterable[T]) -> AsyncIterator[T]:
        """Makes each part in a turn of its own. Sending it takes no turn, so a slow reader holds up nothing."""
        unmade = aiter(parts)
        holds_much = False
        while True:
            # Whatever made a large part keeps it until it makes the next, so such downloads must not pile up in line.
            async with self.take(name, is_urgent=holds_much):
                began = time.thread_time()
                try:
                    part = await anext(unmade)
                except StopAsyncIteration:
                    return
                # Neither making a part nor sending it need give way of itself.
                await _give_way(began)
            holds_much = len(part) > LARGE_SLICE
            yield part
