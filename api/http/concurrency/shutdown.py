"""Tells open requests that the server is shutting down.

Uvicorn waits for open requests before it ends the lifespan, so they must learn of a shutdown from the signal itself.
"""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from types import FrameType

from fastapi import Request

from domain.core.errors import Unavailable

_SignalHandler = Callable[[int, FrameType | None], object]


class Shutdown:
    """Interrupts the work that could outlast a shutdown's grace period."""

    def __init__(self) -> None:
        self._has_begun = False
        self._timeouts: set[asyncio.Timeout] = set()
        """Each interruptible block runs under a timeout, which has no deadline until the shutdown begins."""

    def begin(self) -> None:
        """Interrupts every interruptible block that is running, and any that is entered later."""
        if self._has_begun:
            return
        self._has_begun = True
        while self._timeouts:
            timeout = self._timeouts.pop()
            timeout.reschedule(0)

    @asynccontextmanager
    async def interruptible(self, outcome: str = "nothing was changed") -> AsyncIterator[None]:
        """Runs a block that a shutdown cancels with a 503. `outcome` tells the caller what became of the work."""
        delay = None
        if self._has_begun:
            delay = 0
        try:
            async with asyncio.timeout(delay) as timeout:
                self._timeouts.add(timeout)
                try:
                    yield
                finally:
                    self._timeouts.discard(timeout)
        except TimeoutError:
            raise Unavailable("unavailable", f"The server is stopping, and {outcome}. Try again.") from None


def get_shutdown(request: Request) -> Shutdown:
    shutdown: Shutdown = request.app.state.shutdown
    return shutdown


def call_on_shutdown_signal(callback: Callable[[], None]) -> None:
    """Has the event loop call `callback` on SIGINT or SIGTERM. Uvicorn's own handlers still run."""
    # Only the main thread may set a signal's handler.
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()

    def handle_signal(previous_handler: _SignalHandler, signal_number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        previous_handler(signal_number, frame)

    for signal_number in (signal.SIGINT, signal.SIGTERM):
        previous_handler = signal.getsignal(signal_number)
        if callable(previous_handler):
            signal.signal(signal_number, partial(handle_signal, previous_handler))
