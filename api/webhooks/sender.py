"""Works off the backlogs. Every process has a sender, and a claim in the database keeps them apart."""

import asyncio
import random
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import countOf
from typing import Any

from api.webhooks.sending import ATTEMPT_SECONDS, send
from domain.core.errors import Unavailable
from domain.core.game import Game
from domain.core.log import Entry
from domain.core.webhooks import Backlog, Failure, message_id
from domain.ports import Repository
from domain.services.webhooks import any_on, claim, settle, with_work
from schemas.game_types import GameTypes
from schemas.webhooks import event_of

_POLL_SECONDS = 0.5
_REST_SECONDS = 0.03
"""Between two looks, so that a busy server does not look after every command."""
_CLAIM_SECONDS = 40
_LAST_START_SECONDS = ATTEMPT_SECONDS + 10
"""How long before its claim lapses a sender stops starting deliveries."""
_GAMES_AT_ONCE = 16
_PROBES = 2
"""How many games are tried in each poll on a failing receiver, so that it costs little however many are waiting."""


class Sender:
    def __init__(
        self, repository: Repository, games: GameTypes, key_names: Collection[str], allows_private: bool
    ) -> None:
        self._repository = repository
        self._games = games
        self._key_names = key_names
        self._allows_private = allows_private
        self._rounds: dict[asyncio.Task[None], str] = {}

    async def run(self, woken: asyncio.Event) -> None:
        """This process's commands set `woken`. The poll is for other processes' commands, and for retries."""
        polled = time.monotonic()
        is_wanted = True
        try:
            while True:
                await asyncio.sleep(_REST_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(polled + _POLL_SECONDS - time.monotonic()):
                        await woken.wait()
                woken.clear()
                is_poll = time.monotonic() - polled >= _POLL_SECONDS
                if is_poll:
                    polled = time.monotonic()
                with suppress(Unavailable):
                    if is_poll:
                        is_wanted = await any_on(self._repository)
                    if is_wanted:
                        await self._start_rounds(_PROBES if is_poll else 0)
        finally:
            for task in self._rounds:
                task.cancel()

    async def _start_rounds(self, probes: int) -> None:
        due = await with_work(self._repository, self._key_names, time.time())
        for webhook in due:
            for _ in range(probes if webhook.status == "failing" else 1):
                self._start_round(webhook.id)

    def _start_round(self, webhook_id: str) -> None:
        if countOf(self._rounds.values(), webhook_id) < _GAMES_AT_ONCE:
            task = asyncio.create_task(self._round(webhook_id))
            self._rounds[task] = webhook_id
            task.add_done_callback(self._rounds.pop)

    async def _round(self, webhook_id: str) -> None:
        """Takes one game after another, until none is due or one fails. Each that it finds calls up another round."""
        with suppress(Unavailable):
            while True:
                claimed = await claim(self._repository, webhook_id, time.time(), time.time() + _CLAIM_SECONDS)
                if claimed is None:
                    return
                if claimed.backlog.webhook.status == "active":
                    self._start_round(webhook_id)
                backlog, failure, is_heard = await self._deliver(*claimed)
                await settle(self._repository, backlog, failure, is_heard, time.time(), random.random())
                if failure:
                    return

    async def _deliver(
        self, backlog: Backlog, game: Game[Any] | None, told: Sequence[Entry]
    ) -> tuple[Backlog, Failure | None, bool]:
        webhook = backlog.webhook
        is_heard = False
        if game is None or not told:
            return replace(backlog, first=backlog.last + 1), None, False
        for entry in told:
            if time.time() > backlog.claimed_until - _LAST_START_SECONDS:
                break
            if webhook.hears(entry.kind):
                message = message_id(webhook.id, game.id, entry)
                event = event_of(self._games, game, entry)
                failure = await send(webhook.url, backlog.secret, message, event, self._allows_private)
                if failure:
                    return backlog, failure, is_heard
                is_heard = True
            backlog = replace(backlog, first=entry.seq + 1, failing_since=None)
        return backlog, None, is_heard
