"""The repository for SQLite, in which the commands that are waiting share one commit.

Statements take microseconds, so they run on the event loop. Only the commit, which waits for the disk, goes to a
thread. Each command has a savepoint of its own, and is answered only after the commit.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from sqlalchemy import Engine

from api.storage.driver import is_busy, sqlite3
from api.storage.outages import LOCK_WAIT_SECONDS, report_outage
from api.storage.sqlite.disk import Disk
from api.storage.sqlite.locks import mark_in_use
from api.storage.sqlite.pragmas import read_pragma
from api.storage.sqlite.scrubbing import Maintenance, Scrubber
from api.storage.stores.games import RulesByKind
from api.storage.stores.unit_of_work import build_unit_of_work
from api.storage.urls import get_sqlite_path
from domain.ports import UnitOfWork

T = TypeVar("T")

_BATCH_SECONDS = 0.02
"""After this long, a batch takes in no more writes and is committed."""
_RETRY_SECONDS = 0.002
"""The pause before asking again for a lock that another process holds."""
_QUICK_READ_SECONDS = 0.0002
_SLOW_READ_SECONDS = 0.005
_CACHE_KIB = 6 * 1024


@dataclass
class _PendingWrite:
    """A call to `write`, from when it joins the queue until its caller is answered."""

    work: Callable[[UnitOfWork], object]
    future: asyncio.Future[Any]
    uses_reserve: bool
    deadline: float
    """When to stop waiting for the write lock, by the monotonic clock."""
    result: object = None
    error: Exception | None = None

    def answer(self) -> None:
        """Hands the result or the error to the caller, unless the caller has stopped waiting."""
        if self.future.cancelled():
            return
        if self.error is not None:
            self.future.set_exception(self.error)
        else:
            self.future.set_result(self.result)


class _Connection:
    """Holds one connection to the database, with a single cursor and the unit of work that runs on it."""

    def __init__(self, engine: Engine, rules: RulesByKind) -> None:
        self._connection = engine.raw_connection()
        self.cursor = cast(sqlite3.Cursor, self._connection.cursor())
        self.uow = build_unit_of_work(self.cursor, engine.dialect, rules)
        # SQLite's own waiting for a lock would block the event loop, and backs off until a busy neighbour starves it.
        self.cursor.execute("PRAGMA busy_timeout = 0")
        # Each savepoint's journal would otherwise spill into a temporary file.
        self.cursor.execute("PRAGMA temp_store = MEMORY")
        self.cursor.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        self._page_bytes = read_pragma(self.cursor, "page_size")

    def measure_database(self) -> int:
        """Returns the database's size in bytes, counting this connection's uncommitted changes."""
        return read_pragma(self.cursor, "page_count") * self._page_bytes

    def read_snapshot(self, work: Callable[[UnitOfWork], T]) -> T:
        """Runs `work` in a transaction that is then rolled back."""
        try:
            self.cursor.execute("BEGIN")
            return work(self.uow)
        finally:
            # Rolling back through the cursor also ends a statement whose rows were not all read.
            with suppress(sqlite3.Error):
                self.cursor.execute("ROLLBACK")

    def commit(self) -> None:
        self._connection.commit()

    def roll_back(self) -> None:
        with suppress(sqlite3.Error):
            self._connection.rollback()

    def close(self) -> None:
        self._connection.close()


class SqliteRepository:
    """Implements `domain.ports.Repository` on SQLite, with one connection for reading and one for writing."""

    def __init__(self, engine: Engine, rules: RulesByKind) -> None:
        path = get_sqlite_path(engine.url)
        self._engine = engine
        self._in_use_lock = mark_in_use(path)
        self._reader = _Connection(engine, rules)
        self._writer = _Connection(engine, rules)
        # Whoever uses `_writer` holds this lock, since a batch and the scrubber must not use it at the same time.
        self._writer_lock = asyncio.Lock()
        self._disk = Disk(path)
        self._disk.keep_spare_file()
        self._largest_size: int | None = None
        """How large the database may grow. The disk is asked once in each batch, and only if the database grows."""
        self._commit_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="commit")
        self._pending_writes: deque[_PendingWrite] = deque()
        self._writing_task: asyncio.Task[None] | None = None
        self._scrubber = Scrubber(self._run_between_writes, self._disk)

    async def read(self, work: Callable[[UnitOfWork], T]) -> T:
        """Runs `work` on one consistent snapshot, trying again while the database is locked."""
        started_at = time.monotonic()
        while True:
            try:
                result = self._reader.read_snapshot(work)
                break
            except sqlite3.Error as error:
                if not is_busy(error) or time.monotonic() > started_at + LOCK_WAIT_SECONDS:
                    raise report_outage(error) from None
            await asyncio.sleep(_RETRY_SECONDS)

        # Give way to other tasks, so that a long run of reads, such as an export, holds up nobody.
        elapsed = time.monotonic() - started_at
        if elapsed > _SLOW_READ_SECONDS:
            await asyncio.sleep(_SLOW_READ_SECONDS)
        elif elapsed > _QUICK_READ_SECONDS:
            await asyncio.sleep(0)
        return result

    async def look_up(self, work: Callable[[UnitOfWork], T]) -> T:
        """Runs an ordinary read, since SQLite has no round trips to save."""
        return await self.read(work)

    async def write(self, work: Callable[[UnitOfWork], T], *, uses_reserve: bool = False) -> T:
        """Queues `work` for the next batch, and returns once that batch is on disk.

        The batches run in a task of their own, so cancelling the caller neither withdraws its work nor disturbs the
        other writes.
        """
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        self._pending_writes.append(
            _PendingWrite(work=work, future=future, uses_reserve=uses_reserve, deadline=deadline)
        )
        if self._writing_task is None or self._writing_task.done():
            self._writing_task = asyncio.create_task(self._write_all_pending())
        return await future

    def queue(self, game_id: str) -> AbstractAsyncContextManager[None]:
        """Does nothing, since the writes to all games already wait in one queue."""
        return nullcontext()

    async def make_room(self) -> None:
        """Frees the spare file and the WAL, so that a game can be erased on a full disk."""
        self._disk.remove_spare_file()
        await self._scrubber.empty_wal()

    async def scrub(self) -> None:
        """Removes the copies of overwritten rows from the database's files, as far as it can."""
        await self._scrubber.scrub()

    async def close(self) -> None:
        """Finishes the writes that are waiting, and then closes the database."""
        await self._scrubber.close()
        if self._writing_task is not None:
            await self._writing_task
        self._commit_thread.shutdown()
        self._reader.close()
        self._writer.close()
        self._engine.dispose()
        self._in_use_lock.close()

    async def _run_between_writes(self, maintenance: Maintenance) -> bool:
        """Runs slow maintenance with the writer's cursor, on the commit thread, while no transaction is open."""
        async with self._writer_lock:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._commit_thread, maintenance, self._writer.cursor)

    async def _write_all_pending(self) -> None:
        """Commits one batch after another, and answers each batch's callers, until no write is waiting."""
        while self._pending_writes:
            batch = None
            async with self._writer_lock:
                if self._try_to_begin():
                    batch = await self._run_and_commit_batch()

            if batch is None:
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            for write in batch:
                write.answer()
            # The database stays unlocked while the answers go out, which is when another process gets its turn.
            await asyncio.sleep(0)

    def _try_to_begin(self) -> bool:
        """Begins a transaction that holds the database's write lock. Returns whether it could."""
        try:
            self._writer.cursor.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            self._fail_pending_writes(error)
            return False
        return True

    def _fail_pending_writes(self, error: sqlite3.Error) -> None:
        """Fails every waiting write or, if the database is only locked, those that have waited too long."""
        while self._pending_writes:
            oldest = self._pending_writes[0]
            if is_busy(error) and time.monotonic() <= oldest.deadline:
                return
            self._pending_writes.popleft()
            oldest.error = report_outage(error)
            oldest.answer()

    async def _run_and_commit_batch(self) -> list[_PendingWrite]:
        """Runs waiting writes in the open transaction, commits them together, and returns them.

        If the database itself fails, the transaction is rolled back and every write in the batch gets an error.
        """
        batch: list[_PendingWrite] = []
        batch_deadline = time.monotonic() + _BATCH_SECONDS
        self._largest_size = None
        try:
            while self._pending_writes and time.monotonic() < batch_deadline:
                write = self._pending_writes.popleft()
                batch.append(write)
                self._run_in_savepoint(write)
            await asyncio.get_running_loop().run_in_executor(self._commit_thread, self._writer.commit)
        except sqlite3.Error as error:
            self._writer.roll_back()
            for write in batch:
                write.error = report_outage(error)
        return batch

    def _run_in_savepoint(self, write: _PendingWrite) -> None:
        """Runs one write and keeps its outcome. If the work raises an exception, only its own changes are undone."""
        self._writer.cursor.execute("SAVEPOINT command")
        try:
            size_before = self._writer.measure_database()
            write.result = write.work(self._writer.uow)
            size_after = self._writer.measure_database()
            if size_after > size_before and not write.uses_reserve:
                self._require_room(size_after)
        except sqlite3.Error:
            # A failure of the database ends the whole batch.
            raise
        except Exception as error:
            write.error = error
            self._writer.cursor.execute("ROLLBACK TO command")
        self._writer.cursor.execute("RELEASE command")

    def _require_room(self, database_bytes: int) -> None:
        """Refuses to let the database grow into the room that is kept for erasing."""
        if self._largest_size is None:
            self._largest_size = self._disk.find_largest_size()
            if database_bytes <= self._largest_size:
                self._disk.keep_spare_file()
        if database_bytes > self._largest_size:
            raise report_outage(OSError("the disk is full, but for the room that is kept for erasing"))
