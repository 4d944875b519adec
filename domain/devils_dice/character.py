"""Kassandra's character sheet: her five attributes, and the four contacts that she leans on."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from domain.core import limits
from domain.core.limits import Limit
from domain.core.text.wording import unslugify

Attribute = Literal["health", "soul", "gear", "vices", "resonance"]
Stat = Literal["health", "soul", "gear", "vices"]
"""The attributes that she can run out of, which are all but resonance."""
Mendable = Literal["health", "soul", "gear"]
"""The attributes that a contact can restore."""
ContactRole = Literal["medic", "supplier", "haunt", "handler"]

STATS: tuple[Stat, ...] = ("health", "soul", "gear", "vices")
ATTRIBUTES: tuple[Attribute, ...] = (*STATS, "resonance")
CONTACT_ROLES: tuple[ContactRole, ...] = ("medic", "supplier", "haunt", "handler")
MENDED_BY: dict[Mendable, ContactRole] = {"health": "medic", "soul": "haunt", "gear": "supplier"}

MAX_STAT = 3
MAX_RESONANCE = 6
STAT_SPAN = limits.up_to(MAX_STAT)
RESONANCE_SPAN = limits.up_to(MAX_RESONANCE)

CONDITIONS: dict[Attribute, tuple[str | None, ...]] = {
    "health": (None, "broken", "bruised", "strong"),
    "soul": (None, "cynical", "angry", "confident"),
    "gear": (None, "poor", "prepared", "well-off"),
    "vices": (None, "painfully-sober", "buzzed", "drunk"),
    "resonance": (
        None,
        "premonitions",
        "premonitions",
        "premonitions",
        "see-beyond-the-veil",
        "see-beyond-the-veil",
        "power-overwhelming",
    ),
}
"""The book's word for each rating of each attribute, starting from 0."""

MEANINGS: dict[Attribute, str] = {
    "health": "How much fight is left in your body.",
    "soul": "How you carry yourself around other people.",
    "gear": "Your tools, weapons, relics and bribe money.",
    "vices": "The smokes and liquor that keep you thinking.",
    "resonance": "The strange power in your blood. A little helps; too much ends you.",
}


@dataclass(frozen=True)
class Contact:
    """A person or a place that Kassandra can turn to."""

    name: Annotated[str, Limit(length=limits.NAME, blank=False)]
    description: Annotated[str, Limit(length=limits.SENTENCE)]
    lost: bool


@dataclass(frozen=True)
class Contacts:
    """Kassandra's contacts. The medic mends health, the supplier gear and the haunt soul. The handler brings jobs."""

    medic: Contact
    supplier: Contact
    haunt: Contact
    handler: Contact

    def __getitem__(self, role: ContactRole) -> Contact:
        match role:
            case "medic":
                return self.medic
            case "supplier":
                return self.supplier
            case "haunt":
                return self.haunt
            case "handler":
                return self.handler


@dataclass(frozen=True)
class Character:
    """Kassandra as the state holds her. Index her by an attribute to get its rating."""

    name: Annotated[str, Limit(length=limits.NAME, blank=False)]
    identity: Annotated[str, Limit(length=limits.SENTENCE)]
    incident: Annotated[str, Limit(length=limits.SENTENCE)]
    home: Annotated[str, Limit(length=limits.SENTENCE)]
    health: Annotated[int, Limit(span=STAT_SPAN)]
    soul: Annotated[int, Limit(span=STAT_SPAN)]
    gear: Annotated[int, Limit(span=STAT_SPAN)]
    vices: Annotated[int, Limit(span=STAT_SPAN)]
    resonance: Annotated[int, Limit(span=RESONANCE_SPAN)]
    contacts: Contacts

    def __getitem__(self, attribute: Attribute) -> int:
        match attribute:
            case "health":
                return self.health
            case "soul":
                return self.soul
            case "gear":
                return self.gear
            case "vices":
                return self.vices
            case "resonance":
                return self.resonance

    def get_condition(self, attribute: Attribute) -> str | None:
        """Returns the book's word for an attribute's present rating. There is none at 0."""
        return CONDITIONS[attribute][self[attribute]]

    def describe_rating(self, attribute: Attribute) -> str:
        """Returns a text such as `Health 2 (bruised)`."""
        rating = f"{attribute.title()} {self[attribute]}"
        condition = self.get_condition(attribute)
        if condition is None:
            return rating
        return f"{rating} ({unslugify(condition)})"

    def list_empty_attributes(self) -> list[Mendable]:
        """Returns the attributes that are at 0 and that a contact could restore."""
        return [attribute for attribute in MENDED_BY if self[attribute] == 0]

    def with_rating(self, attribute: Attribute, rating: int) -> "Character":
        """Returns a copy with one attribute set. A rating beyond the attribute's scale stops at the end of it."""
        highest = MAX_RESONANCE if attribute == "resonance" else MAX_STAT
        changes: dict[str, Any] = {attribute: min(max(rating, 0), highest)}
        return replace(self, **changes)

    def with_contact(self, role: ContactRole, contact: Contact) -> "Character":
        """Returns a copy with one contact replaced."""
        changes: dict[str, Contact] = {role: contact}
        return replace(self, contacts=replace(self.contacts, **changes))


def describe_rating_changes(before: Character, after: Character) -> str | None:
    """Returns a sentence such as `Health 2 → 0.` for each attribute that changed, or None if none did."""
    changes = [
        f"{attribute.title()} {before[attribute]} → {after[attribute]}."
        for attribute in ATTRIBUTES
        if before[attribute] != after[attribute]
    ]
    if not changes:
        return None
    return " ".join(changes)
