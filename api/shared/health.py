"""Whether the database takes writes, found by making one."""

import asyncio
import secrets
import time
from typing import Any

from domain.core.errors import Unavailable
from domain.core.game import Rules
from domain.ports import Services
from domain.services.health import try_a_write

_SECONDS = 1
_BYTES = 16 * 1024


class WriteProbe:
    """It writes at most once a second, since anyone may ask."""

    def __init__(self, services: Services, rules: Rules[Any]) -> None:
        self._rules = rules
        self._services = services
        self._latest: asyncio.Task[bool] | None = None
        self._stale_at = 0.0

    async def succeeds(self) -> bool:
        if self._latest is None or time.monotonic() > self._stale_at:
            self._latest, self._stale_at = asyncio.create_task(self._try()), time.monotonic() + _SECONDS
        return await asyncio.shield(self._latest)

    async def _try(self) -> bool:
        try:
            padding = secrets.token_hex(_BYTES // 2)
            await asyncio.wait_for(try_a_write(self._services, self._rules, padding), _SECONDS)
        except (Unavailable, TimeoutError):
            return False
        return True
