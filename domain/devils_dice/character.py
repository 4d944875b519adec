"""Kassandra: her five attributes, and the people she leans on."""

from dataclasses import dataclass, replace
from typing import Any, Literal

Stat = Literal["health", "soul", "gear", "vices"]
Attribute = Literal["health", "soul", "gear", "vices", "resonance"]
Mendable = Literal["health", "soul", "gear"]
ContactRole = Literal["medic", "supplier", "haunt", "handler"]

STATS: tuple[Stat, ...] = ("health", "soul", "gear", "vices")
CONTACT_ROLES: tuple[ContactRole, ...] = ("medic", "supplier", "haunt", "handler")
MENDED_BY: dict[Mendable, ContactRole] = {"health": "medic", "soul": "haunt", "gear": "supplier"}
STAT_SPAN = range(4)
RESONANCE_SPAN = range(7)

CONDITIONS: dict[Attribute, tuple[str | None, ...]] = {
    "health": (None, "broken", "bruised", "strong"),
    "soul": (None, "cynical", "angry", "confident"),
    "gear": (None, "poor", "prepared", "well-off"),
    "vices": (None, "painfully-sober", "buzzed", "drunk"),
    "resonance": (None, *["premonitions"] * 3, *["see-beyond-the-veil"] * 2, "power-overwhelming"),
}
MEANINGS: dict[Attribute, str] = {
    "health": "How much fight is left in your body.",
    "soul": "How you carry yourself around other people.",
    "gear": "Your tools, weapons, relics and bribe money.",
    "vices": "The smokes and liquor that keep you thinking.",
    "resonance": "The strange power in your blood. A little helps; too much ends you.",
}


@dataclass(frozen=True)
class Contact:
    """Someone, or somewhere, that she can turn to."""

    name: str
    description: str
    lost: bool


@dataclass(frozen=True)
class Contacts:
    """The medic mends health, the supplier gear and the haunt soul. The handler brings the jobs."""

    medic: Contact
    supplier: Contact
    haunt: Contact
    handler: Contact

    def __getitem__(self, role: ContactRole) -> Contact:
        contact: Contact = getattr(self, role)
        return contact


@dataclass(frozen=True)
class Character:
    name: str
    identity: str
    incident: str
    home: str
    health: int
    soul: int
    gear: int
    vices: int
    resonance: int
    contacts: Contacts

    def __getitem__(self, attribute: Attribute) -> int:
        rating: int = getattr(self, attribute)
        return rating

    def condition(self, attribute: Attribute) -> str | None:
        return CONDITIONS[attribute][self[attribute]]

    def rated(self, attribute: Attribute, rating: int) -> "Character":
        top = RESONANCE_SPAN[-1] if attribute == "resonance" else STAT_SPAN[-1]
        fields: dict[str, Any] = {attribute: min(max(rating, 0), top)}
        return replace(self, **fields)

    def with_contact(self, role: ContactRole, **fields: Any) -> "Character":
        changed: dict[str, Contact] = {role: replace(self.contacts[role], **fields)}
        return replace(self, contacts=replace(self.contacts, **changed))


def ratings_told(before: Character, after: Character) -> str:
    """Such as `Health 2 → 0.`, for each attribute that moved."""
    return " ".join(
        f"{attribute.title()} {before[attribute]} → {after[attribute]}."
        for attribute in CONDITIONS
        if before[attribute] != after[attribute]
    )
