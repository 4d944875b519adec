"""The move that edits Kassandra's sheet by hand."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from domain.core import limits
from domain.core.play.inputs import Ask, Inputs
from domain.core.play.offers import Offer
from domain.core.play.read_only import read_only, require_unchanged
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import add_full_stop, clip, join_sentences
from domain.devils_dice.character import (
    ATTRIBUTES,
    CONTACT_ROLES,
    Character,
    Contact,
    ContactRole,
    describe_rating_changes,
)
from domain.devils_dice.entry import RULED_FIELDS
from domain.devils_dice.moves.overrides.base import SessionEdit, finish_override, require_unfinished
from domain.devils_dice.situation import SessionSituation
from domain.devils_dice.state import SessionState

_Rating = Annotated[int | None, Ask()]
_Words = Annotated[str | None, Ask(typed=True, blank=False)]
_Condition = Annotated[str | None, Ask(length=limits.NAME, typed=False)]


class ContactEdit(Inputs):
    """This changes one contact. Only the fields that are sent change."""

    limits_from = Contact

    name: _Words = None
    description: Annotated[str | None, Ask(typed=True)] = None
    lost: Annotated[bool | None, Ask()] = None


class ContactsEdit(Inputs):
    """This changes any of Kassandra's four contacts. Those that are left out stay as they are."""

    medic: Annotated[ContactEdit | None, Ask(about="This changes the contact who restores her health.")] = None
    supplier: Annotated[ContactEdit | None, Ask(about="This changes the contact who restores her gear.")] = None
    haunt: Annotated[ContactEdit | None, Ask(about="This changes the contact who restores her soul.")] = None
    handler: Annotated[ContactEdit | None, Ask(about="This changes the contact who brings her work.")] = None

    def apply_to(self, kassandra: Character) -> Character:
        edits = self.get_given()
        for role in CONTACT_ROLES:
            if role in edits:
                contact = replace(kassandra.contacts[role], **edits[role].get_given())
                kassandra = kassandra.with_contact(role, contact)
        return kassandra


class ConditionsAsRead(Inputs):
    """These are taken only so that a sheet can be sent back as it was read. They follow from the ratings, so edit
    those."""

    health: _Condition = None
    """This must be the word for her health rating, before or after the edit. It changes nothing."""
    soul: _Condition = None
    """This must be the word for her soul rating, before or after the edit. It changes nothing."""
    gear: _Condition = None
    """This must be the word for her gear rating, before or after the edit. It changes nothing."""
    vices: _Condition = None
    """This must be the word for her vices rating, before or after the edit. It changes nothing."""
    resonance: _Condition = None
    """This must be the word for her resonance rating, before or after the edit. It changes nothing."""


class SheetEdit(
    SessionEdit,
    id="edit-character",
    title="Edit Kassandra's sheet",
    path="/character",
    operation="editSheet",
    governed_by=("overrides",),
):
    """Sets fields of Kassandra's sheet. It is logged, and can be undone."""

    example = {"gear": 3}
    # It has no beats, because it is no part of the story.
    phrases = {}
    limits_from = Character

    name: _Words = None
    health: _Rating = None
    soul: _Rating = None
    gear: _Rating = None
    vices: _Rating = None
    resonance: _Rating = None
    contacts: Annotated[
        ContactsEdit | None,
        Ask(about="Only the contacts that you send here change, and only in the fields that you send."),
    ] = None
    identity: _Words = None
    incident: _Words = None
    home: _Words = None
    conditions: Annotated[ConditionsAsRead | None, read_only()] = None

    def list_house_rules_needed(self) -> tuple[str, ...]:
        """Applies the house rule only to the ratings and the contacts. Any player may reword the rest."""
        if any(name in RULED_FIELDS for name in self.get_edits()):
            return self.spec.governed_by
        return ()

    @classmethod
    def list_offers(cls, situation: SessionSituation) -> Iterator[Offer]:
        if situation.session.phase not in ("prologue", "ended"):
            yield cls.offer()

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        require_unfinished(session)
        before = session.kassandra
        after = self._apply_to(before)
        require_unchanged(self, {"conditions": _list_conditions(before)}, {"conditions": _list_conditions(after)})

        edited_session = replace(session, character=after)
        if after.resonance < before.resonance:
            edited_session = edited_session.with_engine(overflow=False)

        changes = _describe_changes(before, after)
        brief = f"The sheet is edited: {changes}" if changes else None
        return finish_override(session, edited_session, brief)

    def _apply_to(self, kassandra: Character) -> Character:
        edits = self.get_edits()
        if self.contacts:
            del edits["contacts"]
            kassandra = self.contacts.apply_to(kassandra)
        return replace(kassandra, **edits)


def _list_conditions(kassandra: Character) -> dict[str, str | None]:
    return {attribute: kassandra.get_condition(attribute) for attribute in ATTRIBUTES}


def _describe_changes(before: Character, after: Character) -> str:
    """Returns a sentence for each thing that differs between two sheets."""
    changes = [describe_rating_changes(before, after)]
    if after.name != before.name:
        changes.append(f"She now goes by {add_full_stop(after.name)}")
    changes.append(_describe_rewording("identity", before.identity, after.identity))
    changes.append(_describe_rewording("incident", before.incident, after.incident))
    changes.append(_describe_rewording("home", before.home, after.home))
    for role in CONTACT_ROLES:
        changes.extend(_describe_contact_changes(role, before.contacts[role], after.contacts[role]))
    return join_sentences(*changes)


def _describe_rewording(field_name: str, before: str, after: str) -> str | None:
    if after == before:
        return None
    return f"Her {field_name} is now: {add_full_stop(clip(after, 120))}"


def _describe_contact_changes(role: ContactRole, before: Contact, after: Contact) -> Iterator[str]:
    if after.lost and not before.lost:
        yield f"Her {role} is lost."
    if before.lost and not after.lost:
        yield f"Her {role} is back."
    if after.name != before.name:
        yield f"Her {role} is now {add_full_stop(clip(after.name, 60))}"
    if after.description != before.description:
        yield f"Her {role} has a new description."
