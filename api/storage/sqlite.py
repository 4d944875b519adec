"""SQLite, with the commands that are waiting sharing one commit.

Statements take microseconds, so they run on the event loop; only the commit, which waits for the disk, goes to a
thread. Each command has a savepoint of its own, and is answered only after the commit.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Engine

from api.storage.disk import Disk
from api.storage.driver import result_code, sqlite3
from api.storage.games import RulesByKind
from api.storage.locks import mark_in_use
from api.storage.remains import Execute, Remains
from api.storage.unit_of_work import LOCK_WAIT_SECONDS, outage, unit_of_work_on
from domain.ports import UnitOfWork

T = TypeVar("T")
_BATCH_SECONDS = 0.02
_RETRY_SECONDS = 0.002
_QUICK_READ_SECONDS = 0.0002
_SLOW_READ_SECONDS = 0.005
_CACHE_KIB = 12 * 1024


@dataclass
class _Job:
    work: Callable[[UnitOfWork], Any]
    done: asyncio.Future[Any]
    uses_reserve: bool
    deadline: float = field(default_factory=lambda: time.monotonic() + LOCK_WAIT_SECONDS)
    result: Any = None
    error: Exception | None = None

    def answer(self) -> None:
        if self.done.cancelled():
            return
        if self.error:
            self.done.set_exception(self.error)
        else:
            self.done.set_result(self.result)


class _Connection:
    def __init__(self, engine: Engine, rules: RulesByKind) -> None:
        self.raw = engine.raw_connection()
        cursor: Any = self.raw.cursor()
        self.run = cursor.execute
        self.uow = unit_of_work_on(cursor, engine.dialect, rules)
        # SQLite's own waiting would block the event loop, and backs off until a busy neighbour starves it.
        self.run("PRAGMA busy_timeout = 0")
        # Each savepoint's journal would otherwise spill into a temporary file.
        self.run("PRAGMA temp_store = MEMORY")
        self.run(f"PRAGMA cache_size = -{_CACHE_KIB}")
        self._page_bytes: int = self.run("PRAGMA page_size").fetchone()[0]

    def size(self) -> int:
        pages: int = self.run("PRAGMA page_count").fetchone()[0]
        return pages * self._page_bytes

    def snapshot(self, work: Callable[[UnitOfWork], T]) -> T:
        try:
            self.run("BEGIN")
            return work(self.uow)
        finally:
            # Through the cursor, which also ends a statement whose rows were not all read.
            with suppress(sqlite3.Error):
                self.run("ROLLBACK")

    def roll_back(self) -> None:
        with suppress(sqlite3.Error):
            self.raw.rollback()


def _is_busy(error: sqlite3.Error) -> bool:
    return result_code(error) == sqlite3.SQLITE_BUSY


class SqliteRepository:
    def __init__(self, engine: Engine, rules: RulesByKind) -> None:
        self._engine = engine
        path = Path(str(engine.url.database))
        self._in_use = mark_in_use(path)
        self._reader = _Connection(engine, rules)
        self._writer = _Connection(engine, rules)
        self._disk = Disk(path)
        self._disk.keep_spare()
        self._syncing = ThreadPoolExecutor(1, "commit")
        self._waiting: deque[_Job] = deque()
        self._draining: asyncio.Task[None] | None = None
        self._writing = asyncio.Lock()
        self._remains = Remains(self._between_writes, self._disk)

    async def read(self, work: Callable[[UnitOfWork], T]) -> T:
        began = time.monotonic()
        while True:
            try:
                result = self._reader.snapshot(work)
                break
            except sqlite3.Error as error:
                if not _is_busy(error) or time.monotonic() > began + LOCK_WAIT_SECONDS:
                    raise outage(error) from None
            await asyncio.sleep(_RETRY_SECONDS)
        # Give way, so that a long run of reads, such as an export, holds up nobody.
        if (took := time.monotonic() - began) > _QUICK_READ_SECONDS:
            await asyncio.sleep(_SLOW_READ_SECONDS if took > _SLOW_READ_SECONDS else 0)
        return result

    look_up = read

    async def write(self, work: Callable[[UnitOfWork], T], *, uses_reserve: bool = False) -> T:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(work, done, uses_reserve))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await done

    def queue(self, game_id: str) -> AbstractAsyncContextManager[None]:
        """There is one line for all games already."""
        return nullcontext()

    async def make_room(self) -> None:
        self._disk.free_spare()
        await self._remains.empty_the_wal()

    async def forget(self) -> None:
        await self._remains.drop()

    async def close(self) -> None:
        await self._remains.close()
        if self._draining:
            await self._draining
        self._syncing.shutdown()
        self._reader.raw.close()
        self._writer.raw.close()
        self._engine.dispose()
        self._in_use.close()

    async def _between_writes(self, work: Callable[[Execute], bool]) -> bool:
        async with self._writing:
            return await asyncio.get_running_loop().run_in_executor(self._syncing, work, self._writer.run)

    async def _drain(self) -> None:
        while self._waiting:
            async with self._writing:
                batch = await self._commit_a_batch() if self._begin() else None
            for job in batch or ():
                job.answer()
            # The lock stays free while the answers go out, which is when another process gets its turn.
            await asyncio.sleep(_RETRY_SECONDS if batch is None else 0)

    def _begin(self) -> bool:
        try:
            self._writer.run("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            self._give_up(error)
            return False
        return True

    def _give_up(self, error: sqlite3.Error) -> None:
        while self._waiting and (not _is_busy(error) or time.monotonic() > self._waiting[0].deadline):
            job = self._waiting.popleft()
            job.error = outage(error)
            job.answer()

    async def _commit_a_batch(self) -> list[_Job]:
        batch: list[_Job] = []
        until = time.monotonic() + _BATCH_SECONDS
        try:
            while self._waiting and time.monotonic() < until:
                batch.append(self._waiting.popleft())
                self._attempt(batch[-1])
            await asyncio.get_running_loop().run_in_executor(self._syncing, self._writer.raw.commit)
        except sqlite3.Error as error:
            self._writer.roll_back()
            for job in batch:
                job.error = outage(error)
        return batch

    def _attempt(self, job: _Job) -> None:
        self._writer.run("SAVEPOINT command")
        try:
            before = self._writer.size()
            job.result = job.work(self._writer.uow)
            size = self._writer.size()
            if size > before and not job.uses_reserve:
                self._require_room(size)
        except sqlite3.Error:
            raise
        except Exception as error:
            job.error = error
            self._writer.run("ROLLBACK TO command")
        self._writer.run("RELEASE command")

    def _require_room(self, size: int) -> None:
        if not self._disk.allows(size):
            raise outage(OSError("the disk is full, but for the room that is kept for erasing"))
        self._disk.keep_spare()
