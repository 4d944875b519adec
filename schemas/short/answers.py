"""Defines the answers of the short way. They leave out nulls and empty lists, since a model pays for every byte.

A docstring here is sent to the model too, so a class whose name says enough has none.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import NotRequired, TypeVar, cast

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from domain.core.cards import CardClock, CardKind, CardStatus
from domain.core.chance.odds import Odds

T = TypeVar("T")

_sparse = with_config(ConfigDict(use_attribute_docstrings=True, json_schema_extra={"x-sparse": True}))
"""Marks an answer that may leave fields out, so that OpenAPI does not call them all required."""


@_sparse
class ShortAction(TypedDict):
    id: str
    label: str
    pool: NotRequired[int]
    needs: NotRequired[list[str]]
    """It needs these inputs."""
    warning: NotRequired[str]


@_sparse
class GameStatus(TypedDict):
    """Holds the fields that `Started`, `Look` and `Acted` share. It has no schema of its own."""

    version: int
    sheet: str
    """Sums up the state."""
    next: NotRequired[list[ShortAction]]
    """Lists open plays, most pressing first."""
    also: NotRequired[list[str]]
    """`act` also takes these."""


@_sparse
class Started(GameStatus):
    """A game has begun."""

    id: str
    token: str
    summary: str
    who: NotRequired[list[str]]


@_sparse
class Look(GameStatus):
    """Recaps a game."""

    recap: str
    who: NotRequired[list[str]]
    """Says who the story is about."""


@_sparse
class ShortEnvision(TypedDict):
    """Asks what to make up next, and names the answer's kind of card."""

    question: str
    card: NotRequired[CardKind]


@_sparse
class Acted(GameStatus):
    """Says what happened and what is open."""

    seq: int
    summary: str
    created_id: NotRequired[int]
    advice: NotRequired[str]
    envision: NotRequired[ShortEnvision]
    secret: NotRequired[str]
    """Only you see this face-down result."""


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
    """It is `text`, `integer`, `boolean` or `choice`."""
    required: bool
    multiple: bool
    """If true, it takes a list."""
    default: NotRequired[str | int | bool]
    options: NotRequired[list[ShortOption]]
    min: NotRequired[int]
    max: NotRequired[int]
    max_length: NotRequired[int]


@_sparse
class Explained(TypedDict):
    """Describes one action."""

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
    """Lists up to ten of each, newest first."""

    cards: list[FoundCard]
    entries: list[FoundEntry]
    who: NotRequired[list[str]]
    """These lines of the sheet match."""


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
    """Lists a key's games, oldest first."""

    items: list[ListedGame]
    next_cursor: str | None


def build_sparse(shape: type[T], /, **values: object) -> T:
    """Builds an answer of this shape from the values that are neither null nor an empty list, in the order given."""
    answer = {name: value for name, value in values.items() if value not in (None, [], ())}
    return cast(T, answer)
