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
from domain.band_of_blades.waiting import Wait, list_waits
from schemas.shapes import SavedGame


@dataclass
class Attributes:
    """A character rolls one of these attributes to resist a consequence. Each gives that many dice."""

    insight: int
    """Insight counts how many of research, rig and scout are rated 1 or more. A specialist action that is rated 1 or
    more counts too."""
    prowess: int
    """Prowess counts how many of maneuver, shoot, skirmish and wreck are rated 1 or more."""
    resolve: int
    """Resolve counts how many of consort, discipline, marshal and sway are rated 1 or more."""


@dataclass(frozen=True, kw_only=True)
class Legionnaire(Soldier):
    """This is the sheet of one character, who is a soldier of the Legion."""

    attributes: Attributes
    """The character rolls these to resist a consequence. They follow from the actions, and cannot be edited."""


@dataclass
class SavedCampaign(SavedGame):
    """This is a campaign without anything that belongs to one server or one caller."""

    trauma_on: TraumaOn
    """With `last-box`, a character gains a trauma when their stress fills its last box. With `overflow`, they gain it
    only when their stress passes that box."""
    tracks: Tracks
    """These four numbers measure the state of the Legion, which is the army that the characters belong to."""
    time_clocks: tuple[TimeClock, ...]
    """These three clocks are the seasons of the campaign. They fill in order, and time runs out when the last is
    full."""
    characters: list[Legionnaire]
    """Every character is listed in order of id, including the dead and the lost."""
    clocks: tuple[Clock, ...]
    """The game master has made these clocks, to count progress towards goals and dangers."""
    setups: tuple[Setup, ...]
    """These advantages have been prepared and not yet spent. The end of a mission clears them."""
    consequences: tuple[Consequence, ...]
    """These consequences are still open. A character who has three cannot lead an action roll until one is settled."""
    attempts: tuple[OpenAttempt, ...] = field(default=(), kw_only=True)
    """These actions have been declared, and are waiting to be judged or rolled."""
    waiting: tuple[Wait, ...] = field(default=(), kw_only=True)
    """This says, for each open attempt and consequence, which move is due and from whom."""
    mission: Mission | None = field(default=None, kw_only=True)
    """This mission is under way. It is null between missions."""
    campaign_actions: int = field(default=0, kw_only=True)
    """The Legion may take this many more campaign actions for free before the next mission. Any more cost 1 supply
    each."""
    stores: dict[str, int] = field(default_factory=dict, kw_only=True)
    """The game master keeps these counts by name. If they are here, passing time eats `food`, and an advance can spend
    `horses`."""
    outcome: Literal["too-late"] | None = field(default=None, kw_only=True)
    """This is `too-late` while the third time clock is full, and null otherwise. No move is refused because of it."""
    house_rules: CampaignHouseRules = field(default_factory=CampaignHouseRules, kw_only=True)
    """The game master sets these to say who may enter dice, undo and set terms, and how two of the rules are read."""

    @classmethod
    def convert_from_state(cls, legion: CampaignState, /, *, is_owner: bool) -> dict[str, object]:
        outcome = None
        if legion.time == MOST_TIME:
            outcome = "too-late"
        return {
            "characters": [build_legionnaire(soldier, is_owner=is_owner) for soldier in legion.characters],
            "attempts": tuple(show_attempt(legion, attempt) for attempt in legion.attempts),
            "waiting": list_waits(legion),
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
