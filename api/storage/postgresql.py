"""The repository for PostgreSQL. Each command gets a transaction of its own, on a small pool of threads.

Nothing here outlasts a transaction, neither a setting nor a prepared statement, so any connection pooler may stand
between the server and the database.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakValueDictionary

import psycopg
from psycopg.rows import TupleRow
from psycopg_pool import ConnectionPool, PoolTimeout
from sqlalchemy import Engine

from api.storage.outages import LOCK_WAIT_SECONDS, report_outage
from api.storage.sql import Values
from api.storage.stores.games import RulesByKind
from api.storage.stores.unit_of_work import build_unit_of_work
from domain.ports import UnitOfWork

T = TypeVar("T")
_Connection = psycopg.Connection[TupleRow]

_TIMEOUT_SECONDS = 2 * LOCK_WAIT_SECONDS
"""The longest that a caller waits for a transaction, with all its retries."""
_RETRY_SECONDS = 0.02
_POOL_WAIT_SECONDS = 0.05
_CONNECTION_LIFETIME_SECONDS = 300
_SECONDS_BETWEEN_RENEWALS = 1

# A transaction that finds a lock taken soon gives its connection to someone else, and then tries again.
_SET_LOCK_TIMEOUT = "set_config('lock_timeout', '100ms', true)"
# A replica that freezes or drops off the network must not keep a game locked.
_SET_IDLE_TIMEOUT = f"set_config('idle_in_transaction_session_timeout', '{_TIMEOUT_SECONDS}s', true)"
# A commit must wait for the disk. Every value of this setting but `off` does that already.
_SET_SYNCHRONOUS_COMMIT = (
    "CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END"
)


@dataclass(frozen=True)
class _TransactionKind:
    """The statements that are sent before and after a caller's work."""

    opening: Sequence[str]
    closing: Sequence[str]
    writes: bool


_LOOK_UP = _TransactionKind(opening=[f"SELECT {_SET_LOCK_TIMEOUT}"], closing=[], writes=False)
_READ = _TransactionKind(
    opening=["BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY", f"SELECT {_SET_LOCK_TIMEOUT}"],
    closing=["COMMIT"],
    writes=False,
)
_WRITE = _TransactionKind(
    opening=[
        "BEGIN ISOLATION LEVEL READ COMMITTED",
        f"SELECT {_SET_LOCK_TIMEOUT}, {_SET_IDLE_TIMEOUT}, {_SET_SYNCHRONOUS_COMMIT}",
    ],
    closing=["COMMIT"],
    writes=True,
)


class _TryAgain(Exception):
    """Nothing was committed, and what stood in the way may soon be gone."""


class _PipelineCursor:
    """A cursor that holds its statements back until rows are wanted, and then sends them all in one round trip."""

    def __init__(self, connection: _Connection) -> None:
        self._connection = connection
        self._unsent: list[tuple[str, Values | None]] = []

    def execute(self, statement: str, values: Values | None = None) -> None:
        self._unsent.append((statement, values))

    def executemany(self, statement: str, rows: Sequence[Values]) -> None:
        for row in rows:
            self.execute(statement, row)

    def fetchall(self) -> list[TupleRow]:
        """Sends the statements that were held back, and returns the rows of the last one."""
        cursor = self._send()
        returns_rows = cursor.rownumber is not None
        if not returns_rows:
            return []
        return cursor.fetchall()

    def flush(self) -> None:
        """Sends any statements that were held back, and waits until they have run."""
        if self._unsent:
            self._send()

    def _send(self) -> psycopg.Cursor[TupleRow]:
        statements = self._unsent
        self._unsent = []
        cursor = self._connection.cursor()
        with self._connection.pipeline():
            for statement, values in statements:
                cursor.execute(statement, values)
        return cursor


class PostgresRepository:
    """Implements `domain.ports.Repository` on PostgreSQL. A caller's work may run more than once, if it is retried."""

    def __init__(self, engine: Engine, rules: RulesByKind, connections: int) -> None:
        self._rules = rules
        self._dialect = engine.dialect
        self._threads = ThreadPoolExecutor(max_workers=connections, thread_name_prefix="postgresql")
        _, connect_options = engine.dialect.create_connect_args(engine.url)
        self._pool: ConnectionPool[_Connection] = ConnectionPool(
            kwargs={**connect_options, "autocommit": True, "prepare_threshold": None},
            min_size=0,
            max_size=connections,
            max_lifetime=_CONNECTION_LIFETIME_SECONDS,
            # The pool would otherwise back off for minutes. This way, it tries again whenever a command asks.
            reconnect_timeout=0,
            open=True,
        )
        self._next_renewal_at = 0.0
        self._game_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def look_up(self, work: Callable[[UnitOfWork], T]) -> T:
        """Runs a read of a single statement, which needs no snapshot."""
        return await self._run_with_retries(_LOOK_UP, work)

    async def read(self, work: Callable[[UnitOfWork], T]) -> T:
        """Runs `work` on one consistent snapshot."""
        return await self._run_with_retries(_READ, work)

    async def write(self, work: Callable[[UnitOfWork], T], *, uses_reserve: bool = False) -> T:
        """Runs `work` in a transaction, and returns once it is on disk. No room is kept in reserve on PostgreSQL."""
        return await self._run_with_retries(_WRITE, work)

    @asynccontextmanager
    async def queue(self, game_id: str) -> AsyncIterator[None]:
        """Makes this process's writes to one game take turns, so that only the first in line holds a connection.

        This only spares the pool. It is the lock on the game's row that makes the writes safe.
        """
        lock = self._game_locks.setdefault(game_id, asyncio.Lock())
        try:
            async with asyncio.timeout(LOCK_WAIT_SECONDS):
                await lock.acquire()
        except TimeoutError as error:
            raise report_outage(error) from None
        try:
            yield
        finally:
            lock.release()

    async def make_room(self) -> None:
        """Does nothing, since the database's disk is out of this process's reach."""

    async def scrub(self) -> None:
        """Does nothing. Old rows stay until PostgreSQL vacuums them, and its WAL is the host's to manage."""

    async def close(self) -> None:
        """Drops the work that has not started, and closes the connections."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        await asyncio.to_thread(self._pool.close)

    async def _run_with_retries(self, kind: _TransactionKind, work: Callable[[UnitOfWork], T]) -> T:
        """Runs the transaction on a thread, again and again while it meets an obstacle that may soon be gone."""
        loop = asyncio.get_running_loop()
        retry_until = time.monotonic() + LOCK_WAIT_SECONDS
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                while True:
                    try:
                        return await loop.run_in_executor(self._threads, self._run_transaction, kind, work)
                    except _TryAgain as error:
                        if time.monotonic() > retry_until:
                            raise report_outage(error.__cause__ or error) from None
                    await asyncio.sleep(_RETRY_SECONDS)
        except (psycopg.Error, TimeoutError) as error:
            raise report_outage(error) from None

    def _run_transaction(self, kind: _TransactionKind, work: Callable[[UnitOfWork], T]) -> T:
        """Makes one attempt at the transaction. Raises `_TryAgain` only if it is certain that nothing was committed."""
        connection = self._take_connection()
        cursor = _PipelineCursor(connection)
        may_have_committed = False
        try:
            for statement in kind.opening:
                cursor.execute(statement)
            result = work(build_unit_of_work(cursor, self._dialect, self._rules))
            for statement in kind.closing:
                cursor.execute(statement)
            may_have_committed = kind.writes
            cursor.flush()
            return result
        except psycopg.errors.ReadOnlySqlTransaction as error:
            # After a failover, this connection may lead to a standby for as long as it lives.
            connection.close()
            if self._try_renewing_connections():
                raise _TryAgain from error
            raise
        except psycopg.errors.LockNotAvailable as error:
            raise _TryAgain from error
        except psycopg.Error as error:
            # A connection that died while it was idle shows it only here. Testing it first would cost a round trip.
            if connection.broken and not may_have_committed:
                raise _TryAgain from error
            raise
        finally:
            self._return_connection(connection)

    def _take_connection(self) -> _Connection:
        """Takes a connection from the pool. Raises `_TryAgain` if they are all busy."""
        try:
            return self._pool.getconn(_POOL_WAIT_SECONDS)
        except PoolTimeout as error:
            # The size counts the connections that are open or are being opened, so at zero the database is down.
            if self._pool.get_stats()["pool_size"] == 0:
                raise
            raise _TryAgain from error

    def _return_connection(self, connection: _Connection) -> None:
        """Rolls back whatever is unfinished, and gives the connection back to the pool."""
        try:
            connection.rollback()
        except psycopg.Error:
            connection.close()
        self._pool.putconn(connection)

    def _try_renewing_connections(self) -> bool:
        """Replaces all of the pool's connections, unless that has only just been done. Returns whether it did."""
        if time.monotonic() < self._next_renewal_at:
            return False
        self._next_renewal_at = time.monotonic() + _SECONDS_BETWEEN_RENEWALS
        self._pool.drain()
        return True
