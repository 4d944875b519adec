"""Offers, which tell a caller what they may do next and give enough detail to build a form for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

LABEL_LENGTH = 80
"""The most characters that the label of an offer or of an option may have."""


@dataclass(frozen=True)
class InputOption:
    """One of the values that an input of type `choice` can take."""

    value: str | int
    label: str
    warning: str | None = None
    """This is set if picking the value would bring on a crisis, a death, a trauma or a loss, or would do nothing."""


@dataclass(frozen=True)
class Input:
    """One field of a form."""

    name: str
    """The field of the body to fill. A dotted name is nested: `members.character` makes one member of each value."""
    label: str
    type: Literal["text", "integer", "boolean", "choice"]
    required: bool = False
    default: str | int | bool | None = None
    options: tuple[InputOption, ...] | None = None
    multiple: bool = False
    """Whether a choice takes a list."""
    min: int | None = None
    max: int | None = None
    max_length: int | None = None
    multiline: bool = False
    """Whether its text may run to several lines."""
    advanced: bool = False
    """Whether it is seldom needed, and belongs under “More”."""


@dataclass(frozen=True)
class Offer:
    """Describes one way in which a caller may make a move as the game stands."""

    id: str
    """The move's id, or `id:qualifier` if the move is offered in several ways."""
    label: str
    body: dict[str, Any] = field(default_factory=dict)
    """The part of the request's body that is already settled."""
    inputs: tuple[Input, ...] = ()
    """The form that asks for the rest of the body."""
    pool: int | None = None
    """The number of dice that the move would roll."""
    rolls: bool = True
    """This is false for a way of making a move that needs no dice, where other ways do."""
    stakes: Mapping[str, float] | None = None
    """The chance of each thing that it may bring, by name. It is worked out only when the offer is explained."""
    warning: str | None = None
