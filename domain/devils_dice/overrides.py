"""What the player may simply declare. The referee logs it and does not police it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from domain.core.errors import NotFound, Refused
from domain.core.game import Result
from domain.core.log import Telling
from domain.core.wording import clip, sentences, stopped
from domain.devils_dice.character import CONTACT_ROLES, Character, ContactRole, ratings_told
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.menu import MOVES
from domain.devils_dice.pending import may_end_fight, may_waive, out_of_phase, pending_in, prompt_after, refusal
from domain.devils_dice.state import ContractStatus, SessionState


def end_fight(session: SessionState) -> Result[SessionState]:
    if session.phase == "play" and session.foe is None:
        raise Refused("no-fight", "No fight is on. One starts with Get Bloody.")
    if not may_end_fight(session):
        raise refusal(session)
    told = "The fight is over: you got away, or talked them down."
    return _declared(session, replace(session, foe=None), told, Telling(beats=("end-fight",)))


def waive(session: SessionState) -> Result[SessionState]:
    pending = pending_in(session)
    if pending is None:
        raise Refused("nothing-to-waive", "Nothing is pending, so there is nothing to waive.")
    if not may_waive(pending):
        raise Refused("nothing-to-waive", "A crisis cannot be waived. Play it, or edit the sheet.")
    name = MOVES[pending.move].name
    told = f"Waived: {f'the choice from {name}' if pending.kind == 'choice' else name}. The Devil makes a note."
    return _declared(session, session.noting(choice=None, debt=None), told)


def edit_character(
    session: SessionState, fields: Mapping[str, Any], contacts: Mapping[ContactRole, Mapping[str, Any]]
) -> Result[SessionState]:
    _require_unfinished(session)
    before = session.kassandra
    after = replace(before, **fields)
    for role, changed in contacts.items():
        after = after.with_contact(role, **changed)
    overflow = session.engine.overflow and after.resonance >= before.resonance
    changes = sentences(ratings_told(before, after), *_names_told(before, after))
    told = f"The sheet is edited: {changes}" if changes else None
    return _declared(session, replace(session, character=after).noting(overflow=overflow), told)


def edit_contract(
    session: SessionState, number: int, status: ContractStatus | None, task: str | None
) -> Result[SessionState]:
    old = next((contract for contract in session.contracts if contract.id == number), None)
    if old is None:
        raise NotFound("not-found", f"There is no contract {number}. The session's `contracts` lists them.")
    _require_unfinished(session)
    new = replace(old, status=status or old.status, task=task or old.task)
    contracts = tuple(new if contract is old else contract for contract in session.contracts)
    what: str = "rewritten" if new.status == old.status else "reopened" if new.status == "open" else new.status
    what += " and rewritten" if new.status != old.status and new.task != old.task else ""
    told = None if new == old else f"Contract {what}: {stopped(new.task)}"
    telling = Telling(heading=f"Contract {what}", said=stopped(new.task), beats=(f"contract:{new.status}",))
    return _declared(
        session, replace(session, contracts=contracts), told, None if new.status == old.status else telling
    )


def _require_unfinished(session: SessionState) -> None:
    if session.phase == "ended":
        raise out_of_phase(session)


def _names_told(before: Character, after: Character) -> list[str]:
    told = [f"She now goes by {stopped(after.name)}"] if after.name != before.name else []
    told += [
        f"Her {field} is now: {stopped(clip(getattr(after, field), 120))}"
        for field in ("identity", "incident", "home")
        if getattr(after, field) != getattr(before, field)
    ]
    for role in CONTACT_ROLES:
        old, new = before.contacts[role], after.contacts[role]
        if old.lost != new.lost:
            told.append(f"Her {role} is {'lost' if new.lost else 'back'}.")
        if old.name != new.name:
            told.append(f"Her {role} is now {stopped(clip(new.name, 60))}")
        if old.description != new.description:
            told.append(f"Her {role} has a new description.")
    return told


def _declared(
    before: SessionState, after: SessionState, told: str | None, telling: Telling | None = None
) -> Result[SessionState]:
    after = before if after == before else after.noting(bargain=None)
    summary = sentences(told or "Nothing changes.", prompt_after(after))
    return Result(
        after, SessionReport(summary=summary, brief=told, telling=telling or (Telling(toll=told) if told else None))
    )
