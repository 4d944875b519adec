"""Eight dice tell Kassandra who she is."""

from collections.abc import Sequence
from dataclasses import replace

from domain.core.wording import sentences
from domain.devils_dice.character import STATS, Character, Contact, Contacts
from domain.devils_dice.questions import QUESTIONS, Question, Reply
from domain.devils_dice.state import PrologueAnswer, SessionState

NAME = "Kassandra King"


def open_question(session: SessionState) -> Question | None:
    return QUESTIONS[len(session.engine.answers)] if session.phase == "prologue" else None


def reply_told(question: Question, reply: Reply) -> str:
    rating = f"({question.question.title()} {reply.rating})" if reply.rating else None
    return sentences(reply.contact and f"{reply.contact}.", reply.text, rating)


def remember(session: SessionState, face: int) -> SessionState:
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
