"""The base class of the crises."""

from typing import ClassVar

from domain.devils_dice.catalogue import CRISIS_TRIGGERS, CrisisTrigger
from domain.devils_dice.ids import CRISIS_MOVES
from domain.devils_dice.moves.rolling import PoolRoll
from domain.devils_dice.state import SessionState


class RolledCrisis(PoolRoll):
    """A roll that she cannot choose, and must make once it is due.

    A subclass needs a `pool`, `meanings`, `phrases`, `explain_why_due` and `play`. Whatever the outcome, playing it
    must take away the reason why it was due.
    """

    conflicts = ["not-due", "pending"]
    menu_kind = "crisis"
    waits_for_fight: ClassVar[bool] = False
    """Whether she may go on with a fight before she faces it."""

    @classmethod
    def explain_why_due(cls, session: SessionState) -> str | None:
        """Returns the prompt that calls for this crisis, or None if it is not due. It is asked only during play."""
        raise NotImplementedError

    @classmethod
    def check_declaration(cls) -> None:
        super().check_declaration()
        cls.require_member(
            "explain_why_due", "a class method that returns a prompt while the crisis is due", below=RolledCrisis
        )

    @classmethod
    def register(cls) -> None:
        super().register()
        CRISIS_MOVES.add(cls.spec.id)
        CRISIS_TRIGGERS[cls.spec.id] = CrisisTrigger(
            explain_why_due=cls.explain_why_due, waits_for_fight=cls.waits_for_fight
        )
