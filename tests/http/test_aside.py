"""Slow work in other processes: its results, its limits, and whose turn it is."""

import asyncio
import os
import sys
import time
from functools import partial

import pytest

from api.http.aside import SMALL_BYTES, Aside, Lane, Overrun
from api.http.shutdown import Shutdown
from domain.core.errors import Malformed, Unavailable
from schemas.jsontext import parse_json

MIB = 2**20
FOR_EVER = partial(time.sleep, 600)


def in_a_lane(scenario, **options):
    async def run():
        lane = Lane(**{"processes": 1, "memory": 256 * MIB, "seconds": 60, "idle_seconds": 60} | options)
        try:
            await asyncio.wait_for(scenario(lane), 50)
        finally:
            lane.close()

    asyncio.run(run())


def test_results_and_refusals_come_back_from_one_process_that_is_not_ours():
    async def scenario(lane):
        first = await lane.run(os.getpid, "ann")
        assert await lane.run(partial(parse_json, b'{"a": [1]}'), "ann") == {"a": [1]}
        with pytest.raises(Malformed) as refusal:
            await lane.run(partial(parse_json, b"{"), "bo")
        assert refusal.value.faults[0].pointer == "#"
        assert await lane.run(partial(print, "Not an answer"), "bo") is None
        assert await lane.run(os.getpid, "bo") == first != os.getpid()

    in_a_lane(scenario)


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
    async def scenario(lane):
        failed, waiting = await asyncio.gather(
            lane.run(work, "ann"), lane.run(partial(abs, -2), "bo"), return_exceptions=True
        )
        assert isinstance(failed, Overrun)
        assert waiting == 2

    in_a_lane(scenario, seconds=2)


def test_callers_take_turns():
    async def scenario(lane):
        served = []

        async def ask(caller):
            await lane.run(os.getpid, caller)
            served.append(caller)

        await asyncio.gather(*map(ask, ["ann", "ann", "ann", "bo", "bo", "cy"]))
        assert served == ["ann", "bo", "cy", "ann", "bo", "ann"]

    in_a_lane(scenario)


def test_an_idle_process_ends():
    async def scenario(lane):
        first = await lane.run(os.getpid, "ann")
        await asyncio.sleep(0.01)
        assert await lane.run(os.getpid, "ann") != first

    in_a_lane(scenario, idle_seconds=0)


def test_small_work_waits_neither_for_large_nor_for_one_callers_queue_and_a_shutdown_ends_it_all():
    async def scenario():
        shutdown = Shutdown()
        aside = Aside(shutdown)
        jobs = [("ann", 0)] * 8 + [(caller, size) for caller in "abc" for size in (SMALL_BYTES + 1, 8 * MIB)]
        stuck = [asyncio.create_task(aside.run(FOR_EVER, caller=caller, size=size)) for caller, size in jobs]
        await asyncio.sleep(0)
        assert await aside.run(partial(time.gmtime, 0), caller="bo", size=SMALL_BYTES) == time.gmtime(0)
        assert not any(each.done() for each in stuck)
        shutdown.begin()
        assert {type(each) for each in await asyncio.gather(*stuck, return_exceptions=True)} == {Unavailable}
        aside.close()

    asyncio.run(scenario())


def test_large_bodies_share_100_mib_and_a_small_one_always_has_room():
    aside = Aside(Shutdown())
    with aside.room() as first, aside.room() as second, aside.room() as third:
        first(100 * MIB)
        with pytest.raises(Unavailable):
            second(2 * MIB)
        third(MIB // 2)
    with aside.room() as later:
        later(100 * MIB)
