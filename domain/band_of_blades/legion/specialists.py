"""Specialist actions: how often they can be used, and what a use adds to a roll."""

from dataclasses import replace

from domain.band_of_blades.legion.soldier import Soldier, Specialist, SpecialistAction
from domain.core.errors import Refused

GRIT_DICE = 2
ANCHOR_SCALE = 2
ON_AN_ACTION: dict[SpecialistAction, str] = {
    "aim": "+1 effect on a Shoot",
    "anchor": "the scale of a small group, against a scale",
    "doctor": "a roll without their own harm",
}


def uses_left(soldier: Soldier) -> int:
    return soldier.specialist.rating - soldier.specialist.used if soldier.specialist else 0


def ready_action(soldier: Soldier) -> SpecialistAction | None:
    return soldier.specialist.action if soldier.specialist and uses_left(soldier) else None


def require_a_use(soldier: Soldier) -> Specialist:
    if soldier.specialist is None:
        raise Refused("no-specialist", f"{soldier.called} has no specialist action. The game master can give them one.")
    if not uses_left(soldier):
        raise Refused("no-uses", f"{soldier.called} has no uses left. They come back at the next engagement.")
    return soldier.specialist


def with_a_use_marked(soldier: Soldier) -> Soldier:
    specialist = require_a_use(soldier)
    return replace(soldier, specialist=replace(specialist, used=specialist.used + 1))


def no_help(soldier: Soldier) -> Refused:
    action = require_a_use(soldier).action
    does = {**ON_AN_ACTION, "grit": f"+{GRIT_DICE} dice to resist"}.get(
        action, "no bonus, and is used as a move of its own"
    )
    return Refused("no-help", f"{soldier.called}'s {action.title()} would do nothing for this roll. It gives {does}.")
