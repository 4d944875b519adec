"""The base class of the moves that roll a pool of dice, which are the actions and the crises."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import ClassVar

from domain.core.chance.dice import Dice
from domain.core.chance.rolls import (
    OUTCOME_NAMES,
    OUTCOMES,
    Outcome,
    Roll,
    Source,
    describe_dice,
    describe_faces,
    roll_pool,
    sum_pool,
)
from domain.core.history.log import Envision, Telling
from domain.core.play.forms import Narrowing
from domain.core.play.moves import DeclarationError, Rolling
from domain.core.play.offers import Offer
from domain.core.text.wording import capitalise, join_sentences
from domain.devils_dice.character import ContactRole
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.ids import FIGHT_MOVES, POOL_MOVES
from domain.devils_dice.moves.base import SessionMove
from domain.devils_dice.pending import find_prompt
from domain.devils_dice.pools import MovePool, list_pool_sources
from domain.devils_dice.situation import SessionSituation
from domain.devils_dice.state import SessionState, Streak

TWIST_QUESTION = Envision(question="The Devil's dice match. What is the twist?", card="thread")
"""The question that the player is asked whenever the Devil's two dice match."""

_TWISTS: dict[Outcome, str] = {
    "failure": "it is even worse than it looks, in a way you never saw coming.",
    "mixed": "something strange walks in and complicates things.",
    "success": "a twist hands you an opening.",
    "critical": "a twist hands you an opening.",
}
_LONG_STREAK = 3
"""Once a move has been rolled this many times in a row, the player is advised to try another."""


class PoolRoll(Rolling, SessionMove):
    """A move that rolls a pool of six-sided dice, and the Devil's two ten-sided dice beside it."""

    fills: ClassVar[tuple[str, ...]] = ("roll", "envision")
    pool: ClassVar[MovePool]
    questions: ClassVar[Mapping[Outcome, Envision]] = {}
    """The question that the book leaves the player to answer after each outcome, if there is one."""

    phrases = {
        "match:failure": [
            "Then it gets worse, in a way I never saw coming.",
            "Somewhere the Devil laughs, and the floor drops another foot.",
            "And that is only the half of it.",
        ],
        "match:mixed": [
            "Then something strange complicates it.",
            "Then things take an odd turn.",
            "It would be simple, if not for what happens next.",
        ],
        "match:success": [
            "Then a twist hands me an opening.",
            "And a chance that I never looked for comes my way.",
            "Luck, or something wearing its coat, does me a favour.",
        ],
        "match:critical": [
            "Then the whole city seems to lean my way.",
        ],
    }

    @classmethod
    def check_declaration(cls) -> None:
        super().check_declaration()
        cls.require_member("pool", "a pool such as `build_action_pool(health=(2, 3), gear=(3, 3))`", below=PoolRoll)
        cls.require_each_outcome("meanings", cls.meanings)

    @classmethod
    def require_each_outcome(cls, name: str, by_outcome: Mapping[Outcome, object]) -> None:
        """Raises `DeclarationError` unless one of the class's mappings has a value for every outcome."""
        missing = [f'"{outcome}"' for outcome in OUTCOMES if outcome not in by_outcome]
        if missing:
            raise DeclarationError(f"{cls.__name__} needs `{name}` for every outcome. Add {', '.join(missing)}.")

    @classmethod
    def register(cls) -> None:
        super().register()
        POOL_MOVES.add(cls.spec.id)

    @classmethod
    def list_beats(cls) -> Iterator[str]:
        for outcome in OUTCOMES:
            yield from cls.list_beats_for(outcome)
        yield from super().list_beats()

    @classmethod
    def list_beats_for(cls, outcome: Outcome) -> tuple[str, ...]:
        """Returns the beats that tell one outcome of this move."""
        return (f"{cls.spec.id}:{outcome}",)

    @classmethod
    def list_offers(cls, situation: SessionSituation) -> Iterator[Offer]:
        if cls.spec.id in situation.open_rolls:
            session = situation.session
            yield cls.offer(None, cls.narrow_inputs(session), dice=sum_pool(cls.list_sources(session)))

    @classmethod
    def narrow_inputs(cls, session: SessionState) -> Mapping[str, Narrowing]:
        """Returns how the move's offer narrows its inputs. By default they are offered as they were declared."""
        return {}

    @classmethod
    def list_sources(cls, session: SessionState, contact: ContactRole | None = None) -> tuple[Source, ...]:
        """Returns each reason for the size of the move's pool."""
        return list_pool_sources(session, cls.spec.id, cls.pool, contact)

    @classmethod
    def choose_question(cls, roll: Roll) -> Envision | None:
        """Returns the question to put to the player after this roll. A twist comes before the move's own."""
        if has_twist(roll):
            return TWIST_QUESTION
        return cls.questions.get(roll.outcome)

    def roll(self, session: SessionState, dice: Dice, contact: ContactRole | None = None) -> tuple[SessionState, Roll]:
        """Rolls the pool, and clears what a roll uses up: any bonus, debt or bargain, and perhaps the fight."""
        move_id = self.spec.id
        roll = roll_pool(self.list_sources(session, contact), dice, with_devil=True)
        foe = session.foe if move_id in FIGHT_MOVES.ids else None
        engine = replace(session.engine, debt=None, bargain=None, streak=_extend_streak(session.engine.streak, move_id))
        return replace(session, bonus=None, foe=foe, engine=engine), roll

    def build_report(
        self,
        session: SessionState,
        roll: Roll,
        meaning: str,
        *,
        who: str | None = None,
        effects: str | None = None,
        thread: int | None = None,
        toll: str | None = None,
    ) -> SessionReport:
        """Builds the account of a roll, given the session after it.

        `who` names whoever the move was made with, and `effects` is a sentence for the summary alone. `thread` and
        `toll` go into the `Telling`.
        """
        heading = self.build_heading(who)
        outcome = OUTCOME_NAMES[roll.outcome]
        twist = describe_twist(roll)
        beats = self.list_beats_for(roll.outcome)
        if twist:
            beats += (f"match:{roll.outcome}",)
        return SessionReport(
            summary=join_sentences(
                f"{heading}, {describe_dice(roll)}. A {outcome}: {meaning}", effects, twist, find_prompt(session)
            ),
            brief=join_sentences(f"{heading}: a {outcome} ({describe_faces(roll)}).", capitalise(meaning), twist),
            advice=self._advise_on_streak(session.engine.streak),
            roll=roll,
            envision=self.choose_question(roll),
            telling=Telling(heading=heading, beats=beats, who=who, toll=toll, thread=thread),
        )

    def build_heading(self, who: str | None) -> str:
        """Returns the move's title, followed by whoever it was made with."""
        if who:
            return f"{self.spec.title} with {who}"
        return self.spec.title

    def _advise_on_streak(self, streak: Streak | None) -> str | None:
        if streak is None or streak.length < _LONG_STREAK:
            return None
        return f"That's {self.spec.title} again. Switch things up: make something happen."


def has_twist(roll: Roll) -> bool:
    """Says whether the Devil's two dice match."""
    return roll.devil is not None and roll.devil.match


def describe_twist(roll: Roll) -> str | None:
    """Returns the sentence that announces a match on the Devil's dice, if they match."""
    if roll.devil is None or not roll.devil.match:
        return None
    return f"The Devil's dice match ({roll.devil.value}): {_TWISTS[roll.outcome]}"


def _extend_streak(streak: Streak | None, move_id: str) -> Streak:
    if streak and streak.move == move_id:
        return Streak(move=move_id, length=streak.length + 1)
    return Streak(move=move_id, length=1)
