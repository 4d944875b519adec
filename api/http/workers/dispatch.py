"""Sends each job to the pool of worker processes that suits its size."""

from collections.abc import Callable
from typing import TypeVar

from fastapi import Request

from api.http.concurrency.fair_queue import get_caller_key
from api.http.concurrency.shutdown import Shutdown
from api.http.workers.pool import WorkerPool, get_job_module
from domain.core.limits import KIB, MIB

T = TypeVar("T")

SMALL_JOB_BYTES = 32 * KIB
_MEDIUM_JOB_BYTES = MIB


class JobDispatcher:
    """Holds the pools for small, medium and large jobs."""

    def __init__(self, shutdown: Shutdown) -> None:
        self._shutdown = shutdown
        # Each module's small jobs have their own pool, so that none lands on a process that has yet to import it.
        self._small_pools: dict[str, WorkerPool] = {}
        self._medium_pool = WorkerPool(max_processes=2, max_memory=512 * MIB, job_seconds=20, idle_seconds=5)
        # A process keeps much of the memory that it has used, so this one ends as soon as it is idle.
        self._large_pool = WorkerPool(max_processes=1, max_memory=3072 * MIB, job_seconds=120, idle_seconds=0)

    async def run(self, job: Callable[[], T], *, caller_key: str, size: int) -> T:
        """Returns what the job returns, or raises what it raises. A shutdown ends it with a 503."""
        async with self._shutdown.interruptible():
            pool = self._choose_pool(job, size)
            return await pool.run(job, caller_key)

    def close(self) -> None:
        """Ends every worker process."""
        for pool in self._small_pools.values():
            pool.close()
        self._medium_pool.close()
        self._large_pool.close()

    def _choose_pool(self, job: Callable[[], object], size: int) -> WorkerPool:
        if size > _MEDIUM_JOB_BYTES:
            return self._large_pool
        if size > SMALL_JOB_BYTES:
            return self._medium_pool
        module = get_job_module(job)
        if module not in self._small_pools:
            pool = WorkerPool(max_processes=3, max_memory=512 * MIB, job_seconds=20, idle_seconds=10)
            self._small_pools[module] = pool
        return self._small_pools[module]


async def run_in_worker(request: Request, job: Callable[[], T], *, size: int) -> T:
    """Runs a job in a worker process, on behalf of the request's caller."""
    dispatcher: JobDispatcher = request.app.state.job_dispatcher
    return await dispatcher.run(job, caller_key=get_caller_key(request), size=size)
