"""Hearing of a shutdown. Uvicorn waits for open requests before it ends the lifespan, so they must hear sooner."""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from types import FrameType
from typing import Any

from domain.core.errors import Unavailable


class Shutdown:
    def __init__(self) -> None:
        self._begun = False
        self._waiting: set[asyncio.Timeout] = set()

    def begin(self) -> None:
        if self._begun:
            return
        self._begun = True
        while self._waiting:
            self._waiting.pop().reschedule(0)

    @asynccontextmanager
    async def cuts_short(self, outcome: str = "nothing was changed") -> AsyncIterator[None]:
        """For work that may outlast the grace period. It is given up with a 503, which tells of this outcome."""
        try:
            async with asyncio.timeout(0 if self._begun else None) as timeout:
                self._waiting.add(timeout)
                try:
                    yield
                finally:
                    self._waiting.discard(timeout)
        except TimeoutError:
            raise Unavailable("unavailable", f"The server is stopping, and {outcome}. Try again.") from None


def on_shutdown_signal(action: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()

    def handle(uvicorns: Any, number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        uvicorns(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        if threading.current_thread() is threading.main_thread() and callable(signal.getsignal(number)):
            signal.signal(number, partial(handle, signal.getsignal(number)))
