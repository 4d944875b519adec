"""Counts the uses of specialist actions, and says what a use adds to a roll."""

from dataclasses import replace

from domain.band_of_blades.legion.soldier import Soldier, Specialist, SpecialistAction
from domain.core.errors import RuleConflict

GRIT_DICE = 2
ANCHOR_SCALE = 2
ACTION_ROLL_BONUSES: dict[SpecialistAction, str] = {
    "aim": "+1 effect on a Shoot",
    "anchor": "the scale of a small group, against a scale",
    "doctor": "a roll without their own harm",
}
"""The specialist actions that help with an action roll, and what each one gives."""
_BONUSES: dict[SpecialistAction, str] = {**ACTION_ROLL_BONUSES, "grit": f"+{GRIT_DICE} dice to resist"}


def count_uses_left(soldier: Soldier) -> int:
    """Returns how many more times a soldier can use their specialist action in this mission."""
    if soldier.specialist is None:
        return 0
    return soldier.specialist.rating - soldier.specialist.used


def get_ready_action(soldier: Soldier) -> SpecialistAction | None:
    """Returns the soldier's specialist action, if they have a use of it left."""
    if soldier.specialist is None or not count_uses_left(soldier):
        return None
    return soldier.specialist.action


def require_a_use(soldier: Soldier) -> Specialist:
    """Returns the soldier's specialist action, or refuses if they cannot use one."""
    if soldier.specialist is None:
        raise RuleConflict(
            "no-specialist", f"{soldier.short_name} has no specialist action. The game master can give them one."
        )
    if not count_uses_left(soldier):
        raise RuleConflict(
            "no-uses",
            f"{soldier.short_name} has no uses left of their specialist action. "
            "The uses come back when the next mission starts.",
        )
    return soldier.specialist


def mark_a_use(soldier: Soldier) -> Soldier:
    """Returns the soldier with one more use of their specialist action marked."""
    specialist = require_a_use(soldier)
    return replace(soldier, specialist=replace(specialist, used=specialist.used + 1))


def restore_uses(soldier: Soldier) -> Soldier:
    """Returns the soldier with every use of their specialist action back."""
    if soldier.specialist is None:
        return soldier
    return replace(soldier, specialist=replace(soldier.specialist, used=0))


def refuse_useless_action(soldier: Soldier) -> RuleConflict:
    """Returns the refusal for a specialist action that would do nothing for a roll."""
    action = require_a_use(soldier).action
    bonus = _BONUSES.get(action, "no bonus, and is used as a move of its own")
    return RuleConflict(
        "no-help", f"{soldier.short_name}'s {action.title()} would do nothing for this roll. It gives {bonus}."
    )
