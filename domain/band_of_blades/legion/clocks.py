"""Ticks a clock, and gives ticks back when a consequence takes away what a roll gained.

A clock shows the sum of what its rolls have kept, as far as it has room. So the engine remembers the spare ticks that a
clock had no room for, and those make good any that an earlier roll gives back.
"""

from dataclasses import replace

from domain.band_of_blades.legion.numbered import find_by_id, replace_by_id
from domain.band_of_blades.legion.state import MOST_SPARE_TICKS, CampaignState, Clock, Origin, SpareTicks
from domain.core.chance.rolls import Outcome

FORTUNE_TICKS: dict[Outcome, int] = {"failure": 1, "mixed": 2, "success": 3, "critical": 5}
"""The ticks that each outcome is worth in a roll that has no effect level, such as a fortune roll."""


def tick_clock(legion: CampaignState, clock_id: int | None, ticks: int) -> CampaignState:
    """Adds ticks to a clock, if one is named."""
    clock = find_by_id(legion.clocks, clock_id)
    if clock is None:
        return legion
    placed = min(ticks, clock.room)
    legion = legion.update_clock(replace(clock, filled=clock.filled + placed))
    if placed == ticks:
        return legion
    spare = _count_spare_ticks(legion, clock.id) + ticks - placed
    return _set_spare_ticks(legion, clock.id, spare)


def give_back_all_ticks(legion: CampaignState, origin: Origin) -> CampaignState:
    """Leaves a roll's clock as if the roll had not been made."""
    return _give_back(legion, origin, placed=origin.ticks, spare=origin.spare_ticks)


def give_back_one_tick(legion: CampaignState, origin: Origin) -> CampaignState:
    """Leaves a roll's clock as if the effect had been 1 less."""
    if origin.last_tick_counted:
        return _give_back(legion, origin, placed=1, spare=0)
    return _give_back(legion, origin, placed=0, spare=min(origin.spare_ticks, 1))


def forget_spare_ticks(legion: CampaignState, clock_id: int) -> CampaignState:
    """Drops the spare ticks of a clock that the game master has set by hand, or removed."""
    origins = []
    for origin in legion.engine.origins:
        if origin.clock == clock_id:
            origins.append(replace(origin, spare_ticks=0))
        else:
            origins.append(origin)
    legion = _set_spare_ticks(legion, clock_id, 0)
    return legion.update_engine(origins=tuple(origins))


def _give_back(legion: CampaignState, origin: Origin, *, placed: int, spare: int) -> CampaignState:
    """Takes back ticks that a roll placed on its clock, and ticks that it had spare. Other spare ticks fill the gap."""
    clock = find_by_id(legion.clocks, origin.clock)
    if clock is None:
        return legion
    emptied = min(placed, clock.filled)
    spare_left = max(_count_spare_ticks(legion, clock.id) - spare, 0)
    made_good = min(emptied, spare_left)
    legion = legion.update_clock(replace(clock, filled=clock.filled - emptied + made_good))
    legion = _set_spare_ticks(legion, clock.id, spare_left - made_good)
    return _credit_other_rolls(legion, origin, clock, made_good)


def _credit_other_rolls(legion: CampaignState, giver: Origin, clock: Clock, ticks: int) -> CampaignState:
    """Records whose spare ticks went onto the clock, oldest roll first, since those rolls may yet give them back."""
    origins = legion.engine.origins
    for origin in legion.engine.origins:
        share = min(origin.spare_ticks, ticks)
        if origin.clock == clock.id and origin.id != giver.id and share:
            credited = replace(
                origin,
                ticks=min(origin.ticks + share, clock.segments),
                spare_ticks=origin.spare_ticks - share,
                last_tick_counted=share == origin.spare_ticks,
            )
            origins = replace_by_id(origins, credited)
            ticks -= share
    return legion.update_engine(origins=origins)


def _count_spare_ticks(legion: CampaignState, clock_id: int) -> int:
    return sum(spare.ticks for spare in legion.engine.spare if spare.clock == clock_id)


def _set_spare_ticks(legion: CampaignState, clock_id: int, ticks: int) -> CampaignState:
    spares = [spare for spare in legion.engine.spare if spare.clock != clock_id]
    if ticks:
        spares.append(SpareTicks(clock=clock_id, ticks=min(ticks, MOST_SPARE_TICKS)))
    return legion.update_engine(spare=tuple(spares))
