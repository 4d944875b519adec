"""Offers, which tell a caller what they may do next and give enough detail to build a form for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

LABEL_LENGTH = 80
"""The most characters that the label of an offer or of an option may have."""


@dataclass(frozen=True)
class InputOption:
    """An option is one of the values that an input of type `choice` can take."""

    value: str | int
    """Send this in the request's body to pick the option."""
    label: str
    """Show this text for the option. It has at most 80 characters."""
    warning: str | None = None
    """This sentence warns that picking the option would bring on a crisis, a death, a trauma or a loss, or would do
    nothing. It is null otherwise."""


@dataclass(frozen=True)
class Input:
    """An input is one field of an action's form. It holds enough to draw that field without knowing the rules."""

    name: str
    """Put the value in the field of the body that has this name. A dotted name is nested, so `against.threat` goes
    inside `against`, and `members.character` makes one member of each value."""
    label: str
    """Show this text beside the field."""
    type: Literal["text", "integer", "boolean", "choice"]
    """This says what to ask for: a text, a whole number, a yes or a no, or a `choice` among `options`."""
    required: bool = False
    """If true, the action needs a value for this input."""
    default: str | int | bool | None = None
    """Start the field on this value. It is null if the field starts empty."""
    options: tuple[InputOption, ...] | None = None
    """A `choice` takes one of these values. It is null for the other types."""
    multiple: bool = False
    """If true, several options may be picked, and their values are sent as a list."""
    min: int | None = None
    """An `integer` must be at least this. It is null for the other types."""
    max: int | None = None
    """An `integer` must be at most this. It is null for the other types."""
    max_length: int | None = None
    """A `text` may have at most this many characters. It is null for the other types."""
    multiline: bool = False
    """If true, the text may run to several lines, so give it a larger box."""
    advanced: bool = False
    """If true, the input is seldom needed, and a form may fold it away under “More”."""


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
