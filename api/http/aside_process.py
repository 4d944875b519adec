"""The server's end of a process that works aside.

The pools of anyio and of the standard library do not fit. Both load the server's main module into each process and
unpickle a result in one piece. One cannot end a job, and the other fails under the event loop that Windows uses with
several workers.
"""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from api.http import aside_worker

T = TypeVar("T")


class Returned(NamedTuple, Generic[T]):
    value: T


class ProcessDied(Exception):
    """The process crashed, was killed or ran out of memory."""


class Process:
    """Does one job at a time. A thread of its own does everything that blocks, in the order in which it was asked."""

    def __init__(self, memory: int) -> None:
        self._memory = memory
        self._thread = ThreadPoolExecutor(1, "aside")
        self._child: subprocess.Popen[bytes] | None = None
        self._is_ended = False

    async def start(self, module: str) -> None:
        """Returns once the process has imported `module`, which takes most of the time."""
        await asyncio.wrap_future(self._thread.submit(self._start, module))

    async def run(self, work: Callable[[], T]) -> Returned[T] | Exception:
        has_returned, result = await asyncio.wrap_future(self._thread.submit(self._exchange, work))
        if has_returned:
            return Returned(result)
        error: Exception = result
        return error

    def end(self) -> None:
        if self._is_ended:
            return
        self._is_ended = True
        if self._child:
            self._child.kill()
        self._thread.submit(self._clean_up)
        self._thread.shutdown(wait=False)

    def _start(self, module: str) -> None:
        command = [sys.executable, "-P", aside_worker.__file__]
        self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._exchange((sys.path, self._memory, module))

    def _exchange(self, message: object) -> Any:
        """A pickle is read from the pipe in frames of 64 KiB, and the event loop runs between them."""
        if not (self._child and self._child.stdin and self._child.stdout):
            raise ProcessDied
        try:
            pickle.dump(message, self._child.stdin, pickle.HIGHEST_PROTOCOL)
            self._child.stdin.flush()
            return pickle.load(self._child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise ProcessDied from error

    def _clean_up(self) -> None:
        if self._child:
            # Leaving the block closes the pipes and waits for the process.
            with suppress(OSError), self._child:
                self._child.kill()
