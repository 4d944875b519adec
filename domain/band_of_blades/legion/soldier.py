"""One of the Legion: their ratings, and what wears them down."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from domain.core import limits
from domain.core.erasure import is_stand_in
from domain.core.limits import Limit, up_to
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
MOST_CORRUPTION = 6
MOST_BLIGHT = 4
MOST_TRAUMA = 10
SPECIALIST_FAULT = "must be rated from 0 to 4, and used no more than that"
_LINES = Limit(length=limits.NAME, count=up_to(MOST_LINES), message=f"must be at most {MOST_LINES} short lines")


@dataclass(frozen=True)
class Harm:
    """One wound. There are two slots at level 1, two at level 2 and one at level 3."""

    level: Annotated[int, Limit(span=HARM_LEVELS, follows_from_rule=True)]
    text: Annotated[str, Limit(length=limits.SENTENCE)]


@dataclass(frozen=True)
class Specialist:
    """An action that is not rolled. It can be used as often in a mission as it is rated."""

    action: SpecialistAction
    rating: Annotated[int, Limit(span=RATING_SPAN)] = 1
    used: Annotated[int, Limit(span=RATING_SPAN)] = 0


@dataclass(frozen=True)
class Xp:
    """Experience that is marked in an attribute, or free to spend on any."""

    insight: Annotated[int, Limit(span=XP_SPAN)] = 0
    prowess: Annotated[int, Limit(span=XP_SPAN)] = 0
    resolve: Annotated[int, Limit(span=XP_SPAN)] = 0
    free: Annotated[int, Limit(span=XP_SPAN)] = 0


@dataclass(frozen=True, kw_only=True)
class Soldier:
    id: int
    name: Annotated[str, Limit(length=limits.NAME, blank=False)]
    status: Status
    actions: Annotated[
        dict[str, int], Limit(span=RATING_SPAN, keys=ACTIONS, message="must rate known actions from 0 to 4")
    ]
    """Ratings by action. One that is left out is 0."""
    threat: Annotated[int, Limit(span=up_to(10))]
    scale: Annotated[int, Limit(span=range(1, 8))]
    armor: Annotated[int, Limit(span=up_to(10))]
    stress: Annotated[int, Limit(span=up_to(20))]
    stress_boxes: Annotated[int, Limit(span=range(1, 21))]
    trauma: Annotated[int, Limit(span=up_to(MOST_TRAUMA))]
    trauma_boxes: Annotated[int, Limit(span=range(1, MOST_TRAUMA + 1))]
    corruption: Annotated[int, Limit(span=up_to(MOST_CORRUPTION))]
    blight: Annotated[int, Limit(span=up_to(MOST_BLIGHT))]
    harm: Annotated[tuple[Harm, ...], Limit(count=up_to(sum(HARM_SLOTS.values())), follows_from_rule=True)]
    assisted_by: int | None
    playbook: Playbook | None = None
    notes: Annotated[str, Limit(length=limits.SENTENCE)] = ""
    specialist: Annotated[Specialist | None, Limit(message=SPECIALIST_FAULT)] = None
    xp: Xp = field(default_factory=Xp)
    healing: Annotated[tuple[int, ...], Limit(span=up_to(2), count=range(3, 4), follows_from_rule=True)] = (0, 0, 0)
    """Ticks at levels 1 to 3. A level clears at as many ticks as its number."""
    footing: Literal["risky", "desperate"] | None = None
    """A worse position that they have suffered, until their next roll. The game master weighs it."""
    abilities: Annotated[tuple[str, ...], _LINES] = ()
    """Like `items` and `traumas`, these are the table's own words. The rules do not read them."""
    items: Annotated[tuple[str, ...], _LINES] = ()
    traumas: Annotated[tuple[str, ...], _LINES] = ()
    external_id: Annotated[str | None, Limit(length=limits.NAME)] = None
    """Another tool's id for them. Like `metadata`, it is null for anyone but the owner."""
    metadata: Annotated[
        dict[str, str] | None, Limit(length=METADATA_BYTES, count=up_to(METADATA_BYTES), follows_from_rule=True)
    ] = field(default_factory=dict)

    @property
    def called(self) -> str:
        """The name, short enough that a summary of many keeps its outcome."""
        return clip(self.name, 40)

    @property
    def is_spent(self) -> bool:
        return self.trauma >= self.trauma_boxes or self.blight >= MOST_BLIGHT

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
    return _lost_if_spent(replace(soldier, stress=0, trauma=min(soldier.trauma + 1, MOST_TRAUMA)))


def corrupted(soldier: Soldier, corruption: int) -> Soldier:
    if soldier.corruption + corruption in up_to(MOST_CORRUPTION):
        return replace(soldier, corruption=soldier.corruption + corruption)
    return _lost_if_spent(replace(soldier, corruption=0, blight=min(soldier.blight + 1, MOST_BLIGHT)))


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
