"""Ticking a clock, and giving ticks back.

A clock shows the sum of what its rolls have kept, as far as it has room. So it remembers the ticks that it had no room
for, and those make good any that an earlier roll gives back.
"""

from dataclasses import replace

from domain.band_of_blades.legion.numbered import find, swapped
from domain.band_of_blades.legion.state import MOST_SPARE_TICKS, CampaignState, Clock, Origin, SpareTicks


def tick_clock(legion: CampaignState, number: int | None, ticks: int) -> CampaignState:
    """Adds ticks to a clock, if one is named."""
    clock = find(legion.clocks, number)
    if clock is None:
        return legion
    placed = min(ticks, clock.room)
    legion = _set_filled(legion, clock, clock.filled + placed)
    if placed == ticks:
        return legion
    return _set_spare(legion, clock.id, _count_spare(legion, clock.id) + ticks - placed)


def give_back_all(legion: CampaignState, origin: Origin) -> CampaignState:
    """Leaves the roll's clock as if the roll had not been made."""
    return _give_back(legion, origin, placed=origin.ticks, spare=origin.spare_ticks)


def give_back_one(legion: CampaignState, origin: Origin) -> CampaignState:
    """Leaves the roll's clock as if the effect had been 1 less."""
    if origin.last_tick_counted:
        return _give_back(legion, origin, placed=1, spare=0)
    return _give_back(legion, origin, placed=0, spare=min(origin.spare_ticks, 1))


def forget_spare_ticks(legion: CampaignState, number: int) -> CampaignState:
    """Drops the spare ticks of a clock that the game master has set by hand, or removed."""
    origins = [replace(each, spare_ticks=0) if each.clock == number else each for each in legion.engine.origins]
    return _set_spare(legion, number, 0).noting(origins=tuple(origins))


def _give_back(legion: CampaignState, origin: Origin, *, placed: int, spare: int) -> CampaignState:
    clock = find(legion.clocks, origin.clock)
    if clock is None:
        return legion
    emptied = min(placed, clock.filled)
    spare_left = max(_count_spare(legion, clock.id) - spare, 0)
    made_good = min(emptied, spare_left)
    legion = _set_filled(legion, clock, clock.filled - emptied + made_good)
    legion = _set_spare(legion, clock.id, spare_left - made_good)
    return _credit_other_rolls(legion, origin, clock, made_good)


def _credit_other_rolls(legion: CampaignState, giver: Origin, clock: Clock, ticks: int) -> CampaignState:
    """Notes whose spare ticks are now on the clock, oldest roll first, since those rolls may yet give them back."""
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
            origins = swapped(origins, credited)
            ticks -= share
    return legion.noting(origins=origins)


def _set_filled(legion: CampaignState, clock: Clock, filled: int) -> CampaignState:
    return replace(legion, clocks=swapped(legion.clocks, replace(clock, filled=filled)))


def _count_spare(legion: CampaignState, number: int) -> int:
    return sum(each.ticks for each in legion.engine.spare if each.clock == number)


def _set_spare(legion: CampaignState, number: int, ticks: int) -> CampaignState:
    spare = [each for each in legion.engine.spare if each.clock != number]
    if ticks:
        spare.append(SpareTicks(number, min(ticks, MOST_SPARE_TICKS)))
    return legion.noting(spare=tuple(spare))
