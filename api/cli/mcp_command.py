"""Does the work of `devils-dice mcp`, which answers its host first and opens the database afterwards.

A host may give up on a server that is slow to list its tools, so storage is not imported until it is opened.
"""

import asyncio
import gc
import sys
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING

from api.runtime.errors import SetupError
from domain.core.errors import Refusal
from domain.ports import Services

if TYPE_CHECKING:
    from sqlalchemy import URL

_HANDSHAKE_SECONDS = 0.25
"""The host's first requests have the interpreter to themselves for this long, since even a thread would slow them."""


class _LazyDatabase:
    """Opens the database when it is first asked for. After a failure, the next request tries again."""

    def __init__(self, exit_stack: AsyncExitStack) -> None:
        self._exit_stack = exit_stack
        self._lock = asyncio.Lock()
        self._services: Services | None = None

    async def open(self) -> Services:
        """Returns the services, or raises a `SetupError` that says why the database cannot be opened."""
        async with self._lock:
            if self._services is None:
                url = await asyncio.to_thread(_prepare_database)
                from api.cli.opening import open_services

                self._services = await self._exit_stack.enter_async_context(open_services(url))
            return self._services

    async def open_for_request(self) -> Services:
        """Does the same as `open`, but reports a failure as a refusal, which the model can pass on to the player."""
        try:
            return await self.open()
        except SetupError as error:
            raise Refusal("not-set-up", str(error)) from None

    @property
    def is_open(self) -> bool:
        return self._services is not None


def serve_mcp() -> bool:
    """Serves MCP on standard input and output until the input ends. Returns whether the database was ever opened."""
    # Until the handshake is over there is little but importing, which leaves next to no garbage.
    gc.disable()
    return asyncio.run(_serve())


async def _serve() -> bool:
    from api import wiring

    async with AsyncExitStack() as exit_stack:
        database = _LazyDatabase(exit_stack)
        opening = asyncio.create_task(_finish_starting(database))
        await wiring.serve_mcp(database.open_for_request)
        await opening
        return database.is_open


async def _finish_starting(database: _LazyDatabase) -> None:
    """Waits out the handshake, and gets ready for the first tool call. A failure goes to the host's log."""
    await asyncio.sleep(_HANDSHAKE_SECONDS)
    gc.freeze()
    gc.enable()
    try:
        await database.open()
    except SetupError as error:
        print(error, file=sys.stderr)


def _prepare_database() -> "URL":
    from api.cli.database_commands import prepare_database

    return prepare_database().url
