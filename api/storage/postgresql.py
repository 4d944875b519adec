"""PostgreSQL: one transaction for each command, on a small pool of threads.

Nothing here outlasts a transaction, neither a setting nor a prepared statement, so any pooler may stand in between.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import psycopg
from psycopg_pool import ConnectionPool, PoolTimeout
from sqlalchemy import Engine

from api.storage.games import RulesByKind
from api.storage.unit_of_work import LOCK_WAIT_SECONDS, outage, unit_of_work_on
from domain.ports import UnitOfWork

T = TypeVar("T")
_Connection = psycopg.Connection[Any]
_PATIENCE_SECONDS = 2 * LOCK_WAIT_SECONDS
_RETRY_SECONDS = 0.02
_POOL_WAIT_SECONDS = 0.05
_CONNECTION_AGE_SECONDS = 300
_RENEWAL_GAP_SECONDS = 1
# Whoever finds a lock taken soon gives their connection to someone else, and asks again.
_WAIT = "set_config('lock_timeout', '100ms', true)"
# A replica that freezes or drops off the network must not keep a game locked.
_LET_GO = f"set_config('idle_in_transaction_session_timeout', '{_PATIENCE_SECONDS}s', true)"
# Every other value of this setting already waits for the disk.
_DURABLE = "CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END"


class _Transaction(NamedTuple):
    opening: tuple[str, ...]
    closing: tuple[str, ...] = ("COMMIT",)


_LOOK_UP = _Transaction((f"SELECT {_WAIT}",), ())
_READ = _Transaction(("BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY", f"SELECT {_WAIT}"))
_WRITE = _Transaction(("BEGIN ISOLATION LEVEL READ COMMITTED", f"SELECT {_WAIT}, {_LET_GO}, {_DURABLE}"))


class _TryAgain(Exception):
    """Nothing was committed, and what stood in the way may soon be gone."""


class _Pipeline:
    """A cursor that sends its statements together, when rows are wanted: one round trip for them all."""

    def __init__(self, connection: _Connection) -> None:
        self._connection = connection
        self._unsent: list[tuple[str, Mapping[str, Any] | None]] = []

    def execute(self, statement: str, values: Mapping[str, Any] | None = None) -> None:
        self._unsent.append((statement, values))

    def executemany(self, statement: str, rows: Sequence[Mapping[str, Any]]) -> None:
        self._unsent += [(statement, row) for row in rows]

    def __iter__(self) -> Iterator[Any]:
        unsent = self._unsent
        self._unsent = []
        cursor = self._connection.cursor()
        with self._connection.pipeline():
            for statement, values in unsent:
                cursor.execute(statement, values)
        if cursor.rownumber is None:
            return iter(())
        return iter(cursor.fetchall())

    def send(self) -> None:
        if self._unsent:
            iter(self)


class PostgresRepository:
    def __init__(self, engine: Engine, rules: RulesByKind, connections: int) -> None:
        self._rules = rules
        self._dialect = engine.dialect
        self._threads = ThreadPoolExecutor(connections, "postgresql")
        _, address = engine.dialect.create_connect_args(engine.url)
        self._pool: ConnectionPool[_Connection] = ConnectionPool(
            kwargs={**address, "autocommit": True, "prepare_threshold": None},
            min_size=0,
            max_size=connections,
            max_lifetime=_CONNECTION_AGE_SECONDS,
            # The pool would otherwise back off for minutes. This way, it tries again whenever a command asks.
            reconnect_timeout=0,
            open=True,
        )
        self._next_renewal = 0.0
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def look_up(self, work: Callable[[UnitOfWork], T]) -> T:
        """A read of one statement, which needs no snapshot."""
        return await self._run(_LOOK_UP, work)

    async def read(self, work: Callable[[UnitOfWork], T]) -> T:
        return await self._run(_READ, work)

    async def write(self, work: Callable[[UnitOfWork], T], *, uses_reserve: bool = False) -> T:
        return await self._run(_WRITE, work)

    @asynccontextmanager
    async def queue(self, game_id: str) -> AsyncIterator[None]:
        """Only the first in line takes a connection. It is the row's lock that makes them safe."""
        lock = self._queues.setdefault(game_id, asyncio.Lock())
        try:
            async with asyncio.timeout(LOCK_WAIT_SECONDS):
                await lock.acquire()
        except TimeoutError as error:
            raise outage(error) from None
        try:
            yield
        finally:
            lock.release()

    async def make_room(self) -> None:
        """The database's disk is out of reach."""

    async def forget(self) -> None:
        """Old rows stay until PostgreSQL vacuums them, and its WAL is the host's to manage."""

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        await asyncio.to_thread(self._pool.close)

    async def _run(self, transaction: _Transaction, work: Callable[[UnitOfWork], T]) -> T:
        loop = asyncio.get_running_loop()
        until = time.monotonic() + LOCK_WAIT_SECONDS
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                while True:
                    try:
                        return await loop.run_in_executor(self._threads, self._transact, transaction, work)
                    except _TryAgain as error:
                        if time.monotonic() > until:
                            raise outage(error.__cause__ or error) from None
                    await asyncio.sleep(_RETRY_SECONDS)
        except (psycopg.Error, TimeoutError) as error:
            raise outage(error) from None

    def _transact(self, transaction: _Transaction, work: Callable[[UnitOfWork], T]) -> T:
        connection = self._take()
        committing = False
        pipeline = _Pipeline(connection)
        try:
            for statement in transaction.opening:
                pipeline.execute(statement)
            result = work(unit_of_work_on(pipeline, self._dialect, self._rules))
            for statement in transaction.closing:
                pipeline.execute(statement)
            committing = transaction is _WRITE
            pipeline.send()
            return result
        except psycopg.errors.ReadOnlySqlTransaction as error:
            # After a failover, this connection may lead to a standby for as long as it lives.
            connection.close()
            if self._renew_connections():
                raise _TryAgain from error
            raise
        except psycopg.Error as error:
            # A connection that died while it was idle shows only now. Asking it first would cost a round trip.
            if isinstance(error, psycopg.errors.LockNotAvailable) or (connection.broken and not committing):
                raise _TryAgain from error
            raise
        finally:
            self._give_back(connection)

    def _take(self) -> _Connection:
        try:
            return self._pool.getconn(_POOL_WAIT_SECONDS)
        except PoolTimeout as error:
            # The size counts the connections that are open or are being opened, so at zero the database is down.
            if self._pool.get_stats()["pool_size"] == 0:
                raise
            raise _TryAgain from error

    def _give_back(self, connection: _Connection) -> None:
        try:
            connection.rollback()
        except psycopg.Error:
            connection.close()
        self._pool.putconn(connection)

    def _renew_connections(self) -> bool:
        """Replaces them all, and returns True, unless that has only just been done."""
        if time.monotonic() < self._next_renewal:
            return False
        self._next_renewal = time.monotonic() + _RENEWAL_GAP_SECONDS
        self._pool.drain()
        return True
