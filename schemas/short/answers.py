"""Defines the answers of the short way. They leave out nulls and empty lists, since a model pays for every byte.

A docstring here is sent to the model too, so each is as short as a sentence can be.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import NotRequired, TypeVar, cast

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from domain.core.cards import CardClock, CardKind, CardStatus
from domain.core.chance.odds import Odds
from domain.core.chance.rolls import Roll

T = TypeVar("T")

_sparse = with_config(ConfigDict(json_schema_extra={"x-sparse": True}))
"""Marks an answer that may leave fields out, so that OpenAPI does not call them all required."""


@_sparse
class ShortAction(TypedDict):
    """This play is open."""

    id: str
    """Send this to `act`."""
    label: str
    """This names it."""
    pool: NotRequired[int]
    """It rolls this many dice."""
    needs: NotRequired[list[str]]
    """It needs these inputs."""
    warning: NotRequired[str]
    """Tell the player of this danger."""


@_sparse
class GameStatus(TypedDict):
    """Holds the fields that `Started`, `Look` and `Acted` share. It has no schema of its own."""

    version: int
    """Each entry adds 1."""
    sheet: str
    """This sums up the state."""
    next: NotRequired[list[ShortAction]]
    """These plays are open."""
    also: NotRequired[list[str]]
    """`act` also takes these."""


@_sparse
class Started(GameStatus):
    """A game has begun."""

    id: str
    """This identifies the game."""
    token: str
    """Send this as the bearer."""
    summary: str
    """This is how it opens."""
    who: NotRequired[list[str]]
    """This describes the cast."""


@_sparse
class Look(GameStatus):
    """This recaps a game."""

    recap: str
    """This is the story so far."""
    who: NotRequired[list[str]]
    """This describes the cast."""


@_sparse
class ShortEnvision(TypedDict):
    """This asks what to make up next."""

    question: str
    """Answer it with the player."""
    card: NotRequired[CardKind]
    """File the answer as this kind."""


@_sparse
class Acted(GameStatus):
    """This says what happened and what is open."""

    seq: int
    """This numbers the entry."""
    summary: str
    """This is what happened."""
    roll: NotRequired[Roll]
    """These dice were rolled."""
    created_id: NotRequired[int]
    """What it made has this id."""
    advice: NotRequired[str]
    """This is a hint for you."""
    envision: NotRequired[ShortEnvision]
    """Make this up next."""
    secret: NotRequired[str]
    """This is the result of a secret roll."""


@_sparse
class ShortOption(TypedDict):
    """A choice offers this."""

    value: str | int
    """Send this to pick it."""
    label: str
    """This names it."""
    warning: NotRequired[str]
    """Tell the player of this danger."""


@_sparse
class ShortInput(TypedDict):
    """An action takes this input."""

    name: str
    """This is its key in `inputs`."""
    label: str
    """This says what it is."""
    type: str
    """It is `text`, `integer`, `boolean` or `choice`."""
    required: bool
    """If true, it must be sent."""
    multiple: bool
    """If true, it takes a list."""
    default: NotRequired[str | int | bool]
    """This is only a suggestion."""
    options: NotRequired[list[ShortOption]]
    """Choose from these."""
    min: NotRequired[int]
    """It is at least this."""
    max: NotRequired[int]
    """It is at most this."""
    max_length: NotRequired[int]
    """This limits its characters."""
    multiline: bool
    """If true, it takes line breaks."""
    advanced: bool
    """If true, it is seldom needed."""


@_sparse
class Explained(TypedDict):
    """This describes one action."""

    id: str
    """Send this to `act`."""
    label: str
    """This names it."""
    description: str
    """This says what it does."""
    inputs: NotRequired[list[ShortInput]]
    """It takes these inputs."""
    pool: NotRequired[int]
    """It rolls this many dice."""
    odds: NotRequired[Odds]
    """That pool has these odds."""
    stakes: NotRequired[dict[str, float]]
    """These are the chances of `harm`, `death` and so on, with no inputs sent."""
    warning: NotRequired[str]
    """Tell the player of this danger."""


@_sparse
class FoundCard(TypedDict):
    """This card matches."""

    id: int
    """Use this in `about`."""
    kind: CardKind
    """It is of this kind."""
    name: str
    """This names it."""
    text: str
    """A search by `q` may cut this."""
    status: CardStatus
    """A closed card is done with."""
    secret: bool
    """If true, it is hidden."""
    pinned: bool
    """If true, it leads the recap."""
    links: NotRequired[list[int]]
    """It links to these cards."""
    clock: NotRequired[CardClock]
    """This is its clock."""


@_sparse
class FoundNote(TypedDict):
    """This note follows an entry."""

    seq: int
    """This numbers the note."""
    text: str
    """Long text is cut."""


@_sparse
class FoundEntry(TypedDict):
    """This entry matches."""

    seq: int
    """This numbers the entry."""
    summary: str
    """This is what happened."""
    note: NotRequired[str]
    """This is its narration."""
    after: NotRequired[list[FoundNote]]
    """These notes follow it."""
    secret: NotRequired[bool]
    """If true, it holds a secret."""
    guess: NotRequired[bool]
    """If true, it only names the card."""


@_sparse
class Found(TypedDict):
    """This lists up to ten of each, newest first."""

    cards: list[FoundCard]
    """These cards match."""
    entries: list[FoundEntry]
    """These entries match."""
    who: NotRequired[list[str]]
    """These lines of the sheet match."""
    next_cursor: NotRequired[int | None]
    """Send this as `cursor` for more cards."""
    advice: NotRequired[str]
    """This is a hint for you."""


@dataclass
class ListedGame:
    """This is a game in brief."""

    id: str
    """This identifies the game."""
    game: str
    """This is its kind."""
    title: str | None
    """This names it."""
    external_id: str | None
    """This is your own id for it."""
    version: int
    """Each entry adds 1."""
    created_at: datetime
    """It began then."""
    updated_at: datetime
    """It last changed then."""


@dataclass
class GameList:
    """This lists a key's games, oldest first."""

    items: list[ListedGame]
    """These are on this page."""
    next_cursor: str | None
    """Send this as `cursor`. It is null at the end."""


def build_sparse(shape: type[T], /, **values: object) -> T:
    """Builds an answer of this shape from the values that are neither null nor empty, in the order given."""
    answer = {name: value for name, value in values.items() if value not in (None, [], (), {})}
    return cast(T, answer)
