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
    """A contact is a person or a place that Kassandra can turn to."""

    name: Annotated[str, Limit(length=limits.NAME, blank=False)]
    """The contact goes by this name in summaries and in the journal."""
    description: Annotated[str, Limit(length=limits.SENTENCE)]
    """This says who or what the contact is to her. The rules do not read it."""
    lost: bool
    """If true, the contact no longer helps her, with a die or in a crisis. A failed Heart to Heart loses a contact."""


@dataclass(frozen=True)
class Contacts:
    """Kassandra has four contacts. Naming one adds a die to Gather Information or to Sign a Contract."""

    medic: Contact
    """The medic restores her health when it reaches 0."""
    supplier: Contact
    """The supplier restores her gear when it reaches 0."""
    haunt: Contact
    """The haunt is where she goes to restore her soul when it reaches 0."""
    handler: Contact
    """The handler brings her work, and restores nothing."""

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
    """The character goes by this name, which starts as Kassandra King."""
    identity: Annotated[str, Limit(length=limits.SENTENCE)]
    """This says who she is. It starts as her answer in the prologue, and the rules do not read it."""
    incident: Annotated[str, Limit(length=limits.SENTENCE)]
    """This tells the event that set her story off. It starts as her answer in the prologue, and the rules do not read
    it."""
    home: Annotated[str, Limit(length=limits.SENTENCE)]
    """This says where she lives. It starts as her answer in the prologue, and the rules do not read it."""
    health: Annotated[int, Limit(span=STAT_SPAN)]
    """Health rates her body, from 0 to 3. At 0 she faces a crisis, in which her medic can restore it."""
    soul: Annotated[int, Limit(span=STAT_SPAN)]
    """Soul rates her bearing among other people, from 0 to 3. At 0 she faces a crisis, in which her haunt can restore
    it."""
    gear: Annotated[int, Limit(span=STAT_SPAN)]
    """Gear rates her tools, weapons and money, from 0 to 3. At 0 she faces a crisis, in which her supplier can restore
    it."""
    vices: Annotated[int, Limit(span=STAT_SPAN)]
    """Vices rates her supply of tobacco and drink, from 0 to 3. At 0 she must roll the crisis Face to Face."""
    resonance: Annotated[int, Limit(span=RESONANCE_SPAN)]
    """Resonance rates her occult power, from 0 to 6. A little adds dice to some moves, but a gain that would pass 6
    brings on the crisis Face to Face."""
    contacts: Contacts
    """She can turn to these four for help, until she loses them."""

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
