"""Describes what a move has changed as the story journal tells it: in the past tense, and without numbers."""

from collections import Counter
from collections.abc import Iterator

from domain.band_of_blades.legion.numbered import find_by_id
from domain.band_of_blades.legion.soldier import Soldier, Status
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.reports.changes import add_wound_text, describe_omens, list_changed_soldiers
from domain.core.text.wording import add_full_stop, clip, format_list, join_sentences

_WOUNDS = {1: "was hurt", 2: "was badly hurt", 3: "was cut down, and barely lived"}
_FATES: dict[Status, str] = {"dead": "died", "lost": "was lost to the Legion", "active": "came back to the ranks"}


def narrate_changes(before: CampaignState, after: CampaignState) -> str:
    """Returns what a reader would want to know of all that has changed, or an empty string if that is nothing."""
    parts = []
    for new_clock in after.clocks:
        old_clock = find_by_id(before.clocks, new_clock.id)
        if old_clock is not None and new_clock.is_full and old_clock.filled < new_clock.filled:
            parts.append(f"So it came to pass: {add_full_stop(clip(new_clock.name, 60))}")
    for old, new in list_changed_soldiers(before, after):
        scars = format_list(_list_scars(old, new))
        if scars:
            parts.append(f"{new.short_name} {scars}.")
    parts.extend(describe_omens(before, after))
    return join_sentences(*parts)


def _list_scars(old: Soldier, new: Soldier) -> Iterator[str]:
    """Yields each lasting thing that has happened to a soldier, such as `broke under the strain`."""
    for harm in Counter(new.harm) - Counter(old.harm):
        yield add_wound_text(_WOUNDS[harm.level], harm)
    if new.trauma > old.trauma:
        yield "broke under the strain"
    if new.blight > old.blight:
        yield "showed the marks of blight"
    elif new.corruption > old.corruption:
        yield "felt the corruption take hold"
    if old.status != new.status:
        yield _FATES[new.status]
