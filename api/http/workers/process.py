"""The server's handle on one worker process. The process itself runs `worker_main.py`.

The pools of anyio and of the standard library do not fit. Both load the server's main module into each process and
unpickle a result in one piece. One cannot end a job, and the other fails under the event loop that Windows uses when
Uvicorn has several workers.
"""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from api.http.workers import worker_main

T = TypeVar("T")


@dataclass(frozen=True)
class JobResult(Generic[T]):
    """Wraps the value that a job returned, so that it cannot be mistaken for an error that the job raised."""

    value: T


class ProcessDied(Exception):
    """The process crashed, was killed or ran out of memory."""


class WorkerProcess:
    """Runs one job at a time in a child process.

    Everything that blocks is done by a thread that belongs to this process, in the order in which it was submitted.
    """

    def __init__(self, max_memory: int) -> None:
        self._max_memory = max_memory
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="worker-pipe")
        self._child: subprocess.Popen[bytes] | None = None
        self._is_terminated = False

    async def start(self, module: str) -> None:
        """Starts the process, and returns once it has imported `module`, which takes most of the time."""
        await asyncio.wrap_future(self._thread.submit(self._spawn, module))

    async def run(self, job: Callable[[], T]) -> JobResult[T] | Exception:
        """Runs a job. The job's own error is returned and not raised, since the process is still fit for use."""
        succeeded, value = await asyncio.wrap_future(self._thread.submit(self._exchange, job))
        if succeeded:
            return JobResult(value=value)
        error: Exception = value
        return error

    def terminate(self) -> None:
        """Kills the process without waiting for it to end."""
        if self._is_terminated:
            return
        self._is_terminated = True
        if self._child is not None:
            self._child.kill()
        self._thread.submit(self._clean_up)
        self._thread.shutdown(wait=False)

    def _spawn(self, module: str) -> None:
        command = [sys.executable, "-P", worker_main.__file__]
        self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._exchange((sys.path, self._max_memory, module))

    def _exchange(self, message: object) -> Any:
        """Sends the process a message, and returns its reply.

        The reply is read from the pipe in frames of 64 KiB, and the event loop runs between them.
        """
        child = self._child
        if child is None or child.stdin is None or child.stdout is None:
            raise ProcessDied
        try:
            pickle.dump(message, child.stdin, pickle.HIGHEST_PROTOCOL)
            child.stdin.flush()
            return pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise ProcessDied from error

    def _clean_up(self) -> None:
        if self._child is None:
            return
        # Leaving the block closes the pipes and waits for the process.
        with suppress(OSError), self._child:
            # It may have been spawned only after `terminate` was called.
            self._child.kill()
