"""The facts that the rest of the rules look up about a move by its id.

Each move adds its own when it is loaded, in its `register` method. The moves import the rest of the rules, which
therefore cannot import the moves.
"""

from collections.abc import Callable
from dataclasses import dataclass

from domain.devils_dice.choices import Choice
from domain.devils_dice.state import SessionState


@dataclass(frozen=True, kw_only=True)
class WhenOwed:
    """Says how a move is asked for while she owes it."""

    prompt: str
    is_owed_to_contact: bool = False
    """Whether the debt is always to one of her contacts. The prompt may then name them as `{contact}`."""
    waits_for_crisis: bool = False
    """Whether a crisis that is due comes first. Otherwise the debt does."""


@dataclass(frozen=True, kw_only=True)
class CrisisTrigger:
    """Says when a crisis is due."""

    explain_why_due: Callable[[SessionState], str | None]
    """A function that returns the prompt for the crisis, or None if it is not due."""
    waits_for_fight: bool
    """Whether she may go on with a fight before she faces it."""


TITLES: dict[str, str] = {}
"""Each move's title."""
CHOICES: dict[str, Choice] = {}
"""Each choice, by its kind."""
CHOICE_OPENERS: dict[str, str] = {}
"""The id of the move that opens each kind of choice."""
DEBTS: dict[str, WhenOwed] = {}
"""How each move that can be owed is asked for."""
CRISIS_TRIGGERS: dict[str, CrisisTrigger] = {}
"""When each crisis is due."""
