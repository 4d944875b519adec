"""Defines the requests that manage a game's tokens, and the answers that list its tokens and seats."""

from dataclasses import dataclass
from typing import Any

from domain.core.access import Role, Token
from schemas.requests.fields import Body, DistinctList, Id, Name, Title, Typed, show_example


@dataclass
class Seat:
    """A seat is one person's place at the table."""

    id: str
    """Put this id in `to` to share a secret with the seat. The entries that it makes have the same id in `actor`."""
    label: str | None
    """The person goes by this name in the log. It is null if their token has no label."""
    role: Role
    """The role says what the person may do. A `reader` cannot be sent a secret."""
    characters: tuple[int, ...]
    """If the game has a list of `characters`, a player may act only for those with these ids, such as `[1]`. With no
    ids, they may act for nobody."""


@dataclass
class SeatList:
    """This lists who is at a game's table."""

    items: list[Seat]
    """There is one seat for each of the game's tokens."""
    next_cursor: str | None = None
    """It is always null, because the whole list comes in one answer."""


@dataclass(frozen=True)
class IssuedToken(Token):
    """This is a new token, with its secret."""

    token: str
    """The secret is shown only once. Send it as `Authorization: Bearer …`."""


@dataclass
class TokenList:
    """This lists a game's tokens, without their secrets."""

    items: list[Token]
    """Every token that still works is here. A revoked one is not."""
    next_cursor: str | None = None
    """It is always null, because the whole list comes in one answer."""


class NewToken(Body):
    """This asks for a new token, which gives one person access to the game."""

    model_config = show_example(role="player", label="Ann", characters=[])
    role: Typed[Role] = "player"
    """An `owner` may do anything, a `player` may play and write, and a `spectator` may only read. A `reader` may read
    the journal and nothing else."""
    label: Title | None = None
    """The log shows this name on the entries that the token makes."""
    characters: DistinctList[Id] = ()
    """If the game has a list of `characters`, a player may act only for those with these ids, such as `[1]`. With no
    ids, they may act for nobody."""
    external_id: Name | None = None
    """This is your own id for the person, for use in `Act-As`. It needs an API key."""


class TokenEdit(Body):
    """Only the fields that are sent change. The token's secret stays the same."""

    model_config = show_example(label="Kitchen tablet")
    role: Typed[Role] | None = None
    """The token has this role from now on. The only owner cannot step down, unless an API key owns the game."""
    label: Title | None = None
    """The log shows this name on the token's later entries. Null clears it."""
    characters: DistinctList[Id] | None = None
    """A player may act only for the characters with these ids. The list replaces the one that the token had."""
    external_id: Name | None = None
    """This is your own id for the person, for use in `Act-As`. Only an API key may set it, and null clears it."""

    def get_changes(self) -> dict[str, Any]:
        """Returns the new value of each field that is to change."""
        return self.get_sent_values(nullable=("label", "external_id"))
