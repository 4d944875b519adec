"""What only the game master sees of a character: the two fields that tie it to another tool."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from domain.band_of_blades.legion.soldier import Soldier, metadata_fits
from domain.band_of_blades.legion.state import CampaignState
from domain.core.log import Change, Entry

PRIVATE = ("external_id", "metadata")


def without_private(value: Any) -> Any:
    """Of a character, whether it is fresh or has been through JSON. Anything else is left as it is."""
    if isinstance(value, Soldier):
        return replace(value, external_id=None, metadata=None)
    return value | dict.fromkeys(PRIVATE) if isinstance(value, dict) and "metadata" in value else value


def public_changes(changes: Sequence[Change]) -> tuple[Change, ...]:
    return tuple(
        replace(each, before=without_private(each.before), after=without_private(each.after))
        if len(steps) == 1
        else each
        for each in changes
        if not set((steps := _within_characters(each))[1:2]) & set(PRIVATE)
    )


def is_private_edit(entry: Entry) -> bool:
    """Says whether an entry is an edit that changed only these fields, which are no part of play."""
    return entry.kind == "edit" and not public_changes(entry.changes)


def reconcile_private(present: CampaignState, restored: CampaignState) -> CampaignState:
    """Keeps a restored roster sound, since undo passes over edits of the private fields.

    An external id that has gone to someone else stays with them. Metadata that would no longer fit stays as it is.
    """
    present_sheets = {each.id: each for each in present.characters}
    holders = {
        each.external_id: each.id
        for each in restored.characters
        if each.external_id and each.id in present_sheets and present_sheets[each.id].external_id == each.external_id
    }
    characters = []
    for soldier in restored.characters:
        sheet = soldier
        if sheet.external_id in holders and holders[sheet.external_id] != sheet.id:
            sheet = replace(sheet, external_id=None)
        if not metadata_fits(sheet.metadata):
            sheet = replace(sheet, metadata=present_sheets[sheet.id].metadata)
        characters.append(sheet)
    return replace(restored, characters=tuple(characters))


def _within_characters(change: Change) -> list[str]:
    steps = change.field.split("/")[1:]
    return steps[1:] if steps[:1] == ["characters"] else []
