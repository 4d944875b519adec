"""One of the Legion: their ratings, and what wears them down."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from domain.core.erasure import is_stand_in
from domain.core.wording import clip

ActionName = Literal[
    "research", "rig", "scout", "maneuver", "shoot", "skirmish", "wreck", "consort", "discipline", "marshal", "sway"
]
AttributeName = Literal["insight", "prowess", "resolve"]
Status = Literal["active", "dead", "lost"]
TraumaOn = Literal["last-box", "overflow"]
Playbook = Literal["rookie", "soldier", "heavy", "medic", "officer", "scout", "sniper"]
SpecialistAction = Literal["aim", "anchor", "channels", "doctor", "grit", "scrounge", "weave"]

ATTRIBUTES: dict[AttributeName, tuple[ActionName, ...]] = {
    "insight": ("research", "rig", "scout"),
    "prowess": ("maneuver", "shoot", "skirmish", "wreck"),
    "resolve": ("consort", "discipline", "marshal", "sway"),
}
ACTIONS = tuple(action for actions in ATTRIBUTES.values() for action in actions)
ATTRIBUTE_OF = {action: attribute for attribute, actions in ATTRIBUTES.items() for action in actions}
PLAYBOOKS: dict[Playbook, SpecialistAction | None] = {
    "rookie": None,
    "soldier": "grit",
    "heavy": "anchor",
    "medic": "doctor",
    "officer": "channels",
    "scout": "scrounge",
    "sniper": "aim",
}
XP_SPAN = range(100)
HARM_SLOTS = {1: 2, 2: 2, 3: 1}
HARM_LEVELS = range(1, 4)
FATAL = 4
LISTS = ("abilities", "items", "traumas")
OWN_WORDS = ("name", "notes", *LISTS)
"""What a player may change of their own soldier."""
MOST_LINES = 20
METADATA_BYTES = 2048
RATING_SPAN = range(5)
SPANS = {
    "threat": range(11),
    "scale": range(1, 8),
    "armor": range(11),
    "stress": range(21),
    "stress_boxes": range(1, 21),
    "trauma": range(11),
    "trauma_boxes": range(1, 11),
    "corruption": range(7),
    "blight": range(5),
}


@dataclass(frozen=True)
class Harm:
    """One wound. There are two slots at level 1, two at level 2 and one at level 3."""

    level: int
    text: str


@dataclass(frozen=True)
class Specialist:
    """An action that is not rolled. It can be used as often in a mission as it is rated."""

    action: SpecialistAction
    rating: int = 1
    used: int = 0


@dataclass(frozen=True)
class Xp:
    """Experience that is marked in an attribute, or free to spend on any."""

    insight: int = 0
    prowess: int = 0
    resolve: int = 0
    free: int = 0


@dataclass(frozen=True, kw_only=True)
class Soldier:
    id: int
    name: str
    status: Status
    actions: dict[str, int]
    """Ratings by action. One that is left out is 0."""
    threat: int
    scale: int
    armor: int
    stress: int
    stress_boxes: int
    trauma: int
    trauma_boxes: int
    corruption: int
    blight: int
    harm: tuple[Harm, ...]
    assisted_by: int | None
    playbook: Playbook | None = None
    notes: str = ""
    specialist: Specialist | None = None
    xp: Xp = field(default_factory=Xp)
    healing: tuple[int, ...] = (0, 0, 0)
    """Ticks at levels 1 to 3. A level clears at as many ticks as its number."""
    footing: Literal["risky", "desperate"] | None = None
    """A worse position that they have suffered, until their next roll. The game master weighs it."""
    abilities: tuple[str, ...] = ()
    """Like `items` and `traumas`, these are the table's own words. The rules do not read them."""
    items: tuple[str, ...] = ()
    traumas: tuple[str, ...] = ()
    external_id: str | None = None
    """Another tool's id for them. Like `metadata`, it is null for anyone but the owner."""
    metadata: dict[str, str] | None = field(default_factory=dict)

    @property
    def called(self) -> str:
        """The name, short enough that a summary of many keeps its outcome."""
        return clip(self.name, 40)

    @property
    def is_spent(self) -> bool:
        return self.trauma >= self.trauma_boxes or self.blight >= SPANS["blight"][-1]

    @property
    def is_incapacitated(self) -> bool:
        """Whether they could not roll without a push."""
        return bool(self.harm) and self.assisted_by is None and self.has_harm(3)

    def attribute(self, attribute: AttributeName) -> int:
        specialised = attribute == "insight" and self.specialist is not None and self.specialist.rating > 0
        return len([action for action in ATTRIBUTES[attribute] if self.actions.get(action)]) + specialised

    def has_harm(self, level: int) -> bool:
        return any(harm.level == level for harm in self.harm)


def recruit(number: int, name: str) -> Soldier:
    return Soldier(
        id=number, name=name, status="active", actions={}, threat=1, scale=1, armor=0, stress=0, stress_boxes=6,
        trauma=0, trauma_boxes=2, corruption=0, blight=0, harm=(), assisted_by=None,
    )  # fmt: skip


def trained(soldier: Soldier, playbook: Playbook) -> Soldier:
    """Gives them a playbook, whose specialist action replaces any other playbook's, whatever its rating.

    Weave belongs to no playbook, and stays. So do boxes of trauma that were set by hand.
    """
    specialist = soldier.specialist
    others_actions = [action for other, action in PLAYBOOKS.items() if other != playbook]
    if specialist is None or specialist.action in others_actions:
        specialist = _specialist_of(playbook)
    boxes = soldier.trauma_boxes
    if boxes == _trauma_boxes_of(soldier.playbook) and soldier.trauma < _trauma_boxes_of(playbook):
        boxes = _trauma_boxes_of(playbook)
    return replace(soldier, playbook=playbook, specialist=specialist, trauma_boxes=boxes)


def _specialist_of(playbook: Playbook) -> Specialist | None:
    action = PLAYBOOKS[playbook]
    return Specialist(action) if action else None


def _trauma_boxes_of(playbook: Playbook | None) -> int:
    return 1 if playbook == "rookie" else 2


def with_xp(soldier: Soldier, track: str, gain: int) -> Soldier:
    return replace(soldier, xp=replace(soldier.xp, **{track: min(getattr(soldier.xp, track) + gain, XP_SPAN[-1])}))


def stressed(soldier: Soldier, stress: int, trauma_on: TraumaOn) -> Soldier:
    total = max(0, soldier.stress + stress)
    if stress <= 0 or total < soldier.stress_boxes + (trauma_on == "overflow"):
        return replace(soldier, stress=total)
    return _lost_if_spent(replace(soldier, stress=0, trauma=min(soldier.trauma + 1, SPANS["trauma"][-1])))


def corrupted(soldier: Soldier, corruption: int) -> Soldier:
    if soldier.corruption + corruption in SPANS["corruption"]:
        return replace(soldier, corruption=soldier.corruption + corruption)
    return _lost_if_spent(replace(soldier, corruption=0, blight=min(soldier.blight + 1, SPANS["blight"][-1])))


def harmed(soldier: Soldier, level: int, text: str) -> Soldier:
    if level <= 0:
        return soldier
    level = level_taken(soldier, level)
    return (
        replace(soldier, status="dead") if level >= FATAL else replace(soldier, harm=(*soldier.harm, Harm(level, text)))
    )


def level_taken(soldier: Soldier, level: int) -> int:
    """Harm moves up past each level that has no room."""
    while level < FATAL and soldier.harm and overfull((*soldier.harm, Harm(level, ""))):
        level += 1
    return level


def overfull(wounds: Sequence[Harm]) -> bool:
    return any(sum(other.level == harm.level for other in wounds) > HARM_SLOTS.get(harm.level, 0) for harm in wounds)


def wear_told(before: Soldier, after: Soldier) -> Iterator[str]:
    """Each thing that has happened to them, such as `stress 1 → 3`."""
    for name in ("armor", "stress", "trauma", "corruption", "blight"):
        if getattr(before, name) != getattr(after, name):
            yield f"{name} {getattr(before, name)} → {getattr(after, name)}"
    for track, marks in vars(after.xp).items():
        if getattr(before.xp, track) != marks:
            yield f"{track} xp {getattr(before.xp, track)} → {marks}"
    for level, (old, new) in enumerate(zip(before.healing, after.healing, strict=True), 1):
        if new and old != new:
            yield f"healing {new} of {level} at level {level}"
    if (now := after.specialist) and before.specialist and now.used > before.specialist.used:
        yield f"{now.action.title()} used ({now.used} of {now.rating})"
    if after.footing and after.footing != before.footing:
        yield f"on {after.footing} footing"
    yield from map(_harm_told, (Counter(after.harm) - Counter(before.harm)).elements())
    yield from (f"healed of {_harm_told(harm)}" for harm in (Counter(before.harm) - Counter(after.harm)).elements())
    if before.status != after.status:
        yield {"dead": "dead", "lost": "lost to the Legion", "active": "back in the ranks"}[after.status]


def _harm_told(harm: Harm) -> str:
    return f"level {harm.level} harm" + (f" ({clip(harm.text, 60)})" if harm.text else "")


def _lost_if_spent(soldier: Soldier) -> Soldier:
    return replace(soldier, status="lost") if soldier.status == "active" and soldier.is_spent else soldier


def metadata_fits(metadata: Mapping[str, str] | None) -> bool:
    """The stand-in for an erased name may be longer than the name was, so it counts as one byte."""
    pairs = [("x" if is_stand_in(name) else name, text) for name, text in (metadata or {}).items()]
    return sum(len(f"{name}{text}".encode()) for name, text in pairs) <= METADATA_BYTES
