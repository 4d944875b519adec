"""The base classes of the action moves, and the parts from which an action is declared."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from domain.core.chance.rolls import Outcome, Roll
from domain.core.history.log import Telling
from domain.core.play.forms import Narrowing
from domain.core.play.inputs import Ask
from domain.core.play.moves import DeclarationError
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import capitalise, join_sentences, list_ids
from domain.devils_dice.catalogue import DEBTS, TITLES
from domain.devils_dice.character import ContactRole
from domain.devils_dice.choices import Choice
from domain.devils_dice.ids import ACTION_MOVES, FIGHT_MOVES
from domain.devils_dice.moves.rolling import TWIST_QUESTION, PoolRoll, has_twist
from domain.devils_dice.pending import SEQUEL_ADVICE, require_open_roll
from domain.devils_dice.state import FATE_BY_OUTCOME, Bonus, Debt, Fate, OpenBargain, OpenChoice, SessionState

FIGHT_IS_OVER = "The fight is over."

_FATE_MEANINGS: dict[Fate, str] = {
    "soul-regained": "you walk out of the Crossroads with your soul, and leave the Devil the bill.",
    "regained-at-a-cost": "you get out with your soul, but he keeps something, and one day you'll find out what.",
    "soul-lost": "the door won't open. The Devil folds your contract into his pocket and orders another coffee.",
}


@dataclass(frozen=True, kw_only=True)
class Effect:
    """The changes that one outcome of an action makes to the game."""

    bonus: bool = False
    """Whether she gets an extra die on her next roll."""
    only_for: str | None = None
    """The id of the only action that can use that die."""
    choice: Choice | None = None
    """A choice that the player must then make."""
    owes: str | None = None
    """The id of a move that she must then make."""
    ends_fight: bool = False


NO_EFFECT = Effect()
BONUS_DIE = Effect(bonus=True)
PAY_THE_PRICE = Effect(owes="pay-the-price")


def build_meanings(*, failure: str, mixed: str, success: str, critical_extra: str) -> dict[Outcome, str]:
    """Builds an action's `meanings`. A critical means what a success does, and one more sentence."""
    return {"failure": failure, "mixed": mixed, "success": success, "critical": f"{success} {critical_extra}"}


def build_effects(*, failure: Effect, mixed: Effect, success: Effect) -> dict[Outcome, Effect]:
    """Builds an action's `effects`. A critical does no more to the game than a success does."""
    return {"failure": failure, "mixed": mixed, "success": success, "critical": success}


class RolledAction(PoolRoll):
    """An action move. A subclass needs a `pool`, `meanings`, `effects` and `phrases`, and no methods.

    Its phrases are for `<id>:failure`, `<id>:mixed` and `<id>:success`, and for each option of its own in its choices.
    """

    conflicts = ["pending"]
    menu_kind = "action"
    effects: ClassVar[Mapping[Outcome, Effect]] = {}
    is_fight_move: ClassVar[bool] = False
    """Whether it can be made in a fight. Rolling any other action ends the fight."""

    phrases = {
        "critical": [
            "And that isn't all I come away with.",
            "It goes better than I had any right to expect.",
            "Luck even throws in a tip.",
            "I will be dining out on this one.",
        ],
    }

    @classmethod
    def check_declaration(cls) -> None:
        super().check_declaration()
        cls.require_each_outcome("effects", cls.effects)
        for effect in cls.effects.values():
            if effect.choice and effect.owes:
                raise DeclarationError(f"An effect of {cls.__name__} has both `choice` and `owes`. Remove one of them.")

    @classmethod
    def register(cls) -> None:
        super().register()
        ACTION_MOVES.add(cls.spec.id)
        ACTIONS_BY_ID[cls.spec.id] = cls
        if cls.is_fight_move:
            FIGHT_MOVES.add(cls.spec.id)

    @classmethod
    def check_references(cls) -> None:
        owable = [move_id for move_id, when_owed in DEBTS.items() if not when_owed.is_owed_to_contact]
        for effect in cls.effects.values():
            if effect.owes and effect.owes not in owable:
                raise DeclarationError(
                    f"{cls.__name__} cannot leave her owing `{effect.owes}`. "
                    f"Name {list_ids(owable, 'or')}, or add `when_owed` to the move that is owed."
                )
            if effect.only_for and effect.only_for not in ACTION_MOVES.ids:
                raise DeclarationError(
                    f"{cls.__name__} gives a bonus only for `{effect.only_for}`, which is not an action. "
                    f"Name {list_ids(ACTION_MOVES.ids, 'or')}."
                )

    @classmethod
    def list_choices(cls) -> Iterator[Choice]:
        yield from cls.choices
        for effect in cls.effects.values():
            if effect.choice:
                yield effect.choice

    @classmethod
    def list_beats_for(cls, outcome: Outcome) -> tuple[str, ...]:
        """Tells a critical as a success, followed by a phrase that all the actions share."""
        if outcome == "critical":
            return (f"{cls.spec.id}:success", "critical")
        return super().list_beats_for(outcome)

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        require_open_roll(session, self.spec.id)
        return self.resolve(session, turn)

    def resolve(
        self,
        session: SessionState,
        turn: TurnContext,
        *,
        who: str | None = None,
        contact: ContactRole | None = None,
        to_end_fight: bool = False,
    ) -> Result[SessionState]:
        """Rolls the action and applies its outcome. In the escape, the outcome ends the story instead.

        `who` names whoever the move is made with, and `contact` adds a die.
        """
        session, roll = self.roll(session, turn.dice, contact)
        if session.phase == "escape":
            return self._end_story(session, roll, who)

        session = self.apply_outcome(session, turn, roll.outcome, to_end_fight=to_end_fight)
        if roll.outcome != "critical":
            bargain = OpenBargain(move=self.spec.id, seq=turn.seq, roll=roll, to_end_fight=to_end_fight)
            session = session.with_engine(bargain=bargain)

        got_away = to_end_fight and session.foe is None
        meaning = self.meanings[roll.outcome]
        if got_away:
            meaning = join_sentences(meaning, FIGHT_IS_OVER)
        report = self.build_report(session, roll, meaning, who=who, effects=describe_bonus(session), thread=turn.seq)
        if got_away and report.telling:
            telling = replace(report.telling, beats=(*report.telling.beats, "end-fight"))
            report = replace(report, telling=telling)
        return Result(session, report)

    @classmethod
    def apply_outcome(
        cls, session: SessionState, turn: TurnContext, outcome: Outcome, *, to_end_fight: bool
    ) -> SessionState:
        """Applies the effect of one outcome.

        It sets the bonus, the choice and the debt even to None, so that the better outcome of a Devil's Bargain
        replaces whatever the first one left.
        """
        effect = cls.effects[outcome]
        bonus = None
        if effect.bonus:
            bonus = Bonus(source=cls.spec.id, only_for=effect.only_for)
        choice = None
        if effect.choice:
            choice = OpenChoice(kind=effect.choice.kind, seq=turn.seq, attribute=None)
        debt = None
        if effect.owes:
            debt = Debt(move=effect.owes, contact=None)
        foe = session.foe
        if effect.ends_fight or (to_end_fight and outcome != "failure"):
            foe = None
        return replace(session, bonus=bonus, foe=foe, engine=replace(session.engine, choice=choice, debt=debt))

    def _end_story(self, session: SessionState, roll: Roll, who: str | None) -> Result[SessionState]:
        """Settles her fate by the escape roll."""
        assert session.ending is not None
        fate = FATE_BY_OUTCOME[roll.outcome]
        ending = replace(session.ending, outcome=fate)
        session = replace(session, phase="ended", foe=None, ending=ending).with_engine(streak=None)

        meaning = _FATE_MEANINGS[fate]
        report = self.build_report(session, roll, meaning, who=who)
        telling = Telling(heading=self.build_heading(who), said=capitalise(meaning), who=who)
        question = TWIST_QUESTION if has_twist(roll) else None
        summary = f"{report.summary} The end."
        report = replace(report, summary=summary, advice=SEQUEL_ADVICE, envision=question, telling=telling)
        return Result(session, report)


ACTIONS_BY_ID: dict[str, type[RolledAction]] = {}
"""Every action move. Each adds itself when it is loaded."""


class FightEndingAction(RolledAction):
    """An action that the player may use to get out of a fight."""

    is_fight_move = True

    to_end_fight: Annotated[
        bool | None,
        Ask(
            "To get out of the fight",
            suggests=False,
            about="If true, any outcome but a failure ends the fight. It does nothing when no fight is on.",
        ),
    ] = None

    @classmethod
    def narrow_inputs(cls, session: SessionState) -> Mapping[str, Narrowing]:
        return {"to_end_fight": session.foe is not None and session.phase == "play"}

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        require_open_roll(session, self.spec.id)
        return self.resolve(session, turn, to_end_fight=bool(self.to_end_fight and session.foe))


class SlowAction(RolledAction):
    """An action that takes time and quiet. If it is rolled in a fight, the player is told that the fight is over."""

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        result = super().play(session, turn)
        if session.foe and session.phase == "play":
            advice = f"{self.spec.title} takes time and a quiet corner, so the fight is taken as over."
            return replace(result, report=replace(result.report, advice=advice))
        return result


def describe_bonus(session: SessionState) -> str | None:
    """Returns the sentence that announces her bonus die, if she has one."""
    if session.bonus is None:
        return None
    if session.bonus.only_for:
        return f"+1 die if your next roll is {TITLES[session.bonus.only_for]}."
    return "+1 die on your next roll."
