"""The prologue, in which eight dice tell Kassandra who she is."""

from collections.abc import Sequence
from dataclasses import replace

from domain.core.text.wording import join_sentences
from domain.devils_dice.character import Character, Contact, Contacts
from domain.devils_dice.questions import QUESTIONS, Question, Reply
from domain.devils_dice.state import PrologueAnswer, SessionState

HER_NAME = "Kassandra King"


def find_open_question(session: SessionState) -> Question | None:
    """Returns the question that the Devil is asking, or None once the prologue is over."""
    if session.phase != "prologue":
        return None
    return QUESTIONS[len(session.engine.answers)]


def describe_reply(question: Question, reply: Reply) -> str:
    """Returns a reply's text, with the name of any contact that it gives her and any rating that it sets."""
    parts = []
    if reply.contact:
        parts.append(f"{reply.contact}.")
    parts.append(reply.text)
    if reply.rating:
        parts.append(f"({question.question.title()} {reply.rating})")
    return join_sentences(*parts)


def answer_question(session: SessionState, face: int) -> SessionState:
    """Answers the open question with the face of one die. The last answer creates the character and begins play."""
    question = QUESTIONS[len(session.engine.answers)]
    text = describe_reply(question, question.find_reply(face))
    answers = (*session.engine.answers, PrologueAnswer(question=question.question, roll=face, text=text))
    if len(answers) < len(QUESTIONS):
        return session.with_engine(answers=answers)
    return replace(session, phase="play", character=_build_character(answers)).with_engine(answers=())


def _build_character(answers: Sequence[PrologueAnswer]) -> Character:
    replies = {}
    for question, answer in zip(QUESTIONS, answers, strict=True):
        replies[question.question] = question.find_reply(answer.roll)
    return Character(
        name=HER_NAME,
        identity=replies["identity"].text,
        incident=replies["incident"].text,
        home=replies["home"].text,
        health=_read_rating(replies["health"]),
        soul=_read_rating(replies["soul"]),
        gear=_read_rating(replies["gear"]),
        vices=_read_rating(replies["vices"]),
        resonance=0,
        contacts=Contacts(
            medic=_read_contact(replies["health"]),
            supplier=_read_contact(replies["gear"]),
            haunt=_read_contact(replies["soul"]),
            handler=_read_contact(replies["handler"]),
        ),
    )


def _read_rating(reply: Reply) -> int:
    assert reply.rating is not None
    return reply.rating


def _read_contact(reply: Reply) -> Contact:
    assert reply.contact is not None
    return Contact(name=reply.contact, description=reply.text, lost=False)
