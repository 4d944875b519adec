"""Defines the requests that manage a game's tokens, and the answers that list its tokens and seats."""

from dataclasses import dataclass
from typing import Any

from domain.core.access import Role, Token
from schemas.requests.fields import Body, DistinctList, Id, Name, Title, Typed, show_example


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

    model_config = show_example(role="spectator", label="Stream overlay")
    role: Typed[Role] = "player"
    label: Title | None = None
    """The log shows this as the actor's label."""
    characters: DistinctList[Id] = ()
    """A player acts for the characters with these ids."""
    external_id: Name | None = None
    """This is your own id for the person, for use in `Act-As`. It needs an API key."""


class TokenEdit(Body):
    """Changes a token. Its secret stays the same."""

    model_config = show_example(label="Kitchen tablet")
    role: Typed[Role] | None = None
    label: Title | None = None
    """Null clears it."""
    characters: DistinctList[Id] | None = None
    external_id: Name | None = None
    """Only an API key may set it. Null clears it."""

    def get_changes(self) -> dict[str, Any]:
        """Returns the new value of each field that is to change."""
        return self.get_sent_values(nullable=("label", "external_id"))
