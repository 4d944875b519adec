"""Holds the moves that start a campaign, and that change its settings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.legion.soldier import TraumaOn
from domain.band_of_blades.legion.state import SEASONS, TIME_SEGMENTS, CampaignState, TimeClock
from domain.band_of_blades.legion.tracks import set_tracks
from domain.band_of_blades.moves.march import TrackValues
from domain.core.limits import get_limit
from domain.core.play.house_rules import HouseRulesEdit
from domain.core.play.inputs import Ask, Inputs
from domain.core.play.starting import NewGame
from domain.core.play.turns import Result, TurnContext
from domain.services.moves.settings import SettingsEdit


class Season(Inputs):
    """This names one time clock, and the omen that comes true when it fills."""

    limits_from = TimeClock

    name: Annotated[str, Ask(typed=True)]
    omen: Annotated[str, Ask(typed=True)]


class CampaignHouseRulesEdit(HouseRulesEdit):
    """This sets a campaign's house rules. Only the keys that are sent change."""

    terms: Annotated[
        Literal["players", "owner"] | None,
        Ask(
            about="With `players`, as in a new campaign, a player may state a roll's terms and make it in one "
            "request. With `owner`, they must declare it, and wait for the game master to judge."
        ),
    ] = None
    gap_moves_position: Annotated[
        bool | None,
        Ask(
            about="If true, the opposition's lead in threat and scale also moves a roll's position. It is false in "
            "a new campaign."
        ),
    ] = None
    armor_stacks: Annotated[
        bool | None,
        Ask(
            about="If true, as in a new campaign, one consequence may be both resisted and reduced with armor. If "
            "false, it may be only one of the two."
        ),
    ] = None


class NewCampaign(NewGame[CampaignState], id="start", title="Start a campaign"):
    """Starts a game of Band of Blades. Keep the game master's `token` from the answer: it is shown only once."""

    example = {"title": "The Road to Skydagger"}

    tracks: Annotated[
        TrackValues | None,
        Ask(
            about="The Legion starts with these values. By default it has pressure 0, morale 7, supply 2 and intel "
            "0, and no time has passed."
        ),
    ] = None
    time_clocks: Annotated[
        tuple[Season, ...] | None,
        Ask(
            limit=get_limit(CampaignState, "time_clocks"),
            about="Send three seasons, in order, to give the time clocks names and omens of your own.",
        ),
    ] = None
    trauma_on: Annotated[
        TraumaOn,
        Ask(
            about="With `last-box`, a character gains a trauma when their stress fills its last box. With "
            "`overflow`, they gain it only when their stress passes that box."
        ),
    ] = "last-box"
    house_rules: Annotated[
        CampaignHouseRulesEdit | None, Ask(about="Send any house rules that should differ from the usual ones.")
    ] = None

    def set_up(self, legion: CampaignState) -> CampaignState:
        seasons: Sequence[tuple[str, str]] = SEASONS
        if self.time_clocks:
            seasons = [(season.name, season.omen) for season in self.time_clocks]
        clocks = tuple(TimeClock(name=name, omen=omen, segments=TIME_SEGMENTS, filled=0) for name, omen in seasons)
        legion = replace(legion, trauma_on=self.trauma_on, time_clocks=clocks)
        if self.tracks is None:
            return legion
        return set_tracks(legion, self.tracks.get_given())

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        tracks = ", ".join(f"{track} {value}" for track, value in legion.tracks.by_name.items())
        summary = f"The Legion musters for the long retreat: {tracks}. Add its characters."
        return Result(legion, CampaignReport(summary=summary))


class CampaignEdit(
    SettingsEdit, id="settings", title="Change the campaign's settings", path="", operation="editCampaign"
):
    """Sets a campaign's title, its external id, its house rules or when trauma comes. Undo skips this change."""

    example = {"trauma_on": "overflow"}

    trauma_on: Annotated[
        TraumaOn | None,
        Ask(
            about="With `last-box`, a character gains a trauma when their stress fills its last box. With "
            "`overflow`, they gain it only when their stress passes that box."
        ),
    ] = None
    house_rules: Annotated[
        CampaignHouseRulesEdit | None, Ask(about="Only the house rules that you send here change.")
    ] = None
