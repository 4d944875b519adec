"""Hides the two fields that tie a character to another tool, which only the game master may see."""

from collections.abc import Sequence
from dataclasses import replace

from domain.band_of_blades.legion.numbered import find_by_id
from domain.band_of_blades.legion.soldier import Soldier, does_metadata_fit
from domain.band_of_blades.legion.state import CampaignState
from domain.core.history.log import Change, Entry

PRIVATE_FIELDS = ("external_id", "metadata")


def list_public_changes(changes: Sequence[Change]) -> tuple[Change, ...]:
    """Leaves out the changes to private fields, and blanks those fields in a sheet that was added or removed whole."""
    public_changes = []
    for change in changes:
        # A pointer such as `/characters/0/stress` has the steps "characters", "0" and "stress".
        steps = change.field.split("/")[1:]
        if len(steps) < 2 or steps[0] != "characters":
            public_changes.append(change)
        elif len(steps) == 2:
            before = _blank_private_fields(change.before)
            after = _blank_private_fields(change.after)
            public_changes.append(replace(change, before=before, after=after))
        elif steps[2] not in PRIVATE_FIELDS:
            public_changes.append(change)
    return tuple(public_changes)


def _blank_private_fields(sheet: object) -> object:
    """Blanks the private fields of a sheet, which is a dict if it has been through JSON. Anything else is unchanged."""
    if isinstance(sheet, Soldier):
        return replace(sheet, external_id=None, metadata=None)
    if isinstance(sheet, dict) and "metadata" in sheet:
        return {**sheet, **dict.fromkeys(PRIVATE_FIELDS)}
    return sheet


def is_private_edit(entry: Entry) -> bool:
    """Says whether an entry is an edit that changed only private fields, which are no part of play."""
    return entry.kind == "edit" and not list_public_changes(entry.changes)


def reconcile_private(present: CampaignState, restored: CampaignState) -> CampaignState:
    """Keeps a roster that undo has restored valid, since undo passes over edits of the private fields.

    An external id that has gone to someone else stays with them. Metadata that would no longer fit stays as it is.
    """
    holders = _find_lasting_holders(present, restored)
    characters = []
    for soldier in restored.characters:
        sheet = soldier
        if sheet.external_id in holders and holders[sheet.external_id] != sheet.id:
            sheet = replace(sheet, external_id=None)
        if not does_metadata_fit(sheet.metadata):
            sheet = replace(sheet, metadata=present.get_soldier(sheet.id).metadata)
        characters.append(sheet)
    return replace(restored, characters=tuple(characters))


def _find_lasting_holders(present: CampaignState, restored: CampaignState) -> dict[str, int]:
    """Returns the character who holds each external id, where that is the same in both states."""
    holders = {}
    for soldier in restored.characters:
        present_sheet = find_by_id(present.characters, soldier.id)
        if soldier.external_id and present_sheet and present_sheet.external_id == soldier.external_id:
            holders[soldier.external_id] = soldier.id
    return holders
