"""Sends each webhook the entries in its backlogs.

Every process has a sender. A sender claims a backlog in the database before it starts on it, which keeps the senders
from delivering the same entries.
"""

import asyncio
import random
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from api.webhooks.sending import ATTEMPT_SECONDS, send
from domain.core.errors import Unavailable
from domain.core.webhooks import Backlog, Failure, make_message_id
from domain.ports import Repository
from domain.services.feeds import webhooks
from schemas.game_types import GameTypes
from schemas.resources.webhooks import write_event

_POLL_SECONDS = 0.5
_PAUSE_SECONDS = 0.03
"""The shortest time between two checks for work, so that a busy server does not check after every command."""
_CLAIM_SECONDS = 40
_CLAIM_MARGIN_SECONDS = ATTEMPT_SECONDS + 10
"""A sender starts no new delivery when its claim has less than this left."""
_MAX_WORKERS_PER_WEBHOOK = 64
"""A delivery takes many more rounds of the event loop than a command does, so fewer would fall behind a busy server."""
_WORKERS_PER_FAILING_WEBHOOK = 2
"""Each poll tries only this many games on a failing receiver, so that it costs little however many are waiting."""


@dataclass(frozen=True)
class _Progress:
    """Says how far the deliveries under one claim got."""

    remaining: Backlog
    failure: Failure | None
    delivered_any: bool


class Sender:
    """Watches for backlogs that are due, and starts workers to deliver them.

    A worker is a task that serves one webhook, and one game at a time, so each game's entries arrive in order.
    """

    def __init__(
        self, repository: Repository, games: GameTypes, key_names: Collection[str], allows_private: bool
    ) -> None:
        self._repository = repository
        self._games = games
        self._key_names = key_names
        self._allows_private = allows_private
        self._webhook_ids_by_worker: dict[asyncio.Task[None], str] = {}

    async def run(self, woken: asyncio.Event) -> None:
        """Checks for work until it is cancelled.

        It checks whenever a command in this process sets `woken`. It also polls, to find other processes' commands and
        the retries that have come due.
        """
        last_poll_at = time.monotonic()
        has_enabled_webhooks = True
        try:
            while True:
                await asyncio.sleep(_PAUSE_SECONDS)
                await _wait_until_woken(woken, deadline=last_poll_at + _POLL_SECONDS)
                is_poll = time.monotonic() - last_poll_at >= _POLL_SECONDS
                with suppress(Unavailable):
                    if is_poll:
                        last_poll_at = time.monotonic()
                        has_enabled_webhooks = await webhooks.is_any_enabled(self._repository)
                    if has_enabled_webhooks:
                        await self._start_workers(include_failing=is_poll)
        finally:
            for worker in self._webhook_ids_by_worker:
                worker.cancel()

    async def _start_workers(self, include_failing: bool) -> None:
        """Starts work on each webhook that has a backlog due."""
        for webhook in await webhooks.list_due_webhooks(self._repository, self._key_names, now=time.time()):
            if webhook.status != "failing":
                self._start_worker(webhook.id)
            elif include_failing:
                for _ in range(_WORKERS_PER_FAILING_WEBHOOK):
                    self._start_worker(webhook.id)

    def _start_worker(self, webhook_id: str) -> None:
        """Starts another worker for the webhook, unless it has as many as it may."""
        worker_count = list(self._webhook_ids_by_worker.values()).count(webhook_id)
        if worker_count >= _MAX_WORKERS_PER_WEBHOOK:
            return
        worker = asyncio.create_task(self._run_worker(webhook_id))
        self._webhook_ids_by_worker[worker] = webhook_id
        worker.add_done_callback(self._webhook_ids_by_worker.pop)

    async def _run_worker(self, webhook_id: str) -> None:
        """Claims and delivers one game's backlog after another, until none is due or a delivery fails."""
        with suppress(Unavailable):
            while True:
                now = time.time()
                claim = await webhooks.claim(self._repository, webhook_id, now=now, until=now + _CLAIM_SECONDS)
                if claim is None:
                    return
                if claim.backlog.webhook.status == "active":
                    # Other games may be waiting too, and need not wait for this one.
                    self._start_worker(webhook_id)

                progress = await self._deliver(claim)
                await webhooks.settle(
                    self._repository,
                    backlog=progress.remaining,
                    failure=progress.failure,
                    is_heard=progress.delivered_any,
                    now=time.time(),
                    jitter=random.random(),
                )
                if progress.failure is not None:
                    return

    async def _deliver(self, claim: webhooks.Claim) -> _Progress:
        """Sends the claimed entries in order, until one fails or the claim is about to lapse."""
        backlog = claim.backlog
        webhook = backlog.webhook
        game = claim.game
        if game is None or not claim.entries:
            # There is nothing to send, as when the game is being deleted, so the whole backlog is skipped.
            return _Progress(remaining=replace(backlog, first=backlog.last + 1), failure=None, delivered_any=False)

        delivered_any = False
        for entry in claim.entries:
            if time.time() > backlog.claimed_until - _CLAIM_MARGIN_SECONDS:
                break
            if webhook.hears(entry.kind):
                failure = await send(
                    url=webhook.url,
                    secret=backlog.secret,
                    message_id=make_message_id(webhook.id, game.id, entry),
                    body=write_event(self._games, game, entry),
                    allows_private=self._allows_private,
                )
                if failure is not None:
                    return _Progress(remaining=backlog, failure=failure, delivered_any=delivered_any)
                delivered_any = True
            backlog = replace(backlog, first=entry.seq + 1, failing_since=None)
        return _Progress(remaining=backlog, failure=None, delivered_any=delivered_any)


async def _wait_until_woken(woken: asyncio.Event, deadline: float) -> None:
    """Waits until the event is set or the monotonic clock reaches the deadline, and then clears the event."""
    with suppress(TimeoutError):
        async with asyncio.timeout(deadline - time.monotonic()):
            await woken.wait()
    woken.clear()
