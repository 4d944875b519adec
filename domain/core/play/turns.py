"""The argument and the result of `Move.play`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from domain.core.access import Caller
from domain.core.chance.dice import Dice
from domain.core.errors import RuleConflict
from domain.core.history.log import Report

S = TypeVar("S")
"""The type of a game's state."""


@dataclass(frozen=True)
class TurnContext:
    """Holds everything that a move needs in order to be played, besides the game's state."""

    seq: int
    """The number that the move's entry will have in the log."""
    dice: Dice
    caller: Caller


@dataclass(frozen=True)
class Result(Generic[S]):
    """The state after a move, and what the log should say about the move."""

    state: S
    report: Report
    understood: Mapping[str, Any] = field(default_factory=dict)
    """The defaults that the rules filled in. They are added to the entry's `request`."""
    kind: str | None = None
    """The entry's kind, if that depends on the state and not only on the move."""


def require_current_seq(for_seq: int | None, current: int | None) -> None:
    """Refuses a request that answers the entry `for_seq` when the game is waiting on another entry, or on none.

    A request that names no entry is always accepted.
    """
    if for_seq is not None and for_seq != current:
        raise RuleConflict(
            "stale-action",
            "The game has moved on since you chose this. Check what you can do now, and choose again. "
            f"The `for_seq` that you sent, {for_seq}, is out of date.",
        )
