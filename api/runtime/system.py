"""The real clock, real chance, and real tasks."""

import asyncio
import secrets
import time
from base64 import b64encode
from collections.abc import Callable, Coroutine
from datetime import UTC, datetime
from typing import Any

_LONGEST_WORK_SECONDS = 0.02
_PAUSE_SECONDS = 0.003
"""Another request takes several rounds of the event loop, so one round would not be enough."""


class RealSystem:
    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._gave_way_at = 0.0

    def now(self) -> datetime:
        return datetime.now(UTC).replace(microsecond=0)

    def new_id(self) -> str:
        return f"{time.time_ns() // 1000:014x}{secrets.token_hex(5)}"

    def new_seed(self) -> str:
        return secrets.token_hex(32)

    def new_secret(self) -> str:
        return f"dd_{secrets.token_urlsafe(32)}"

    def new_signing_secret(self) -> str:
        return f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"

    async def give_way(self) -> None:
        if time.thread_time() - self._gave_way_at > _LONGEST_WORK_SECONDS:
            await asyncio.sleep(_PAUSE_SECONDS)
            self._gave_way_at = time.thread_time()

    async def share_work(self, name: str, work: Callable[[], Coroutine[Any, Any, None]], seconds: float | None) -> bool:
        task = self._tasks.get(name)
        if task is None:
            task = asyncio.create_task(work(), name=name)
            task.add_done_callback(self._forget_task)
            self._tasks[name] = task
        done, _ = await asyncio.wait([task], timeout=seconds)
        if done:
            task.result()
        return bool(done)

    def _forget_task(self, task: asyncio.Task[None]) -> None:
        del self._tasks[task.get_name()]
        # Whoever is still waiting is told of a failure. If nobody is, the next to ask starts the work again.
        if not task.cancelled():
            task.exception()
