"""The crisis Face to Face, which she must get through with nobody's help."""

from dataclasses import replace

from domain.core.chance.rolls import Outcome
from domain.core.history.log import Envision
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import join_sentences
from domain.devils_dice.character import STATS, Character, describe_rating_changes
from domain.devils_dice.moves.crises.base import RolledCrisis
from domain.devils_dice.pending import require_open_roll
from domain.devils_dice.pools import build_crisis_pool
from domain.devils_dice.state import SessionState

_RESTORED_RATINGS: dict[Outcome, int] = {"mixed": 1, "success": 2, "critical": 3}
"""The rating to which each stat that is at 0 returns."""
_RESONANCE_CLEARED: dict[Outcome, int] = {"mixed": 2, "success": 3, "critical": 5}


class FaceToFace(RolledCrisis, id="face-to-face", title="Face to Face"):
    """Your vices have run dry, you have hit 0 with nobody left to call, or your resonance has overflowed. It's just
    you and the mirror."""

    meanings = {
        "failure": "the reel runs out. There is nothing more to remember.",
        "mixed": "you scrape yourself off the floor, but the clock is ticking.",
        "success": "you'd rather not know what you did last night, but it worked.",
        "critical": "you look over the edge, and come back with a secret.",
    }
    pool = build_crisis_pool(health=(0, 0), soul=(0, 0), gear=(0, 0), vices=(0, 0))
    questions = {"critical": Envision(question="What secret did you bring back?", card="clue")}
    phrases = {
        "face-to-face:failure": [
            "It's just me and the mirror, and the reel runs out. There is nothing more to remember.",
        ],
        "face-to-face:mixed": [
            "It's just me and the mirror. I pull myself together, but the clock is ticking.",
            "I hit bottom, and it holds. It won't hold again.",
        ],
        "face-to-face:success": [
            "I'd rather not know what I did to get through it, but it worked.",
            "I come out the far side of it, emptied and almost clean.",
        ],
        "face-to-face:critical": [
            "I look over the edge, and come back with a secret.",
            "At the very bottom, something tells me the truth.",
        ],
    }

    @classmethod
    def explain_why_due(cls, session: SessionState) -> str | None:
        if session.engine.overflow:
            return "Your resonance has overflowed: come Face to Face with yourself."
        if session.kassandra.vices == 0:
            return "Your vices have run dry: come Face to Face with yourself."
        for attribute in session.kassandra.list_empty_attributes():
            if not session.has_help_with(attribute):
                return "You have hit bottom with nobody left to call: come Face to Face with yourself."
        return None

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        require_open_roll(session, self.spec.id)
        session, roll = self.roll(session, turn.dice)
        session = session.with_engine(overflow=False)
        meaning = self.meanings[roll.outcome]

        if roll.outcome == "failure":
            session = replace(session, phase="reckoning")
            effects = "Work with what you have, and say why you made the deal."
            return Result(session, self.build_report(session, roll, meaning, effects=effects))

        recovered = _recover(session.kassandra, roll.outcome)
        toll = describe_rating_changes(session.kassandra, recovered)
        session = replace(session, character=recovered)
        return Result(session, self.build_report(session, roll, join_sentences(meaning, toll), toll=toll))


def _recover(kassandra: Character, outcome: Outcome) -> Character:
    """Restores each stat that is at 0, and clears some of her resonance."""
    for stat in STATS:
        if kassandra[stat] == 0:
            kassandra = kassandra.with_rating(stat, _RESTORED_RATINGS[outcome])
    return kassandra.with_rating("resonance", kassandra.resonance - _RESONANCE_CLEARED[outcome])
