"""Shares the event loop fairly, so that a hundred requests from one caller delay others no longer than one does."""

import asyncio
import time
from collections.abc import AsyncIterable, AsyncIterator, Sized
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from fastapi import Request

from api.http.responses import LARGE_SLICE_BYTES
from api.shared.auth import get_client_address

T = TypeVar("T", bound=Sized)

_MAX_SLOT_SECONDS = 0.1
"""Work that holds a slot for longer is waiting for something, such as a lock or an upload, so the next may start."""
_SLOW_WORK_SECONDS = 0.01
_MAX_PAUSE_SECONDS = 0.05


class FairQueue:
    """Runs the work that shares a key one piece at a time, in order. Work under other keys does not wait for it.

    This is for fairness, and never for correctness: work that takes too long is overtaken.
    """

    def __init__(self) -> None:
        self._queues: dict[str, _KeyQueue] = {}

    @asynccontextmanager
    async def hold_slot(self, key: str, *, has_priority: bool = False) -> AsyncIterator[None]:
        """Waits for the earlier work under this key, and holds later work back until the block ends."""
        queue = self._queues.get(key)
        if queue is None:
            queue = _KeyQueue()
            self._queues[key] = queue
        queue.length += 1
        slot_released = None
        try:
            if queue.length == 1:
                slot_released = queue.take_slot()
            elif has_priority:
                slot_released = await queue.wait_at_front()
            else:
                slot_released = await queue.wait_at_back()
            yield
        finally:
            if slot_released is not None:
                slot_released.set()
            queue.length -= 1
            if queue.length == 0:
                del self._queues[key]

    async def iterate(self, key: str, parts: AsyncIterable[T]) -> AsyncIterator[T]:
        """Yields the parts of a download, each of which is made in a slot of its own.

        No slot is held while a part is sent, so a slow reader holds nothing up.
        """
        iterator = aiter(parts)
        last_part_was_large = False
        while True:
            # Whatever made a large part keeps it until it makes the next, so such downloads must not pile up here.
            async with self.hold_slot(key, has_priority=last_part_was_large):
                cpu_time_at_start = time.thread_time()
                try:
                    part = await anext(iterator)
                except StopAsyncIteration:
                    return
                # Making a part and sending it may both finish without ever yielding to the event loop.
                await _yield_to_event_loop(cpu_time_at_start)
            last_part_was_large = len(part) > LARGE_SLICE_BYTES
            yield part


class _KeyQueue:
    """Queues the work under one key. The methods that give out the slot return the event that releases it."""

    def __init__(self) -> None:
        self.length = 0
        """How many pieces of work are waiting or running."""
        self._back_lock = asyncio.Lock()
        """Ordinary work waits for this first, so that only one piece of it is ever ahead of work with priority."""
        self._front_lock = asyncio.Lock()
        self._slot_released: asyncio.Event | None = None
        self._cpu_time_at_start: float | None = None
        """This is noted only for work that had to queue, since reading that clock is a call to the system."""

    async def wait_at_back(self) -> asyncio.Event:
        """Takes the slot after all the work that is already waiting."""
        async with self._back_lock:
            return await self.wait_at_front()

    async def wait_at_front(self) -> asyncio.Event:
        """Takes the slot once its holder has released it, or has held it for too long."""
        async with self._front_lock:
            if self._slot_released is not None and not self._slot_released.is_set():
                cpu_time_at_start = self._cpu_time_at_start or time.thread_time()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_MAX_SLOT_SECONDS):
                        await self._slot_released.wait()
                await _yield_to_event_loop(cpu_time_at_start)
            self._cpu_time_at_start = time.thread_time()
            return self.take_slot()

    def take_slot(self) -> asyncio.Event:
        """Takes the slot without waiting."""
        self._slot_released = asyncio.Event()
        return self._slot_released


async def _yield_to_event_loop(cpu_time_at_start: float) -> None:
    """Lets other requests run. Each needs several rounds of the loop, so slow work earns a pause of its own length."""
    work_seconds = time.thread_time() - cpu_time_at_start
    if work_seconds > _SLOW_WORK_SECONDS:
        await asyncio.sleep(min(work_seconds, _MAX_PAUSE_SECONDS))
    else:
        await asyncio.sleep(0)


def get_fair_queue(request: Request) -> FairQueue:
    fair_queue: FairQueue = request.app.state.fair_queue
    return fair_queue


def get_caller_key(request: Request) -> str:
    """Returns the key that a request's work is queued under: its token or API key and its game, or else its address."""
    caller = request.state.caller
    if caller is None:
        return get_client_address(request)
    game_id = request.path_params.get("id", "")
    return f"{caller.id} {game_id}"
