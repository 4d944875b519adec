"""The campaign's tracks, and the time that the Legion is running out of."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.soldier import TraumaOn
from domain.band_of_blades.state import (
    MOST_STORES,
    TIME_SEGMENTS,
    TRACK_SPANS,
    CampaignState,
    TimeClock,
    seasons_filled,
)
from domain.band_of_blades.telling import aftermath, edited, roll_told, telling_of, told
from domain.core.errors import Refused, game_full
from domain.core.game import Result, Turn
from domain.core.rolls import Outcome, Source, roll_pool
from domain.core.wording import counted, sentences

HUNGER = 2
HORSE_SPAN = range(21)
TIME_LOST: dict[Outcome, int] = {"failure": 1, "mixed": 2, "success": 3, "critical": 5}


def muster(trauma_on: TraumaOn, tracks: Mapping[str, int], seasons: Sequence[tuple[str, str]]) -> CampaignState:
    clocks = tuple(TimeClock(name, omen, TIME_SEGMENTS, 0) for name, omen in seasons)
    return _with_tracks(CampaignState(trauma_on=trauma_on, time_clocks=clocks), tracks)


def begin(legion: CampaignState) -> Result[CampaignState]:
    tracks = ", ".join(f"{track} {getattr(legion.tracks, track)}" for track in TRACK_SPANS)
    summary = f"The Legion musters for the long retreat: {tracks}. Add its characters, and give each player a token."
    return Result(legion, CampaignReport(summary=summary))


def set_tracks(
    legion: CampaignState, tracks: Mapping[str, int], stores: Mapping[str, int | None] | None = None
) -> Result[CampaignState]:
    """A store that is set to None is removed."""
    spelt = {name.casefold(): name for name in legion.stores}
    merged = {**legion.stores, **{spelt.get(name.casefold(), name): count for name, count in (stores or {}).items()}}
    kept = {name: count for name, count in merged.items() if count is not None}
    if len(kept) > MOST_STORES:
        raise game_full(f"it has {MOST_STORES} stores. Set one to null first")
    after = replace(legion, stores=kept, campaign_actions=tracks.get("campaign_actions", legion.campaign_actions))
    return edited(legion, _with_tracks(after, tracks), "The tracks are set.")


def shifted(legion: CampaignState, **changes: int) -> CampaignState:
    """With the tracks or the time moved by so much."""
    now = {"time": legion.time, **vars(legion.tracks)}
    return _with_tracks(legion, {track: now[track] + change for track, change in changes.items()})


def pass_time(legion: CampaignState) -> Result[CampaignState]:
    food = _store_of(legion, "food")
    is_hungry = food is not None and not legion.stores[food]
    after = shifted(legion, time=1, pressure=1, morale=-HUNGER * is_hungry)
    if food is not None and not is_hungry:
        after = replace(after, stores={**legion.stores, food: legion.stores[food] - 1})
    what = sentences("Time passes, and the dead draw closer.", "There is nothing to eat." if is_hungry else None)
    return told(legion, after, what, beats=("pass-time", "hunger") if is_hungry else ("pass-time",))


def advance(legion: CampaignState, turn: Turn, horses: int) -> Result[CampaignState]:
    if horses > (held := horses_to_spend(legion)):
        raise Refused("no-horses", f"That takes {counted(horses, 'horse')}, and the stores hold {held}.")
    roll = roll_pool(
        [Source("pressure", legion.tracks.pressure), *([Source("horses", -horses)] if horses else [])], turn.dice
    )
    lost = TIME_LOST[roll.outcome]
    after = _with_tracks(legion, {"time": legion.time + lost, "pressure": 0})
    if stable := _store_of(legion, "horses"):
        after = replace(after, stores={**legion.stores, stable: legion.stores[stable] - horses})
    toll = aftermath(legion, after)
    text = sentences(f"The Legion advances {roll_told(roll, judged=False)} The march costs {lost} time.", toll)
    brief = sentences(f"The Legion advances: the march costs {lost} time.", toll)
    telling = telling_of(legion, after, heading="The Legion advances", beats=("advance",), is_judged=False)
    return Result(after, CampaignReport(summary=text, brief=brief, roll=roll, telling=telling))


def horses_to_spend(legion: CampaignState) -> int:
    """A table that does not count them may spend any number."""
    stable = _store_of(legion, "horses")
    return min(legion.stores[stable], HORSE_SPAN[-1]) if stable else HORSE_SPAN[-1]


def _store_of(legion: CampaignState, what: str) -> str | None:
    return next((name for name in legion.stores if name.casefold() == what), None)


def _with_tracks(legion: CampaignState, tracks: Mapping[str, int]) -> CampaignState:
    """A change stops at either end of its track."""
    capped = {
        track: min(max(value, 0), TRACK_SPANS[track][-1]) for track, value in tracks.items() if track in TRACK_SPANS
    }
    ticks = seasons_filled(tracks.get("time", legion.time))
    clocks = tuple(replace(clock, filled=filled) for clock, filled in zip(legion.time_clocks, ticks, strict=True))
    return replace(legion, tracks=replace(legion.tracks, **capped), time_clocks=clocks)
