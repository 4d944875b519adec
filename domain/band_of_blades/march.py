"""The campaign's tracks, and the time that the Legion is running out of."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.legion import TIME_SEGMENTS, TRACK_SPANS, Legion, TimeClock, seasons_filled
from domain.band_of_blades.soldier import TraumaOn
from domain.band_of_blades.telling import aftermath, edited, roll_told, telling_of, told
from domain.game import Result, Turn
from domain.rolls import Outcome, Source, roll_pool
from domain.wording import sentences

HORSE_SPAN = range(21)
TIME_LOST: dict[Outcome, int] = {"failure": 1, "mixed": 2, "success": 3, "critical": 5}


def muster(trauma_on: TraumaOn, tracks: Mapping[str, int], seasons: Sequence[tuple[str, str]]) -> Legion:
    clocks = tuple(TimeClock(name, omen, TIME_SEGMENTS, 0) for name, omen in seasons)
    return _with_tracks(Legion(trauma_on=trauma_on, time_clocks=clocks), tracks)


def begin(legion: Legion) -> Result[Legion]:
    tracks = ", ".join(f"{track} {getattr(legion.tracks, track)}" for track in TRACK_SPANS)
    summary = f"The Legion musters for the long retreat: {tracks}. Add its characters, and give each player a token."
    return Result(legion, CampaignReport(summary=summary))


def set_tracks(legion: Legion, tracks: Mapping[str, int]) -> Result[Legion]:
    return edited(legion, _with_tracks(legion, tracks), "The tracks are set.")


def pass_time(legion: Legion) -> Result[Legion]:
    after = _with_tracks(legion, {"time": legion.time + 1, "pressure": legion.tracks.pressure + 1})
    return told(legion, after, "Time passes, and the dead draw closer.", beats=("pass-time",))


def advance(legion: Legion, turn: Turn, horses: int) -> Result[Legion]:
    roll = roll_pool(
        [Source("pressure", legion.tracks.pressure), *([Source("horses", -horses)] if horses else [])], turn.dice
    )
    lost = TIME_LOST[roll.outcome]
    after = _with_tracks(legion, {"time": legion.time + lost, "pressure": 0})
    toll = aftermath(legion, after)
    text = sentences(f"The Legion advances {roll_told(roll, judged=False)} The march costs {lost} time.", toll)
    brief = sentences(f"The Legion advances: the march costs {lost} time.", toll)
    telling = telling_of(legion, after, heading="The Legion advances", beats=("advance",), is_judged=False)
    return Result(after, CampaignReport(summary=text, brief=brief, roll=roll, telling=telling))


def _with_tracks(legion: Legion, tracks: Mapping[str, int]) -> Legion:
    """A gain stops at the top of its track."""
    capped = {track: min(value, TRACK_SPANS[track][-1]) for track, value in tracks.items() if track != "time"}
    ticks = seasons_filled(tracks.get("time", legion.time))
    clocks = tuple(replace(clock, filled=filled) for clock, filled in zip(legion.time_clocks, ticks, strict=True))
    return replace(legion, tracks=replace(legion.tracks, **capped), time_clocks=clocks)
