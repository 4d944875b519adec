"""The open streams of each game: waking them when it changes, and reading its log once for all of them."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from domain.core.access import Caller, holder_of
from domain.core.errors import Unavailable
from domain.core.game import Game
from domain.journal.excerpts import Excerpt, excerpt_of
from domain.journal.updates import affected_by, update_for
from domain.journal.visibility import seen_by
from domain.ports import Repository, UnitOfWork
from schemas.codec import dumped
from schemas.presenting import answer_of

POLL_SECONDS = 0.2
_ENTRIES_AT_ONCE = 20


@dataclass
class News:
    """A game as it is now, and its next few entries after a cursor."""

    game: Game[Any]
    token_holders: Mapping[str, Caller]
    excerpt: Excerpt
    affected: Sequence[Excerpt | None] | None
    """For each entry, if passages were asked for."""
    _told: dict[tuple[int, Caller], str] = field(default_factory=dict)

    def as_now(self, caller: Caller) -> Caller | None:
        """A token may have been changed or revoked since its stream opened."""
        now = caller if caller.key_name else self.token_holders.get(caller.id)
        return now if now and now.role != "reader" else None

    def told_to(self, caller: Caller) -> Iterator[tuple[int, str]]:
        for place, logged in enumerate(self.excerpt.logged):
            if (place, caller) not in self._told:
                self._told[place, caller] = dumped(self._event(caller, place)).decode()
            yield logged.entry.seq, self._told[place, caller]

    def _event(self, caller: Caller, place: int) -> Any:
        logged, hindsight = self.excerpt.logged[place], self.excerpt.hindsight
        answer = answer_of(self.game, seen_by(caller, logged, hindsight), caller)
        if self.affected is None:
            return answer
        return vars(answer) | vars(update_for(caller, logged, hindsight, self.affected[place]))


@dataclass
class _Audience:
    wakeups: set[asyncio.Event] = field(default_factory=set)
    reads: dict[tuple[int, bool], asyncio.Task[News | None]] = field(default_factory=dict)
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

    async def news(self, game_id: str, cursor: int, *, with_passages: bool) -> News | None:
        """None once the game is gone."""
        reads, key = self._audiences[game_id].reads, (cursor, with_passages)
        if key not in reads:
            reads[key] = asyncio.create_task(self._repository.read(partial(_news, game_id, *key)))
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

    async def _wake_changed(self, seen: Mapping[str, tuple[int, int]]) -> Mapping[str, tuple[int, int]]:
        watched = list(self._audiences)
        marks = await self._repository.read(lambda uow: uow.games.marks(watched))
        for game_id in watched:
            if game_id not in marks or marks[game_id] != seen.get(game_id):
                self.wake(game_id)
        return marks


def _news(game_id: str, cursor: int, with_passages: bool, uow: UnitOfWork) -> News | None:
    game = uow.games.get(game_id)
    if game is None:
        return None
    holders = {token.id: holder_of(token) for token in uow.tokens.all(game_id)}
    logged = uow.log.slice(game, range(cursor + 1, game.version + 1)[:_ENTRIES_AT_ONCE])
    if not with_passages:
        return News(game, holders, excerpt_of(uow, game, logged), None)
    # Only the last may bring a crowd of passages with it.
    crowded = next((place for place, each in enumerate(logged) if len(each.affects or ()) > 1), len(logged))
    logged = logged[: crowded + 1]
    return News(game, holders, excerpt_of(uow, game, logged), [affected_by(uow, game, each) for each in logged])
