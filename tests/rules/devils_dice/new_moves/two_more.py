"""A crisis, and a move that rolls no dice."""

from dataclasses import replace

from domain.core.chance.rolls import OUTCOMES
from domain.core.history.log import Telling
from domain.core.play.turns import Result
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.moves.base import SessionMove
from domain.devils_dice.moves.crises.base import RolledCrisis
from domain.devils_dice.pending import require_open_roll
from domain.devils_dice.pools import build_crisis_pool


class SeeThings(RolledCrisis, id="see-things", title="See Things"):
    """Your resonance has reached 5."""

    pool = build_crisis_pool(vices=(3, 3))
    meanings = dict.fromkeys(OUTCOMES, "it passes.")
    phrases = {f"see-things:{outcome}": ["The walls stop breathing."] for outcome in OUTCOMES}

    @classmethod
    def explain_why_due(cls, session):
        return "The walls are breathing." if session.kassandra.resonance == 5 else None

    def play(self, session, turn):
        require_open_roll(session, self.spec.id)
        session, roll = self.roll(session, turn.dice)
        session = replace(session, character=session.kassandra.with_rating("resonance", 0))
        return Result(session, self.build_report(session, roll, self.meanings[roll.outcome]))


class Sigh(SessionMove, id="sigh", title="Sigh"):
    """Changes nothing."""

    phrases = {"sigh": ["I let out a long breath."]}

    @classmethod
    def list_offers(cls, situation):
        yield cls.offer()

    def play(self, session, turn):
        return Result(session, SessionReport(summary="You sigh.", brief="You sigh.", telling=Telling(beats=("sigh",))))
