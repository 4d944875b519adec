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
    """This is one wound. A sheet has room for two at level 1, two at level 2 and one at level 3."""

    level: Annotated[int, Limit(span=HARM_LEVELS, follows_from_rule=True)]
    """A wound of level 1 takes 1 from a roll's effect, and one of level 2 takes a die. At level 3 the character needs
    help or a push to act."""
    text: Annotated[str, Limit(length=limits.SENTENCE)]
    """This describes the wound, and may be empty."""


@dataclass(frozen=True)
class Specialist:
    """A specialist action is a talent that is not rolled. It can be used as many times in a mission as it is rated."""

    action: SpecialistAction
    """`aim`, `anchor` and `doctor` help with an action roll, and `grit` helps with resisting. The others work only in
    the story."""
    rating: Annotated[int, RATING] = 1
    """The character can use it this many times in each mission, from 0 to 4."""
    used: Annotated[int, RATING] = 0
    """They have used it this many times, which is at most `rating`. It returns to 0 when they set out on a mission."""


@dataclass(frozen=True)
class Xp:
    """A character spends 6 experience points to raise an action's rating by 1."""

    insight: Annotated[int, _XP] = 0
    """These points can raise only research, rig and scout."""
    prowess: Annotated[int, _XP] = 0
    """These points can raise only maneuver, shoot, skirmish and wreck."""
    resolve: Annotated[int, _XP] = 0
    """These points can raise only consort, discipline, marshal and sway."""
    free: Annotated[int, _XP] = 0
    """These points can raise any action. A character earns them by surviving a mission."""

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
    """The server numbers a campaign's characters from 1, and never uses a number twice."""
    name: Annotated[str, Limit(length=limits.NAME, blank=False)]
    """The character goes by this name in summaries and in the journal."""
    status: Status
    """Only an `active` character can act. Fatal harm makes them `dead`, and their last trauma or blight makes them
    `lost`."""
    actions: Annotated[dict[str, int], _RATINGS]
    """Each action, such as `skirmish`, is rated from 0 to 4, and rolls that many dice. An action that is left out is
    rated 0."""
    threat: Annotated[int, Limit(span=up_to(10))]
    """Threat rates how skilled or deadly the character is, from 0 to 10. A roll compares it with the opposition's."""
    scale: Annotated[int, Limit(span=range(1, 8))]
    """Scale rates how many people the character counts as, from 1 for one or two up to 7 for a battalion. A roll
    compares it with the opposition's."""
    armor: Annotated[int, Limit(span=up_to(10))]
    """The character can spend this much armor, and each point reduces a consequence by 1. What they took on a mission
    comes back when it ends."""
    stress: Annotated[int, Limit(span=up_to(20))]
    """The character takes stress to push, assist and resist. When it fills `stress_boxes`, or passes it under
    `trauma_on: overflow`, it clears and they gain a trauma."""
    stress_boxes: Annotated[int, Limit(span=range(1, 21))]
    """The character has room for this much stress. A new one has 6 boxes by default."""
    trauma: Annotated[int, Limit(span=up_to(MOST_TRAUMA))]
    """This counts the times that stress has overwhelmed the character. They are lost when it reaches `trauma_boxes`."""
    trauma_boxes: Annotated[int, Limit(span=range(1, MOST_TRAUMA + 1))]
    """The character is lost at this many traumas. It is 2 by default, and 1 for a rookie."""
    corruption: Annotated[int, Limit(span=up_to(MOST_CORRUPTION))]
    """Corruption measures the enemy's taint, from 0 to 6. When it would pass 6, it clears and the character gains a
    blight."""
    blight: Annotated[int, Limit(span=up_to(MOST_BLIGHT))]
    """This counts the times that corruption has overwhelmed the character. They are lost when it reaches 4."""
    harm: Annotated[tuple[Harm, ...], Limit(count=up_to(MOST_WOUNDS), follows_from_rule=True)]
    """The character carries these wounds. A new wound moves up past any level that is full, and kills at level 4."""
    assisted_by: int | None
    """The character with this id has assisted them, which adds a die to their next action, teamwork or setup roll. It
    is null if nobody has."""
    playbook: Playbook | None = None
    """The playbook is the character's class, or null if they have none. It brings any specialist action, and lets a
    desperate roll earn experience."""
    notes: Annotated[str, Limit(length=limits.SENTENCE)] = ""
    """Keep any free text about the character here. The rules do not read it."""
    specialist: Annotated[Specialist | None, Limit(message=SPECIALIST_FAULT)] = None
    """The character can use this talent a few times in each mission. It is null if they have none."""
    xp: Xp = field(default_factory=Xp)
    """The character has these experience points to spend on raising actions."""
    healing: Annotated[tuple[int, ...], Limit(span=up_to(2), count=range(3, 4), follows_from_rule=True)] = (0, 0, 0)
    """The three numbers are the ticks of healing at levels 1, 2 and 3. A level's wounds clear when it has as many ticks
    as its number."""
    footing: Footing | None = None
    """A consequence has left the character in this worse position until their next roll, or it is null. It only reminds
    the game master, and changes no roll."""
    abilities: Annotated[tuple[str, ...], _LINES] = ()
    """Each line names one of the character's special abilities. The rules do not read them."""
    items: Annotated[tuple[str, ...], _LINES] = ()
    """Each line names something that the character carries. The rules do not read them."""
    traumas: Annotated[tuple[str, ...], _LINES] = ()
    """Each line describes one of the character's traumas. The rules read only the count in `trauma`."""
    external_id: Annotated[str | None, Limit(length=limits.NAME)] = None
    """Another tool, such as a virtual tabletop, knows the character by this id. It is null if there is none, and for
    anyone but the owner."""
    metadata: Annotated[dict[str, str] | None, _METADATA] = field(default_factory=dict)
    """The owner can keep up to 2 KB of their own strings here, by name. It is null for anyone else."""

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
