"""Gives a soldier a playbook, with the specialist action and the boxes of trauma that it brings."""

from dataclasses import replace

from domain.band_of_blades.legion.soldier import Playbook, Soldier, Specialist, SpecialistAction

_SPECIALIST_ACTIONS: dict[Playbook, SpecialistAction] = {
    "soldier": "grit",
    "heavy": "anchor",
    "medic": "doctor",
    "officer": "channels",
    "scout": "scrounge",
    "sniper": "aim",
}
"""The specialist action of each playbook. A rookie has none."""


def give_playbook(soldier: Soldier, playbook: Playbook) -> Soldier:
    """Returns the soldier with this playbook."""
    return replace(
        soldier,
        playbook=playbook,
        specialist=_choose_specialist(soldier, playbook),
        trauma_boxes=_choose_trauma_boxes(soldier, playbook),
    )


def _choose_specialist(soldier: Soldier, playbook: Playbook) -> Specialist | None:
    """Returns the new playbook's specialist action, which replaces any other playbook's, whatever its rating.

    Weave belongs to no playbook, so it stays.
    """
    new_action = _SPECIALIST_ACTIONS.get(playbook)
    if soldier.specialist is not None:
        old_action = soldier.specialist.action
        if old_action == new_action or old_action not in _SPECIALIST_ACTIONS.values():
            return soldier.specialist
    if new_action is None:
        return None
    return Specialist(action=new_action)


def _choose_trauma_boxes(soldier: Soldier, playbook: Playbook) -> int:
    """Returns the new playbook's boxes of trauma, unless the boxes were set by hand or the new ones would be full."""
    were_set_by_hand = soldier.trauma_boxes != _count_trauma_boxes(soldier.playbook)
    new_boxes = _count_trauma_boxes(playbook)
    if were_set_by_hand or soldier.trauma >= new_boxes:
        return soldier.trauma_boxes
    return new_boxes


def _count_trauma_boxes(playbook: Playbook | None) -> int:
    if playbook == "rookie":
        return 1
    return 2
