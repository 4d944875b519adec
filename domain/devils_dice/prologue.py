"""Eight dice tell Kassandra who she is."""

from collections.abc import Sequence
from dataclasses import replace

from domain.core.errors import Refused
from domain.core.game import Result, Turn
from domain.core.wording import sentences, spoken
from domain.devils_dice.character import STATS, Character, Contact, Contacts
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.questions import QUESTIONS, Question, Reply
from domain.devils_dice.state import PrologueAnswer, SessionState

NAME = "Kassandra King"
_SCENE = "A red vinyl booth at the Crossroads 24/7 Cafe. The Devil has your soul, and slides you the dice."
_FIRST_JOB = "Win back your memories and you win back your soul. It began with a job: Sign a Contract."


def begin(session: SessionState, turn: Turn, *, guided: bool) -> Result[SessionState]:
    if guided:
        return Result(session, SessionReport(summary=f"{_SCENE} “{QUESTIONS[0].prompt}”"))
    for _ in QUESTIONS:
        session = _remember(session, turn.dice.roll(6))
    summary = sentences(_SCENE, f"You are {NAME}.", f"“{session.kassandra.identity}”", _sheet(session), _FIRST_JOB)
    return Result(session, SessionReport(summary=summary))


def answer(session: SessionState, turn: Turn) -> Result[SessionState]:
    question = open_question(session)
    if question is None:
        raise Refused("wrong-phase", "The prologue is over. See `next` for what can be done.")
    face = turn.dice.roll(6)
    session = _remember(session, face)
    following = open_question(session)
    then = f"The Devil leans in. “{following.prompt}”" if following else sentences(_sheet(session), _FIRST_JOB)
    told = f"The die shows {face}. {reply_told(question, question.reply_to(face))}"
    return Result(session, SessionReport(summary=sentences(told, then)))


def open_question(session: SessionState) -> Question | None:
    return QUESTIONS[len(session.engine.answers)] if session.phase == "prologue" else None


def reply_told(question: Question, reply: Reply) -> str:
    rating = f"({question.question.title()} {reply.rating})" if reply.rating else None
    return sentences(reply.contact and f"{reply.contact}.", reply.text, rating)


def _remember(session: SessionState, face: int) -> SessionState:
    question = QUESTIONS[len(session.engine.answers)]
    answers = (
        *session.engine.answers,
        PrologueAnswer(question.question, face, reply_told(question, question.reply_to(face))),
    )
    if len(answers) < len(QUESTIONS):
        return session.noting(answers=answers)
    return replace(session, phase="play", character=_character(answers)).noting(answers=())


def _character(answers: Sequence[PrologueAnswer]) -> Character:
    replies = {
        question.question: question.reply_to(given.roll) for question, given in zip(QUESTIONS, answers, strict=True)
    }
    health, soul, gear, vices = (replies[stat].rating or 0 for stat in STATS)
    medic, supplier, haunt, handler = (
        Contact(replies[slug].contact or "", replies[slug].text, False)
        for slug in ("health", "gear", "soul", "handler")
    )
    identity, incident, home = (replies[slug].text for slug in ("identity", "incident", "home"))
    contacts = Contacts(medic, supplier, haunt, handler)
    return Character(NAME, identity, incident, home, health, soul, gear, vices, 0, contacts)


def _sheet(session: SessionState) -> str:
    kassandra = session.kassandra
    ratings = ", ".join(f"{s.title()} {kassandra[s]} ({spoken(kassandra.condition(s) or '')})" for s in STATS)
    return f"{ratings}. Your handler is {kassandra.contacts.handler.name}."
