"""The open streams of each game: waking them when it changes, and reading its log once for all of them."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from api.http.event_batches import Batch, Batches
from api.http.turns import Turns
from domain.core.access import Caller
from domain.core.errors import Unavailable
from domain.ports import Repository
from domain.services.news import marks_of, news_of
from schemas.game_types import GameTypes

POLL_SECONDS = 0.2


@dataclass
class _Audience:
    wakeups: set[asyncio.Event] = field(default_factory=set)
    reads: dict[tuple[str, int, bool], asyncio.Task[Batches | None]] = field(default_factory=dict)
    """By line and cursor: those under way that began after the game last changed and the last listener came."""


class Listeners:
    def __init__(self, repository: Repository, games: GameTypes) -> None:
        self.closed = False
        self._games = games
        self._repository = repository
        self._audiences: dict[str, _Audience] = {}
        # One game's listeners take turns, so that other games are served in between.
        self._turns = Turns()

    @contextmanager
    def listening_to(self, game_id: str) -> Iterator[asyncio.Event]:
        wakeup = asyncio.Event()
        audience = self._audiences.setdefault(game_id, _Audience())
        audience.wakeups.add(wakeup)
        audience.reads = {}
        try:
            yield wakeup
        finally:
            audience.wakeups.discard(wakeup)
            if not audience.wakeups:
                del self._audiences[game_id]

    async def batch_for(
        self, caller: Caller, game_id: str, cursor: int, *, with_passages: bool, is_behind: bool
    ) -> Batch | None:
        """Returns the next few events, or None once the game or the caller's token is gone."""
        # A backlog waits in its caller's own line, where it delays nobody who is listening live.
        line = f"{game_id} {caller.id}" if is_behind else game_id
        reads = self._audiences[game_id].reads
        key = (line, cursor, with_passages)
        if key not in reads:
            reads[key] = asyncio.create_task(self._read(caller, game_id, *key))
            reads[key].add_done_callback(lambda _: reads.pop(key))
        batches = await asyncio.shield(reads[key])
        if batches is None:
            return None
        if batches.is_written_for(caller):
            return batches.write_for(caller)
        async with self._turns.take(line):
            batch = batches.write_for(caller)
            await asyncio.sleep(0)
        return batch

    def wake(self, game_id: str) -> None:
        audience = self._audiences.get(game_id)
        if audience:
            audience.reads = {}
            for wakeup in audience.wakeups:
                wakeup.set()

    def close(self) -> None:
        self.closed = True
        for game_id in self._audiences:
            self.wake(game_id)

    async def watch_other_processes(self) -> None:
        """One query, a few times a second, however many streams are open."""
        seen: Mapping[str, tuple[int, int]] = {}
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(Unavailable):
                seen = await self._wake_changed(seen) if self._audiences else {}

    async def _read(self, caller: Caller, game_id: str, line: str, cursor: int, with_passages: bool) -> Batches | None:
        """Writes the first listener's events in the same turn, so that read games do not pile up in the line."""
        async with self._turns.take(line):
            news = await news_of(self._repository, game_id, cursor, with_passages)
            if news is None:
                return None
            batches = Batches(news, self._games)
            batches.write_for(caller)
        return batches

    async def _wake_changed(self, seen: Mapping[str, tuple[int, int]]) -> Mapping[str, tuple[int, int]]:
        watched = list(self._audiences)
        marks = await marks_of(self._repository, watched)
        for game_id in watched:
            if game_id not in marks or marks[game_id] != seen.get(game_id):
                self.wake(game_id)
        return marks
