"""Defines the plan of an action roll: everything about it that is settled before the dice are thrown."""

from dataclasses import dataclass

from domain.band_of_blades.legion.declarations import BargainPrice, Benefit, EffectLevel, Position, Push, Terms
from domain.band_of_blades.legion.soldier import ActionName, Soldier, SpecialistAction
from domain.band_of_blades.legion.specialists import ANCHOR_SCALE, get_ready_action
from domain.core.limits import get_span

PUSH_STRESS = 2
BONUS_SPAN = get_span(Terms, "bonus_dice")


@dataclass(frozen=True, kw_only=True)
class Effort:
    """The part of a roll that one character puts in."""

    character: int
    push: tuple[Push, ...] = ()
    bonus_dice: int = 0
    ignore_harm: tuple[int, ...] = ()
    specialist: bool = False
    """Whether they spend a use of their specialist action on it."""

    @property
    def stress(self) -> int:
        """The stress that their pushes cost."""
        return PUSH_STRESS * len(self.push)

    def is_hampered(self, soldier: Soldier, level: int) -> bool:
        """Says whether the soldier has harm at this level that bears on the roll."""
        return soldier.has_harm(level) and level not in self.ignore_harm and not self.uses(soldier, "doctor")

    def uses(self, soldier: Soldier, action: SpecialistAction) -> bool:
        """Says whether the soldier spends this specialist action on the roll."""
        return self.specialist and get_ready_action(soldier) == action


@dataclass(frozen=True, kw_only=True)
class Bargain:
    """A devil's bargain that a roll takes."""

    price: BargainPrice
    text: str | None = None
    amount: int = 1
    clock: int | None = None


@dataclass(frozen=True, kw_only=True)
class RollPlan(Effort):
    """A whole action roll before its dice: the leader's own effort, the terms, and the rest of the team."""

    action: ActionName
    goal: str | None = None
    position: Position = "risky"
    effect: EffectLevel = "standard"
    their_threat: int | None = None
    their_scale: int | None = None
    scale: int | None = None
    """The leader's scale for this roll, if it is not the one on their sheet."""
    potency: bool = False
    bargain: Bargain | None = None
    trade: bool = False
    setup: int | None = None
    """The id of an earlier setup that this roll spends."""
    bonus_effect: int = 0
    clock: int | None = None
    members: tuple[Effort, ...] = ()
    benefit: Benefit | None = None
    """What this roll gives a later one, if it is itself a setup."""
    members_agreed: bool = False
    """Whether each member joined, and so chose their own push."""
    is_retaken: bool = False
    """Whether it is a risky opportunity. That is always risky, since the gap has moved the position once already."""

    @property
    def efforts(self) -> tuple[Effort, ...]:
        """The leader's effort, and then each member's."""
        return (self, *self.members)

    def get_scale(self, leader: Soldier) -> int:
        """Returns the leader's scale for this roll, before any specialist action."""
        if self.scale is None:
            return leader.scale
        return self.scale


def would_specialist_help(leader: Soldier, plan: RollPlan) -> bool:
    """Says whether a use of the leader's specialist action would change this roll."""
    match get_ready_action(leader):
        case "aim":
            return plan.action == "shoot"
        case "anchor":
            return plan.their_scale is not None and plan.get_scale(leader) < ANCHOR_SCALE
        case "doctor":
            return any(harm.level not in plan.ignore_harm for harm in leader.harm)
    return False
