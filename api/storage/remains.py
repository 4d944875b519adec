"""What SQLite keeps of erased words, besides the pages that `secure_delete` overwrites."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from api.storage.disk import Disk
from api.storage.driver import sqlite3
from domain.core.limits import MIB

Execute = Callable[[str], Any]
_QUICK_TO_COMPACT = 8 * MIB
_PATIENCE_MILLISECONDS = 50
_POLL_SECONDS = 0.5
_LAST_CHANCE_SECONDS = 3


class Remains:
    def __init__(self, between_writes: Callable[[Callable[[Execute], bool]], Awaitable[bool]], disk: Disk) -> None:
        self._between_writes, self._disk = between_writes, disk
        self._next: asyncio.Task[None] | None = None
        self._retrying: asyncio.Task[None] | None = None

    async def drop(self) -> None:
        """Those who are waiting share one go."""
        self._next = self._next or asyncio.create_task(self._drop())
        await asyncio.shield(self._next)

    async def empty_the_wal(self) -> bool:
        return await self._between_writes(lambda run: _did(run, "PRAGMA wal_checkpoint(TRUNCATE)"))

    async def close(self) -> None:
        if self._next:
            await self._next
        if self._retrying:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._retrying, _LAST_CHANCE_SECONDS)

    async def _drop(self) -> None:
        await self._between_writes(self._compact)
        if not await self.empty_the_wal() and (self._retrying is None or self._retrying.done()):
            self._retrying = asyncio.create_task(self._outwait_the_reader())

    async def _outwait_the_reader(self) -> None:
        """Another process is reading, and needs the WAL until it has finished."""
        while not await self.empty_the_wal():
            await asyncio.sleep(_POLL_SECONDS)

    def _compact(self, run: Execute) -> bool:
        """Now and then, moving rows between pages leaves a stray copy of one.

        Only VACUUM drops those. It holds up every game, so it is for a database that is small enough.
        """
        self._next = None
        with suppress(sqlite3.Error):
            pages, free, size = (
                run(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count", "page_size")
            )
            held = (pages - free) * size
            return held <= _QUICK_TO_COMPACT and self._disk.allows(pages * size + held) and _did(run, "VACUUM")
        return False


def _did(run: Execute, statement: str) -> bool:
    """A checkpoint answers with whether it was kept waiting."""
    try:
        run(f"PRAGMA busy_timeout = {_PATIENCE_MILLISECONDS}")
        return not any(row[0] for row in run(statement).fetchall())
    except sqlite3.Error:
        return False
    finally:
        run("PRAGMA busy_timeout = 0")
