"""What the short way answers. Nulls and empty lists are left out, since a model pays for every byte."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NotRequired

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from domain.core.cards import CardClock, CardKind, CardStatus
from domain.core.odds import Odds

_sparse = with_config(ConfigDict(use_attribute_docstrings=True, json_schema_extra={"x-sparse": True}))


@_sparse
class ShortAction(TypedDict):
    id: str
    label: str
    pool: NotRequired[int]
    needs: NotRequired[list[str]]
    """Its required inputs."""
    warning: NotRequired[str]


@_sparse
class Turn(TypedDict):
    version: int
    sheet: str
    """The state, as plain text."""
    next: NotRequired[list[ShortAction]]
    """The plays that are open, most pressing first."""
    also: NotRequired[list[str]]
    """What else `act` takes now."""


@_sparse
class Started(Turn):
    """A new game."""

    id: str
    token: str
    summary: str
    who: NotRequired[list[str]]


@_sparse
class Look(Turn):
    """Where a game stands."""

    recap: str
    who: NotRequired[list[str]]
    """Who the story is about."""


@_sparse
class ShortEnvision(TypedDict):
    """What to make up next, and the kind of card that the answer would be."""

    question: str
    card: NotRequired[CardKind]


@_sparse
class Acted(Turn):
    """What happened, and what may be done next."""

    seq: int
    summary: str
    created_id: NotRequired[int]
    advice: NotRequired[str]
    envision: NotRequired[ShortEnvision]
    secret: NotRequired[str]
    """What it says face down, for your eyes only."""


@_sparse
class ShortOption(TypedDict):
    value: str | int
    label: str
    warning: NotRequired[str]


@_sparse
class ShortInput(TypedDict):
    name: str
    label: str
    type: str
    """`text`, `integer`, `boolean` or `choice`."""
    required: bool
    multiple: bool
    """Whether it takes a list."""
    default: NotRequired[str | int | bool]
    options: NotRequired[list[ShortOption]]
    min: NotRequired[int]
    max: NotRequired[int]
    max_length: NotRequired[int]


@_sparse
class Explained(TypedDict):
    """One action in full."""

    id: str
    label: str
    description: str
    inputs: NotRequired[list[ShortInput]]
    pool: NotRequired[int]
    odds: NotRequired[Odds]
    warning: NotRequired[str]


@_sparse
class FoundCard(TypedDict):
    id: int
    kind: CardKind
    name: str
    text: str
    status: CardStatus
    secret: bool
    links: NotRequired[list[int]]
    clock: NotRequired[CardClock]


@_sparse
class FoundNote(TypedDict):
    seq: int
    text: str


@_sparse
class FoundEntry(TypedDict):
    seq: int
    summary: str
    note: NotRequired[str]
    after: NotRequired[list[FoundNote]]
    secret: NotRequired[bool]


@_sparse
class Found(TypedDict):
    """At most ten of each, newest first."""

    cards: list[FoundCard]
    entries: list[FoundEntry]
    who: NotRequired[list[str]]
    """The lines of the sheet that match."""


@dataclass
class ListedGame:
    id: str
    game: str
    title: str | None
    external_id: str | None
    version: int
    created_at: datetime
    updated_at: datetime


@dataclass
class GameList:
    """An API key's games, oldest first."""

    items: list[ListedGame]
    next_cursor: str | None


def sparse(fields: dict[str, Any]) -> Any:
    return {name: value for name, value in fields.items() if value is not None and value not in ([], ())}
