"""What a rule is handed, and what it hands back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from domain.core.access import Caller
from domain.core.dice import Dice
from domain.core.errors import Refused
from domain.core.log import Report

S = TypeVar("S")


@dataclass(frozen=True)
class Turn:
    """What a rule is handed besides the state."""

    seq: int
    dice: Dice
    caller: Caller


@dataclass(frozen=True)
class Result(Generic[S]):
    state: S
    report: Report
    understood: Mapping[str, Any] = field(default_factory=dict)
    """Defaults that the rules filled in, for the entry's `request`."""
    kind: str | None = None
    """The entry's kind, where the state decides it and not the command."""


def require_meant(for_seq: int | None, current: int | None) -> None:
    if for_seq is not None and for_seq != current:
        raise Refused(
            "stale-action",
            f"The game has moved on since then. Look again at what may be done now. That had a `for_seq` of {for_seq}.",
        )
