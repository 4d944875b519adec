"""One of the Legion: their ratings, and what wears them down."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from domain.wording import clip

ActionName = Literal[
    "research", "rig", "scout", "maneuver", "shoot", "skirmish", "wreck", "consort", "discipline", "marshal", "sway"
]
AttributeName = Literal["insight", "prowess", "resolve"]
Status = Literal["active", "dead", "lost"]
TraumaOn = Literal["last-box", "overflow"]

ATTRIBUTES: dict[AttributeName, tuple[ActionName, ...]] = {
    "insight": ("research", "rig", "scout"),
    "prowess": ("maneuver", "shoot", "skirmish", "wreck"),
    "resolve": ("consort", "discipline", "marshal", "sway"),
}
ACTIONS = tuple(action for actions in ATTRIBUTES.values() for action in actions)
HARM_SLOTS = {1: 2, 2: 2, 3: 1}
FATAL = 4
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

    @property
    def called(self) -> str:
        """The name, short enough that a summary of many keeps its outcome."""
        return clip(self.name, 40)

    @property
    def is_spent(self) -> bool:
        return self.trauma >= self.trauma_boxes or self.blight >= SPANS["blight"][-1]

    def attribute(self, attribute: AttributeName) -> int:
        return sum(self.actions.get(action, 0) > 0 for action in ATTRIBUTES[attribute])

    def has_harm(self, level: int) -> bool:
        return any(harm.level == level for harm in self.harm)


def recruit(number: int, name: str) -> Soldier:
    return Soldier(
        id=number, name=name, status="active", actions={}, threat=1, scale=1, armor=0, stress=0, stress_boxes=6,
        trauma=0, trauma_boxes=2, corruption=0, blight=0, harm=(), assisted_by=None,
    )  # fmt: skip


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
    if level >= FATAL:
        return replace(soldier, status="dead")
    if level <= 0:
        return soldier
    wounds = (*soldier.harm, Harm(level, text))
    return harmed(soldier, level + 1, text) if overfull(wounds) else replace(soldier, harm=wounds)


def overfull(wounds: Sequence[Harm]) -> bool:
    return any(sum(other.level == harm.level for other in wounds) > HARM_SLOTS.get(harm.level, 0) for harm in wounds)


def wear_told(before: Soldier, after: Soldier) -> Iterator[str]:
    """Each thing that has happened to them, such as `stress 1 → 3`."""
    for field in ("armor", "stress", "trauma", "corruption", "blight"):
        if getattr(before, field) != getattr(after, field):
            yield f"{field} {getattr(before, field)} → {getattr(after, field)}"
    yield from map(_harm_told, (Counter(after.harm) - Counter(before.harm)).elements())
    yield from (f"healed of {_harm_told(harm)}" for harm in (Counter(before.harm) - Counter(after.harm)).elements())
    if before.status != after.status:
        yield {"dead": "dead", "lost": "lost to the Legion", "active": "back in the ranks"}[after.status]


def _harm_told(harm: Harm) -> str:
    return f"level {harm.level} harm" + (f" ({clip(harm.text, 60)})" if harm.text else "")


def _lost_if_spent(soldier: Soldier) -> Soldier:
    return replace(soldier, status="lost") if soldier.status == "active" and soldier.is_spent else soldier
