"""Starting a session, the prologue, and the opening scene."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from domain.core.errors import Refused
from domain.core.inputs import Ask, Faces, WrongInput
from domain.core.log import Envision, Telling
from domain.core.moves import Rolling
from domain.core.offers import Offer
from domain.core.starting import NewGame
from domain.core.tables import OracleRoll
from domain.core.turns import Result, Turn
from domain.core.wording import sentences, spoken
from domain.devils_dice.character import STATS
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.moves.base import Now, SessionMove
from domain.devils_dice.moves.settings import SessionHouseRulesEdit
from domain.devils_dice.pending import may_open, pending_in, refusal
from domain.devils_dice.prologue import NAME, open_question, remember, reply_told
from domain.devils_dice.questions import QUESTIONS
from domain.devils_dice.state import OpeningScene, SessionState
from domain.oracles.catalogue import ORACLES, consult, rolls_told

_SCENE = "A red vinyl booth at the Crossroads 24/7 Cafe. The Devil has your soul, and slides you the dice."
_FIRST_JOB = "Win back your memories and you win back your soul. It began with a job: Sign a Contract."


class NewSession(Rolling, NewGame[SessionState], id="start", title="Start a session"):
    """Sits down across from the Devil. Keep the `token` in the answer: it is shown only once."""

    example = {"title": "The Lantern Job"}

    prologue: Annotated[
        Literal["rolled", "guided"],
        Ask(
            "All at once, or a question at a time",
            about="`rolled` answers all eight questions at once; `guided` asks them one at a time.",
        ),
    ] = "rolled"
    house_rules: Annotated[SessionHouseRulesEdit | None, Ask()] = None

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        if self.prologue == "guided":
            return Result(session, SessionReport(summary=f"{_SCENE} “{QUESTIONS[0].prompt}”"))
        for _ in QUESTIONS:
            session = remember(session, turn.dice.roll(6))
        summary = sentences(_SCENE, f"You are {NAME}.", f"“{session.kassandra.identity}”", _sheet(session), _FIRST_JOB)
        return Result(session, SessionReport(summary=summary))


class PrologueRequest(
    Rolling,
    SessionMove,
    id="prologue",
    title="Answer the prologue's question",
    path="/prologue",
    operation="answerPrologue",
):
    """Answers the open question of a guided prologue. To pick the answer, enter the die."""

    repeats_only_in_place = True

    die: Annotated[
        int | None, Ask("Or pick the answer", range(1, 7), about='The same as `"dice": {"d6": [die]}`, for forms.')
    ] = None

    def check(self) -> None:
        if self.die and self.dice is not None:
            raise WrongInput(
                "die", why="cannot go with dice that were rolled by hand. Send `die` or `dice`, and not both"
            )

    def house_rules_needed(self) -> tuple[str, ...]:
        """Entering the die is how an answer is picked."""
        return ()

    def entered(self) -> Faces | None:
        return {6: [self.die]} if self.die else self.dice

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if question := open_question(now.session):
            yield cls.offer("Roll to remember", die={each.min: reply_told(question, each) for each in question.options})

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        question = open_question(session)
        if question is None:
            raise Refused("wrong-phase", "The prologue is over. See `next` for what can be done.")
        face = turn.dice.roll(6)
        session = remember(session, face)
        following = open_question(session)
        then = f"The Devil leans in. “{following.prompt}”" if following else sentences(_sheet(session), _FIRST_JOB)
        told = f"The die shows {face}. {reply_told(question, question.reply_to(face))}"
        return Result(session, SessionReport(summary=sentences(told, then)))


class OpeningRequest(
    Rolling, SessionMove, id="opening", title="Roll the opening", path="/opening", operation="rollOpening"
):
    """Rolls where she meets her handler and what the job is: four d100. It is open until a contract is signed."""

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if may_open(now.session, now.pending):
            yield cls.offer("Roll the opening: where you meet your handler, and the job")

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        if session.phase == "play" and session.contracts:
            raise Refused(
                "already-begun", "She has signed a contract, so the story has begun. Ask the Devil for a spark."
            )
        if not may_open(session, pending_in(session)):
            raise refusal(session)
        place, job = (consult(ORACLES[oracle], turn.dice) for oracle in ("secret-location", "mystery"))
        roll = OracleRoll("opening", f"{place.text}. {job.text}", (*place.results, *job.results))
        handler = session.kassandra.contacts.handler.name
        meeting = f"{'No, it was somewhere else. ' * bool(session.opening)}You meet {handler}. The place: {place.text}."
        told = f"{meeting} The job: {job.text}."
        report = SessionReport(
            summary=f"The opening ({rolls_told(roll)}). {told} Put it in your own words, and Sign a Contract.",
            brief=f"The opening: {told}",
            oracle=roll,
            envision=Envision("What does the place look like, and what does your handler want done?", "place"),
            telling=Telling(heading="The opening", said=meeting, toll=f"The job: {job.text}."),
        )
        return Result(replace(session, opening=OpeningScene(place.text, job.text)).noting(bargain=None), report)


def _sheet(session: SessionState) -> str:
    kassandra = session.kassandra
    ratings = ", ".join(f"{s.title()} {kassandra[s]} ({spoken(kassandra.condition(s) or '')})" for s in STATS)
    return f"{ratings}. Your handler is {kassandra.contacts.handler.name}."
