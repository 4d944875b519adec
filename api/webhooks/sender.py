"""Works off the backlogs. Every process has a courier, and a claim in the database keeps them apart."""

import asyncio
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import countOf
from typing import Any

from api.webhooks.sending import ATTEMPT_SECONDS, Failure, send
from domain.core.access import Caller
from domain.core.errors import Unavailable
from domain.core.game import Game
from domain.core.log import Entry
from domain.core.webhooks import Backlog, retry_after
from domain.journal.excerpts import excerpt_of
from domain.ports import Repository, UnitOfWork
from schemas.webhooks import event_of

_KEY_HOLDER = Caller("", "owner")
_POLL_SECONDS = 0.5
_CLAIM_SECONDS = 40
_LAST_START_SECONDS = ATTEMPT_SECONDS + 10
"""How long before its claim lapses a courier stops starting deliveries."""
_ENTRIES_AT_ONCE = 20
_GAMES_AT_ONCE = 16
_PROBES = 2
"""How many games are tried in each poll on a failing receiver, so that it costs little however many are waiting."""


class Sender:
    def __init__(self, repository: Repository, key_names: Collection[str], allows_private: bool) -> None:
        self._repository, self._key_names, self._allows_private = repository, key_names, allows_private
        self._rounds: dict[asyncio.Task[None], str] = {}

    async def run(self) -> None:
        try:
            while self._key_names:
                await asyncio.sleep(_POLL_SECONDS)
                with suppress(Unavailable):
                    await self._start_rounds()
        finally:
            for task in self._rounds:
                task.cancel()

    async def _start_rounds(self) -> None:
        due = await self._repository.read(lambda uow: uow.webhooks.with_work(self._key_names, time.time()))
        for webhook in due:
            for _ in range(_PROBES if webhook.status == "failing" else 1):
                self._start_round(webhook.id)

    def _start_round(self, webhook_id: str) -> None:
        if countOf(self._rounds.values(), webhook_id) < _GAMES_AT_ONCE:
            task = asyncio.create_task(self._round(webhook_id))
            self._rounds[task] = webhook_id
            task.add_done_callback(self._rounds.pop)

    async def _round(self, webhook_id: str) -> None:
        """Takes one game after another, until none is due or one fails. Each that it finds calls up another round."""
        with suppress(Unavailable):
            while claimed := await self._repository.write(partial(_claim, webhook_id)):
                if claimed[0].webhook.status == "active":
                    self._start_round(webhook_id)
                backlog, failure, is_heard = await self._deliver(*claimed)
                await self._repository.write(partial(_settle, backlog, failure, is_heard))
                if failure:
                    return

    async def _deliver(
        self, backlog: Backlog, game: Game[Any] | None, told: Sequence[Entry]
    ) -> tuple[Backlog, Failure | None, bool]:
        webhook, is_heard = backlog.webhook, False
        if game is None or not told:
            return replace(backlog, first=backlog.last + 1), None, False
        for entry in told:
            if time.time() > backlog.claimed_until - _LAST_START_SECONDS:
                break
            if webhook.hears(entry.kind):
                message_id, body = f"msg_{webhook.id}_{game.id}_{entry.seq}", event_of(game, entry)
                if failure := await send(webhook.url, backlog.secret, message_id, body, self._allows_private):
                    return backlog, failure, is_heard
                is_heard = True
            backlog = replace(backlog, first=entry.seq + 1, failing_since=None)
        return backlog, None, is_heard


def _claim(webhook_id: str, uow: UnitOfWork) -> tuple[Backlog, Game[Any] | None, Sequence[Entry]] | None:
    now = time.time()
    backlog = uow.webhooks.claim(webhook_id, now, now + _CLAIM_SECONDS)
    if backlog is None:
        return None
    game = uow.games.get(backlog.game_id)
    seqs = range(backlog.first, backlog.last + 1)[:_ENTRIES_AT_ONCE]
    seen = excerpt_of(uow, game, uow.log.slice(game, seqs)).entries(_KEY_HOLDER) if game else []
    return backlog, game, [replace(entry, secret=None) if entry.secret else entry for entry in seen]


def _settle(backlog: Backlog, failure: Failure | None, is_heard: bool, uow: UnitOfWork) -> None:
    now, webhook = time.time(), backlog.webhook
    if failure is None:
        if uow.webhooks.release(backlog, now) and is_heard and webhook.status == "failing":
            uow.webhooks.mark(webhook.id, "active", None)
        return
    since = backlog.failing_since or now
    wait = None if failure.is_final else retry_after(now - since)
    if uow.webhooks.release(replace(backlog, failing_since=since), now + (wait or 0)):
        uow.webhooks.mark(webhook.id, "failing" if wait else "disabled", failure.why)
