"""Defines a campaign as clients see it, and as an export holds it."""

from dataclasses import dataclass, field
from typing import Literal

from domain.band_of_blades.legion.declarations import OpenAttempt
from domain.band_of_blades.legion.private import PRIVATE_FIELDS
from domain.band_of_blades.legion.soldier import Soldier, TraumaOn
from domain.band_of_blades.legion.state import (
    MOST_TIME,
    CampaignHouseRules,
    CampaignState,
    Clock,
    Consequence,
    Mission,
    Setup,
    TimeClock,
    Tracks,
)
from domain.band_of_blades.rolls.open_attempts import show_attempt
from schemas.shapes import SavedGame


@dataclass
class Attributes:
    """A soldier's attributes. Each is the number of its actions that are rated 1 or more."""

    insight: int
    prowess: int
    resolve: int


@dataclass(frozen=True, kw_only=True)
class Legionnaire(Soldier):
    """One character of a campaign."""

    attributes: Attributes


@dataclass
class SavedCampaign(SavedGame):
    """A campaign, without anything that belongs to one server or one caller."""

    trauma_on: TraumaOn
    tracks: Tracks
    time_clocks: tuple[TimeClock, ...]
    characters: list[Legionnaire]
    clocks: tuple[Clock, ...]
    setups: tuple[Setup, ...]
    consequences: tuple[Consequence, ...]
    attempts: tuple[OpenAttempt, ...] = field(default=(), kw_only=True)
    mission: Mission | None = field(default=None, kw_only=True)
    campaign_actions: int = field(default=0, kw_only=True)
    """The campaign actions that are still free to take before the next mission."""
    stores: dict[str, int] = field(default_factory=dict, kw_only=True)
    outcome: Literal["too-late"] | None = field(default=None, kw_only=True)
    """This is `too-late` while the third time clock is full. No move is refused because of it."""
    house_rules: CampaignHouseRules = field(default_factory=CampaignHouseRules, kw_only=True)

    @classmethod
    def convert_from_state(cls, legion: CampaignState, /, *, is_owner: bool) -> dict[str, object]:
        outcome = None
        if legion.time == MOST_TIME:
            outcome = "too-late"
        return {
            "characters": [build_legionnaire(soldier, is_owner=is_owner) for soldier in legion.characters],
            "attempts": tuple(show_attempt(legion, attempt) for attempt in legion.attempts),
            "outcome": outcome,
        }

    def convert_to_state(self) -> dict[str, object]:
        return {"characters": tuple(_restore_soldier(legionnaire) for legionnaire in self.characters)}

    def list_derived_facts(self) -> dict[str, object]:
        return {
            f"/characters/{index}/attributes": legionnaire.attributes
            for index, legionnaire in enumerate(self.characters)
        }


def build_legionnaire(soldier: Soldier, *, is_owner: bool) -> Legionnaire:
    """Adds a soldier's attributes to their sheet, and hides its private fields from anyone but the owner."""
    sheet = dict(vars(soldier))
    if not is_owner:
        for name in PRIVATE_FIELDS:
            sheet[name] = None
    return Legionnaire(**sheet, attributes=Attributes(**soldier.rate_attributes()))


def _restore_soldier(legionnaire: Legionnaire) -> Soldier:
    """Turns an exported sheet back into a soldier. A player's export has null in place of the metadata."""
    sheet = dict(vars(legionnaire))
    del sheet["attributes"]
    if sheet["metadata"] is None:
        sheet["metadata"] = {}
    return Soldier(**sheet)
