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
    """A new webhook is sent every later entry of this API key's games."""

    model_config = show_example(url="https://bot.example/dice")
    url: Sentence
    """The server will send a POST request here for each entry. It must use HTTPS, on a public address."""
    kinds: _Kinds | None = None
    """Only entries of these kinds are sent. Leave it out to be sent all of them."""


class WebhookEdit(Body):
    """Only the fields that are sent change. The webhook's secret stays the same."""

    model_config = show_example(status="active")
    url: Sentence | None = None
    """Deliveries go to this address from now on, including any that are waiting. It must use HTTPS, on a public
    address."""
    kinds: _Kinds | None = None
    """Only entries of these kinds are sent. Null means that all of them are."""
    status: Typed[Literal["active", "disabled"]] | None = None
    """Send `disabled` to pause deliveries. Send `active` to start them again, with the entries that were missed."""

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
    """This lists an API key's webhooks, without their secrets."""

    items: list[Webhook]
    """All of the key's webhooks are here, including the disabled ones. A key may have ten."""
    next_cursor: str | None = None
    """It is always null, because the whole list comes in one answer."""


@dataclass
class EventGame:
    """This identifies the game in which an entry was made."""

    id: str
    """Use this id in a path to read the game or to play in it."""
    game: str
    """This says which game is being played, as `POST /games` names it, such as `devils-dice`."""
    external_id: str | None
    """This is the id that you gave the game, or null if you gave it none."""


@dataclass
class EventContent:
    """This holds a new entry, and says which game it belongs to."""

    game: EventGame
    """One webhook hears all of a key's games, so this says which of them the entry is from."""
    entry: dict[str, Any]
    """This is the entry as the owner sees it in the log, but with a null `secret`. If the event would pass 20 kB, it
    has only `seq`, `kind` and `summary`."""


@dataclass
class EntryCreated:
    """An entry was made in one of the key's games."""

    type: Literal["entry.created"]
    """This names the event. So far there is only one type."""
    timestamp: datetime
    """The entry was made at this time, which is in UTC. A retry keeps the same time."""
    data: EventContent
    """This holds the entry, and the game in which it was made."""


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
