"""A webhook, what it has yet to hear, and when to try again. Times are Unix seconds."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from domain.core.access import digest_of
from domain.core.log import Entry

WebhookStatus = Literal["active", "failing", "disabled"]
WEBHOOKS_FOR_A_KEY = 10
_MINUTE = 60
_HOUR = 3600
_EAGER_FOR = 10 * _MINUTE
LONGEST_REST = 24 * _HOUR
_PATIENT_FOR = _EAGER_FOR + 72 * _HOUR


@dataclass(frozen=True)
class Webhook:
    """A URL that hears the entries of all of a key's games."""

    id: str
    url: str
    kinds: tuple[str, ...] | None
    """The kinds of entry that it hears. Null for all."""
    status: WebhookStatus = "active"
    last_error: str | None = None

    def hears(self, kind: str) -> bool:
        return self.kinds is None or kind in self.kinds


@dataclass(frozen=True)
class Backlog:
    """The entries of one game, from `first` to `last`, that a webhook has yet to hear."""

    webhook: Webhook
    secret: str
    game_id: str
    first: int
    last: int
    failing_since: float | None
    claimed_until: float


def message_id(webhook_id: str, game_id: str, entry: Entry) -> str:
    """Returns the `webhook-id`, by which a receiver drops repeats.

    After a restore, new entries take the seqs of the lost ones, so the seq is not enough. The entry's words cannot be
    used, since they may be rewritten or erased between two tries. These three facts never change.
    """
    facts = f"{entry.at.timestamp()} {entry.kind} {entry.commitment}"
    return f"msg_{webhook_id}_{game_id}_{entry.seq}_{digest_of(facts)[:16]}"


def retry_after(failing_for: float) -> float | None:
    """Seconds until the next try, or None when it is time to give up."""
    if failing_for < _EAGER_FOR:
        return min(max(failing_for, 2), 10)
    return min(failing_for / 4, 6 * _HOUR) if failing_for < _PATIENT_FOR else None


class Failure(NamedTuple):
    why: str
    is_final: bool = False
    asked_wait: float = 0
    """The seconds that the receiver asked for."""
