"""What the player may simply declare. The referee logs it and does not police it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from domain.core import limits
from domain.core.errors import NotFound, Refused
from domain.core.inputs import IDS, Ask, InPath, Inputs, plain
from domain.core.log import Telling
from domain.core.moves import words
from domain.core.offers import Offer
from domain.core.read_only import OwnId, read_only, require_unchanged
from domain.core.turns import Result, Turn
from domain.core.wording import clip, sentences, stopped
from domain.devils_dice.character import (
    CONDITIONS,
    CONTACT_ROLES,
    RESONANCE_SPAN,
    STAT_SPAN,
    Character,
    ContactRole,
    ratings_told,
)
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.menu import name_of
from domain.devils_dice.moves.base import Now, SessionMove
from domain.devils_dice.pending import may_end_fight, may_waive, out_of_phase, pending_in, prompt_after, refusal
from domain.devils_dice.state import ContractStatus, SessionState

_Name = Annotated[str | None, Ask(length=limits.NAME, typed=True)]
_Condition = Annotated[str | None, Ask(length=limits.NAME, typed=False)]
_Rating = Annotated[int | None, Ask(span=STAT_SPAN)]
_Sentence = Annotated[str | None, words()]


class EndFight(SessionMove, id="end-fight", title="End the fight", path="/end-fight"):
    """She got away, or talked them down."""

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if may_end_fight(now.session):
            yield cls.offer("End the fight: get away, or talk them down")

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        if session.phase == "play" and session.foe is None:
            raise Refused("no-fight", "No fight is on. One starts with Get Bloody.")
        if not may_end_fight(session):
            raise refusal(session)
        told = "The fight is over: you got away, or talked them down."
        return _declared(session, replace(session, foe=None), told, Telling(beats=("end-fight",)))


class Waive(
    SessionMove, id="waive", title="Waive what is owed", path="/waive", listed="also", governed_by=("overrides",)
):
    """Overrules an open choice or an owed move. It is logged, and is never in `next`."""

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if may_waive(now.pending):
            yield cls.offer()

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        pending = pending_in(session)
        if pending is None:
            raise Refused("nothing-to-waive", "Nothing is pending, so there is nothing to waive.")
        if not may_waive(pending):
            raise Refused("nothing-to-waive", "A crisis cannot be waived. Play it, or edit the sheet.")
        name = name_of(pending.move)
        told = f"Waived: {f'the choice from {name}' if pending.kind == 'choice' else name}. The Devil makes a note."
        return _declared(session, session.noting(choice=None, debt=None), told)


class ContactEdit(Inputs):
    """Changes to one contact."""

    name: _Name = None
    description: Annotated[str | None, words(blank=True)] = None
    lost: Annotated[bool | None, Ask()] = None


class ContactsEdit(Inputs):
    """Changes to any of the contacts."""

    medic: Annotated[ContactEdit | None, Ask()] = None
    supplier: Annotated[ContactEdit | None, Ask()] = None
    haunt: Annotated[ContactEdit | None, Ask()] = None
    handler: Annotated[ContactEdit | None, Ask()] = None


class ConditionsAsRead(Inputs):
    """The conditions that the sheet showed. They follow from the ratings, so edit those."""

    health: _Condition = None
    soul: _Condition = None
    gear: _Condition = None
    vices: _Condition = None
    resonance: _Condition = None


class _Edit(SessionMove, method="PATCH", logged_as="edit", listed="also"):
    pass


class SheetEdit(
    _Edit,
    id="edit-character",
    title="Edit Kassandra's sheet",
    path="/character",
    operation="editSheet",
    governed_by=("overrides",),
):
    """Sets fields of Kassandra's sheet. It is logged, and can be undone."""

    example = {"gear": 3}

    name: _Name = None
    health: _Rating = None
    soul: _Rating = None
    gear: _Rating = None
    vices: _Rating = None
    resonance: Annotated[int | None, Ask(span=RESONANCE_SPAN)] = None
    contacts: Annotated[ContactsEdit | None, Ask()] = None
    identity: _Sentence = None
    incident: _Sentence = None
    home: _Sentence = None
    conditions: Annotated[ConditionsAsRead | None, read_only()] = None

    def house_rules_needed(self) -> tuple[str, ...]:
        return self.spec.governed_by if self.edits().keys() & {*CONDITIONS, "contacts"} else ()

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if now.session.phase not in ("prologue", "ended"):
            yield cls.offer()

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        fields = self.edits()
        contacts = plain(fields.pop("contacts", {}))
        _require_unfinished(session)
        before = session.kassandra
        after = replace(before, **fields)
        for role, changed in contacts.items():
            after = after.with_contact(role, **changed)
        require_unchanged(self, {"conditions": _list_conditions(before)}, {"conditions": _list_conditions(after)})
        overflow = session.engine.overflow and after.resonance >= before.resonance
        changes = sentences(ratings_told(before, after), *_names_told(before, after))
        told = f"The sheet is edited: {changes}" if changes else None
        return _declared(session, replace(session, character=after).noting(overflow=overflow), told)


class ContractEdit(_Edit, id="edit-contract", title="Edit a contract", path="/contracts/{n}"):
    """Closes, reopens or rewords a contract."""

    example = {"status": "fulfilled"}

    status: Annotated[ContractStatus | None, Ask()] = None
    task: _Sentence = None
    id: OwnId = None
    contact: Annotated[ContactRole | None, read_only(may_be_null=True)] = None
    contract: Annotated[int, Ask(span=IDS, in_path=InPath())]

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if now.session.contracts and now.session.phase != "ended":
            yield cls.offer(contract={each.id: each.task for each in now.session.contracts})

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        old = next((contract for contract in session.contracts if contract.id == self.contract), None)
        if old is None:
            raise NotFound("not-found", f"There is no contract {self.contract}. The session's `contracts` lists them.")
        _require_unfinished(session)
        require_unchanged(self, {"id": old.id, "contact": old.contact})
        new = replace(old, status=self.status or old.status, task=self.task or old.task)
        contracts = tuple(new if contract is old else contract for contract in session.contracts)
        what: str = "rewritten" if new.status == old.status else "reopened" if new.status == "open" else new.status
        what += " and rewritten" if new.status != old.status and new.task != old.task else ""
        told = None if new == old else f"Contract {what}: {stopped(new.task)}"
        telling = Telling(heading=f"Contract {what}", said=stopped(new.task), beats=(f"contract:{new.status}",))
        return _declared(
            session, replace(session, contracts=contracts), told, None if new.status == old.status else telling
        )


def _list_conditions(kassandra: Character) -> dict[str, str | None]:
    return {attribute: kassandra.condition(attribute) for attribute in CONDITIONS}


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
