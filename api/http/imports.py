"""Imports in flight. Each takes many times its size to check, so there is room for only so much at once."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process

from domain.core.errors import Unavailable
from domain.core.limits import MIB
from domain.services.lifecycle import ImportedGame
from schemas.export import read_export

IMPORT_BYTES = 96 * MIB
_BYTES_AT_ONCE = IMPORT_BYTES + 4 * MIB
_FROM_ONE_CALLER = 8
_SMALL = MIB


class Imports:
    def __init__(self) -> None:
        self._bytes = 0
        self._callers: Counter[str] = Counter()
        # A lane for each, so that a small file never waits for a large one.
        self._small, self._large = CapacityLimiter(1), CapacityLimiter(1)

    @contextmanager
    def room_for(self, caller: str) -> Iterator[Callable[[int], None]]:
        """Bytes count as they arrive, so an upload that sends nothing keeps nobody else out."""
        if self._callers[caller] >= _FROM_ONE_CALLER:
            raise _busy()
        held = 0

        def hold(size: int) -> None:
            nonlocal held
            if self._bytes + size > _BYTES_AT_ONCE:
                raise _busy()
            held, self._bytes = held + size, self._bytes + size

        self._callers[caller] += 1
        try:
            yield hold
        finally:
            self._bytes -= held
            self._callers -= Counter([caller])

    async def check(self, content: bytes, noun: str) -> ImportedGame[Any]:
        """In another process: parsing holds the interpreter's lock, so even a thread would stall every game."""
        lane = self._small if len(content) <= _SMALL else self._large
        try:
            return await to_process.run_sync(read_export, content, noun, cancellable=True, limiter=lane)
        except (BrokenWorkerProcess, MemoryError):
            raise Unavailable("unavailable", "The server ran out of room to read this file. Try again.") from None


def _busy() -> Unavailable:
    return Unavailable("unavailable", "The server is reading as many imports as it can. Try again shortly.")
