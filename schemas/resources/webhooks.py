"""Defines the requests that manage webhooks, their answers, and the event that a webhook is sent."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field

from domain.core.game import Game
from domain.core.history.log import Entry
from domain.core.webhooks import Webhook
from schemas.codec import encode
from schemas.game_types import GameTypes
from schemas.requests.fields import Body, Sentence, Slug, Typed, show_example

_MAX_EVENT_BYTES = 20_000
_Kinds = Annotated[tuple[Slug, ...], Field(min_length=1, max_length=100)]


class NewWebhook(Body):
    """Sends every later entry of this key's games to a URL."""

    model_config = show_example(url="https://bot.example/dice")
    url: Sentence
    """It must use HTTPS, on a public address."""
    kinds: _Kinds | None = None
    """Only these kinds of entry are sent. Null sends all."""


class WebhookEdit(Body):
    """Changes a webhook. Its secret stays the same."""

    model_config = show_example(status="active")
    url: Sentence | None = None
    kinds: _Kinds | None = None
    """Null sends all kinds."""
    status: Typed[Literal["active", "disabled"]] | None = None
    """`active` switches it on again, and sends what it missed."""

    def get_changes(self) -> dict[str, Any]:
        """Returns the new value of each field that is to change."""
        return self.get_sent_values(nullable=("kinds",))


@dataclass(frozen=True)
class CreatedWebhook(Webhook):
    """This is a new webhook, with its secret."""

    secret: str = field(kw_only=True)
    """The secret signs each delivery, and is shown only once."""


@dataclass
class WebhookList:
    """Lists a key's webhooks, without their secrets."""

    items: list[Webhook]
    next_cursor: str | None = None


@dataclass
class EventGame:
    """Identifies the game in which an entry was made."""

    id: str
    game: str
    """This is the kind of game, as `POST /games` names it."""
    external_id: str | None


@dataclass
class EventContent:
    """Holds a new entry and its game."""

    game: EventGame
    entry: dict[str, Any]
    """This is as the game's log has it. If the event would pass 20 kB, it has only `seq`, `kind` and `summary`."""


@dataclass
class EntryCreated:
    """An entry was made in one of the key's games."""

    type: Literal["entry.created"]
    timestamp: datetime
    data: EventContent


def write_event(games: GameTypes, game: Game[Any], entry: Entry) -> bytes:
    """Writes the body of the delivery for one entry. An entry that would make it too large is cut to its summary."""
    event_game = EventGame(id=game.id, game=games.get_type_of(game).slug, external_id=game.external_id)
    content = EventContent(game=event_game, entry=vars(entry))
    event = EntryCreated(type="entry.created", timestamp=entry.at, data=content)
    body = encode(event)
    if len(body) <= _MAX_EVENT_BYTES:
        return body
    content.entry = {"seq": entry.seq, "kind": entry.kind, "summary": entry.summary}
    return encode(event)
