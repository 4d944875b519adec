"""Declares how webhooks and their backlogs are stored. Times are in Unix seconds."""

from collections.abc import Collection
from typing import Protocol

from domain.core.webhooks import Backlog, Webhook, WebhookStatus


class WebhookStore(Protocol):
    """Stores each API key's webhooks. Appending to a game's log adds to the backlog of each webhook of its key."""

    def load_all(self, key_name: str) -> list[Webhook]:
        """Returns all of an API key's webhooks."""

    def add(self, key_name: str, webhook: Webhook, secret: str) -> bool:
        """Adds a webhook. Returns False, and adds nothing, if the key already has as many as it may."""

    def change(self, webhook: Webhook) -> None:
        """Replaces the webhook that has the same id."""

    def remove(self, webhook_id: str) -> None:
        """Removes a webhook and its backlogs."""

    def retry_now(self, webhook_id: str) -> None:
        """Makes every backlog that is waiting for a retry due at once, and starts its three days of retries afresh."""

    def rest(self, webhook_id: str, until: float) -> None:
        """Keeps all of a webhook's backlogs from being due before this time."""

    def is_any_enabled(self) -> bool:
        """Says whether any API key has a webhook that is not disabled."""

    def list_due(self, key_names: Collection[str], now: float) -> list[Webhook]:
        """Returns those webhooks of these API keys that have a backlog which is due."""

    def claim(self, webhook_id: str, now: float, until: float) -> Backlog | None:
        """Returns one game's backlog that is due. Nobody else is given that backlog before `until`."""

    def release(self, backlog: Backlog, due: float) -> bool:
        """Stores how far a claimed backlog has got, and when it is next due. Returns False if the claim had lapsed."""

    def mark(self, webhook_id: str, status: WebhookStatus, last_error: str | None) -> None:
        """Sets a webhook's status, unless it is disabled. If `last_error` is None, the previous error is kept."""
