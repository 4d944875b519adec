"""Slow work is done aside, in other processes, since even a thread would hold the interpreter's lock.

    aside = aside_of(request)
    with aside.room() as hold:
        content = await read_body(request, 8 * MIB, hold)
        answer = await aside.run(partial(read_tables, content), caller=caller_of(request), size=len(content))

- The work is a function of a module, or a `partial` of one. It is pickled, as are its result and whatever it raises.
  A process imports only that function's module, so keep the function away from FastAPI and the database.
- Do a whole job in one call, and return only what the server needs: bytes, where they go straight to the caller.
- `size` is how many bytes the work has to read, once they are unpacked. It chooses the lane, and each lane has
  processes of its own, so small work never waits for large.
- In a lane, each caller has one job running at most, and callers take turns.
- Work that overruns its time, runs out of memory or crashes raises `Overrun`. That is a 503, unless you catch it.
- The number of processes and the bodies in flight are bounded everywhere, but only Linux caps a process's memory.
  So the work must itself refuse a small input that would swell, and it must start no process of its own.
"""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from fastapi import Request

from api.http.aside_process import Process, ProcessDied
from api.http.bodies import BODY_BYTES
from api.http.shutdown import Shutdown
from api.shared.auth import address_of
from domain.core.errors import Unavailable
from domain.core.limits import KIB, MIB

T = TypeVar("T")

SMALL_BYTES = 32 * KIB
_MEDIUM_BYTES = MIB
_BYTES_IN_FLIGHT = 100 * MIB
_START_SECONDS = 30


class Overrun(Unavailable):
    """The work took more time or memory than it may, and its process was ended."""


class Lane:
    """A few processes, which start when they are needed and end when they have been idle for a while."""

    def __init__(self, *, processes: int, memory: int, seconds: float, idle_seconds: float) -> None:
        self._most_processes = processes
        self._memory = memory
        self._seconds = seconds
        self._idle_seconds = idle_seconds
        self._processes: set[Process] = set()
        self._starting: set[asyncio.Task[None]] = set()
        self._idle: dict[Process, asyncio.TimerHandle] = {}
        self._waiting: deque[asyncio.Future[Process]] = deque()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._wanted_module = ""

    async def run(self, work: Callable[[], T], caller: str) -> T:
        async with self._turns.setdefault(caller, asyncio.Lock()):
            process = await self._take_process(_module_of(work))
            try:
                async with asyncio.timeout(self._seconds):
                    outcome = await process.run(work)
            except TimeoutError:
                self._replace(process)
                raise Overrun("unavailable", f"This took over {self._seconds:g} seconds. Send less.") from None
            except ProcessDied:
                self._replace(process)
                raise _out_of_room() from None
            except BaseException:
                self._replace(process)
                raise
            self._offer(process)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome.value

    def close(self) -> None:
        for start in self._starting:
            start.cancel()
        for process in list(self._processes):
            self._end(process)

    async def _take_process(self, module: str) -> Process:
        """Takes whichever comes first: a new process, or one that finishes its job meanwhile."""
        if self._idle:
            process, retirement = self._idle.popitem()
            retirement.cancel()
            return process
        offered: asyncio.Future[Process] = asyncio.get_running_loop().create_future()
        self._waiting.append(offered)
        self._wanted_module = module
        self._start_if_needed()
        try:
            return await offered
        except asyncio.CancelledError:
            if not offered.cancelled() and offered.exception() is None:
                self._offer(offered.result())
            raise

    def _offer(self, process: Process) -> None:
        waiter = self._next_waiter()
        if waiter:
            waiter.set_result(process)
        else:
            self._idle[process] = asyncio.get_running_loop().call_later(self._idle_seconds, self._end, process)

    def _next_waiter(self) -> asyncio.Future[Process] | None:
        while self._waiting:
            waiter = self._waiting.popleft()
            if not waiter.cancelled():
                return waiter
        return None

    def _start_if_needed(self) -> None:
        waiters = sum(not waiter.cancelled() for waiter in self._waiting)
        if waiters and len(self._processes) < self._most_processes:
            process = Process(self._memory)
            self._processes.add(process)
            start = asyncio.create_task(self._start(process))
            self._starting.add(start)
            start.add_done_callback(self._starting.discard)

    async def _start(self, process: Process) -> None:
        try:
            async with asyncio.timeout(_START_SECONDS):
                await process.start(self._wanted_module)
        except (OSError, ProcessDied):
            waiter = self._next_waiter()
            if waiter:
                waiter.set_exception(_out_of_room())
            self._replace(process)
        else:
            self._offer(process)

    def _replace(self, process: Process) -> None:
        self._end(process)
        self._start_if_needed()

    def _end(self, process: Process) -> None:
        if process in self._idle:
            self._idle.pop(process).cancel()
        self._processes.discard(process)
        process.end()


class Aside:
    def __init__(self, shutdown: Shutdown) -> None:
        self._shutdown = shutdown
        self._bytes_in_flight = 0
        # Each module's small work has a lane, so that it never lands on a process that has yet to import it.
        self._small: defaultdict[str, Lane] = defaultdict(
            partial(Lane, processes=3, memory=512 * MIB, seconds=20, idle_seconds=10)
        )
        self._medium = Lane(processes=2, memory=512 * MIB, seconds=20, idle_seconds=5)
        # A process keeps much of the memory that it has used, so this one does not stay.
        self._large = Lane(processes=1, memory=3072 * MIB, seconds=120, idle_seconds=0)

    async def run(self, work: Callable[[], T], *, caller: str, size: int) -> T:
        """Returns what `work` returns, or raises what it raises. A shutdown ends it with a 503."""
        async with self._shutdown.cuts_short():
            return await self._lane_for(work, size).run(work, caller)

    @contextmanager
    def room(self) -> Iterator[Callable[[int], None]]:
        """Gives the `hold` for `read_body`, which answers 503 when too many large bodies are in flight.

        Bytes count as they arrive, so an upload that sends nothing keeps nobody out. As many as an ordinary request
        may send are free, so a small upload is never refused.
        """
        received = 0
        held = 0

        def hold(size: int) -> None:
            nonlocal received, held
            received += size
            more = max(0, received - BODY_BYTES) - held
            if self._bytes_in_flight + more > _BYTES_IN_FLIGHT:
                raise Unavailable("unavailable", "The server is reading as many files as it can. Try again shortly.")
            held += more
            self._bytes_in_flight += more

        try:
            yield hold
        finally:
            self._bytes_in_flight -= held

    def close(self) -> None:
        for lane in (*self._small.values(), self._medium, self._large):
            lane.close()

    def _lane_for(self, work: Callable[[], object], size: int) -> Lane:
        if size <= SMALL_BYTES:
            return self._small[_module_of(work)]
        if size <= _MEDIUM_BYTES:
            return self._medium
        return self._large


def aside_of(request: Request) -> Aside:
    aside: Aside = request.app.state.aside
    return aside


def caller_of(request: Request) -> str:
    """Names whose turn a request's work takes: its token's or key's within its game, or else its address's."""
    if request.state.caller is None:
        return address_of(request)
    return f"{request.state.caller.id} {request.path_params.get('id', '')}"


def _module_of(work: Callable[[], object]) -> str:
    if isinstance(work, partial):
        return work.func.__module__
    return work.__module__


def _out_of_room() -> Overrun:
    return Overrun("unavailable", "The server ran out of room for this. Try again, or send less.")
