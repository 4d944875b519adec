"""What is true of every story that the rules can reach. An import must pass the same test."""

from collections.abc import Iterator

from domain.core import limits
from domain.core.errors import Fault
from domain.core.invariants import holds, is_written, no_longer, numbered, within
from domain.core.rolls import devil_at, pool_of, read_faces
from domain.devils_dice.character import CONTACT_ROLES, RESONANCE_SPAN, STAT_SPAN, STATS, Character
from domain.devils_dice.options import CHOICE_MOVES
from domain.devils_dice.questions import QUESTIONS
from domain.devils_dice.state import HARM, MOST_CONTRACTS, OpenBargain, SessionState


def faults_in(session: SessionState) -> Iterator[Fault]:
    yield from _phase(session)
    yield from _character(session.character) if session.character else ()
    yield from _waiting(session)
    yield from _bargain(session.engine.bargain) if session.engine.bargain else ()
    ids = [contract.id for contract in session.contracts]
    yield from numbered("/contracts", ids, session.engine.last_ids.contract, MOST_CONTRACTS)
    for place, contract in enumerate(session.contracts):
        yield from is_written(f"/contracts/{place}/task", contract.task, limits.SENTENCE)
    if foe := session.foe:
        yield from holds("/foe/harm", foe.harm == HARM[foe.rank], f"must be {HARM[foe.rank]} at this rank")
        yield from no_longer("/foe/name", foe.name, limits.NAME)
    if opening := session.opening:
        yield from no_longer("/opening/place", opening.place, limits.SENTENCE)
        yield from no_longer("/opening/job", opening.job, limits.SENTENCE)
    if streak := session.engine.streak:
        yield from within("/engine/streak/length", streak.length, range(1, limits.LARGEST_ID // 2))


def _phase(session: SessionState) -> Iterator[Fault]:
    phase, ending, answers = session.phase, session.ending, session.engine.answers
    misfit = f"does not fit the phase “{phase}”"
    yield from holds("/character", (session.character is None) == (phase == "prologue"), misfit)
    yield from holds("/ending", (ending is not None) == (phase in ("escape", "ended")), misfit)
    if ending:
        yield from holds("/ending/outcome", (ending.outcome is not None) == (phase == "ended"), misfit)
        yield from is_written("/ending/reason", ending.reason, limits.SENTENCE)
    yield from holds("/phase", phase != "prologue" or not (session.contracts or session.foe or session.bonus), misfit)
    asked = [question.question for question in QUESTIONS[:-1]] if phase == "prologue" else []
    in_order = [answer.question for answer in answers] == asked[: len(answers)]
    yield from holds("/engine/answers", in_order, "must answer the prologue's questions in order, while it lasts")
    for place, answer in enumerate(answers):
        yield from within(f"/engine/answers/{place}/roll", answer.roll, range(1, 7))
        yield from no_longer(f"/engine/answers/{place}/text", answer.text, limits.SENTENCE)


def _character(kassandra: Character) -> Iterator[Fault]:
    for stat in STATS:
        yield from within(f"/character/{stat}", kassandra[stat], STAT_SPAN)
    yield from within("/character/resonance", kassandra.resonance, RESONANCE_SPAN)
    yield from is_written("/character/name", kassandra.name)
    for field in ("identity", "incident", "home"):
        yield from no_longer(f"/character/{field}", getattr(kassandra, field), limits.SENTENCE)
    for role in CONTACT_ROLES:
        contact = kassandra.contacts[role]
        yield from is_written(f"/character/contacts/{role}/name", contact.name)
        yield from no_longer(f"/character/contacts/{role}/description", contact.description, limits.SENTENCE)


def _waiting(session: SessionState) -> Iterator[Fault]:
    engine, choice, debt = session.engine, session.engine.choice, session.engine.debt
    waits = bool(choice or debt or engine.bargain or engine.overflow)
    yield from holds("/engine", session.phase == "play" or not waits, "can owe or offer nothing outside play")
    yield from holds("/engine", not (choice and debt), "cannot hold both a choice and a debt")
    full = session.character is not None and session.character.resonance == RESONANCE_SPAN[-1]
    yield from holds("/engine/overflow", full or not engine.overflow, "needs resonance at 6")
    if choice:
        mends = CHOICE_MOVES[choice.kind] == "heart-to-heart"
        yield from holds("/engine/choice", mends == bool(choice.attribute), "has an attribute only in Heart to Heart")
        yield from holds("/foe", choice.kind != "blows" or bool(session.foe), "is needed by the open choice")
        yield from within("/engine/choice/seq", choice.seq, range(1, limits.LARGEST_ID))
    if debt:
        signs = debt.move == "sign-a-contract"
        yield from holds("/engine/debt", signs == bool(debt.contact), "has a contact only for Sign a Contract")
        yield from holds("/contracts", not signs or len(session.contracts) < MOST_CONTRACTS, "has no room for the debt")
    if engine.bargain and engine.bargain.move == "get-bloody" and engine.bargain.roll.outcome == "failure":
        yield from holds("/foe", bool(session.foe), "is needed by the open bargain")


def _bargain(bargain: OpenBargain) -> Iterator[Fault]:
    roll = bargain.roll
    sound = (
        roll.pool == pool_of(roll.sources)
        and len(roll.sources) <= 10
        and all(len(source.reason) <= limits.NAME for source in roll.sources)
        and len(roll.faces) == (roll.pool or 2) <= 10
        and all(1 <= face <= 6 for face in roll.faces)
        and read_faces(roll.pool, roll.faces) == (roll.kept, roll.outcome)
        and roll.outcome != "critical"
        and roll.devil in [devil_at(value) for value in range(1, 101)]
    )
    yield from holds("/engine/bargain/roll", sound, "must be a roll that could happen, short of a critical")
    yield from within("/engine/bargain/seq", bargain.seq, range(1, limits.LARGEST_ID))
