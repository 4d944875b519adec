"""One caller's work takes turns, and another's does not wait for it."""

import asyncio

from api.http.turns import Turns


def test_work_under_one_name_goes_in_order_and_another_name_gets_in_between():
    async def scenario():
        turns = Turns()
        done = []

        async def work(name, number):
            async with turns.take(name):
                await asyncio.sleep(0)
                done.append((name, number))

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
        async for _ in Turns().take_for_each("ann", parts()):
            pass
        return made

    assert asyncio.run(scenario()) == ["part", "neighbour", "part", "part"]


def test_a_turn_that_waits_for_something_does_not_block_the_line():
    async def scenario():
        turns = Turns()
        async with turns.take("ann"), asyncio.timeout(30), turns.take("ann"):
            return [part async for part in turns.take_for_each("ann", parts())]

    async def parts():
        yield b"a"
        yield b"b"

    assert asyncio.run(scenario()) == [b"a", b"b"]
