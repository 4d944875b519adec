"""Defines what a game declares about its part of the OpenAPI document."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Group:
    """A group is a heading of the reference, which OpenAPI calls a tag. It should hold at most 20 operations."""

    name: str
    description: str
    operations: Sequence[str] = ()
    """The group shows the operations with these ids, in this order."""
    takes_the_rest: bool = False
    """Whether it also shows the game's operations that no group lists, such as a new move."""


@dataclass(frozen=True)
class OptionSet:
    """Gives a name to a set of options, which then has one schema wherever it recurs."""

    name: str
    used_by: str
    """This is any one place that takes these options: a field such as `Foe.rank`, or a query parameter's name."""
    description: str
