"""What every pool roll has in common."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from domain.core.copies import changed
from domain.core.dice import Dice
from domain.core.forms import Narrowing
from domain.core.log import Envision, Report, Telling
from domain.core.moves import Rolling
from domain.core.offers import Offer
from domain.core.rolls import OUTCOME_NAMES, Devil, Outcome, Roll, Source, dice_told, faces_told, pool_of, roll_pool
from domain.core.wording import capitalised, sentences
from domain.devils_dice.character import ContactRole
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.menu import TWISTS
from domain.devils_dice.moves.base import Now, SessionMove
from domain.devils_dice.pending import FIGHT_MOVES, prompt_after
from domain.devils_dice.pools import MovePool, sources_for
from domain.devils_dice.state import SessionState, Streak

RUT = 3
_Report = TypeVar("_Report", bound=Report)
_TWIST = Envision("The Devil's dice match. What is the twist?", "thread")


class PoolRoll(Rolling, SessionMove):
    pool: ClassVar[MovePool]
    questions: ClassVar[Mapping[Outcome, Envision]] = {}
    """What the book leaves the player to make up, after each result."""

    @classmethod
    def slug(cls) -> Any:
        """The id, for the state's own lists of moves."""
        return cls.spec.id

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if cls.slug() in now.open_rolls:
            yield cls.offer(None, cls.form_in(now.session), dice=pool_of(cls.sources_in(now.session)))

    @classmethod
    def form_in(cls, session: SessionState) -> Mapping[str, Narrowing]:
        return {}

    @classmethod
    def sources_in(cls, session: SessionState, contact: ContactRole | None = None) -> tuple[Source, ...]:
        return sources_for(session, cls.slug(), cls.pool, contact)

    @classmethod
    def question_after(cls, roll: Roll) -> Envision | None:
        return twist_question(roll.devil) or cls.questions.get(roll.outcome)

    @classmethod
    def beats_of(cls, roll: Roll) -> tuple[str, ...]:
        if roll.outcome == "critical" and cls.on_the_menu == "action":
            return f"{cls.slug()}:success", "critical"
        return (f"{cls.slug()}:{roll.outcome}",)

    def roll(self, session: SessionState, dice: Dice, contact: ContactRole | None = None) -> tuple[SessionState, Roll]:
        """Rolls, and clears all that a roll uses up: the bonus, the debt, the last bargain and perhaps the fight."""
        roll = roll_pool(self.sources_in(session, contact), dice, with_devil=True)
        move, streak = self.slug(), session.engine.streak
        length = streak.length + 1 if streak and streak.move == move else 1
        session = changed(session, bonus=None, foe=session.foe if move in FIGHT_MOVES else None)
        return session.noting(debt=None, bargain=None, streak=Streak(move, length)), roll

    def report(
        self,
        session: SessionState,
        roll: Roll,
        meaning: str,
        *,
        subject: str = "",
        effects: str | None = None,
        thread: int | None = None,
        toll: str | None = None,
    ) -> SessionReport:
        name, outcome, streak = self.spec.title, OUTCOME_NAMES[roll.outcome], session.engine.streak
        in_a_rut = streak is not None and streak.length >= RUT
        return SessionReport(
            summary=sentences(
                f"{name}{subject}, {dice_told(roll)}. A {outcome}: {meaning}",
                effects,
                twist_of(roll),
                prompt_after(session),
            ),
            brief=sentences(
                f"{name}{subject}: a {outcome} ({faces_told(roll)}).", capitalised(meaning), twist_of(roll)
            ),
            advice=f"That's {name} again. Switch things up: make something happen." if in_a_rut else None,
            roll=roll,
            envision=self.question_after(roll),
            telling=Telling(
                heading=f"{name}{subject}",
                beats=(*self.beats_of(roll), *([f"match:{roll.outcome}"] if twist_of(roll) else [])),
                who=subject.removeprefix(" with ") or None,
                toll=toll or None,
                thread=thread,
            ),
        )


def twist_of(roll: Roll) -> str | None:
    if roll.devil is None or not roll.devil.match:
        return None
    return f"The Devil's dice match ({roll.devil.value}): {TWISTS[roll.outcome]}"


def retold(report: _Report, **parts: Any) -> _Report:
    return replace(report, telling=replace(report.telling or Telling(), **parts))


def twist_question(devil: Devil | None) -> Envision | None:
    return _TWIST if devil and devil.match else None
