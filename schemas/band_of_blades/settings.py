"""Starting a campaign, and setting its tracks and its house rules."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from domain.band_of_blades import march
from domain.band_of_blades.rules import BAND_OF_BLADES
from domain.band_of_blades.soldier import TraumaOn
from domain.band_of_blades.state import (
    CAMPAIGN_ACTION_SPAN,
    MOST_STORES,
    SEASONS,
    STORE_SPAN,
    TIME_SPAN,
    TRACK_SPANS,
    CampaignState,
)
from domain.core.access import Role
from domain.services.lifecycle import GameStart
from domain.services.play import Command, CommandContext, Decision
from domain.services.undo import settle_rules
from schemas.commands import CommandBody, NewGame
from schemas.fields import (
    WHOLE,
    Body,
    Flag,
    Name,
    Typed,
    among,
    example,
)
from schemas.housekeeping import GameEdit, HouseRulesEdit

_Count = Annotated[int, among(STORE_SPAN), WHOLE]


class TrackValues(Body):
    """Any of the tracks."""

    pressure: Annotated[int, among(TRACK_SPANS["pressure"]), WHOLE] | None = None
    morale: Annotated[int, among(TRACK_SPANS["morale"]), WHOLE] | None = None
    supply: Annotated[int, among(TRACK_SPANS["supply"]), WHOLE] | None = None
    intel: Annotated[int, among(TRACK_SPANS["intel"]), WHOLE] | None = None
    time: Annotated[int, among(TIME_SPAN), WHOLE] | None = None
    """The ticks on all three time clocks together."""


class Season(Body):
    """A time clock, and what comes true when it fills."""

    name: Name
    omen: Name


class CampaignHouseRulesEdit(HouseRulesEdit):
    """House rules. Only the keys that are sent change."""

    terms: Typed[Literal["players", "owner"]] | None = None
    """Who may set a roll's terms: `players` by default."""
    gap_moves_position: Flag | None = None
    """False by default."""
    armor_stacks: Flag | None = None
    """True by default."""


class NewCampaign(NewGame[CampaignState]):
    """Musters a Legion. Keep the `token` in the answer: it is the game master's, and is shown only once."""

    model_config = example(title="The Road to Skydagger")
    tracks: TrackValues | None = None
    """By default pressure 0, morale 7, supply 2 and intel 0."""
    time_clocks: Annotated[list[Season], Field(min_length=3, max_length=3, fail_fast=True)] | None = None
    trauma_on: Typed[TraumaOn] = "last-box"
    """Whether trauma comes on marking the last box of stress, or on passing it."""
    house_rules: CampaignHouseRulesEdit | None = None

    def opening(self) -> GameStart[CampaignState]:
        seasons = [(each.name, each.omen) for each in self.time_clocks] if self.time_clocks else SEASONS
        legion = march.muster(self.trauma_on, self.tracks.given() if self.tracks else {}, seasons)
        legion = self.house_rules.applied_to(legion) if self.house_rules else legion
        command: Command[CampaignState] = self.as_rule("start", lambda state, _: march.begin(state))
        return GameStart(rules=BAND_OF_BLADES, state=legion, command=command, title=self.title, seed=self.seed)


class CampaignEdit(GameEdit):
    """Sets a campaign's title, its external id, its house rules or when trauma comes. Undo passes over it."""

    model_config = example(trauma_on="overflow")
    trauma_on: Typed[TraumaOn] | None = None
    house_rules: CampaignHouseRulesEdit | None = None

    def decide(self, context: CommandContext[CampaignState]) -> Decision[CampaignState]:
        renamed, legion = super().decide(context), context.game.state
        legion = replace(legion, trauma_on=self.trauma_on or legion.trauma_on)
        return settle_rules(renamed, self.house_rules.applied_to(legion) if self.house_rules else legion)


class TracksEdit(TrackValues, CommandBody):
    """Sets any of the tracks, the time, the campaign actions and the stores."""

    model_config = example(supply=3, morale=6)
    needs: ClassVar[Role] = "owner"
    campaign_actions: Annotated[int, among(CAMPAIGN_ACTION_SPAN), WHOLE] | None = None
    stores: (
        Annotated[dict[Name, _Count | None], Field(max_length=2 * MOST_STORES, examples=[{"food": 3, "horses": 2}])]
        | None
    ) = None
    """Named counts, merged in. Null removes one. Passing time eats `food`."""

    def command(self) -> Command[CampaignState]:
        tracks = self.given(but=("note", "about", "stores"))
        return self.as_rule("edit", lambda legion, _: march.set_tracks(legion, tracks, self.stores))
