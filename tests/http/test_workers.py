"""Slow work in other processes: its results, its limits, and the order in which callers are served."""

import asyncio
import os
import sys
import time
from functools import partial

import pytest

from api.http.concurrency.shutdown import Shutdown
from api.http.concurrency.uploads import UploadBudget
from api.http.workers.dispatch import SMALL_JOB_BYTES, JobDispatcher
from api.http.workers.pool import WorkerFailed, WorkerPool
from domain.core.errors import InvalidRequest, Unavailable
from schemas.requests.json_parsing import parse_json

MIB = 2**20
FOR_EVER = partial(time.sleep, 600)


def run_with_pool(scenario, job_seconds=60, idle_seconds=60):
    async def run():
        pool = WorkerPool(max_processes=1, max_memory=256 * MIB, job_seconds=job_seconds, idle_seconds=idle_seconds)
        try:
            await asyncio.wait_for(scenario(pool), 50)
        finally:
            pool.close()

    asyncio.run(run())


def test_results_and_refusals_come_back_from_one_process_that_is_not_ours():
    async def scenario(pool):
        first = await pool.run(os.getpid, "ann")
        assert await pool.run(partial(parse_json, b'{"a": [1]}'), "ann") == {"a": [1]}
        with pytest.raises(InvalidRequest) as refusal:
            await pool.run(partial(parse_json, b"{"), "bo")
        assert refusal.value.faults[0].pointer == "#"
        assert await pool.run(partial(print, "Not an answer"), "bo") is None
        assert await pool.run(os.getpid, "bo") == first != os.getpid()

    run_with_pool(scenario)


@pytest.mark.parametrize(
    "work",
    [
        FOR_EVER,
        partial(os._exit, 1),
        pytest.param(
            partial(bytearray, 300 * MIB), marks=pytest.mark.skipif(sys.platform != "linux", reason="Linux's cap")
        ),
    ],
    ids=["time", "crash", "memory"],
)
def test_work_that_overruns_fails_alone(work):
    async def scenario(pool):
        failed, waiting = await asyncio.gather(
            pool.run(work, "ann"), pool.run(partial(abs, -2), "bo"), return_exceptions=True
        )
        assert isinstance(failed, WorkerFailed)
        assert waiting == 2

    run_with_pool(scenario, job_seconds=2)


def test_callers_are_served_in_rotation():
    async def scenario(pool):
        served = []

        async def ask(caller):
            await pool.run(os.getpid, caller)
            served.append(caller)

        await asyncio.gather(*map(ask, ["ann", "ann", "ann", "bo", "bo", "cy"]))
        assert served == ["ann", "bo", "cy", "ann", "bo", "ann"]

    run_with_pool(scenario)


def test_an_idle_process_ends():
    async def scenario(pool):
        first = await pool.run(os.getpid, "ann")
        await asyncio.sleep(0.01)
        assert await pool.run(os.getpid, "ann") != first

    run_with_pool(scenario, idle_seconds=0)


def test_small_work_waits_neither_for_large_nor_for_one_callers_queue_and_a_shutdown_ends_it_all():
    async def scenario():
        shutdown = Shutdown()
        dispatcher = JobDispatcher(shutdown)
        jobs = [("ann", 0)] * 8 + [(caller, size) for caller in "abc" for size in (SMALL_JOB_BYTES + 1, 8 * MIB)]
        stuck = [asyncio.create_task(dispatcher.run(FOR_EVER, caller_key=caller, size=size)) for caller, size in jobs]
        await asyncio.sleep(0)
        assert await dispatcher.run(partial(time.gmtime, 0), caller_key="bo", size=SMALL_JOB_BYTES) == time.gmtime(0)
        assert not any(task.done() for task in stuck)
        shutdown.begin()
        assert {type(error) for error in await asyncio.gather(*stuck, return_exceptions=True)} == {Unavailable}
        dispatcher.close()

    asyncio.run(scenario())


def test_large_bodies_share_100_mib_and_a_small_one_always_has_room():
    budget = UploadBudget()
    with budget.reserve() as first, budget.reserve() as second, budget.reserve() as third:
        first.add(100 * MIB)
        with pytest.raises(Unavailable):
            second.add(2 * MIB)
        third.add(MIB // 2)
    with budget.reserve() as later:
        later.add(100 * MIB)
