"""Changes the campaign's tracks, its stores, and the time that the Legion is running out of."""

from collections.abc import Mapping
from dataclasses import fields, replace

from domain.band_of_blades.legion.state import SEASONS, TIME_SEGMENTS, CampaignState, Tracks
from domain.core.limits import get_span

_TRACK_SPANS = {track.name: get_span(Tracks, track.name) for track in fields(Tracks)}
_USUAL_STORE_NAMES = {"horse": "horses", "foods": "food"}


def shift_tracks(legion: CampaignState, **changes: int) -> CampaignState:
    """Moves each named track, or `time`, by so much."""
    present_values = {"time": legion.time, **legion.tracks.by_name}
    new_values = {track: present_values[track] + change for track, change in changes.items()}
    return set_tracks(legion, new_values)


def set_tracks(legion: CampaignState, values: Mapping[str, int]) -> CampaignState:
    """Sets each named track, or `time`, and ignores any other name. A value stops at either end of its track."""
    new_values = {}
    for track, span in _TRACK_SPANS.items():
        if track in values:
            new_values[track] = _clamp(values[track], span[0], span[-1])
    legion = replace(legion, tracks=replace(legion.tracks, **new_values))
    if "time" not in values:
        return legion
    time_clocks = []
    for clock, filled in zip(legion.time_clocks, spread_time(values["time"]), strict=True):
        time_clocks.append(replace(clock, filled=filled))
    return replace(legion, time_clocks=tuple(time_clocks))


def spread_time(time: int) -> list[int]:
    """Returns how many segments of each time clock are filled at this time. The clocks fill in order."""
    return [_clamp(time - index * TIME_SEGMENTS, 0, TIME_SEGMENTS) for index in range(len(SEASONS))]


def find_store_name(legion: CampaignState, wanted: str) -> str | None:
    """Returns the campaign's own name for a store, trying the closest kind of match first.

    A name is found in any letter case. Horses and food are also found in the singular or the plural.
    """
    if wanted in legion.stores:
        return wanted
    for normalise in (str.casefold, _normalise_store_name):
        for name in legion.stores:
            if normalise(name) == normalise(wanted):
                return name
    return None


def spend_from_store(legion: CampaignState, name: str, amount: int) -> CampaignState:
    """Takes an amount out of the store with exactly this name."""
    stores = dict(legion.stores)
    stores[name] -= amount
    return replace(legion, stores=stores)


def _normalise_store_name(name: str) -> str:
    folded = name.strip().casefold()
    return _USUAL_STORE_NAMES.get(folded, folded)


def _clamp(value: int, lowest: int, highest: int) -> int:
    return min(max(value, lowest), highest)
