"""Defines the small answers that every game shares: errors, the service's health, and pages of cards and passages."""

from dataclasses import dataclass
from typing import Any, Literal

from domain.core.access import Role, Token
from domain.core.cards import DossierCard
from domain.core.errors import Fault, Reading
from domain.journal.outtakes import Outtake
from domain.journal.passages import Passage
from schemas.fields import Body, DistinctList, Id, Name, Title, Typed, example


@dataclass
class Problem:
    """Every error is an RFC 9457 problem document."""

    type: str
    title: str
    status: int
    code: str
    """Codes are stable, but expect new ones."""
    detail: str
    """Says what went wrong and what to do."""
    errors: tuple[Fault, ...]
    """Lists a malformed request's faulty fields."""
    dice_needed: dict[str, int] | None
    """On `dice-count`, says how many of each entered kind to send, if known."""
    id: str | None = None
    """On `external-id-taken`, says whose it is."""
    readings: tuple[Reading, ...] | None = None
    """If a file's encoding is unclear, these are the two ways to read the line at fault."""


@dataclass
class Health:
    """The service is up, and its database answers."""

    status: Literal["ok"]
    version: str
    writable: bool = True
    """If false, the database takes no writes, but games can still be read."""


@dataclass
class Dossier:
    """Lists a game's cards in order of id."""

    items: list[DossierCard]
    next_cursor: str | None = None


@dataclass
class PassageList:
    """Lists the passages of the story as it now reads."""

    items: list[Passage]
    next_cursor: int | None


@dataclass
class OuttakeList:
    """Lists what is still stored, but is out of the story."""

    items: list[Outtake]
    next_cursor: int | None


@dataclass
class Seat:
    """A seat is one person's place at the table."""

    id: str
    label: str | None
    role: Role
    characters: tuple[int, ...]


@dataclass
class SeatList:
    """Lists a game's seats."""

    items: list[Seat]
    next_cursor: str | None = None


@dataclass(frozen=True)
class IssuedToken(Token):
    """This is a new token, with its secret."""

    token: str
    """The secret is shown only once. Send it as `Authorization: Bearer …`."""


@dataclass
class TokenList:
    """Lists a game's tokens, without their secrets."""

    items: list[Token]
    next_cursor: str | None = None


class NewToken(Body):
    """Issues a token for this game."""

    model_config = example(role="spectator", label="Stream overlay")
    role: Typed[Role] = "player"
    label: Title | None = None
    """The log shows this as the actor's label."""
    characters: DistinctList[Id] = ()
    """A player acts for the characters with these ids."""
    external_id: Name | None = None
    """This is your own id for the person, for use in `Act-As`. It needs an API key."""


class TokenEdit(Body):
    """Changes a token. Its secret stays the same."""

    model_config = example(label="Kitchen tablet")
    role: Typed[Role] | None = None
    label: Title | None = None
    """Null clears it."""
    characters: DistinctList[Id] | None = None
    external_id: Name | None = None
    """Only an API key may set it. Null clears it."""

    def changes(self) -> dict[str, Any]:
        """Returns the new value of each field that is to change."""
        return self.get_sent_values(nullable=("label", "external_id"))
