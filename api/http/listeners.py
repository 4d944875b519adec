"""The open streams of each game: waking them when it changes, and reading its log once for all of them."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from domain.core.access import Caller
from domain.core.errors import Unavailable
from domain.journal.updates import update_for
from domain.journal.visibility import seen_by
from domain.ports import Repository
from domain.services.news import News, marks_of, news_of
from schemas.codec import dumped
from schemas.presenting import answer_of

POLL_SECONDS = 0.2


@dataclass
class Events:
    """Some news, written once for all the listeners who see the same."""

    news: News
    _told: dict[tuple[int, Caller], str] = field(default_factory=dict)

    def told_to(self, caller: Caller) -> Iterator[tuple[int, str]]:
        for place, logged in enumerate(self.news.excerpt.logged):
            if (place, caller) not in self._told:
                self._told[place, caller] = dumped(self._event(caller, place)).decode()
            yield logged.entry.seq, self._told[place, caller]

    def _event(self, caller: Caller, place: int) -> Any:
        logged, hindsight = self.news.excerpt.logged[place], self.news.excerpt.hindsight
        answer = answer_of(self.news.game, seen_by(caller, logged, hindsight), caller)
        if self.news.affected is None:
            return answer
        return vars(answer) | vars(update_for(caller, logged, hindsight, self.news.affected[place]))


@dataclass
class _Audience:
    wakeups: set[asyncio.Event] = field(default_factory=set)
    reads: dict[tuple[int, bool], asyncio.Task[Events | None]] = field(default_factory=dict)
    """By cursor: those under way that began after the game last changed and the last listener came."""


class Listeners:
    def __init__(self, repository: Repository) -> None:
        self.closed = False
        self._repository = repository
        self._audiences: dict[str, _Audience] = {}

    @contextmanager
    def listening_to(self, game_id: str) -> Iterator[asyncio.Event]:
        wakeup, audience = asyncio.Event(), self._audiences.setdefault(game_id, _Audience())
        audience.wakeups.add(wakeup)
        audience.reads = {}
        try:
            yield wakeup
        finally:
            audience.wakeups.discard(wakeup)
            if not audience.wakeups:
                del self._audiences[game_id]

    async def events(self, game_id: str, cursor: int, *, with_passages: bool) -> Events | None:
        """None once the game is gone."""
        reads, key = self._audiences[game_id].reads, (cursor, with_passages)
        if key not in reads:
            reads[key] = asyncio.create_task(self._read(game_id, *key))
            reads[key].add_done_callback(lambda _: reads.pop(key))
        return await asyncio.shield(reads[key])

    def wake(self, game_id: str) -> None:
        if audience := self._audiences.get(game_id):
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

    async def _read(self, game_id: str, cursor: int, with_passages: bool) -> Events | None:
        news = await news_of(self._repository, game_id, cursor, with_passages)
        return Events(news) if news else None

    async def _wake_changed(self, seen: Mapping[str, tuple[int, int]]) -> Mapping[str, tuple[int, int]]:
        watched = list(self._audiences)
        marks = await marks_of(self._repository, watched)
        for game_id in watched:
            if game_id not in marks or marks[game_id] != seen.get(game_id):
                self.wake(game_id)
        return marks
