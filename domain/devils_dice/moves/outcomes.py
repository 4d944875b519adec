"""What follows from an action roll: a bonus, a choice or a debt, the Devil's Bargain, and in the end her fate."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, TypeVar

from domain.core.copies import changed
from domain.core.errors import Refused
from domain.core.forms import Fixed
from domain.core.log import Telling
from domain.core.moves import meant_seq, moves_under
from domain.core.offers import Offer
from domain.core.rolls import OUTCOME_NAMES, OUTCOMES, Outcome, Roll
from domain.core.turns import Result, Turn, require_meant
from domain.core.wording import capitalised, sentences
from domain.devils_dice.character import ContactRole, ratings_told
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.menu import name_of
from domain.devils_dice.moves.base import Now, SessionMove
from domain.devils_dice.moves.rolling import PoolRoll, retold, twist_of, twist_question
from domain.devils_dice.pending import crisis_warning, prompt_after, refusal, require_open
from domain.devils_dice.state import (
    ActionMove,
    Bonus,
    ChoiceKind,
    Debt,
    Fate,
    OpenBargain,
    OpenChoice,
    OwedMove,
    SessionState,
)

T = TypeVar("T")
_AWAY = "The fight is over."


@dataclass(frozen=True)
class Effect:
    bonus: bool = False
    only_for: ActionMove | None = None
    choice: ChoiceKind | None = None
    owes: OwedMove | None = None
    ends_fight: bool = False


FATES: dict[Outcome, Fate] = {
    "critical": "soul-regained",
    "success": "soul-regained",
    "mixed": "regained-at-a-cost",
    "failure": "soul-lost",
}
FATES_TOLD: dict[Fate, str] = {
    "soul-regained": "you walk out of the Crossroads with your soul, and leave the Devil the bill.",
    "regained-at-a-cost": "you get out with your soul, but he keeps something, and one day you'll find out what.",
    "soul-lost": "the door won't open. The Devil folds your contract into his pocket and orders another coffee.",
}


def by_outcome(success: T, mixed: T, failure: T, critical: T | None = None) -> dict[Outcome, T]:
    return {"failure": failure, "mixed": mixed, "success": success, "critical": critical or success}


def meaning(failure: str, mixed: str, success: str, more: str) -> dict[Outcome, str]:
    return by_outcome(success, mixed, failure, f"{success} {more}")


class ActionRoll(PoolRoll):
    on_the_menu = "action"
    effects: ClassVar[Mapping[Outcome, Effect]]

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        require_open(session, self.slug())
        return self.resolve(session, turn)

    def resolve(
        self,
        session: SessionState,
        turn: Turn,
        who: str | None = None,
        contact: ContactRole | None = None,
        to_end_fight: bool = False,
    ) -> Result[SessionState]:
        session, roll = self.roll(session, turn.dice, contact)
        subject = f" with {who}" if who else ""
        if session.phase == "escape":
            return self._escape(session, roll, subject)
        bargain = None if roll.outcome == "critical" else OpenBargain(self.slug(), turn.seq, roll, to_end_fight)
        session = self.applied(session, turn, roll.outcome, to_end_fight).noting(bargain=bargain)
        away = to_end_fight and not session.foe
        told = sentences(self.meanings[roll.outcome], _AWAY if away else None)
        report = self.report(session, roll, told, subject=subject, effects=_bonus_told(session), thread=turn.seq)
        if away and report.telling:
            report = retold(report, beats=(*report.telling.beats, "end-fight"))
        return Result(session, report)

    @classmethod
    def applied(cls, session: SessionState, turn: Turn, outcome: Outcome, to_end_fight: bool) -> SessionState:
        """Sets every effect, so that a better result's replace those of the first."""
        effect = cls.effects[outcome]
        return changed(
            session,
            bonus=Bonus(cls.slug(), effect.only_for) if effect.bonus else None,
            foe=None if effect.ends_fight or (to_end_fight and outcome != "failure") else session.foe,
        ).noting(
            choice=OpenChoice(effect.choice, turn.seq, None) if effect.choice else None,
            debt=Debt(effect.owes, None) if effect.owes else None,
        )

    def _escape(self, session: SessionState, roll: Roll, subject: str) -> Result[SessionState]:
        fate = FATES[roll.outcome]
        ending = replace(session.ending, outcome=fate) if session.ending else None
        session = replace(session, phase="ended", foe=None, ending=ending).noting(streak=None)
        report = self.report(session, roll, FATES_TOLD[fate], subject=subject)
        report = retold(report, said=capitalised(FATES_TOLD[fate]), beats=())
        return Result(
            session, replace(report, summary=f"{report.summary} The end.", envision=twist_question(roll.devil))
        )


class DevilsBargain(SessionMove, id="devils-bargain", title="Devil's Bargain"):
    """Take 1 resonance, and the action you just rolled comes out one step better. Once for each roll."""

    on_the_menu = "devil"

    for_seq: Annotated[int | None, meant_seq("The entry of the roll that you mean to improve.")] = None

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if bargain := now.session.engine.bargain:
            better = _raised(bargain.roll.outcome)
            gain = "a critical, for the story only" if better == "critical" else f"a {OUTCOME_NAMES[better]}"
            label, warning = (
                f"Devil's Bargain: make it {gain} (+1 Resonance)",
                crisis_warning(now.session, {"resonance": 1}),
            )
            yield cls.offer(label, warning=warning, for_seq=Fixed(bargain.seq))

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        bargain = session.engine.bargain
        require_meant(self.for_seq, bargain.seq if bargain else None)
        if session.phase != "play":
            raise refusal(session)
        if bargain is None:
            raise Refused("no-bargain", "The Devil bargains once, straight after an action roll short of a critical.")
        roll = replace(bargain.roll, outcome=_raised(bargain.roll.outcome))
        move = moves_under(ActionRoll)[bargain.move]
        after = move.applied(session.resonating(1).noting(bargain=None), turn, roll.outcome, bargain.to_end_fight)
        ratings = ratings_told(session.kassandra, after.kassandra)
        told = f"Devil's Bargain: he smiles, and {move.spec.title} becomes a {OUTCOME_NAMES[roll.outcome]}"
        told = sentences(f"{told}: {move.meanings[roll.outcome]}", ratings)
        away = bargain.to_end_fight and session.foe and not after.foe
        summary = sentences(told, _AWAY if away else None, _bonus_told(after), twist_of(roll), prompt_after(after))
        telling = Telling(
            heading="Devil's Bargain",
            beats=("bargain", *move.beats_of(roll), *(["end-fight"] if away else [])),
            who=session.foe.name if session.foe and bargain.move == "get-bloody" else None,
            toll=ratings or None,
            thread=turn.seq,
        )
        envision = move.question_after(roll)
        return Result(after, SessionReport(summary=summary, brief=told, roll=roll, envision=envision, telling=telling))


def _raised(outcome: Outcome) -> Outcome:
    return OUTCOMES[OUTCOMES.index(outcome) + 1]


def _bonus_told(session: SessionState) -> str | None:
    if session.bonus is None:
        return None
    only_for = session.bonus.only_for
    return f"+1 die if your next roll is {name_of(only_for)}." if only_for else "+1 die on your next roll."
