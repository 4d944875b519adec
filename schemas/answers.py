"""The answers that every game shares."""

from dataclasses import dataclass
from typing import Any, Literal

from domain.core.access import Role, Token
from domain.core.cards import DossierCard
from domain.core.errors import Fault, Reading
from domain.core.offers import Input
from domain.journal.outtakes import Outtake
from domain.journal.passages import Passage
from schemas.fields import Body, Distinct, Id, Name, Title, Typed, example


@dataclass
class Action:
    """A play that the rules accept from this caller now. Send its `body`, with its required inputs, to its `path`.
    In some games a combination of inputs can still be refused, such as assisting oneself."""

    id: str
    """Unique in the list, and at most 40 characters: a slug, or `slug:qualifier`."""
    label: str
    operation: str
    """The OpenAPI operation id."""
    method: str
    path: str
    body: dict[str, Any]
    inputs: tuple[Input, ...]
    pool: int | None
    """The dice that it would roll, before any that its inputs add."""
    rolls: bool
    """Whether it rolls, and so can be sent `dice`."""
    warning: str | None = None
    """Where taking it would bring on a crisis, a death, a trauma or a loss, or would do nothing."""
    may_be_secret: bool = False
    """Whether it can be sent `secret` and `to`."""


@dataclass
class You:
    """Who is asking. The owner is the game master, if any, and acts for every character."""

    role: Role
    characters: tuple[int, ...]
    id: str
    """As in an entry's `actor`."""


@dataclass
class Seat:
    """Someone at the table."""

    id: str
    label: str | None
    role: Role
    characters: tuple[int, ...]


@dataclass
class SeatList:
    """A game's seats."""

    items: list[Seat]
    next_cursor: str | None = None


@dataclass
class Problem:
    """An RFC 9457 problem document."""

    type: str
    title: str
    status: int
    code: str
    """Stable, and an open string: expect new codes."""
    detail: str
    """What went wrong and what to do about it."""
    errors: tuple[Fault, ...]
    """On a malformed request, each field at fault."""
    dice_needed: dict[str, int] | None
    """On `dice-count`, how many of each kind that was entered, as far as is known."""
    id: str | None = None
    """On `external-id-taken`, whose it is."""
    readings: tuple[Reading, ...] | None = None
    """Where a file's encoding is unclear, the two ways to read the line at fault."""


@dataclass
class Health:
    """The service is up, and its database answers."""

    status: Literal["ok"]
    version: str
    writable: bool = True
    """Whether the database takes writes too. While it does not, games can still be read."""


@dataclass(frozen=True)
class IssuedToken(Token):
    """A new token, with its secret."""

    token: str
    """Shown this once. Send it as `Authorization: Bearer …`."""


@dataclass
class TokenList:
    """A game's tokens, without their secrets."""

    items: list[Token]
    next_cursor: str | None = None


class NewToken(Body):
    """Issues a token for this game."""

    model_config = example(role="spectator", label="Stream overlay")
    role: Typed[Role] = "player"
    label: Title | None = None
    """Shown as the actor's label in the log."""
    characters: Distinct[Id] = ()
    """The ids of the characters that a player acts for."""
    external_id: Name | None = None
    """With an API key, your own id for this person, for `Act-As`."""


class TokenEdit(Body):
    """Changes a token. Its secret stays the same."""

    model_config = example(label="Kitchen tablet")
    role: Typed[Role] | None = None
    label: Title | None = None
    """Null clears it."""
    characters: Distinct[Id] | None = None
    external_id: Name | None = None
    """An API key's to set. Null clears it."""

    def changes(self) -> dict[str, Any]:
        return self.given() | {name: getattr(self, name) for name in self.model_fields_set & {"label", "external_id"}}


@dataclass
class Dossier:
    """Cards, in id order."""

    items: list[DossierCard]
    next_cursor: str | None = None


@dataclass
class PassageList:
    """The story as it now reads."""

    items: list[Passage]
    next_cursor: int | None


@dataclass
class OuttakeList:
    """What is still stored, but is out of the story."""

    items: list[Outtake]
    next_cursor: int | None
