"""The move that ends a fight with no roll."""

from collections.abc import Iterator
from dataclasses import replace

from domain.core.errors import RuleConflict
from domain.core.history.log import Telling
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext
from domain.devils_dice.moves.base import SessionMove
from domain.devils_dice.moves.overrides.base import finish_override
from domain.devils_dice.pending import build_refusal
from domain.devils_dice.situation import SessionSituation
from domain.devils_dice.state import SessionState


class EndFight(SessionMove, id="end-fight", title="End the fight", path="/end-fight"):
    """Ends the fight without a roll, such as when Kassandra gets away or talks the foe down."""

    conflicts = ["no-fight", "pending"]
    phrases = {
        "end-fight": [
            "I am out of the fight.",
            "That is the end of the fighting, for now.",
            "I leave the fight behind me.",
        ],
    }

    @classmethod
    def list_offers(cls, situation: SessionSituation) -> Iterator[Offer]:
        if _may_end_fight(situation.session):
            yield cls.offer("End the fight: get away, or talk them down")

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        if session.phase == "play" and session.foe is None:
            raise RuleConflict("no-fight", "There is no fight to end. A fight starts with Get Bloody.")
        if not _may_end_fight(session):
            raise build_refusal(session)
        brief = "The fight is over: you got away, or talked them down."
        return finish_override(session, replace(session, foe=None), brief, Telling(beats=("end-fight",)))


def _may_end_fight(session: SessionState) -> bool:
    """Says whether a fight is on and may be ended. A crisis does not prevent that, but a choice or a debt does."""
    if session.phase != "play" or session.foe is None:
        return False
    return session.engine.choice is None and session.engine.debt is None
