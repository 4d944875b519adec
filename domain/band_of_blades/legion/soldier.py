"""Defines a soldier's sheet, and the limit of each field on it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from domain.core import limits
from domain.core.history.erasure import is_stand_in
from domain.core.limits import Limit, up_to
from domain.core.text.wording import clip

ActionName = Literal[
    "research", "rig", "scout", "maneuver", "shoot", "skirmish", "wreck", "consort", "discipline", "marshal", "sway"
]
AttributeName = Literal["insight", "prowess", "resolve"]
XpTrack = Literal[AttributeName, "free"]
Status = Literal["active", "dead", "lost"]
Footing = Literal["risky", "desperate"]
TraumaOn = Literal["last-box", "overflow"]
Playbook = Literal["rookie", "soldier", "heavy", "medic", "officer", "scout", "sniper"]
SpecialistAction = Literal["aim", "anchor", "channels", "doctor", "grit", "scrounge", "weave"]

ATTRIBUTES: dict[AttributeName, tuple[ActionName, ...]] = {
    "insight": ("research", "rig", "scout"),
    "prowess": ("maneuver", "shoot", "skirmish", "wreck"),
    "resolve": ("consort", "discipline", "marshal", "sway"),
}
"""The actions under each attribute."""
ACTIONS = ATTRIBUTES["insight"] + ATTRIBUTES["prowess"] + ATTRIBUTES["resolve"]

HARM_SLOTS = {1: 2, 2: 2, 3: 1}
"""How many wounds a sheet has room for at each level."""
HARM_LEVELS = range(1, 4)
FATAL_HARM = 4
MOST_WOUNDS = sum(HARM_SLOTS.values())
MOST_TRAUMA = 10
MOST_CORRUPTION = 6
MOST_BLIGHT = 4
MOST_XP = 99
METADATA_BYTES = 2048

PLAYER_EDITABLE_FIELDS = ("name", "notes", "abilities", "items", "traumas")
"""The fields that a player may change on their own soldier. They hold words, which the rules do not read."""

HARM_SLOTS_FAULT = "has room for two at level 1, two at level 2 and one at level 3"
SPECIALIST_FAULT = "must be rated from 0 to 4, and used no more than that"

RATING = Limit(span=up_to(4))
_RATINGS = replace(RATING, keys=ACTIONS, message="must rate known actions from 0 to 4")
_XP = Limit(span=up_to(MOST_XP))
_LINES = Limit(length=limits.NAME, count=up_to(20), message="must be at most 20 short lines")
_METADATA = Limit(length=METADATA_BYTES, count=up_to(METADATA_BYTES), follows_from_rule=True)


@dataclass(frozen=True)
class Harm:
    """One wound. There are two slots at level 1, two at level 2 and one at level 3."""

    level: Annotated[int, Limit(span=HARM_LEVELS, follows_from_rule=True)]
    text: Annotated[str, Limit(length=limits.SENTENCE)]


@dataclass(frozen=True)
class Specialist:
    """A specialist action, which is not rolled. It can be used as many times in a mission as it is rated."""

    action: SpecialistAction
    rating: Annotated[int, RATING] = 1
    used: Annotated[int, RATING] = 0


@dataclass(frozen=True)
class Xp:
    """A soldier's experience. It is marked in one attribute, or is free to spend on any."""

    insight: Annotated[int, _XP] = 0
    prowess: Annotated[int, _XP] = 0
    resolve: Annotated[int, _XP] = 0
    free: Annotated[int, _XP] = 0

    @property
    def total(self) -> int:
        return self.insight + self.prowess + self.resolve + self.free

    @property
    def by_track(self) -> dict[XpTrack, int]:
        return {"insight": self.insight, "prowess": self.prowess, "resolve": self.resolve, "free": self.free}


@dataclass(frozen=True, kw_only=True)
class Soldier:
    """One character of a campaign.

    The names of the fields are public, and are stored. A new field needs a default, so that stored games still load,
    and a `Limit`. To let requests set it, add an input of the same name to `SheetMove` in `moves/characters.py`.
    """

    id: int
    name: Annotated[str, Limit(length=limits.NAME, blank=False)]
    status: Status
    actions: Annotated[dict[str, int], _RATINGS]
    """The rating of each action. An action that is left out is rated 0."""
    threat: Annotated[int, Limit(span=up_to(10))]
    scale: Annotated[int, Limit(span=range(1, 8))]
    armor: Annotated[int, Limit(span=up_to(10))]
    stress: Annotated[int, Limit(span=up_to(20))]
    stress_boxes: Annotated[int, Limit(span=range(1, 21))]
    trauma: Annotated[int, Limit(span=up_to(MOST_TRAUMA))]
    trauma_boxes: Annotated[int, Limit(span=range(1, MOST_TRAUMA + 1))]
    corruption: Annotated[int, Limit(span=up_to(MOST_CORRUPTION))]
    blight: Annotated[int, Limit(span=up_to(MOST_BLIGHT))]
    harm: Annotated[tuple[Harm, ...], Limit(count=up_to(MOST_WOUNDS), follows_from_rule=True)]
    assisted_by: int | None
    playbook: Playbook | None = None
    notes: Annotated[str, Limit(length=limits.SENTENCE)] = ""
    specialist: Annotated[Specialist | None, Limit(message=SPECIALIST_FAULT)] = None
    xp: Xp = field(default_factory=Xp)
    healing: Annotated[tuple[int, ...], Limit(span=up_to(2), count=range(3, 4), follows_from_rule=True)] = (0, 0, 0)
    """The ticks of healing at levels 1 to 3. A level clears at as many ticks as its number."""
    footing: Footing | None = None
    """A worse position that they have suffered, which lasts until their next roll. The game master weighs it."""
    abilities: Annotated[tuple[str, ...], _LINES] = ()
    """Like `items` and `traumas`, these are the table's own words. The rules do not read them."""
    items: Annotated[tuple[str, ...], _LINES] = ()
    traumas: Annotated[tuple[str, ...], _LINES] = ()
    external_id: Annotated[str | None, Limit(length=limits.NAME)] = None
    """Another tool's id for them. Like `metadata`, it is null for anyone but the owner."""
    metadata: Annotated[dict[str, str] | None, _METADATA] = field(default_factory=dict)

    @property
    def short_name(self) -> str:
        """The name, cut short enough that a summary which names many soldiers still has room for its outcome."""
        return clip(self.name, 40)

    @property
    def is_active(self) -> bool:
        return self.status == "active"

    @property
    def is_worn_out(self) -> bool:
        """Says whether they have marked their last trauma or blight, which loses them to the Legion."""
        return self.trauma >= self.trauma_boxes or self.blight >= MOST_BLIGHT

    @property
    def is_incapacitated(self) -> bool:
        """Says whether level 3 harm stops them from rolling without a push."""
        return bool(self.harm) and self.assisted_by is None and self.has_harm(3)

    def has_harm(self, level: int) -> bool:
        return any(harm.level == level for harm in self.harm)

    def get_rating(self, action: str) -> int:
        return self.actions.get(action, 0)

    def rate_attribute(self, attribute: AttributeName) -> int:
        """Counts the attribute's actions that are rated 1 or more. A specialist action counts towards insight."""
        rating = len([action for action in ATTRIBUTES[attribute] if self.actions.get(action)])
        if attribute == "insight" and self.specialist is not None and self.specialist.rating > 0:
            rating += 1
        return rating

    def rate_attributes(self) -> dict[str, int]:
        """Returns the rating of every attribute, by name."""
        return {attribute: self.rate_attribute(attribute) for attribute in ATTRIBUTES}


# A field that was added since the first release does not belong here. Give it a default in `Soldier`.
_RECRUIT = Soldier(
    id=0,
    name="",
    status="active",
    actions={},
    threat=1,
    scale=1,
    armor=0,
    stress=0,
    stress_boxes=6,
    trauma=0,
    trauma_boxes=2,
    corruption=0,
    blight=0,
    harm=(),
    assisted_by=None,
)


def make_recruit(character_id: int, name: str) -> Soldier:
    """Returns a new soldier with a blank sheet."""
    return replace(_RECRUIT, id=character_id, name=name, actions={}, metadata={})


def get_attribute_of(action: ActionName) -> AttributeName:
    """Returns the attribute that an action is listed under."""
    return next(attribute for attribute, actions in ATTRIBUTES.items() if action in actions)


def does_harm_fit(levels: Iterable[int]) -> bool:
    """Says whether a sheet has a slot for a wound at each of these levels."""
    return all(count <= HARM_SLOTS.get(level, 0) for level, count in Counter(levels).items())


def does_healing_fit(healing: Iterable[int]) -> bool:
    """Says whether each level of harm has fewer ticks of healing than would clear it."""
    return all(0 <= ticks < level for level, ticks in enumerate(healing, 1))


def does_metadata_fit(metadata: Mapping[str, str] | None) -> bool:
    """Says whether metadata, with its names, is within `METADATA_BYTES`."""
    if metadata is None:
        return True
    size = 0
    for name, text in metadata.items():
        # The stand-in for an erased name may be longer than the name was, so it counts as one byte.
        size += 1 if is_stand_in(name) else len(name.encode())
        size += len(text.encode())
    return size <= METADATA_BYTES
