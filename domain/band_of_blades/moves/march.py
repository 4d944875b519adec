"""The march: passing time, advancing, and setting the tracks."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.legion.state import (
    CAMPAIGN_ACTION_SPAN,
    MOST_STORES,
    STORE_SPAN,
    TIME_SPAN,
    TRACK_SPANS,
    CampaignState,
)
from domain.band_of_blades.legion.tracks import TICKS, shifted, store_of, with_tracks
from domain.band_of_blades.moves.base import CampaignMove, Edit, Now
from domain.band_of_blades.rolls.summaries import aftermath, edited, roll_told, telling_of, told
from domain.core.errors import Refused, game_full
from domain.core.inputs import Ask, Inputs
from domain.core.moves import Rolling
from domain.core.offers import Offer
from domain.core.rolls import Source, roll_pool
from domain.core.turns import Result, Turn
from domain.core.wording import counted, sentences

HUNGER = 2
HORSE_SPAN = range(21)


class PassTime(CampaignMove, id="pass-time", title="Pass time", needs="owner"):
    """+1 time and +1 pressure."""

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        yield cls.offer("Pass time: +1 time, +1 pressure")

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        food = store_of(legion, "food")
        is_hungry = food is not None and not legion.stores[food]
        after = shifted(legion, time=1, pressure=1, morale=-HUNGER * is_hungry)
        if food is not None and not is_hungry:
            after = replace(after, stores={**legion.stores, food: legion.stores[food] - 1})
        what = sentences("Time passes, and the dead draw closer.", "There is nothing to eat." if is_hungry else None)
        return told(legion, after, what, beats=("pass-time", "hunger") if is_hungry else ("pass-time",))


class Advance(Rolling, CampaignMove, id="advance", title="Advance the Legion", needs="owner"):
    """Rolls pressure less horses for the time that the march takes. Pressure becomes 0, and stored horses are spent."""

    example = {"horses": 1}

    horses: Annotated[int, Ask("Horses spent, for -1 die each", HORSE_SPAN)] = 0

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        most = _horses_to_spend(now.legion)
        yield cls.offer(dice=now.legion.tracks.pressure, horses=most > 0 and range(most + 1))

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        if self.horses > (held := _horses_to_spend(legion)):
            raise Refused("no-horses", f"That takes {counted(self.horses, 'horse')}, and the stores hold {held}.")
        roll = roll_pool(
            [Source("pressure", legion.tracks.pressure), *([Source("horses", -self.horses)] if self.horses else [])],
            turn.dice,
        )
        lost = TICKS[roll.outcome]
        after = with_tracks(legion, {"time": legion.time + lost, "pressure": 0})
        if stable := store_of(legion, "horses"):
            after = replace(after, stores={**legion.stores, stable: legion.stores[stable] - self.horses})
        toll = aftermath(legion, after)
        text = sentences(f"The Legion advances {roll_told(roll, judged=False)} The march costs {lost} time.", toll)
        brief = sentences(f"The Legion advances: the march costs {lost} time.", toll)
        telling = telling_of(legion, after, heading="The Legion advances", beats=("advance",), is_judged=False)
        advice = None
        if self.horses > legion.tracks.pressure:
            advice = f"Pressure was {legion.tracks.pressure}, so any more horses than that did nothing."
        return Result(after, CampaignReport(summary=text, brief=brief, advice=advice, roll=roll, telling=telling))


class TrackValues(Inputs):
    """Any of the tracks."""

    pressure: Annotated[int | None, Ask(span=TRACK_SPANS["pressure"])] = None
    morale: Annotated[int | None, Ask(span=TRACK_SPANS["morale"])] = None
    supply: Annotated[int | None, Ask(span=TRACK_SPANS["supply"])] = None
    intel: Annotated[int | None, Ask(span=TRACK_SPANS["intel"])] = None
    time: Annotated[int | None, Ask(span=TIME_SPAN, about="The ticks on all three time clocks together.")] = None


class TracksEdit(TrackValues, Edit, id="edit-tracks", title="Set the tracks", path="/tracks"):
    """Sets any of the tracks, the time, the campaign actions and the stores."""

    example = {"supply": 3, "morale": 6}

    campaign_actions: Annotated[int | None, Ask(span=CAMPAIGN_ACTION_SPAN)] = None
    stores: Annotated[
        Mapping[str, int | None] | None,
        Ask(
            span=STORE_SPAN,
            typed=True,
            count=range(2 * MOST_STORES + 1),
            suggests={"food": 3, "horses": 2},
            about="Named counts, merged in. Null removes one. Passing time eats `food`.",
        ),
    ] = None

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        tracks = self.given(but=("note", "about", "stores"))
        merged: dict[str, int | None] = dict(legion.stores)
        for name, count in (self.stores or {}).items():
            merged[store_of(legion, name) or name] = count
        kept = {name: count for name, count in merged.items() if count is not None}
        if len(kept) > MOST_STORES:
            raise game_full(f"it has {MOST_STORES} stores. Remove one first. Send it as `null` to do so")
        after = replace(legion, stores=kept, campaign_actions=tracks.get("campaign_actions", legion.campaign_actions))
        return edited(legion, with_tracks(after, tracks), "The tracks are set.")


def _horses_to_spend(legion: CampaignState) -> int:
    """A table that does not count them may spend any number."""
    stable = store_of(legion, "horses")
    return min(legion.stores[stable], HORSE_SPAN[-1]) if stable else HORSE_SPAN[-1]
