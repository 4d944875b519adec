"""What every pool roll has in common."""

from dataclasses import replace
from typing import Any, TypeVar

from domain.core.copies import changed
from domain.core.dice import Dice
from domain.core.log import Report, Telling
from domain.core.rolls import OUTCOME_NAMES, Roll, dice_told, faces_told, roll_pool
from domain.core.wording import capitalised, sentences
from domain.devils_dice.character import ContactRole
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.envisioning import question_after
from domain.devils_dice.menu import MOVES, TWISTS
from domain.devils_dice.pending import FIGHT_MOVES, prompt_after
from domain.devils_dice.pools import sources_for
from domain.devils_dice.state import PoolMove, SessionState, Streak

RUT = 3
_Report = TypeVar("_Report", bound=Report)


def roll_move(
    session: SessionState, move: PoolMove, dice: Dice, contact: ContactRole | None = None
) -> tuple[SessionState, Roll]:
    """Rolls, and clears all that a roll uses up: the bonus, the debt, the last bargain and perhaps the fight."""
    roll = roll_pool(sources_for(session, move, contact), dice, with_devil=True)
    streak = session.engine.streak
    length = streak.length + 1 if streak and streak.move == move else 1
    session = changed(session, bonus=None, foe=session.foe if move in FIGHT_MOVES else None)
    return session.noting(debt=None, bargain=None, streak=Streak(move, length)), roll


def twist_of(roll: Roll) -> str | None:
    if roll.devil is None or not roll.devil.match:
        return None
    return f"The Devil's dice match ({roll.devil.value}): {TWISTS[roll.outcome]}"


def beats_of(move: PoolMove, roll: Roll) -> tuple[str, ...]:
    if roll.outcome == "critical" and MOVES[move].kind == "action":
        return f"{move}:success", "critical"
    return (f"{move}:{roll.outcome}",)


def retold(report: _Report, **parts: Any) -> _Report:
    return replace(report, telling=replace(report.telling or Telling(), **parts))


def report_roll(
    session: SessionState,
    move: PoolMove,
    roll: Roll,
    meaning: str,
    *,
    subject: str = "",
    effects: str | None = None,
    thread: int | None = None,
    toll: str | None = None,
) -> SessionReport:
    name, outcome, streak = MOVES[move].name, OUTCOME_NAMES[roll.outcome], session.engine.streak
    in_a_rut = streak is not None and streak.length >= RUT
    return SessionReport(
        summary=sentences(
            f"{name}{subject}, {dice_told(roll)}. A {outcome}: {meaning}",
            effects,
            twist_of(roll),
            prompt_after(session),
        ),
        brief=sentences(f"{name}{subject}: a {outcome} ({faces_told(roll)}).", capitalised(meaning), twist_of(roll)),
        advice=f"That's {name} again. Switch things up: make something happen." if in_a_rut else None,
        roll=roll,
        envision=question_after(move, roll),
        telling=Telling(
            heading=f"{name}{subject}",
            beats=(*beats_of(move, roll), *([f"match:{roll.outcome}"] if twist_of(roll) else [])),
            who=subject.removeprefix(" with ") or None,
            toll=toll or None,
            thread=thread,
        ),
    )
