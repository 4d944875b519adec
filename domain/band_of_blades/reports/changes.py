"""Describes, with numbers, what a move has done to the clocks, the soldiers and the tracks."""

from collections import Counter
from collections.abc import Iterator

from domain.band_of_blades.legion.numbered import find_by_id
from domain.band_of_blades.legion.soldier import Harm, Soldier, Status
from domain.band_of_blades.legion.state import CampaignState
from domain.core.text.wording import add_full_stop, capitalise, clip, join_sentences

FIELDS_DESCRIBED_AS_MARKS = ("status", "armor", "stress", "trauma", "corruption", "blight", "harm", "xp", "healing")
"""The fields of a soldier whose every change `describe_changes` reports, so that an edit's summary need not."""

_STATUS_CHANGES: dict[Status, str] = {"dead": "dead", "lost": "lost to the Legion", "active": "back in the ranks"}


def describe_changes(before: CampaignState, after: CampaignState) -> str:
    """Returns sentences such as `Vey: stress 1 → 3. Morale 7 → 6.`, or an empty string if there is nothing to say."""
    return join_sentences(
        *_describe_clocks(before, after),
        *_describe_soldiers(before, after),
        *_describe_tracks(before, after),
        *_describe_stores(before, after),
        *describe_omens(before, after),
    )


def describe_omens(before: CampaignState, after: CampaignState) -> Iterator[str]:
    """Yields the omen of each time clock that has just filled."""
    for old, new in zip(before.time_clocks, after.time_clocks, strict=True):
        if old.filled < new.filled == new.segments:
            yield f"{clip(new.name, 80)}: {add_full_stop(clip(new.omen, 200))}"


def list_changed_soldiers(before: CampaignState, after: CampaignState) -> Iterator[tuple[Soldier, Soldier]]:
    """Yields the old and the new sheet of each soldier whose sheet has been replaced."""
    for new in after.characters:
        old = find_by_id(before.characters, new.id)
        if old is not None and old is not new:
            yield old, new


def add_wound_text(description: str, harm: Harm) -> str:
    """Adds a wound's own words to its description, in brackets, if it has any."""
    if not harm.text:
        return description
    return f"{description} ({clip(harm.text, 60)})"


def _describe_clocks(before: CampaignState, after: CampaignState) -> Iterator[str]:
    for new in after.clocks:
        old = find_by_id(before.clocks, new.id)
        if old is not None and old.filled != new.filled:
            yield f"“{clip(new.name, 60)}” {old.filled} → {new.filled} of {new.segments}."
            if new.is_full:
                yield "It is full."


def _describe_soldiers(before: CampaignState, after: CampaignState) -> Iterator[str]:
    for old, new in list_changed_soldiers(before, after):
        marks = [*_describe_numbers(old, new), *_describe_conditions(old, new)]
        if marks:
            yield f"{new.short_name}: {', '.join(marks)}."


def _describe_numbers(old: Soldier, new: Soldier) -> Iterator[str]:
    """Yields each number on a sheet that has moved, such as `stress 1 → 3`."""
    yield from _describe_number("armor", old.armor, new.armor)
    yield from _describe_number("stress", old.stress, new.stress)
    yield from _describe_number("trauma", old.trauma, new.trauma)
    yield from _describe_number("corruption", old.corruption, new.corruption)
    yield from _describe_number("blight", old.blight, new.blight)
    old_xp = old.xp.by_track
    for track, xp in new.xp.by_track.items():
        yield from _describe_number(f"{track} xp", old_xp[track], xp)
    for level, ticks in enumerate(new.healing, 1):
        if ticks and ticks != old.healing[level - 1]:
            yield f"healing {ticks} of {level} at level {level}"
    if old.specialist and new.specialist and new.specialist.used > old.specialist.used:
        yield f"{new.specialist.action.title()} used ({new.specialist.used} of {new.specialist.rating})"


def _describe_number(name: str, old_value: int, new_value: int) -> Iterator[str]:
    if old_value != new_value:
        yield f"{name} {old_value} → {new_value}"


def _describe_conditions(old: Soldier, new: Soldier) -> Iterator[str]:
    """Yields each change to a soldier's footing, wounds and status."""
    if new.footing and new.footing != old.footing:
        yield f"on {new.footing} footing"
    new_wounds = Counter(new.harm) - Counter(old.harm)
    for harm in new_wounds.elements():
        yield add_wound_text(f"level {harm.level} harm", harm)
    healed_wounds = Counter(old.harm) - Counter(new.harm)
    for harm in healed_wounds.elements():
        yield add_wound_text(f"healed of level {harm.level} harm", harm)
    if old.status != new.status:
        yield _STATUS_CHANGES[new.status]


def _describe_tracks(before: CampaignState, after: CampaignState) -> Iterator[str]:
    if before.time != after.time:
        yield f"Time {before.time} → {after.time}."
    if before.tracks != after.tracks:
        old_values = before.tracks.by_name
        for track, value in after.tracks.by_name.items():
            if value != old_values[track]:
                yield f"{track.title()} {old_values[track]} → {value}."
    if before.campaign_actions != after.campaign_actions:
        yield f"Campaign actions {before.campaign_actions} → {after.campaign_actions}."


def _describe_stores(before: CampaignState, after: CampaignState) -> Iterator[str]:
    for name in dict.fromkeys([*before.stores, *after.stores]):
        old_count = before.stores.get(name, "none")
        new_count = after.stores.get(name, "none")
        if old_count != new_count:
            yield f"{capitalise(clip(name, 30))} {old_count} → {new_count}."
