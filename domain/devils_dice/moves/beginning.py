"""The moves that begin a story: starting a session, answering the prologue, and rolling the opening scene."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from domain.core.chance.tables import OracleRoll
from domain.core.errors import RuleConflict
from domain.core.history.log import Envision, Telling
from domain.core.limits import get_limit
from domain.core.play.inputs import Ask, Faces, WrongInput
from domain.core.play.moves import Rolling
from domain.core.play.offers import Offer
from domain.core.play.starting import NewGame
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import join_sentences
from domain.devils_dice.character import STATS, Character
from domain.devils_dice.entry import MEETING_OPENER, SessionReport
from domain.devils_dice.moves.base import SessionMove
from domain.devils_dice.moves.settings import SessionHouseRulesEdit
from domain.devils_dice.pending import Pending, build_refusal, find_pending
from domain.devils_dice.prologue import HER_NAME, answer_question, describe_reply, find_open_question
from domain.devils_dice.questions import QUESTIONS
from domain.devils_dice.situation import SessionSituation
from domain.devils_dice.state import OpeningScene, PrologueAnswer, SessionState
from domain.oracles.catalogue import ORACLES, consult, describe_rolls

_SCENE = "A red vinyl booth at the Crossroads 24/7 Cafe. The Devil has your soul, and slides you the dice."
_FIRST_JOB = "Win back your memories and you win back your soul. It began with a job: Sign a Contract."


class NewSession(Rolling, NewGame[SessionState], id="start", title="Start a session"):
    """Starts a game of Devil's Dice. Keep the `token` in the answer: it is shown only once."""

    example = {"title": "The Lantern Job"}

    prologue: Annotated[
        Literal["rolled", "guided"],
        Ask(
            "All at once, or a question at a time",
            about="The prologue makes Kassandra's sheet from eight questions. With `rolled` the dice answer them "
            "all at once, and with `guided` they are asked one at a time.",
        ),
    ] = "rolled"
    house_rules: Annotated[
        SessionHouseRulesEdit | None, Ask(about="Send any house rules that should differ from the usual ones.")
    ] = None

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        if self.prologue == "guided":
            return Result(session, SessionReport(summary=f"{_SCENE} “{QUESTIONS[0].prompt}”"))
        for _ in QUESTIONS:
            session = answer_question(session, turn.dice.roll(6))
        kassandra = session.kassandra
        introduction = f"You are {HER_NAME}. “{kassandra.identity}”"
        summary = join_sentences(_SCENE, introduction, _describe_new_sheet(kassandra), _FIRST_JOB)
        return Result(session, SessionReport(summary=summary))


class PrologueRequest(
    Rolling,
    SessionMove,
    id="prologue",
    title="Answer the prologue's question",
    path="/prologue",
    operation="answerPrologue",
):
    """Answers the open question of a guided prologue. To choose the answer yourself, send it as the die's face."""

    repeats_only_in_place = True
    # It has no beats, because the journal opens with the answers.
    phrases = {}

    die: Annotated[
        int | None,
        Ask(
            "Or pick the answer",
            limit=get_limit(PrologueAnswer, "roll"),
            about="Send a face to pick its answer instead of rolling. It means the same as that one face in `dice`, "
            "so send only one of the two.",
        ),
    ] = None

    def check(self) -> None:
        if self.die and self.dice is not None:
            raise WrongInput(
                "die", why="cannot go with dice that were rolled by hand. Send `die` or `dice`, and not both"
            )

    def list_house_rules_needed(self) -> tuple[str, ...]:
        """Exempts the move from the house rule on entered dice, since entering the die is how an answer is picked."""
        return ()

    def get_entered_dice(self) -> Faces | None:
        if self.die:
            return {6: [self.die]}
        return self.dice

    @classmethod
    def list_offers(cls, situation: SessionSituation) -> Iterator[Offer]:
        question = find_open_question(situation.session)
        if question:
            labels = {reply.min: describe_reply(question, reply) for reply in question.options}
            yield cls.offer("Roll to remember", die=labels)

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        question = find_open_question(session)
        if question is None:
            raise RuleConflict("wrong-phase", "The prologue is over. See `next` for what can be done.")
        face = turn.dice.roll(6)
        session = answer_question(session, face)

        next_question = find_open_question(session)
        if next_question:
            prompt = f"The Devil leans in. “{next_question.prompt}”"
        else:
            prompt = join_sentences(_describe_new_sheet(session.kassandra), _FIRST_JOB)
        reply = describe_reply(question, question.find_reply(face))
        return Result(session, SessionReport(summary=f"The die picks answer {face}. {reply} {prompt}"))


class OpeningRequest(
    Rolling, SessionMove, id="opening", title="Roll the opening", path="/opening", operation="rollOpening"
):
    """Rolls four d100 for where Kassandra meets her handler, and what the job is. Use it before the first contract."""

    conflicts = ["already-begun", "pending"]
    fills = ("oracle", "envision")
    # It has no beats, because the story tells the meeting itself.
    phrases = {}

    @classmethod
    def list_offers(cls, situation: SessionSituation) -> Iterator[Offer]:
        if _may_roll_opening(situation.session, situation.pending):
            yield cls.offer("Roll the opening: where you meet your handler, and the job")

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        if session.phase == "play" and session.has_signed_a_contract():
            raise RuleConflict(
                "already-begun",
                "The opening can be rolled only before the first contract is signed. "
                "For a new idea, Ask the Devil for a spark.",
            )
        if not _may_roll_opening(session, find_pending(session)):
            raise build_refusal(session)
        place = consult(ORACLES["secret-location"], turn.dice)
        job = consult(ORACLES["mystery"], turn.dice)
        roll = OracleRoll(oracle="opening", text=f"{place.text}. {job.text}", results=(*place.results, *job.results))

        meeting = f"{MEETING_OPENER}{session.kassandra.contacts.handler.name}. The place: {place.text}."
        if session.opening:
            meeting = f"No, it was somewhere else. {meeting}"
        job_offer = f"The job: {job.text}."
        scene = f"{meeting} {job_offer}"
        question = "What does the place look like, and what does your handler want done?"
        report = SessionReport(
            summary=f"The opening ({describe_rolls(roll)}). {scene} Put it in your own words, and Sign a Contract.",
            brief=f"The opening: {scene}",
            oracle=roll,
            envision=Envision(question=question, card="place"),
            telling=Telling(heading="The opening", said=meeting, toll=job_offer),
        )
        session = replace(session, opening=OpeningScene(place=place.text, job=job.text))
        return Result(session.with_engine(bargain=None), report)


def _may_roll_opening(session: SessionState, pending: Pending | None) -> bool:
    return session.phase == "play" and pending is None and not session.has_signed_a_contract()


def _describe_new_sheet(kassandra: Character) -> str:
    """Gives her ratings and her handler, once the prologue has settled them."""
    ratings = ", ".join(kassandra.describe_rating(stat) for stat in STATS)
    return f"{ratings}. Your handler is {kassandra.contacts.handler.name}."
