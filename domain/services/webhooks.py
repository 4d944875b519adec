"""An API key's webhooks, and working off what each has yet to hear. Times are Unix seconds."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from domain.core.access import Caller
from domain.core.errors import NotFound, Refused
from domain.core.game import Game
from domain.core.log import Entry
from domain.core.webhooks import LONGEST_REST, WEBHOOKS_FOR_A_KEY, Backlog, Failure, Webhook, retry_after
from domain.journal.excerpts import excerpt_of
from domain.ports import Repository, Services, UnitOfWork

_KEY_HOLDER = Caller("", "owner")
_ENTRIES_AT_ONCE = 20


class Claim(NamedTuple):
    backlog: Backlog
    game: Game[Any] | None
    entries: Sequence[Entry]


async def create(services: Services, key_name: str, url: str, kinds: tuple[str, ...] | None) -> tuple[Webhook, str]:
    webhook, secret = Webhook(services.system.new_id(), url, kinds), services.system.new_signing_secret()
    if not await services.repository.write(lambda uow: uow.webhooks.add(key_name, webhook, secret)):
        raise Refused("too-many-webhooks", f"A key has {WEBHOOKS_FOR_A_KEY} webhooks at most. Remove one first.")
    return webhook, secret


async def all_of(services: Services, key_name: str) -> list[Webhook]:
    return await services.repository.read(lambda uow: uow.webhooks.all(key_name))


async def change(services: Services, key_name: str, webhook_id: str, fields: Mapping[str, Any]) -> Webhook:
    def work(uow: UnitOfWork) -> Webhook:
        webhook = replace(_find(uow, key_name, webhook_id), **fields)
        uow.webhooks.change(webhook)
        if "url" in fields or fields.get("status") == "active":
            uow.webhooks.hurry(webhook.id)
        return webhook

    return await services.repository.write(work)


async def remove(services: Services, key_name: str, webhook_id: str) -> None:
    await services.repository.write(lambda uow: uow.webhooks.remove(_find(uow, key_name, webhook_id).id))


async def any_on(repository: Repository) -> bool:
    return await repository.read(lambda uow: uow.webhooks.any_on())


async def with_work(repository: Repository, key_names: Collection[str], now: float) -> list[Webhook]:
    return await repository.read(lambda uow: uow.webhooks.with_work(key_names, now))


async def claim(repository: Repository, webhook_id: str, now: float, until: float) -> Claim | None:
    """One game's next few entries. They are as its owner sees them, less what is secret, since they get posted."""

    def work(uow: UnitOfWork) -> Claim | None:
        backlog = uow.webhooks.claim(webhook_id, now, until)
        if backlog is None:
            return None
        game = uow.games.get(backlog.game_id)
        seqs = range(backlog.first, backlog.last + 1)[:_ENTRIES_AT_ONCE]
        seen = excerpt_of(uow, game, uow.log.slice(game, seqs)).entries(_KEY_HOLDER) if game else []
        return Claim(backlog, game, [replace(entry, secret=None) if entry.secret else entry for entry in seen])

    return await repository.write(work)


async def settle(
    repository: Repository, backlog: Backlog, failure: Failure | None, is_heard: bool, now: float, jitter: float
) -> None:
    """`jitter`, from 0 to 1, keeps the retries of many games from coming all at once."""

    def work(uow: UnitOfWork) -> None:
        webhook = backlog.webhook
        if failure is None:
            if uow.webhooks.release(backlog, now) and is_heard and webhook.status == "failing":
                uow.webhooks.mark(webhook.id, "active", None)
            return
        since = backlog.failing_since or now
        wait = None if failure.is_final else retry_after(now - since)
        if wait and (rest := min(failure.asked_wait, LONGEST_REST)):
            uow.webhooks.rest(webhook.id, now + rest * (1 + jitter / 10))
        if uow.webhooks.release(replace(backlog, failing_since=since), now + (wait or 0) * (1 + jitter / 4)):
            uow.webhooks.mark(webhook.id, "failing" if wait else "disabled", failure.why)

    await repository.write(work)


def _find(uow: UnitOfWork, key_name: str, webhook_id: str) -> Webhook:
    for webhook in uow.webhooks.all(key_name):
        if webhook.id == webhook_id:
            return webhook
    raise NotFound("not-found", "This key has no webhook with that id. `GET /webhooks` lists them.")
