"""Finds out whether the database takes writes, by making one."""

import asyncio
import secrets
import time
from typing import Any

from domain.core.errors import Unavailable
from domain.core.game import Rules
from domain.ports import Services
from domain.services.hosting.health import try_a_write

_CACHE_SECONDS = 1
_TIMEOUT_SECONDS = 1
_PADDING_BYTES = 16 * 1024


class WriteProbe:
    """Tests the database with a write. Anyone may ask, so it writes at most once a second and shares the result."""

    def __init__(self, services: Services, rules: Rules[Any]) -> None:
        self._rules = rules
        self._services = services
        self._latest_write: asyncio.Task[bool] | None = None
        self._expires_at = 0.0

    async def succeeds(self) -> bool:
        """Says whether the latest write succeeded, and first starts another if that one is too old."""
        if self._latest_write is None or time.monotonic() > self._expires_at:
            self._latest_write = asyncio.create_task(self._write())
            self._expires_at = time.monotonic() + _CACHE_SECONDS
        # A caller who goes away must not cancel the write that others are waiting for.
        return await asyncio.shield(self._latest_write)

    async def _write(self) -> bool:
        padding = secrets.token_hex(_PADDING_BYTES // 2)
        try:
            await asyncio.wait_for(try_a_write(self._services, self._rules, padding), _TIMEOUT_SECONDS)
        except (Unavailable, TimeoutError):
            return False
        return True
