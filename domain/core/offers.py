"""What a caller may do next, with enough to build a form for it."""

from dataclasses import dataclass, field
from typing import Any, Literal

LABEL_LENGTH = 80


@dataclass(frozen=True)
class InputOption:
    """One value of a choice."""

    value: str | int
    label: str
    warning: str | None = None
    """Where picking it would bring on a crisis, a death, a trauma or a loss, or would do nothing."""


@dataclass(frozen=True)
class Input:
    """One field of a form."""

    name: str
    """The field of the body. A dotted name is nested; `members.character` makes one member of each value."""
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
    id: str
    """The play's slug, or `slug:qualifier`."""
    label: str
    body: dict[str, Any] = field(default_factory=dict)
    inputs: tuple[Input, ...] = ()
    pool: int | None = None
    rolls: bool = True
    """False for a way of making a move that needs no dice, where other ways do."""
    warning: str | None = None
