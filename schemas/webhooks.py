"""Webhooks: what registers one, and what it is sent."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field

from domain.core.game import Game
from domain.core.log import Entry
from domain.core.webhooks import Webhook
from schemas.codec import dumped
from schemas.fields import Body, Sentence, Slug, Typed, example
from schemas.game_types import GameTypes

_LARGEST_EVENT = 20_000
_Kinds = Annotated[tuple[Slug, ...], Field(min_length=1, max_length=100)]


class NewWebhook(Body):
    """Sends every later entry of this key's games to a URL."""

    model_config = example(url="https://bot.example/dice")
    url: Sentence
    """HTTPS, on a public address."""
    kinds: _Kinds | None = None
    """The kinds of entry to send. Null for all."""


class WebhookEdit(Body):
    """Changes a webhook. Its secret stays the same."""

    model_config = example(status="active")
    url: Sentence | None = None
    kinds: _Kinds | None = None
    """Null for all."""
    status: Typed[Literal["active", "disabled"]] | None = None
    """`active` switches it on again, and sends what it missed."""

    def changes(self) -> dict[str, Any]:
        return self.given() | ({"kinds": self.kinds} if "kinds" in self.model_fields_set else {})


@dataclass(frozen=True)
class CreatedWebhook(Webhook):
    """A new webhook, with its secret."""

    secret: str = field(kw_only=True)
    """Shown this once. It signs each delivery."""


@dataclass
class WebhookList:
    """A key's webhooks, without their secrets."""

    items: list[Webhook]
    next_cursor: str | None = None


@dataclass
class EventGame:
    id: str
    game: str
    """The kind of game, as `POST /games` names it."""
    external_id: str | None


@dataclass
class EventContent:
    game: EventGame
    entry: dict[str, Any]
    """As the game's log has it. Where the event would pass 20 kB, only `seq`, `kind` and `summary`."""


@dataclass
class EntryCreated:
    """An entry was made in one of the key's games."""

    type: Literal["entry.created"]
    timestamp: datetime
    data: EventContent


def event_of(games: GameTypes, game: Game[Any], entry: Entry) -> bytes:
    def event(told: dict[str, Any]) -> bytes:
        about = EventGame(game.id, games.get_type_of(game).slug, game.external_id)
        return dumped(EntryCreated("entry.created", entry.at, EventContent(about, told)))

    whole = event(vars(entry))
    brief = {"seq": entry.seq, "kind": entry.kind, "summary": entry.summary}
    return whole if len(whole) <= _LARGEST_EVENT else event(brief)
