"""PostgreSQL: one transaction for each command, on a small pool of threads."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import TypeVar

import psycopg
from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from api.storage.records import LOCK_WAIT_SECONDS, outage, records_on
from domain.ports import Records

T = TypeVar("T")
CONNECTIONS = 8
_PATIENCE_SECONDS = 2 * LOCK_WAIT_SECONDS
_WAIT = f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'"
# A replica that freezes or drops off the network must not keep a game locked.
_LET_GO = f"SET LOCAL idle_in_transaction_session_timeout = '{_PATIENCE_SECONDS}s'"
# Every other value of this setting already waits for the disk.
_DURABLE = "SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'"
_READ = f"SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; {_WAIT}"
_WRITE = f"SET TRANSACTION ISOLATION LEVEL READ COMMITTED; {_WAIT}; {_LET_GO}; {_DURABLE}"


class PostgresRepository:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._threads = ThreadPoolExecutor(CONNECTIONS, "postgresql")

    async def read(self, work: Callable[[Records], T]) -> T:
        return await self._run(_READ, work)

    async def write(self, work: Callable[[Records], T]) -> T:
        return await self._run(_WRITE, work)

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._engine.dispose()

    async def _run(self, setup: str, work: Callable[[Records], T]) -> T:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(self._threads, self._transact, setup, work)
        except (psycopg.Error, SQLAlchemyError, TimeoutError) as error:
            raise outage(error) from None

    def _transact(self, setup: str, work: Callable[[Records], T]) -> T:
        """Handing the connection back to the pool rolls back whatever was not committed."""
        with closing(self._engine.raw_connection()) as connection:
            try:
                cursor = connection.cursor()
                cursor.execute(setup)
                result = work(records_on(cursor, self._engine.dialect))
                connection.commit()
            except psycopg.Error:
                # It may be dead, and the pool would log a whole traceback on failing to roll it back.
                connection.invalidate()
                raise
            return result
