"""A pool of worker processes."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from api.http.workers.process import ProcessDied, WorkerProcess
from domain.core.errors import Unavailable

T = TypeVar("T")

_START_SECONDS = 30


class WorkerFailed(Unavailable):
    """The job crashed, or took more time or memory than it may, and its process was ended."""


class WorkerPool:
    """Runs jobs on a few processes, which start when they are needed and end when they have been idle for a while."""

    def __init__(self, *, max_processes: int, max_memory: int, job_seconds: float, idle_seconds: float) -> None:
        self._max_processes = max_processes
        self._max_memory = max_memory
        self._job_seconds = job_seconds
        self._idle_seconds = idle_seconds
        self._processes: set[WorkerProcess] = set()
        """Every process, whether it is starting, busy or idle."""
        self._start_tasks: set[asyncio.Task[None]] = set()
        self._idle_timers: dict[WorkerProcess, asyncio.TimerHandle] = {}
        """Each idle process, with the timer that will end it."""
        self._waiters: deque[asyncio.Future[WorkerProcess]] = deque()
        """A future for each job that is waiting for a process, oldest first."""
        self._caller_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        """A caller's lock keeps them to one job at a time. It disappears when they have no jobs left."""
        self._module_to_preload = ""

    async def run(self, job: Callable[[], T], caller_key: str) -> T:
        """Returns what the job returns, or raises what it raises."""
        caller_lock = self._caller_locks.setdefault(caller_key, asyncio.Lock())
        async with caller_lock:
            process = await self._acquire(get_job_module(job))
            try:
                async with asyncio.timeout(self._job_seconds):
                    outcome = await process.run(job)
            except TimeoutError:
                self._replace(process)
                detail = f"The server stopped this request after {self._job_seconds:g} seconds. Try a smaller one."
                raise WorkerFailed("unavailable", detail) from None
            except ProcessDied:
                self._replace(process)
                raise _make_out_of_memory_error() from None
            except BaseException:
                # After a cancellation, the process may still be working on the job.
                self._replace(process)
                raise
            self._release(process)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome.value

    def close(self) -> None:
        """Ends every process, including those that are busy or still starting."""
        for task in self._start_tasks:
            task.cancel()
        for process in list(self._processes):
            self._terminate(process)

    async def _acquire(self, module: str) -> WorkerProcess:
        """Returns an idle process, or else whichever is ready first: a new one, or one that finishes its job."""
        if self._idle_timers:
            process, timer = self._idle_timers.popitem()
            timer.cancel()
            return process
        waiter: asyncio.Future[WorkerProcess] = asyncio.get_running_loop().create_future()
        self._waiters.append(waiter)
        self._module_to_preload = module
        self._start_process_if_needed()
        try:
            return await waiter
        except asyncio.CancelledError:
            # A process may have been handed over just before the cancellation, and must not be lost.
            if not waiter.cancelled() and waiter.exception() is None:
                self._release(waiter.result())
            raise

    def _release(self, process: WorkerProcess) -> None:
        """Hands a free process to the job that has waited longest, or else lets it idle."""
        waiter = self._pop_waiter()
        if waiter is not None:
            waiter.set_result(process)
            return
        loop = asyncio.get_running_loop()
        self._idle_timers[process] = loop.call_later(self._idle_seconds, self._terminate, process)

    def _pop_waiter(self) -> asyncio.Future[WorkerProcess] | None:
        """Removes and returns the oldest waiter that has not been cancelled."""
        while self._waiters:
            waiter = self._waiters.popleft()
            if not waiter.cancelled():
                return waiter
        return None

    def _start_process_if_needed(self) -> None:
        """Starts a process in the background, if a job is waiting and the pool is not full."""
        has_waiters = any(not waiter.cancelled() for waiter in self._waiters)
        if not has_waiters or len(self._processes) >= self._max_processes:
            return
        process = WorkerProcess(self._max_memory)
        self._processes.add(process)
        task = asyncio.create_task(self._start(process))
        self._start_tasks.add(task)
        task.add_done_callback(self._start_tasks.discard)

    async def _start(self, process: WorkerProcess) -> None:
        """Starts a process and puts it to use. If it cannot start, the job that has waited longest fails."""
        try:
            async with asyncio.timeout(_START_SECONDS):
                await process.start(self._module_to_preload)
        except (OSError, ProcessDied):  # `TimeoutError` is an `OSError` too.
            waiter = self._pop_waiter()
            if waiter is not None:
                waiter.set_exception(_make_out_of_memory_error())
            self._replace(process)
        else:
            self._release(process)

    def _replace(self, process: WorkerProcess) -> None:
        self._terminate(process)
        self._start_process_if_needed()

    def _terminate(self, process: WorkerProcess) -> None:
        timer = self._idle_timers.pop(process, None)
        if timer is not None:
            timer.cancel()
        self._processes.discard(process)
        process.terminate()


def get_job_module(job: Callable[[], object]) -> str:
    """Returns the name of the module that a process must import to run this job."""
    if isinstance(job, partial):
        return job.func.__module__
    return job.__module__


def _make_out_of_memory_error() -> WorkerFailed:
    return WorkerFailed(
        "unavailable", "The server ran out of resources for this request. Try again, or try a smaller one."
    )
