"""Removes the last copies of erased words from SQLite's files.

`PRAGMA secure_delete` overwrites a deleted row where it lies. Older copies of the row can remain in the WAL, and now
and then in a page that the row was moved out of.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from api.storage.driver import sqlite3
from api.storage.sqlite.disk import Disk
from api.storage.sqlite.pragmas import read_pragma
from domain.core.limits import MIB

Maintenance = Callable[[sqlite3.Cursor], bool]
"""A job that needs the writer's cursor outside any transaction. It returns whether it succeeded."""

_MAX_BYTES_TO_VACUUM = 8 * MIB
_LOCK_WAIT_MILLISECONDS = 50
_RETRY_SECONDS = 0.5
_CLOSING_WAIT_SECONDS = 3


class Scrubber:
    """Vacuums the database and empties its WAL after an erasure.

    `run_between_writes` must run a maintenance job on a thread, while nothing else uses the writer's connection.
    """

    def __init__(self, run_between_writes: Callable[[Maintenance], Awaitable[bool]], disk: Disk) -> None:
        self._run_between_writes = run_between_writes
        self._disk = disk
        self._next_scrub: asyncio.Task[None] | None = None
        self._unfinished_scrubs: set[asyncio.Task[None]] = set()
        self._retry_task: asyncio.Task[None] | None = None

    async def scrub(self) -> None:
        """Scrubs the files. All the callers who arrive before a scrub has started share that one."""
        task = self._next_scrub
        if task is None:
            task = asyncio.create_task(self._run_scrub())
            self._next_scrub = task
            self._unfinished_scrubs.add(task)
            task.add_done_callback(self._unfinished_scrubs.discard)
        # The shield keeps a caller who is cancelled from cancelling the scrub for the others.
        await asyncio.shield(task)

    async def empty_wal(self) -> bool:
        """Moves the WAL into the database and truncates it. Returns whether it could."""
        return await self._run_between_writes(_checkpoint)

    async def close(self) -> None:
        """Waits for every scrub, and gives a WAL that could not be emptied a last few seconds."""
        await asyncio.gather(*self._unfinished_scrubs)
        if self._retry_task is not None:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._retry_task, _CLOSING_WAIT_SECONDS)

    async def _run_scrub(self) -> None:
        await self._run_between_writes(self._vacuum_if_small)
        if await self.empty_wal():
            return
        if self._retry_task is None or self._retry_task.done():
            self._retry_task = asyncio.create_task(self._retry_emptying_wal())

    async def _retry_emptying_wal(self) -> None:
        """Keeps trying in the background, since another process that is reading needs the WAL until it has finished."""
        while not await self.empty_wal():
            await asyncio.sleep(_RETRY_SECONDS)

    def _vacuum_if_small(self, cursor: sqlite3.Cursor) -> bool:
        """Runs VACUUM if the database is small and the disk has room. Returns whether it did.

        Only VACUUM drops the stray copy that moving a row between pages can leave. It holds up every game while it
        runs, so a large database goes without.
        """
        # This scrub has started, so it does not cover later erasures. Their callers need a new one.
        self._next_scrub = None
        try:
            page_count = read_pragma(cursor, "page_count")
            free_page_count = read_pragma(cursor, "freelist_count")
            page_bytes = read_pragma(cursor, "page_size")
            used_bytes = (page_count - free_page_count) * page_bytes
            if used_bytes > _MAX_BYTES_TO_VACUUM:
                return False
            if not self._disk.has_room_for(page_count * page_bytes + used_bytes):
                return False
            return _try_statement(cursor, "VACUUM")
        except sqlite3.Error:
            return False


def _checkpoint(cursor: sqlite3.Cursor) -> bool:
    return _try_statement(cursor, "PRAGMA wal_checkpoint(TRUNCATE)")


def _try_statement(cursor: sqlite3.Cursor, statement: str) -> bool:
    """Runs a VACUUM or a checkpoint, waiting briefly for other processes' locks. Returns whether it was carried out."""
    try:
        cursor.execute(f"PRAGMA busy_timeout = {_LOCK_WAIT_MILLISECONDS}")
        rows = cursor.execute(statement).fetchall()
        # VACUUM gives no row. A checkpoint gives one, which says whether it was blocked.
        return not any(was_blocked for was_blocked, _wal_pages, _moved_pages in rows)
    except sqlite3.Error:
        return False
    finally:
        cursor.execute("PRAGMA busy_timeout = 0")
