"""Defines the parts of a game's view that depend on the caller: who they are, and what they may do next."""

from dataclasses import dataclass
from typing import Any, Literal

from domain.core.access import Role
from domain.core.play.offers import Input


@dataclass
class Action:
    """An action is a play that this caller may make now. Send its `body`, with its required inputs, to its `path`.
    In some games a combination of inputs can still be refused, such as assisting oneself."""

    id: str
    """The id is a move's slug, or `slug:qualifier` if the move is open in several ways. It is unique in the list, and
    has at most 40 characters."""
    label: str
    """Show this text on the action's button or menu item."""
    operation: str
    """The OpenAPI operation with this id takes the action, so a generated client can find its function by it."""
    method: Literal["POST"]
    """Send the request with this HTTP method."""
    path: str
    """Send the request to this path, which is relative to the server's address. Append it to your base URL, including
    any prefix that the server is served under."""
    body: dict[str, Any]
    """These fields of the request's body are already settled. Send them as they are, along with the values of
    `inputs`."""
    inputs: tuple[Input, ...]
    """These are the fields that the caller may fill in, in the order in which a form shows them."""
    pool: int | None
    """The action would roll a pool of this many dice, before any that its inputs add. It is null if it rolls no pool,
    or if the size depends on the inputs."""
    rolls: bool
    """If true, the action rolls dice. Unless a house rule forbids it, you may send your own as `dice`."""
    warning: str | None = None
    """This sentence warns that the action would bring on a crisis, a death, a trauma or a loss, or would do nothing. It
    is null otherwise."""
    may_be_secret: bool = False
    """If true, you may send `secret` and `to` with the action, to hide it from others."""


@dataclass
class You:
    """This describes the caller. The owner is the game master, if there is one, and acts for every character."""

    role: Role
    """Your token gives you this role in the game. An API key is the owner of its games, unless it sends `Act-As`."""
    characters: tuple[int, ...]
    """In a game with several characters, a player may act only for those with these ids."""
    id: str
    """The entries that you make have this id in their `actor`. Others put it in `to` to share a secret with your
    seat."""
