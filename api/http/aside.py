"""Heavy parsing, in another process. It holds the interpreter's lock, so even a thread would stall every game."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from domain.errors import Unavailable

T = TypeVar("T")
_PROCESSES = 2


class Aside:
    """Starts no process until there is work for one."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[[], T]) -> T:
        pool = self._pool = self._pool or ProcessPoolExecutor(
            _PROCESSES, multiprocessing.get_context("spawn"), _live_as_long_as_the_server
        )
        try:
            return await asyncio.wrap_future(pool.submit(work))
        except (BrokenProcessPool, MemoryError):
            if self._pool is pool:
                self.close()
            raise Unavailable("unavailable", "The server ran out of room to read this file. Try again.") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None


def _live_as_long_as_the_server() -> None:
    def wait() -> None:
        if server := multiprocessing.parent_process():
            server.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
