"""Stores the webhooks, and the backlog that each one has in each game.

The domain gives times in Unix seconds, and the tables hold them in milliseconds.
"""

import json
from collections.abc import Collection
from datetime import datetime

from sqlalchemy import Text, and_, bindparam, delete, exists, func, literal_column, select, text, update

from api.storage.models import BacklogRow, WebhookRow
from api.storage.sql import ListQuery, ResultRow, Sql, Values, bind_columns, get_table
from domain.core.webhooks import WEBHOOKS_FOR_A_KEY, Backlog, Webhook, WebhookStatus
from schemas.codec import decode_tuple

_webhooks = get_table(WebhookRow)
_backlogs = get_table(BacklogRow)

_IS_THIS_WEBHOOK = _webhooks.c.id == bindparam("webhook")
_IS_ENABLED = _webhooks.c.status != "disabled"
_HAS_RESTED = func.coalesce(_webhooks.c.rests_until, 0) <= bindparam("now")
_IS_FOR_THIS_WEBHOOK = _backlogs.c.webhook_id == bindparam("webhook")
_IS_THIS_BACKLOG = and_(_IS_FOR_THIS_WEBHOOK, _backlogs.c.game_id == bindparam("game"))
_IS_DUE = _backlogs.c.due <= bindparam("now")
_HAS_A_DUE_BACKLOG = exists().where(_backlogs.c.webhook_id == _webhooks.c.id, _IS_DUE)

_SELECT_WEBHOOKS = select(
    _webhooks.c.id, _webhooks.c.url, _webhooks.c.kinds, _webhooks.c.status, _webhooks.c.last_error
)
_SELECT_KEYS_WEBHOOKS = _SELECT_WEBHOOKS.where(_webhooks.c.key_name == bindparam("key_name")).order_by(_webhooks.c.id)
_SELECT_READY_WEBHOOK = _SELECT_WEBHOOKS.add_columns(_webhooks.c.secret).where(
    _IS_THIS_WEBHOOK, _IS_ENABLED, _HAS_RESTED
)
_SELECT_WEBHOOKS_WITH_WORK = ListQuery(
    _SELECT_WEBHOOKS.where(_IS_ENABLED, _HAS_RESTED, _HAS_A_DUE_BACKLOG), _webhooks.c.key_name
)
_SELECT_ANY_ENABLED = select(_webhooks.c.id).where(_IS_ENABLED).limit(literal_column("1"))

_INSERT_WEBHOOK_IF_SLOT_IS_FREE = text(
    "INSERT INTO webhooks (id, key_name, slot, url, kinds, secret, status, last_error) "
    "VALUES (:id, :key_name, :slot, :url, :kinds, :secret, :status, :last_error) ON CONFLICT DO NOTHING RETURNING id"
).columns(_webhooks.c.id)
_UPDATE_WEBHOOK = update(_webhooks).where(_IS_THIS_WEBHOOK).values(bind_columns("url", "kinds", "status", "last_error"))
_UPDATE_STATUS = (
    update(_webhooks)
    .where(_IS_THIS_WEBHOOK, _IS_ENABLED)
    .values(
        status=bindparam("status"),
        last_error=func.coalesce(bindparam("error", type_=Text), _webhooks.c.last_error),
    )
)
_UPDATE_RESTS_UNTIL = update(_webhooks).where(_IS_THIS_WEBHOOK).values(bind_columns("rests_until"))
_DELETE_WEBHOOK = delete(_webhooks).where(_IS_THIS_WEBHOOK)

_EXTEND_BACKLOGS = text(
    "INSERT INTO backlogs (game_id, webhook_id, first_seq, last_seq, due) "
    "SELECT :game, id, :seq, :seq, :now FROM webhooks WHERE key_name = :key_name "
    "ON CONFLICT (game_id, webhook_id) DO UPDATE SET last_seq = excluded.last_seq"
)
_LOCK_OLDEST_DUE_BACKLOG = (
    select(_backlogs.c.game_id, _backlogs.c.first_seq, _backlogs.c.last_seq, _backlogs.c.failing_since)
    .where(_IS_FOR_THIS_WEBHOOK, _IS_DUE)
    .order_by(_backlogs.c.due)
    .limit(literal_column("1"))
    .with_for_update(skip_locked=True)
)
# A claim is only a later `due`, so the claim of a process that has died lapses by itself.
_CLAIM_BACKLOG = update(_backlogs).where(_IS_THIS_BACKLOG).values(bind_columns("due"))
_RELEASE_BACKLOG = (
    update(_backlogs)
    .where(_IS_THIS_BACKLOG, _backlogs.c.due == bindparam("claimed_until"))
    .values(bind_columns("first_seq", "due", "failing_since"))
    .returning(_backlogs.c.game_id)
)
_RESET_FAILING_BACKLOGS = (
    update(_backlogs)
    .where(_IS_FOR_THIS_WEBHOOK, _backlogs.c.failing_since.is_not(None))
    .values(bind_columns("due", "failing_since"))
)
_DELETE_BACKLOG_IF_EMPTY = delete(_backlogs).where(_IS_THIS_BACKLOG, _backlogs.c.first_seq > _backlogs.c.last_seq)
_DELETE_ALL_BACKLOGS = delete(_backlogs).where(_IS_FOR_THIS_WEBHOOK)


class SqlWebhooks:
    """Implements `domain.ports.WebhookStore`."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def load_all(self, key_name: str) -> list[Webhook]:
        return [_build_webhook(row) for row in self._sql.fetch_all(_SELECT_KEYS_WEBHOOKS, key_name=key_name)]

    def add(self, key_name: str, webhook: Webhook, secret: str) -> bool:
        """Puts the webhook in the key's first free slot. Returns False if every slot is taken."""
        values = _build_values(webhook)
        for slot in range(WEBHOOKS_FOR_A_KEY):
            inserted = self._sql.fetch_optional(
                _INSERT_WEBHOOK_IF_SLOT_IS_FREE, id=webhook.id, key_name=key_name, slot=slot, secret=secret, **values
            )
            if inserted is not None:
                return True
        return False

    def change(self, webhook: Webhook) -> None:
        self._sql.execute(_UPDATE_WEBHOOK, webhook=webhook.id, **_build_values(webhook))

    def remove(self, webhook_id: str) -> None:
        self._sql.execute(_DELETE_WEBHOOK, webhook=webhook_id)
        self._sql.execute(_DELETE_ALL_BACKLOGS, webhook=webhook_id)

    def retry_now(self, webhook_id: str) -> None:
        """Makes every backlog that is waiting for a retry due at once, as if it had never failed."""
        self._sql.execute(_RESET_FAILING_BACKLOGS, webhook=webhook_id, due=0, failing_since=None)
        self.rest(webhook_id, until=0)

    def rest(self, webhook_id: str, until: float) -> None:
        """Pauses the webhook's deliveries, for all games, until the given time."""
        self._sql.execute(_UPDATE_RESTS_UNTIL, webhook=webhook_id, rests_until=_to_milliseconds(until))

    def list_due(self, key_names: Collection[str], now: float) -> list[Webhook]:
        """Returns the webhooks of these keys that have a backlog due, and are neither disabled nor resting."""
        rows = self._sql.fetch_among(_SELECT_WEBHOOKS_WITH_WORK, key_names, now=_to_milliseconds(now))
        return [_build_webhook(row) for row in rows]

    def is_any_enabled(self) -> bool:
        """Returns whether the database has any webhook that is not disabled."""
        return self._sql.fetch_optional(_SELECT_ANY_ENABLED) is not None

    def claim(self, webhook_id: str, now: float, until: float) -> Backlog | None:
        """Returns the webhook's longest overdue backlog, which nobody else can claim before `until`."""
        webhook_row = self._sql.fetch_optional(_SELECT_READY_WEBHOOK, webhook=webhook_id, now=_to_milliseconds(now))
        if webhook_row is None:
            return None
        backlog_row = self._sql.fetch_optional(_LOCK_OLDEST_DUE_BACKLOG, webhook=webhook_id, now=_to_milliseconds(now))
        if backlog_row is None:
            return None
        self._sql.execute(_CLAIM_BACKLOG, webhook=webhook_id, game=backlog_row.game_id, due=_to_milliseconds(until))

        failing_since = None
        if backlog_row.failing_since is not None:
            failing_since = backlog_row.failing_since / 1000
        return Backlog(
            webhook=_build_webhook(webhook_row),
            secret=webhook_row.secret,
            game_id=backlog_row.game_id,
            first=backlog_row.first_seq,
            last=backlog_row.last_seq,
            failing_since=failing_since,
            claimed_until=until,
        )

    def release(self, backlog: Backlog, due: float) -> bool:
        """Stores how far the deliveries have got, and when the rest are due. Returns False if the claim was lost."""
        failing_since = None
        if backlog.failing_since is not None:
            failing_since = _to_milliseconds(backlog.failing_since)
        released = self._sql.fetch_optional(
            _RELEASE_BACKLOG,
            webhook=backlog.webhook.id,
            game=backlog.game_id,
            claimed_until=_to_milliseconds(backlog.claimed_until),
            first_seq=backlog.first,
            due=_to_milliseconds(due),
            failing_since=failing_since,
        )
        self._sql.execute(_DELETE_BACKLOG_IF_EMPTY, webhook=backlog.webhook.id, game=backlog.game_id)
        return released is not None

    def mark(self, webhook_id: str, status: WebhookStatus, last_error: str | None) -> None:
        """Sets the status, unless the webhook is disabled. If `last_error` is None, the earlier error is kept."""
        self._sql.execute(_UPDATE_STATUS, webhook=webhook_id, status=status, error=last_error)


def extend_backlogs(sql: Sql, key_name: str, game_id: str, seq: int, logged_at: datetime) -> None:
    """Adds a new entry to the game's backlog for each of the key's webhooks, in the transaction that logs the entry."""
    now = _to_milliseconds(int(logged_at.timestamp()))
    sql.execute(_EXTEND_BACKLOGS, game=game_id, seq=seq, key_name=key_name, now=now)


def _to_milliseconds(seconds: float) -> int:
    return int(seconds * 1000)


def _build_values(webhook: Webhook) -> Values:
    """Returns the values of the columns that the webhook's owner can see and change."""
    return {
        "url": webhook.url,
        "kinds": json.dumps(webhook.kinds),
        "status": webhook.status,
        "last_error": webhook.last_error,
    }


def _build_webhook(row: ResultRow) -> Webhook:
    kinds = decode_tuple(row.kinds)
    return Webhook(id=row.id, url=row.url, kinds=kinds, status=row.status, last_error=row.last_error)
