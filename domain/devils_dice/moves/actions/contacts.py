"""Helpers for the actions in which naming a contact adds a die."""

from domain.core.errors import RuleConflict
from domain.devils_dice.character import CONTACT_ROLES, ContactRole
from domain.devils_dice.state import SessionState

CONTACT_LABEL = "With a contact, for +1 die"


def label_loyal_contacts(session: SessionState) -> dict[ContactRole, str]:
    """Returns a form's label for each contact that she has not lost."""
    labels = {}
    for role in CONTACT_ROLES:
        contact = session.kassandra.contacts[role]
        if not contact.lost:
            labels[role] = f"{contact.name} ({role})"
    return labels


def require_loyal_contact(session: SessionState, role: ContactRole | None) -> None:
    """Refuses a contact that she has lost. Naming no contact is always allowed."""
    if role and session.kassandra.contacts[role].lost:
        raise RuleConflict("contact-lost", f"Her {role} will no longer help her. Name another contact, or none.")


def find_contact_name(session: SessionState, role: ContactRole | None) -> str | None:
    if role is None:
        return None
    return session.kassandra.contacts[role].name
