"""One caller's work is done a piece at a time, and another's does not wait for it."""

import asyncio

from api.http.concurrency.fair_queue import FairQueue


def test_work_under_one_key_goes_in_order_and_another_key_gets_in_between():
    async def scenario():
        queue = FairQueue()
        done = []

        async def work(key, number):
            async with queue.hold_slot(key):
                await asyncio.sleep(0)
                done.append((key, number))

        await asyncio.gather(*(work("ann", number) for number in range(20)), work("bo", 0))
        return done

    done = asyncio.run(scenario())
    assert done.pop(1) == ("bo", 0)
    assert done == [("ann", number) for number in range(20)]


def test_a_download_that_never_waits_still_gives_way():
    async def scenario():
        made = []

        async def parts():
            for _ in range(3):
                made.append("part")
                yield b"a"

        asyncio.get_running_loop().call_soon(made.append, "neighbour")
        async for _ in FairQueue().iterate("ann", parts()):
            pass
        return made

    assert asyncio.run(scenario()) == ["part", "neighbour", "part", "part"]


def test_work_that_waits_for_something_does_not_block_the_queue():
    async def scenario():
        queue = FairQueue()
        async with queue.hold_slot("ann"), asyncio.timeout(30), queue.hold_slot("ann"):
            return [part async for part in queue.iterate("ann", parts())]

    async def parts():
        yield b"a"
        yield b"b"

    assert asyncio.run(scenario()) == [b"a", b"b"]
