"""The open streams of each game: waking them when it changes, and reading its log once for all of them."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from domain.access import Caller, holder_of
from domain.errors import Unavailable
from domain.game import Game
from domain.log import Entry
from domain.ports import Records, Repository
from schemas.codec import dumped
from schemas.presenting import answer_of

POLL_SECONDS = 0.2
_ENTRIES_AT_ONCE = 20


@dataclass
class News:
    """A game as it is now, and its next few entries after a cursor."""

    game: Game[Any]
    token_holders: Mapping[str, Caller]
    entries: list[Entry]
    _told: dict[tuple[int, Any], str] = field(default_factory=dict)

    def as_now(self, caller: Caller) -> Caller | None:
        """A token may have been changed or revoked since its stream opened."""
        return caller if caller.key_name else self.token_holders.get(caller.id)

    def told_to(self, caller: Caller, entry: Entry) -> str:
        key = entry.seq, (caller.role, caller.characters)
        if key not in self._told:
            self._told[key] = dumped(answer_of(self.game, entry, caller)).decode()
        return self._told[key]


@dataclass
class _Audience:
    bells: set[asyncio.Event] = field(default_factory=set)
    reads: dict[int, asyncio.Task[News | None]] = field(default_factory=dict)
    """By cursor: those under way that began after the game last changed and the last listener came."""


class Listeners:
    def __init__(self, repository: Repository) -> None:
        self.closed = False
        self._repository = repository
        self._audiences: dict[str, _Audience] = {}

    @contextmanager
    def listening_to(self, game_id: str) -> Iterator[asyncio.Event]:
        bell, audience = asyncio.Event(), self._audiences.setdefault(game_id, _Audience())
        audience.bells.add(bell)
        audience.reads = {}
        try:
            yield bell
        finally:
            audience.bells.discard(bell)
            if not audience.bells:
                del self._audiences[game_id]

    async def news(self, game_id: str, cursor: int) -> News | None:
        """None once the game is gone."""
        reads = self._audiences[game_id].reads
        if cursor not in reads:
            reads[cursor] = asyncio.create_task(self._repository.read(partial(_news, game_id, cursor)))
            reads[cursor].add_done_callback(lambda _: reads.pop(cursor))
        return await asyncio.shield(reads[cursor])

    def ring(self, game_id: str) -> None:
        if audience := self._audiences.get(game_id):
            audience.reads = {}
            for bell in audience.bells:
                bell.set()

    def close(self) -> None:
        self.closed = True
        for game_id in self._audiences:
            self.ring(game_id)

    async def watch_other_processes(self) -> None:
        """One query, a few times a second, however many streams are open."""
        seen: Mapping[str, tuple[int, int]] = {}
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(Unavailable):
                seen = await self._ring_changed(seen) if self._audiences else {}

    async def _ring_changed(self, seen: Mapping[str, tuple[int, int]]) -> Mapping[str, tuple[int, int]]:
        watched = list(self._audiences)
        marks = await self._repository.read(lambda records: records.games.marks(watched))
        for game_id in watched:
            if game_id not in marks or marks[game_id] != seen.get(game_id):
                self.ring(game_id)
        return marks


def _news(game_id: str, cursor: int, records: Records) -> News | None:
    game = records.games.get(game_id)
    if game is None:
        return None
    holders = {token.id: holder_of(token) for token in records.tokens.all(game_id)}
    seqs = range(cursor + 1, game.version + 1)[:_ENTRIES_AT_ONCE]
    return News(game, holders, [told.entry for told in records.log.slice(game, seqs)] if seqs else [])
