"""Defines the parts of a game's view that depend on the caller: who they are, and what they may do next."""

from dataclasses import dataclass
from typing import Any

from domain.core.access import Role
from domain.core.play.offers import Input


@dataclass
class Action:
    """An action is a play that this caller may make now. Send its `body`, with its required inputs, to its `path`.
    In some games a combination of inputs can still be refused, such as assisting oneself."""

    id: str
    """The id is a slug, or `slug:qualifier`. It is unique in the list, and has at most 40 characters."""
    label: str
    operation: str
    """This is the OpenAPI operation id."""
    method: str
    path: str
    body: dict[str, Any]
    inputs: tuple[Input, ...]
    pool: int | None
    """It would roll this many dice, before any that its inputs add."""
    rolls: bool
    """If true, it rolls, and can be sent `dice`."""
    warning: str | None = None
    """This is set if taking it would bring on a crisis, a death, a trauma or a loss, or would do nothing."""
    may_be_secret: bool = False
    """If true, it can be sent `secret` and `to`."""


@dataclass
class You:
    """This describes the caller. The owner is the game master, if there is one, and acts for every character."""

    role: Role
    characters: tuple[int, ...]
    id: str
    """An entry's `actor` has the same id."""
