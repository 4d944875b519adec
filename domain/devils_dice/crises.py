"""Heart to Heart and Face to Face: what happens when she runs out of something."""

from dataclasses import replace

from domain.core.errors import Refused
from domain.core.game import Result, Turn
from domain.core.rolls import Outcome
from domain.core.wording import listed, sentences
from domain.devils_dice.character import MENDED_BY, STATS, Mendable, ratings_told
from domain.devils_dice.menu import MOVES
from domain.devils_dice.pending import emptied, require_open
from domain.devils_dice.rolling import report_roll, roll_move
from domain.devils_dice.state import ChoiceKind, OpenChoice, SessionState

_MENDED_TO: dict[Outcome, int] = {"failure": 3, "mixed": 2, "success": 3, "critical": 3}
_CHOICES: dict[Outcome, ChoiceKind] = {"mixed": "favour", "critical": "night-out"}
_RAISED_TO_AND_CLEARED: dict[Outcome, tuple[int, int]] = {
    "mixed": (1, 2),
    "success": (2, 3),
    "critical": (3, 5),
}


def heart_to_heart(session: SessionState, turn: Turn, attribute: Mendable | None) -> Result[SessionState]:
    require_open(session, "heart-to-heart")
    attribute = attribute or emptied(session)[0]
    if attribute not in emptied(session):
        raise Refused("not-due", f"Her {attribute} is not at 0. Name {listed(emptied(session), 'or')}.")
    before, role = session.kassandra, MENDED_BY[attribute]
    session, roll = roll_move(session, "heart-to-heart", turn.dice)
    after = before.rated(attribute, _MENDED_TO[roll.outcome]).with_contact(role, lost=roll.outcome == "failure")
    choice = OpenChoice(_CHOICES[roll.outcome], turn.seq, attribute) if roll.outcome in _CHOICES else None
    session = replace(session, character=after).noting(choice=choice)
    meaning = sentences(MOVES["heart-to-heart"].meanings[roll.outcome], ratings_told(before, after))
    report = report_roll(
        session,
        "heart-to-heart",
        roll,
        meaning,
        subject=f" with {before.contacts[role].name}",
        thread=turn.seq,
        toll=ratings_told(before, after),
    )
    return Result(session, report, {"attribute": attribute})


def face_to_face(session: SessionState, turn: Turn) -> Result[SessionState]:
    require_open(session, "face-to-face")
    before = after = session.kassandra
    session, roll = roll_move(session, "face-to-face", turn.dice)
    session, meaning = session.noting(overflow=False), MOVES["face-to-face"].meanings[roll.outcome]
    if roll.outcome == "failure":
        session = replace(session, phase="reckoning")
        effects = "Work with what you have, and say why you made the deal."
        return Result(session, report_roll(session, "face-to-face", roll, meaning, effects=effects))
    raised_to, cleared = _RAISED_TO_AND_CLEARED[roll.outcome]
    for stat in STATS:
        after = after.rated(stat, before[stat] or raised_to)
    session = replace(session, character=after.rated("resonance", before.resonance - cleared))
    toll = ratings_told(before, session.kassandra)
    return Result(session, report_roll(session, "face-to-face", roll, sentences(meaning, toll), toll=toll))
