"""The rules that relate a session's fields to each other. Every state that play can reach obeys them.

An import must obey them too. The limit of a single field is not here: it is declared on the field, as a `Limit`.
"""

from collections.abc import Iterator

from domain.core.chance.rolls import Roll, read_faces, split_d100, sum_pool
from domain.core.errors import Fault
from domain.core.invariants import check_ids, check_that, require_limits
from domain.devils_dice.catalogue import CHOICE_OPENERS, DEBTS
from domain.devils_dice.character import MAX_RESONANCE
from domain.devils_dice.questions import QUESTIONS
from domain.devils_dice.state import HARM_BY_RANK, IMPOSSIBLE_ROLL, SessionState

require_limits(SessionState)


def check_invariants(session: SessionState) -> Iterator[Fault]:
    """Yields a fault for each invariant that a session breaks."""
    yield from _check_phase(session)
    yield from _check_prologue_answers(session)
    yield from _check_engine(session)
    yield from _check_choice(session)
    yield from _check_debt(session)
    yield from _check_bargain(session)
    contract_ids = [contract.id for contract in session.contracts]
    yield from check_ids("/contracts", contract_ids, session.engine.last_ids.contract)
    if session.foe:
        harm = HARM_BY_RANK[session.foe.rank]
        yield from check_that("/foe/harm", session.foe.harm == harm, f"must be {harm} at this rank")


def _check_phase(session: SessionState) -> Iterator[Fault]:
    """Checks that the session holds what its phase calls for, and nothing that belongs to another phase."""
    phase = session.phase
    ending = session.ending
    misfit = f"does not fit the phase “{phase}”"
    yield from check_that("/character", (session.character is None) == (phase == "prologue"), misfit)
    yield from check_that("/ending", (ending is not None) == (phase in ("escape", "ended")), misfit)
    if ending:
        yield from check_that("/ending/outcome", (ending.outcome is not None) == (phase == "ended"), misfit)
    if phase == "prologue" and (session.contracts or session.foe or session.bonus):
        yield Fault("/phase", misfit)


def _check_prologue_answers(session: SessionState) -> Iterator[Fault]:
    """Checks the answers so far. The last question's answer is never kept, since it ends the prologue."""
    answered = [answer.question for answer in session.engine.answers]
    answerable = []
    if session.phase == "prologue":
        answerable = [question.question for question in QUESTIONS[:-1]]
    if answered != answerable[: len(answered)]:
        yield Fault("/engine/answers", "must answer the prologue's questions in order, while it lasts")


def _check_engine(session: SessionState) -> Iterator[Fault]:
    engine = session.engine
    if session.phase != "play" and (engine.choice or engine.debt or engine.bargain or engine.overflow):
        yield Fault("/engine", "can owe or offer nothing outside play")
    if engine.choice and engine.debt:
        yield Fault("/engine", "cannot hold both a choice and a debt")
    if engine.overflow:
        is_full = session.character is not None and session.character.resonance == MAX_RESONANCE
        yield from check_that("/engine/overflow", is_full, "needs resonance at 6")


def _check_choice(session: SessionState) -> Iterator[Fault]:
    choice = session.engine.choice
    if choice is None:
        return
    needs_attribute = CHOICE_OPENERS[choice.kind] == "heart-to-heart"
    if needs_attribute != (choice.attribute is not None):
        yield Fault("/engine/choice", "has an attribute only in Heart to Heart")
    if choice.kind == "blows" and session.foe is None:
        yield Fault("/foe", "is needed by the open choice")


def _check_debt(session: SessionState) -> Iterator[Fault]:
    debt = session.engine.debt
    if debt is None:
        return
    if DEBTS[debt.move].is_owed_to_contact != (debt.contact is not None):
        yield Fault("/engine/debt", "has a contact only for Sign a Contract")
    if debt.move == "sign-a-contract" and not session.has_room_for_contract():
        yield Fault("/contracts", "has no room for the debt")


def _check_bargain(session: SessionState) -> Iterator[Fault]:
    bargain = session.engine.bargain
    if bargain is None:
        return
    # Taking the bargain would turn this failure into an exchange of blows with the foe.
    if bargain.move == "get-bloody" and bargain.roll.outcome == "failure" and session.foe is None:
        yield Fault("/foe", "is needed by the open bargain")
    if bargain.roll.outcome == "critical" or not _is_possible(bargain.roll):
        yield Fault("/engine/bargain/roll", IMPOSSIBLE_ROLL)


def _is_possible(roll: Roll) -> bool:
    """Says whether real dice could have given this roll."""
    # An empty pool rolls two dice, and keeps the lower.
    dice_rolled = 2 if roll.pool == 0 else roll.pool
    return (
        roll.pool == sum_pool(roll.sources)
        and len(roll.faces) == dice_rolled
        and all(1 <= face <= 6 for face in roll.faces)
        and read_faces(roll.pool, roll.faces) == (roll.kept, roll.outcome)
        and any(roll.devil == split_d100(value) for value in range(1, 101))
    )
