"""The campaign's tracks and stores, and the time that the Legion is running out of."""

from collections.abc import Mapping
from dataclasses import replace

from domain.band_of_blades.legion.state import TRACK_SPANS, CampaignState, seasons_filled
from domain.core.rolls import Outcome

TICKS: dict[Outcome, int] = {"failure": 1, "mixed": 2, "success": 3, "critical": 5}
_OTHER_NUMBER = {"horse": "horses", "foods": "food"}


def shifted(legion: CampaignState, **changes: int) -> CampaignState:
    """With the tracks or the time moved by so much."""
    now = {"time": legion.time, **vars(legion.tracks)}
    return with_tracks(legion, {track: now[track] + change for track, change in changes.items()})


def with_tracks(legion: CampaignState, tracks: Mapping[str, int]) -> CampaignState:
    """A change stops at either end of its track."""
    capped = {
        track: min(max(value, 0), TRACK_SPANS[track][-1]) for track, value in tracks.items() if track in TRACK_SPANS
    }
    ticks = seasons_filled(tracks.get("time", legion.time))
    clocks = tuple(replace(clock, filled=filled) for clock, filled in zip(legion.time_clocks, ticks, strict=True))
    return replace(legion, tracks=replace(legion.tracks, **capped), time_clocks=clocks)


def store_of(legion: CampaignState, what: str) -> str | None:
    """Finds the campaign's name for a store, in any letter case. Horses and food are also found in either number."""
    if what in legion.stores:
        return what
    for read in (str.casefold, _read_store_name):
        for name in legion.stores:
            if read(name) == read(what):
                return name
    return None


def _read_store_name(name: str) -> str:
    folded = name.strip().casefold()
    return _OTHER_NUMBER.get(folded, folded)
