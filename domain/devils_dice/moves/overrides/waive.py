"""The move that lets her off a choice or a debt."""

from collections.abc import Iterator

from domain.core.errors import RuleConflict
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext
from domain.devils_dice.catalogue import TITLES
from domain.devils_dice.ids import CRISIS_MOVES
from domain.devils_dice.moves.base import SessionMove
from domain.devils_dice.moves.overrides.base import finish_override
from domain.devils_dice.pending import Pending, find_pending
from domain.devils_dice.situation import SessionSituation
from domain.devils_dice.state import SessionState


class Waive(
    SessionMove, id="waive", title="Waive what is owed", path="/waive", listed="also", governed_by=("overrides",)
):
    """Skips a choice or a move that the rules require now. The log records this. It is never listed in `next`."""

    conflicts = ["nothing-to-waive"]

    # It has no beats, because it is no part of the story.
    phrases = {}

    @classmethod
    def list_offers(cls, situation: SessionSituation) -> Iterator[Offer]:
        if situation.pending and not _is_crisis(situation.pending):
            yield cls.offer()

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        pending = find_pending(session)
        if pending is None:
            raise RuleConflict("nothing-to-waive", "Nothing is pending, so there is nothing to waive.")
        if _is_crisis(pending):
            raise RuleConflict("nothing-to-waive", "A crisis cannot be waived. Play it, or edit the sheet.")
        waived = TITLES[pending.move]
        if pending.kind == "choice":
            waived = f"the choice from {waived}"
        after = session.with_engine(choice=None, debt=None)
        return finish_override(session, after, f"Waived: {waived}. The Devil makes a note.")


def _is_crisis(pending: Pending) -> bool:
    return pending.kind == "move" and pending.move in CRISIS_MOVES.ids
