"""Heart to Heart and Face to Face: what happens when she runs out of something."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from domain.core.errors import Refused
from domain.core.forms import Narrowing, Only
from domain.core.inputs import Ask
from domain.core.log import Envision
from domain.core.rolls import Outcome
from domain.core.turns import Result, Turn
from domain.core.wording import listed, sentences
from domain.devils_dice.character import MENDED_BY, STATS, Mendable, ratings_told
from domain.devils_dice.moves.rolling import PoolRoll
from domain.devils_dice.pending import emptied, require_open
from domain.devils_dice.pools import crisis_pool
from domain.devils_dice.state import ChoiceKind, OpenChoice, SessionState

_MENDED_TO: dict[Outcome, int] = {"failure": 3, "mixed": 2, "success": 3, "critical": 3}
_CHOICES: dict[Outcome, ChoiceKind] = {"mixed": "favour", "critical": "night-out"}
_RAISED_TO_AND_CLEARED: dict[Outcome, tuple[int, int]] = {
    "mixed": (1, 2),
    "success": (2, 3),
    "critical": (3, 5),
}


class HeartToHeart(PoolRoll, id="heart-to-heart", title="Heart to Heart"):
    """Health, soul or gear has hit 0. Turn up at your contact's door, whatever the hour."""

    meanings = {
        "failure": "they help you one last time, and then the door closes for good.",
        "mixed": "they help, through gritted teeth.",
        "success": "they take one look at you and help, no questions asked.",
        "critical": "they help, and it turns into the best night you've had in years.",
    }
    on_the_menu = "crisis"
    pool = crisis_pool(health=(0, 1), soul=(0, 2), gear=(3, 3), vices=(3, 3))

    attribute: Annotated[
        Mendable | None, Ask("What needs mending", about="By default the first at 0 of health, soul and gear.")
    ] = None

    @classmethod
    def form_in(cls, session: SessionState) -> Mapping[str, Narrowing]:
        contacts = session.kassandra.contacts
        empty = {each: f"{each.title()}: {contacts[MENDED_BY[each]].name}" for each in emptied(session)}
        return {"attribute": Only(empty, default=next(iter(empty)))}

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        require_open(session, "heart-to-heart")
        attribute = self.attribute or emptied(session)[0]
        if attribute not in emptied(session):
            raise Refused("not-due", f"Her {attribute} is not at 0. Name {listed(emptied(session), 'or')}.")
        before, role = session.kassandra, MENDED_BY[attribute]
        session, roll = self.roll(session, turn.dice)
        after = before.rated(attribute, _MENDED_TO[roll.outcome]).with_contact(role, lost=roll.outcome == "failure")
        choice = OpenChoice(_CHOICES[roll.outcome], turn.seq, attribute) if roll.outcome in _CHOICES else None
        session = replace(session, character=after).noting(choice=choice)
        meaning = sentences(self.meanings[roll.outcome], ratings_told(before, after))
        report = self.report(
            session,
            roll,
            meaning,
            subject=f" with {before.contacts[role].name}",
            thread=turn.seq,
            toll=ratings_told(before, after),
        )
        return Result(session, report, {"attribute": attribute})


class FaceToFace(PoolRoll, id="face-to-face", title="Face to Face"):
    """Your vices have run dry, you have hit 0 with nobody left to call, or your resonance has overflowed. It's just
    you and the mirror."""

    meanings = {
        "failure": "the reel runs out. There is nothing more to remember.",
        "mixed": "you scrape yourself off the floor, but the clock is ticking.",
        "success": "you'd rather not know what you did last night, but it worked.",
        "critical": "you look over the edge, and come back with a secret.",
    }
    on_the_menu = "crisis"
    pool = crisis_pool(health=(0, 0), soul=(0, 0), gear=(0, 0), vices=(0, 0))
    questions = {"critical": Envision("What secret did you bring back?", "clue")}

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        require_open(session, "face-to-face")
        before = after = session.kassandra
        session, roll = self.roll(session, turn.dice)
        session, meaning = session.noting(overflow=False), self.meanings[roll.outcome]
        if roll.outcome == "failure":
            session = replace(session, phase="reckoning")
            effects = "Work with what you have, and say why you made the deal."
            return Result(session, self.report(session, roll, meaning, effects=effects))
        raised_to, cleared = _RAISED_TO_AND_CLEARED[roll.outcome]
        for stat in STATS:
            after = after.rated(stat, before[stat] or raised_to)
        session = replace(session, character=after.rated("resonance", before.resonance - cleared))
        toll = ratings_told(before, session.kassandra)
        return Result(session, self.report(session, roll, sentences(meaning, toll), toll=toll))
