"""Waking the streams of a game that has changed. The streams themselves read the log, so nothing is queued."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from domain.errors import Unavailable
from domain.ports import Repository

POLL_SECONDS = 0.2


class Watcher:
    def __init__(self, repository: Repository) -> None:
        self.closed = False
        self._repository = repository
        self._bells: dict[str, set[asyncio.Event]] = defaultdict(set)

    @contextmanager
    def listening_to(self, game_id: str) -> Iterator[asyncio.Event]:
        bell = asyncio.Event()
        self._bells[game_id].add(bell)
        try:
            yield bell
        finally:
            self._bells[game_id].discard(bell)
            if not self._bells[game_id]:
                del self._bells[game_id]

    def ring(self, game_id: str) -> None:
        for bell in self._bells.get(game_id, ()):
            bell.set()

    def close(self) -> None:
        self.closed = True
        for game_id in self._bells:
            self.ring(game_id)

    async def watch_other_processes(self) -> None:
        """One query, a few times a second, however many streams are open."""
        seen: Mapping[str, tuple[int, int]] = {}
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(Unavailable):
                seen = await self._ring_changed(seen) if self._bells else {}

    async def _ring_changed(self, seen: Mapping[str, tuple[int, int]]) -> Mapping[str, tuple[int, int]]:
        watched = list(self._bells)
        marks = await self._repository.read(lambda records: records.games.marks(watched))
        for game_id in watched:
            if game_id not in marks or marks[game_id] != seen.get(game_id):
                self.ring(game_id)
        return marks
