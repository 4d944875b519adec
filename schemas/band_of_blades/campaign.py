"""A campaign as clients see it, and as an export holds it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from domain.band_of_blades.entry import CampaignEntry
from domain.band_of_blades.legion.declarations import OpenAttempt
from domain.band_of_blades.legion.private import PRIVATE
from domain.band_of_blades.legion.soldier import ATTRIBUTES, Soldier, TraumaOn
from domain.band_of_blades.legion.state import (
    TIME_SPAN,
    CampaignEngine,
    CampaignHouseRules,
    CampaignState,
    Clock,
    Consequence,
    Mission,
    Setup,
    TimeClock,
    Tracks,
)
from domain.band_of_blades.moves.settings import NewCampaign
from domain.band_of_blades.rolls.open_attempts import show_attempt
from domain.band_of_blades.rules import BAND_OF_BLADES
from domain.core.cards import DossierCard
from domain.core.tables import Table
from schemas.answers import Action, Header, UndoState, You
from schemas.game_types import GameType, Shapes

_AS_STORED = (
    "trauma_on",
    "tracks",
    "time_clocks",
    "clocks",
    "setups",
    "consequences",
    "house_rules",
    "mission",
    "campaign_actions",
    "stores",
)


@dataclass
class Attributes:
    """Each is the number of its actions rated 1 or more."""

    insight: int
    prowess: int
    resolve: int


@dataclass(frozen=True, kw_only=True)
class Legionnaire(Soldier):
    """One character of a campaign."""

    attributes: Attributes


@dataclass
class SavedCampaign(Header):
    """A campaign, less what belongs to one server or one caller."""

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
    """Those that are still free to take before the next mission."""
    stores: dict[str, int] = field(default_factory=dict, kw_only=True)
    outcome: Literal["too-late"] | None = field(default=None, kw_only=True)
    """`too-late` while the third time clock is full. It refuses nothing."""
    house_rules: CampaignHouseRules = field(default_factory=CampaignHouseRules, kw_only=True)


@dataclass
class Campaign(UndoState, SavedCampaign):
    """One table of Band of Blades."""

    external_id: str | None
    you: You
    next: list[Action]
    """Each move that this caller may make, answers to consequences first. A combination can still be refused."""


@dataclass
class CampaignAnswer:
    """What happened, and the campaign as it is now."""

    entry: CampaignEntry
    campaign: Campaign


@dataclass
class CreatedCampaign(CampaignAnswer):
    """A new campaign."""

    token: str
    """The game master's token, shown this once."""


@dataclass
class CampaignList:
    """An API key's campaigns, oldest first."""

    items: list[Campaign]
    next_cursor: str | None


@dataclass
class CampaignLog:
    """Entries, oldest first."""

    items: list[CampaignEntry]
    next_cursor: int | None


@dataclass
class CampaignExport:
    """A whole campaign in one file, without its tokens, its live seed or its external id."""

    format: int
    campaign: SavedCampaign
    engine: CampaignEngine
    last_card: int = field(default=0, kw_only=True)
    """The last id given to a card."""
    dossier: list[DossierCard] = field(default_factory=list, kw_only=True)
    """Only the owner's export has the secret cards."""
    tables: list[Table]
    log: list[CampaignEntry]


def legionnaire(soldier: Soldier, is_owner: bool) -> Legionnaire:
    sheet = vars(soldier) if is_owner else vars(soldier) | dict.fromkeys(PRIVATE)
    return Legionnaire(**sheet, attributes=Attributes(*map(soldier.attribute, ATTRIBUTES)))


def _public(legion: CampaignState, is_owner: bool) -> dict[str, Any]:
    characters = [legionnaire(each, is_owner) for each in legion.characters]
    return {
        **{name: getattr(legion, name) for name in _AS_STORED},
        "characters": characters,
        "attempts": tuple(show_attempt(legion, each) for each in legion.attempts),
        "outcome": "too-late" if legion.time == TIME_SPAN[-1] else None,
    }


def _state_of(saved: SavedCampaign, engine: CampaignEngine) -> CampaignState:
    sheets = [{name: value for name, value in vars(each).items() if name != "attributes"} for each in saved.characters]
    for sheet in sheets:
        sheet["metadata"] = sheet["metadata"] or {}
    stored = {name: getattr(saved, name) for name in _AS_STORED}
    return CampaignState(
        **stored,
        characters=tuple(Soldier(**sheet) for sheet in sheets),
        attempts=saved.attempts,
        engine=engine,
    )


CAMPAIGNS = GameType(
    rules=BAND_OF_BLADES,
    shapes=Shapes(
        view=Campaign,
        saved=SavedCampaign,
        answer=CampaignAnswer,
        created=CreatedCampaign,
        games=CampaignList,
        log=CampaignLog,
        export=CampaignExport,
    ),
    new=NewCampaign,
    tag="Band of Blades",
    slug="band-of-blades",
    public=_public,
    state_of=_state_of,
    derived=lambda saved: {f"/characters/{n}/attributes": each.attributes for n, each in enumerate(saved.characters)},
)
