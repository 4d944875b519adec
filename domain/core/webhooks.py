"""Defines webhooks, the entries that are waiting to be sent to them, and when to retry. Times are in Unix seconds."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from domain.core.access import compute_digest
from domain.core.history.log import Entry

WebhookStatus = Literal["active", "failing", "disabled"]

WEBHOOKS_FOR_A_KEY = 10
"""The most webhooks that one API key may have."""

_MINUTE = 60
_HOUR = 60 * _MINUTE

LONGEST_REST = 24 * _HOUR
"""The longest pause that a receiver can ask for with `Retry-After`."""

# A delivery that fails is retried every few seconds at first, and then less and less often for three days.
_QUICK_RETRY_PERIOD = 10 * _MINUTE
_SHORTEST_QUICK_DELAY = 2
_LONGEST_QUICK_DELAY = 10
_LONGEST_SLOW_DELAY = 6 * _HOUR
_GIVE_UP_AFTER = _QUICK_RETRY_PERIOD + 72 * _HOUR


@dataclass(frozen=True)
class Webhook:
    """A webhook is a URL that is sent the entries of all of an API key's games."""

    id: str
    """Use this id in the path to change or delete the webhook."""
    url: str
    """The server sends a POST request to this address for each new entry."""
    kinds: tuple[str, ...] | None
    """Only entries of these kinds are sent. Null means that all of them are."""
    status: WebhookStatus = "active"
    """It is `active` while deliveries succeed, and `failing` while the server retries one. Nothing is sent while it is
    `disabled`, which you can set, and which the server sets when it gives up."""
    last_error: str | None = None
    """This says why the latest failed delivery failed. It is null at first, and stays after the webhook recovers."""

    def hears(self, kind: str) -> bool:
        """Says whether entries of this kind are sent to the webhook."""
        return self.kinds is None or kind in self.kinds


@dataclass(frozen=True)
class Backlog:
    """Describes the entries of one game, from seq `first` to seq `last`, that have yet to be sent to a webhook."""

    webhook: Webhook
    secret: str
    """The secret that signs the webhook's messages."""
    game_id: str
    first: int
    last: int
    failing_since: float | None
    claimed_until: float
    """The time until which no other process will try to send these entries."""


class Failure(NamedTuple):
    """Says why a message was not delivered to a webhook."""

    why: str
    is_final: bool = False
    """Whether the receiver asked never to be tried again."""
    asked_wait: float = 0
    """The number of seconds that the receiver asked to be left alone for."""


def make_message_id(webhook_id: str, game_id: str, entry: Entry) -> str:
    """Makes the `webhook-id` header, by which a receiver drops repeats.

    The seq is not enough, since after a restore from a backup, new entries take the seqs of the lost ones. The
    entry's words cannot be used, since they may be rewritten or erased between two tries. Its time, its kind and its
    commitment never change.
    """
    facts = f"{entry.at.timestamp()} {entry.kind} {entry.commitment}"
    digest = compute_digest(facts)[:16]
    return f"msg_{webhook_id}_{game_id}_{entry.seq}_{digest}"


def retry_after(failing_for: float) -> float | None:
    """Returns the seconds to wait once deliveries have failed for this long, or None if it is time to give up."""
    if failing_for < _QUICK_RETRY_PERIOD:
        return min(max(failing_for, _SHORTEST_QUICK_DELAY), _LONGEST_QUICK_DELAY)
    if failing_for < _GIVE_UP_AFTER:
        return min(failing_for / 4, _LONGEST_SLOW_DELAY)
    return None
