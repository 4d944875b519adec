"""Gives the domain the real clock, real randomness and real background tasks."""

import asyncio
import secrets
import time
from base64 import b64encode
from collections.abc import Callable, Coroutine
from datetime import UTC, datetime

_WORK_BEFORE_PAUSE_SECONDS = 0.02
_PAUSE_SECONDS = 0.003
"""Another request takes several rounds of the event loop, so pausing for just one round would not be enough."""


class RealSystem:
    """Implements `domain.ports.System`."""

    def __init__(self) -> None:
        self._shared_tasks: dict[str, asyncio.Task[None]] = {}
        self._cpu_time_at_last_pause = 0.0

    def now(self) -> datetime:
        """Returns the time in UTC, in whole seconds."""
        return datetime.now(UTC).replace(microsecond=0)

    def make_id(self) -> str:
        """Returns a unique id. It starts with the time, so that it sorts after older ids."""
        microseconds = time.time_ns() // 1000
        return f"{microseconds:014x}{secrets.token_hex(5)}"

    def make_seed(self) -> str:
        """Returns a seed for a game's dice."""
        return secrets.token_hex(32)

    def make_secret(self) -> str:
        """Returns the secret for a token."""
        return f"dd_{secrets.token_urlsafe(32)}"

    def make_signing_secret(self) -> str:
        """Returns the secret for a webhook, in the form that the Standard Webhooks specification gives."""
        key = b64encode(secrets.token_bytes(32)).decode()
        return f"whsec_{key}"

    async def give_way(self) -> None:
        """Pauses so that other requests can be served, but only if much work has been done since the last pause."""
        if time.thread_time() - self._cpu_time_at_last_pause > _WORK_BEFORE_PAUSE_SECONDS:
            await asyncio.sleep(_PAUSE_SECONDS)
            self._cpu_time_at_last_pause = time.thread_time()

    async def share_work(
        self, name: str, work: Callable[[], Coroutine[object, object, None]], seconds: float | None
    ) -> bool:
        """Starts the work, unless work of this name is already running, and waits up to `seconds` for it to end.

        Returns whether it has ended, and raises its exception if it failed. The work goes on even if nobody waits.
        """
        task = self._shared_tasks.get(name)
        if task is None:
            task = asyncio.create_task(work(), name=name)
            task.add_done_callback(self._forget_task)
            self._shared_tasks[name] = task
        finished, _ = await asyncio.wait([task], timeout=seconds)
        if not finished:
            return False
        task.result()
        return True

    def _forget_task(self, task: asyncio.Task[None]) -> None:
        del self._shared_tasks[task.get_name()]
        # Retrieving the exception keeps asyncio from logging it. Whoever is still waiting gets the exception, and if
        # nobody is, the next caller starts the work again.
        if not task.cancelled():
            task.exception()
