"""Holds the moves of the march: passing time, advancing, and setting the tracks and the stores."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.clocks import FORTUNE_TICKS
from domain.band_of_blades.legion.state import MOST_STORES, MOST_TIME, CampaignState, Tracks
from domain.band_of_blades.legion.tracks import find_store_name, set_tracks, shift_tracks, spend_from_store
from domain.band_of_blades.moves.base import CampaignMove, Edit
from domain.band_of_blades.reports.changes import describe_changes
from domain.band_of_blades.reports.results import build_edit_result, build_result, complete_telling
from domain.band_of_blades.rolls.summaries import describe_pool_and_dice
from domain.core.chance.rolls import Source, roll_pool
from domain.core.errors import RuleConflict, make_game_full_error
from domain.core.history.log import Telling
from domain.core.limits import get_limit, up_to
from domain.core.play.forms import Narrowing
from domain.core.play.inputs import Ask, Inputs
from domain.core.play.moves import Rolling
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import format_count, join_sentences

_MORALE_LOST_TO_HUNGER = 2
_MOST_HORSES = 20


class PassTime(CampaignMove, id="pass-time", title="Pass time", needs="owner"):
    """Adds 1 to time and to pressure, and eats 1 food if you track it. With none left, morale falls by 2."""

    phrases = {
        "pass-time": [
            "Time passed, and the dead drew closer.",
            "The days went by, and the pressure grew.",
            "The Legion lingered, and the enemy did not.",
        ],
        "hunger": [
            "There was not enough to eat.",
            "The Legion went hungry.",
        ],
    }

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        yield cls.offer("Pass time: +1 time, +1 pressure")

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        after = shift_tracks(legion, time=1, pressure=1)
        summary = "Time passes, and the dead draw closer."
        beats = ["pass-time"]
        # A table that keeps no store of food never goes hungry.
        food_store = find_store_name(legion, "food")
        if food_store is not None:
            if legion.stores[food_store]:
                after = spend_from_store(after, food_store, 1)
            else:
                after = shift_tracks(after, morale=-_MORALE_LOST_TO_HUNGER)
                summary += " There is nothing to eat."
                beats.append("hunger")
        return build_result(legion, after, summary, Telling(beats=tuple(beats)))


class Advance(Rolling, CampaignMove, id="advance", title="Advance the Legion", needs="owner"):
    """Marches the Legion on. A roll of pressure minus horses decides how much time passes. Pressure becomes 0, and
    stored horses are spent."""

    conflicts = ["no-horses"]
    fills = ("roll",)
    example = {"horses": 1}
    phrases = {
        "advance": [
            "The Legion struck camp and marched.",
            "The column moved on.",
            "The Legion took to the road again.",
        ],
    }

    horses: Annotated[
        int,
        Ask(
            "Horses spent, for -1 die each",
            up_to(_MOST_HORSES),
            about="Each horse takes one die from the roll, so the march is likely to cost less time. If `stores` "
            "counts horses, they are spent from there.",
        ),
    ] = 0

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        available = _count_available_horses(situation.legion)
        horses: Narrowing = False
        if available:
            horses = up_to(available)
        yield cls.offer(dice=situation.legion.tracks.pressure, horses=horses)

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        available = _count_available_horses(legion)
        if self.horses > available:
            raise RuleConflict(
                "no-horses", f"That takes {format_count(self.horses, 'horse')}, and the stores hold {available}."
            )
        pressure = legion.tracks.pressure
        sources = [Source(reason="pressure", dice=pressure)]
        if self.horses:
            sources.append(Source(reason="horses", dice=-self.horses))
        roll = roll_pool(sources, turn.dice)

        time_lost = FORTUNE_TICKS[roll.outcome]
        after = set_tracks(legion, {"time": legion.time + time_lost, "pressure": 0})
        horse_store = find_store_name(legion, "horses")
        if horse_store is not None:
            after = spend_from_store(after, horse_store, self.horses)

        advice = None
        if self.horses > pressure:
            advice = f"Pressure was {pressure}, so any more horses than that did nothing."
        changes = describe_changes(legion, after)
        telling = Telling(heading="The Legion advances", beats=("advance",), is_judged=False)
        report = CampaignReport(
            summary=join_sentences(
                f"The Legion advances {describe_pool_and_dice(roll)} The march costs {time_lost} time.", changes
            ),
            brief=join_sentences(f"The Legion advances: the march costs {time_lost} time.", changes),
            advice=advice,
            roll=roll,
            telling=complete_telling(legion, after, telling),
        )
        return Result(after, report)


class TrackValues(Inputs):
    """These set any of the Legion's tracks. Those that are left out keep their usual values."""

    limits_from = Tracks

    pressure: Annotated[int | None, Ask()] = None
    morale: Annotated[int | None, Ask()] = None
    supply: Annotated[int | None, Ask()] = None
    intel: Annotated[int | None, Ask()] = None
    time: Annotated[int | None, Ask(span=up_to(MOST_TIME), about="The ticks on all three time clocks together.")] = None
    """This many ticks are spread over the three time clocks, which fill in order at 10 each."""


class TracksEdit(TrackValues, Edit, id="edit-tracks", title="Set the tracks", path="/tracks"):
    """Sets any of the tracks, the time, the campaign actions and the stores."""

    example = {"supply": 3, "morale": 6}

    campaign_actions: Annotated[int | None, Ask(limit=get_limit(CampaignState, "campaign_actions"))] = None
    """The Legion may take this many more campaign actions for free before the next mission."""
    stores: Annotated[
        Mapping[str, int | None] | None,
        Ask(
            limit=get_limit(CampaignState, "stores"),
            typed=True,
            # One request may remove every store and add as many new ones.
            count=up_to(2 * MOST_STORES),
            suggests={"food": 3, "horses": 2},
            about="Named counts, merged in. Null removes one. Passing time eats `food`.",
        ),
    ] = None
    """Set any counts by name, and send null to remove one. The others stay as they are. Passing time eats `food`, and
    an advance can spend `horses`."""

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        after = set_tracks(legion, self.get_given())
        if self.campaign_actions is not None:
            after = replace(after, campaign_actions=self.campaign_actions)
        if self.stores is not None:
            after = replace(after, stores=_merge_stores(legion, self.stores))
        return build_edit_result(legion, after, "The tracks are set.")


def _merge_stores(legion: CampaignState, new_counts: Mapping[str, int | None]) -> dict[str, int]:
    """Returns the campaign's stores with these counts set. A count of None removes its store."""
    counts: dict[str, int | None] = dict(legion.stores)
    for name, count in new_counts.items():
        existing_name = find_store_name(legion, name)
        if existing_name is None:
            counts[name] = count
        else:
            counts[existing_name] = count
    stores = {name: count for name, count in counts.items() if count is not None}
    if len(stores) > MOST_STORES:
        raise make_game_full_error(
            f"it has {MOST_STORES} stores. Remove one first. To remove a store, send `null` as its count"
        )
    return stores


def _count_available_horses(legion: CampaignState) -> int:
    """Returns how many horses an advance may spend. A table that keeps no store of them may spend any number."""
    horse_store = find_store_name(legion, "horses")
    if horse_store is None:
        return _MOST_HORSES
    return min(legion.stores[horse_store], _MOST_HORSES)
