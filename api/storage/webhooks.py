"""Webhooks, and each one's backlog in each game."""

import json
from collections.abc import Collection
from typing import Any

from sqlalchemy import Text, bindparam, delete, exists, func, literal_column, select, text, update

from api.storage.models import BacklogRow, WebhookRow
from api.storage.sql import Sql, among, bound, table_of
from domain.core.webhooks import WEBHOOKS_FOR_A_KEY, Backlog, Webhook, WebhookStatus

_webhooks, _backlogs = table_of(WebhookRow), table_of(BacklogRow)
_c, _b = _webhooks.c, _backlogs.c
_ANY = select(_c.id, _c.url, _c.kinds, _c.status, _c.last_error)
_THIS, _ON = _c.id == bindparam("webhook"), _c.status != "disabled"
_ITS, _IS_DUE = _b.webhook_id == bindparam("webhook"), _b.due <= bindparam("now")
_RESTED = func.coalesce(_c.rests_until, 0) <= bindparam("now")
_ALL = _ANY.where(_c.key_name == bindparam("key_name")).order_by(_c.id)
_WITH_SECRET = _ANY.add_columns(_c.secret).where(_THIS, _ON, _RESTED)
_WITH_WORK = among(_ANY.where(_ON, _RESTED, exists().where(_b.webhook_id == _c.id, _IS_DUE)), _c.key_name)
_ONE_ON = select(_c.id).where(_ON).limit(literal_column("1"))
_ADD = text(
    "INSERT INTO webhooks (id, key_name, slot, url, kinds, secret, status, last_error) "
    "VALUES (:id, :key_name, :slot, :url, :kinds, :secret, :status, :last_error) ON CONFLICT DO NOTHING RETURNING id"
)
_CHANGE = update(_webhooks).where(_THIS).values(bound("url", "kinds", "status", "last_error"))
_MARK = (
    update(_webhooks)
    .where(_THIS, _ON)
    .values(status=bindparam("status"), last_error=func.coalesce(bindparam("error", type_=Text), _c.last_error))
)
_REST = update(_webhooks).where(_THIS).values(bound("rests_until"))
_REMOVE = delete(_webhooks).where(_THIS)
_FORGET = delete(_backlogs).where(_ITS)
_HURRY = update(_backlogs).where(_ITS, _b.failing_since.is_not(None)).values(bound("due", "failing_since"))
_OLDEST = (
    select(_b.game_id, _b.first_seq, _b.last_seq, _b.failing_since)
    .where(_ITS, _IS_DUE)
    .order_by(_b.due)
    .limit(literal_column("1"))
    .with_for_update(skip_locked=True)
)
_ONE = _ITS & (_b.game_id == bindparam("game"))
# A claim is only a later `due`, so a dead process's claim lapses by itself.
_CLAIM = update(_backlogs).where(_ONE).values(bound("due"))
_RELEASE = (
    update(_backlogs)
    .where(_ONE, _b.due == bindparam("claim"))
    .values(bound("first_seq", "due", "failing_since"))
    .returning(_b.game_id)
)
_CAUGHT_UP = delete(_backlogs).where(_ONE, _b.first_seq > _b.last_seq)
MAKE_DUE = text(
    "INSERT INTO backlogs (game_id, webhook_id, first_seq, last_seq, due) "
    "SELECT :game, id, :seq, :seq, :now FROM webhooks WHERE key_name = :key_name "
    "ON CONFLICT (game_id, webhook_id) DO UPDATE SET last_seq = excluded.last_seq"
)


class SqlWebhooks:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def all(self, key_name: str) -> list[Webhook]:
        return [_webhook(row) for row in self._sql.rows(_ALL, key_name=key_name)]

    def add(self, key_name: str, webhook: Webhook, secret: str) -> bool:
        values = {"id": webhook.id, "key_name": key_name, "secret": secret, **_values(webhook)}
        return any(self._sql.row(_ADD, slot=slot, **values) for slot in range(WEBHOOKS_FOR_A_KEY))

    def change(self, webhook: Webhook) -> None:
        self._sql.run(_CHANGE, webhook=webhook.id, **_values(webhook))

    def remove(self, webhook_id: str) -> None:
        self._sql.run(_REMOVE, webhook=webhook_id)
        self._sql.run(_FORGET, webhook=webhook_id)

    def hurry(self, webhook_id: str) -> None:
        self._sql.run(_HURRY, webhook=webhook_id, due=0, failing_since=None)
        self.rest(webhook_id, 0)

    def rest(self, webhook_id: str, until: float) -> None:
        self._sql.run(_REST, webhook=webhook_id, rests_until=_stored(until))

    def with_work(self, key_names: Collection[str], now: float) -> list[Webhook]:
        rows = self._sql.rows(_WITH_WORK[self._sql.dialect], wanted=json.dumps(list(key_names)), now=_stored(now))
        return [_webhook(row) for row in rows]

    def any_on(self) -> bool:
        return self._sql.row(_ONE_ON) is not None

    def claim(self, webhook_id: str, now: float, until: float) -> Backlog | None:
        webhook = self._sql.row(_WITH_SECRET, webhook=webhook_id, now=_stored(now))
        oldest = webhook and self._sql.row(_OLDEST, webhook=webhook_id, now=_stored(now))
        if not oldest:
            return None
        game_id, first, last, since = oldest
        self._sql.run(_CLAIM, webhook=webhook_id, game=game_id, due=_stored(until))
        return Backlog(_webhook(webhook), webhook[-1], game_id, first, last, since and since / 1000, until)

    def release(self, backlog: Backlog, due: float) -> bool:
        which = {"webhook": backlog.webhook.id, "game": backlog.game_id}
        since, claim = backlog.failing_since and _stored(backlog.failing_since), _stored(backlog.claimed_until)
        held = self._sql.row(
            _RELEASE, **which, claim=claim, first_seq=backlog.first, due=_stored(due), failing_since=since
        )
        self._sql.run(_CAUGHT_UP, **which)
        return held is not None

    def mark(self, webhook_id: str, status: WebhookStatus, last_error: str | None) -> None:
        self._sql.run(_MARK, webhook=webhook_id, status=status, error=last_error)


def _stored(seconds: float) -> int:
    return int(seconds * 1000)


def _values(webhook: Webhook) -> dict[str, Any]:
    kinds = json.dumps(webhook.kinds)
    return {"url": webhook.url, "kinds": kinds, "status": webhook.status, "last_error": webhook.last_error}


def _webhook(row: Any) -> Webhook:
    webhook_id, url, kinds, status, last_error = row[:5]
    return Webhook(webhook_id, url, None if kinds == "null" else tuple(json.loads(kinds)), status, last_error)
