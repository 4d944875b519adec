"""Applies an edit that someone has made by hand to a soldier's sheet."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from domain.band_of_blades.legion.marks import lose_if_worn_out
from domain.band_of_blades.legion.playbooks import give_playbook
from domain.band_of_blades.legion.soldier import Soldier
from domain.band_of_blades.legion.state import CampaignState
from domain.core.errors import ExternalIdTaken, RuleConflict, make_field_error

_FIELDS_THAT_WEAR_OUT = ("trauma", "trauma_boxes", "blight")


def edit_sheet(legion: CampaignState, soldier: Soldier, edits: Mapping[str, Any]) -> Soldier:
    """Returns the sheet with these fields set, or refuses an edit that would leave it invalid.

    `actions` and `xp` are dicts, which are merged in. Every other value replaces the field whole.
    """
    _require_valid_helper(legion, soldier, edits.get("assisted_by"))
    _require_free_external_id(legion, soldier, edits.get("external_id"))
    playbook = edits.get("playbook")
    if playbook is not None and playbook != soldier.playbook:
        soldier = give_playbook(soldier, playbook)

    new_values = dict(edits)
    if "actions" in edits:
        new_values["actions"] = {**soldier.actions, **edits["actions"]}
    if "xp" in edits:
        new_values["xp"] = replace(soldier.xp, **edits["xp"])
    soldier = replace(soldier, **new_values)

    if "healing" not in edits:
        soldier = _clear_healing_without_harm(soldier)
    if soldier.stress > soldier.stress_boxes:
        field = "stress" if "stress" in edits else "stress_boxes"
        raise make_field_error(
            field,
            f"Stress of {soldier.stress} does not fit in {soldier.stress_boxes} boxes. Lower the stress, or add boxes.",
        )
    if "status" not in edits and any(name in edits for name in _FIELDS_THAT_WEAR_OUT):
        soldier = lose_if_worn_out(soldier)
    return soldier


def _require_valid_helper(legion: CampaignState, soldier: Soldier, helper_id: int | None) -> None:
    """Refuses a new helper who is not another active soldier.

    A helper who has fallen since they assisted is still on the sheet, which may be sent back as it is.
    """
    if helper_id is None or helper_id == soldier.assisted_by:
        return
    if helper_id == soldier.id:
        raise RuleConflict("same-character", f"{soldier.short_name} cannot assist themselves.")
    legion.get_active_soldier(helper_id)


def _require_free_external_id(legion: CampaignState, soldier: Soldier, external_id: str | None) -> None:
    if not external_id:
        return
    for other in legion.characters:
        if other.external_id == external_id and other.id != soldier.id:
            raise ExternalIdTaken(
                "Another character already has that external id. This error's `id` names that character.", str(other.id)
            )


def _clear_healing_without_harm(soldier: Soldier) -> Soldier:
    """Clears the ticks of healing at each level where the soldier has no wound."""
    healing = []
    for level, ticks in enumerate(soldier.healing, 1):
        healing.append(ticks if soldier.has_harm(level) else 0)
    return replace(soldier, healing=tuple(healing))
