"""Tracks the open streams of each game, wakes them when it changes, and reads its log once for all of them."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from api.http.concurrency.fair_queue import FairQueue
from api.http.streams.batches import BatchWriter, EventBatch, EventParts
from domain.core.access import Caller
from domain.core.errors import Unavailable
from domain.ports import Repository
from domain.services.feeds.news import load_change_markers, load_news
from schemas.game_types import GameTypes

_POLL_SECONDS = 0.2
_ChangeMarks = Mapping[str, tuple[int, int]]
"""Gives a value for each game's id, which is different after any change that its streams must learn of."""


class _ReadKey(NamedTuple):
    """Listeners to one game can share a read of its log if they agree on all of these."""

    queue_key: str
    cursor: int
    parts: EventParts


@dataclass
class _GameListeners:
    """Holds what the open streams of one game have in common."""

    wakeups: set[asyncio.Event] = field(default_factory=set)
    """Each stream has one event, which is set when the game changes."""
    shared_reads: dict[_ReadKey, asyncio.Task[BatchWriter | None]] = field(default_factory=dict)
    """The reads under way that began after the game last changed, and after the latest listener arrived."""

    def forget_reads(self) -> None:
        """Keeps anyone else from joining the reads under way, since those may be out of date."""
        # This makes a new dictionary, since each read removes itself from the old one when it finishes.
        self.shared_reads = {}


class OpenStreams:
    """Keeps track of every stream that is open in this process."""

    def __init__(self, repository: Repository, games: GameTypes) -> None:
        self.is_closed = False
        self._games = games
        self._repository = repository
        self._listeners_by_game: dict[str, _GameListeners] = {}
        # One game's listeners queue behind each other, so that other games are served in between.
        self._fair_queue = FairQueue()

    @contextmanager
    def listen_to(self, game_id: str) -> Iterator[asyncio.Event]:
        """Registers a stream until the block ends, and yields the event that is set whenever the game changes."""
        wakeup = asyncio.Event()
        game_listeners = self._listeners_by_game.setdefault(game_id, _GameListeners())
        game_listeners.wakeups.add(wakeup)
        game_listeners.forget_reads()
        try:
            yield wakeup
        finally:
            game_listeners.wakeups.discard(wakeup)
            if not game_listeners.wakeups:
                del self._listeners_by_game[game_id]

    async def read_batch(
        self, caller: Caller, game_id: str, cursor: int, *, parts: EventParts, is_behind: bool
    ) -> EventBatch | None:
        """Returns the next few events after the cursor, or None once the game or the caller's token is gone."""
        queue_key = game_id
        if is_behind:
            # A caller who is catching up has a queue of their own, where they delay nobody who is listening live.
            queue_key = f"{game_id} {caller.id}"
        read_key = _ReadKey(queue_key=queue_key, cursor=cursor, parts=parts)
        # The shield keeps a listener who disconnects from cancelling a read that others share.
        writer = await asyncio.shield(self._join_or_start_read(caller, game_id, read_key))
        if writer is None:
            return None
        if writer.has_written_for(caller):
            return writer.write_for(caller)
        async with self._fair_queue.hold_slot(queue_key):
            batch = writer.write_for(caller)
            await asyncio.sleep(0)
        return batch

    def wake(self, game_id: str) -> None:
        """Tells a game's streams that it has changed."""
        game_listeners = self._listeners_by_game.get(game_id)
        if game_listeners is None:
            return
        game_listeners.forget_reads()
        for wakeup in game_listeners.wakeups:
            wakeup.set()

    def close(self) -> None:
        """Tells every stream to end."""
        self.is_closed = True
        for game_id in self._listeners_by_game:
            self.wake(game_id)

    async def watch_other_processes(self) -> None:
        """Polls for changes that other processes have made. Each poll is one query, however many streams are open."""
        marks: _ChangeMarks = {}
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(Unavailable):
                marks = await self._wake_changed_games(marks)

    def _join_or_start_read(self, caller: Caller, game_id: str, key: _ReadKey) -> asyncio.Task[BatchWriter | None]:
        reads = self._listeners_by_game[game_id].shared_reads
        if key not in reads:
            task = asyncio.create_task(self._read_log(caller, game_id, key))
            task.add_done_callback(lambda _: reads.pop(key))
            reads[key] = task
        return reads[key]

    async def _read_log(self, caller: Caller, game_id: str, key: _ReadKey) -> BatchWriter | None:
        """Reads the entries after the cursor, or returns None if the game is gone.

        It writes the first listener's batch in the same slot, so that loaded games do not pile up in the queue.
        """
        async with self._fair_queue.hold_slot(key.queue_key):
            news = await load_news(self._repository, game_id, key.cursor, key.parts.passages)
            if news is None:
                return None
            writer = BatchWriter(news, self._games, with_game=key.parts.game)
            writer.write_for(caller)
        return writer

    async def _wake_changed_games(self, previous_marks: _ChangeMarks) -> _ChangeMarks:
        """Wakes the streams of each game that has changed or gone since the last poll, and returns the new marks."""
        game_ids = list(self._listeners_by_game)
        if not game_ids:
            return {}
        marks = await load_change_markers(self._repository, game_ids)
        for game_id in game_ids:
            if game_id not in marks or marks[game_id] != previous_marks.get(game_id):
                self.wake(game_id)
        return marks
