"""Downloads that nobody reads give up their room."""

import asyncio

from fastapi.responses import StreamingResponse

from api.http.middleware.stalled_downloads import StalledDownloadMiddleware
from domain.core.errors import Unavailable

MIB = 2**20
SCOPE = {"type": "http", "asgi": {"spec_version": "2.4"}}


def test_only_the_longest_stalled_large_downloads_are_dropped_and_a_read_one_comes_whole():
    async def download(scope, receive, send):
        async def slices():
            yield scope["slice"]

        await StreamingResponse(slices())(scope, receive, send)

    async def never_read(message):
        if message.get("body"):
            await asyncio.Event().wait()

    async def scenario():
        app = StalledDownloadMiddleware(download)
        content = bytes(range(256)) * (5 * MIB // 256)
        received = []

        async def read(message):
            received.append(message.get("body", b""))

        stalled = [
            asyncio.create_task(app(SCOPE | {"slice": body}, None, never_read)) for body in (b"small", content, content)
        ]
        await asyncio.sleep(0)
        await app(SCOPE | {"slice": content}, None, read)
        await asyncio.wait(stalled, timeout=30, return_when=asyncio.FIRST_COMPLETED)
        assert b"".join(received) == content
        assert [task.done() for task in stalled] == [False, True, False]
        assert isinstance(stalled[1].exception(), Unavailable)

    asyncio.run(scenario())
