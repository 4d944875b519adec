"""Manages an API key's webhooks, and hands out the entries that they have yet to be sent. Times are in Unix seconds."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from domain.core.access import Caller
from domain.core.errors import NotFound, RuleConflict
from domain.core.game import AnyGame
from domain.core.history.log import Entry
from domain.core.webhooks import LONGEST_REST, WEBHOOKS_FOR_A_KEY, Backlog, Failure, Webhook, retry_after
from domain.journal.story.excerpts import load_excerpt
from domain.ports import Repository, Services, UnitOfWork

_KEY_HOLDER = Caller(id="", role="owner")
_ENTRIES_AT_ONCE = 20


class Claim(NamedTuple):
    """Holds a backlog that this process alone may deliver for now, and the first few entries of it."""

    backlog: Backlog
    game: AnyGame | None
    """The backlog's game, or None if the game is hidden or gone."""
    entries: Sequence[Entry]


async def create(services: Services, key_name: str, url: str, kinds: tuple[str, ...] | None) -> tuple[Webhook, str]:
    """Adds a webhook, and returns it along with the secret that signs its messages."""
    webhook = Webhook(id=services.system.make_id(), url=url, kinds=kinds)
    secret = services.system.make_signing_secret()
    is_added = await services.repository.write(lambda uow: uow.webhooks.add(key_name, webhook, secret))
    if not is_added:
        raise RuleConflict(
            "too-many-webhooks", f"An API key can have at most {WEBHOOKS_FOR_A_KEY} webhooks. Remove one first."
        )
    return webhook, secret


async def list_webhooks(services: Services, key_name: str) -> list[Webhook]:
    """Returns all of an API key's webhooks."""
    return await services.repository.read(lambda uow: uow.webhooks.load_all(key_name))


async def change(services: Services, key_name: str, webhook_id: str, fields: Mapping[str, Any]) -> Webhook:
    """Sets these fields of a webhook. If it is given a URL or is switched on, its backlogs are tried again at once."""

    def write(uow: UnitOfWork) -> Webhook:
        webhook = replace(_get_webhook(uow, key_name, webhook_id), **fields)
        uow.webhooks.change(webhook)
        if "url" in fields or fields.get("status") == "active":
            uow.webhooks.retry_now(webhook.id)
        return webhook

    return await services.repository.write(write)


async def remove(services: Services, key_name: str, webhook_id: str) -> None:
    """Removes one of an API key's webhooks, or raises `NotFound`."""

    def write(uow: UnitOfWork) -> None:
        webhook = _get_webhook(uow, key_name, webhook_id)
        uow.webhooks.remove(webhook.id)

    await services.repository.write(write)


async def is_any_enabled(repository: Repository) -> bool:
    """Says whether any API key has a webhook that is not disabled."""
    return await repository.read(lambda uow: uow.webhooks.is_any_enabled())


async def list_due_webhooks(repository: Repository, key_names: Collection[str], now: float) -> list[Webhook]:
    """Returns those webhooks of these API keys that have entries which are due."""
    return await repository.read(lambda uow: uow.webhooks.list_due(key_names, now))


async def claim(repository: Repository, webhook_id: str, now: float, until: float) -> Claim | None:
    """Claims one game's backlog for a webhook, until the time given. Returns None if none is due."""

    def write(uow: UnitOfWork) -> Claim | None:
        backlog = uow.webhooks.claim(webhook_id, now, until)
        if backlog is None:
            return None
        game = uow.games.get(backlog.game_id)
        if game is None:
            return Claim(backlog=backlog, game=None, entries=[])
        return Claim(backlog=backlog, game=game, entries=_read_next_entries(uow, game, backlog))

    return await repository.write(write)


async def settle(
    repository: Repository, backlog: Backlog, failure: Failure | None, is_heard: bool, now: float, jitter: float
) -> None:
    """Gives up the claim on a backlog, and records how its delivery went.

    `is_heard` says whether the receiver accepted any message. `jitter` is a random number from 0 to 1, which
    keeps the retries of many games from coming all at once.
    """

    def write(uow: UnitOfWork) -> None:
        if failure is None:
            _record_success(uow, backlog, is_heard, now)
        else:
            _record_failure(uow, backlog, failure, now, jitter)

    await repository.write(write)


def _get_webhook(uow: UnitOfWork, key_name: str, webhook_id: str) -> Webhook:
    for webhook in uow.webhooks.load_all(key_name):
        if webhook.id == webhook_id:
            return webhook
    raise NotFound("not-found", "This key has no webhook with that id. `GET /webhooks` lists them.")


def _read_next_entries(uow: UnitOfWork, game: AnyGame, backlog: Backlog) -> list[Entry]:
    """Loads a backlog's first few entries as the owner sees them, but without secrets, since they may be posted."""
    seqs = range(backlog.first, backlog.last + 1)
    excerpt = load_excerpt(uow, game, uow.log.load_slice(game, seqs[:_ENTRIES_AT_ONCE]))
    return [_drop_secret(entry) for entry in excerpt.list_entries(_KEY_HOLDER)]


def _drop_secret(entry: Entry) -> Entry:
    if entry.secret is None:
        return entry
    return replace(entry, secret=None)


def _record_success(uow: UnitOfWork, backlog: Backlog, is_heard: bool, now: float) -> None:
    """Releases a backlog. A webhook that was failing becomes active again, if it has accepted a message."""
    had_claim = uow.webhooks.release(backlog, due=now)
    if had_claim and is_heard and backlog.webhook.status == "failing":
        uow.webhooks.mark(backlog.webhook.id, "active", last_error=None)


def _record_failure(uow: UnitOfWork, backlog: Backlog, failure: Failure, now: float, jitter: float) -> None:
    """Schedules a backlog's next try, or disables its webhook if there is to be none."""
    webhook_id = backlog.webhook.id
    failing_since = backlog.failing_since or now
    backlog = replace(backlog, failing_since=failing_since)

    delay = retry_after(now - failing_since)
    if failure.is_final or not delay:
        had_claim = uow.webhooks.release(backlog, due=now)
        if had_claim:
            uow.webhooks.mark(webhook_id, "disabled", last_error=failure.why)
        return

    pause_seconds = min(failure.asked_wait, LONGEST_REST)
    if pause_seconds:
        uow.webhooks.rest(webhook_id, until=now + pause_seconds * (1 + jitter / 10))
    had_claim = uow.webhooks.release(backlog, due=now + delay * (1 + jitter / 4))
    if had_claim:
        uow.webhooks.mark(webhook_id, "failing", last_error=failure.why)
