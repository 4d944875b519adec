"""The state of one campaign."""

from dataclasses import dataclass, field, replace
from typing import Literal

from domain.access import Caller
from domain.band_of_blades.numbered import find, named_in_body, swapped
from domain.band_of_blades.soldier import Soldier, TraumaOn
from domain.errors import Forbidden, Refused
from domain.game import HouseRules

Position = Literal["controlled", "risky", "desperate"]
Benefit = Literal["position", "effect"]
Suffering = Literal[
    "harm",
    "complication",
    "reduced-effect",
    "worse-position",
    "withdraw",
    "risky-opportunity",
    "lost-opportunity",
    "take",
]

TRACK_SPANS = {"pressure": range(21), "morale": range(11), "supply": range(21), "intel": range(21)}
SEGMENT_SPAN = range(2, 13)
TIME_SEGMENTS = 10
TIME_SPAN = range(3 * TIME_SEGMENTS + 1)
WEIGHT_SPAN = range(21)
"""A consequence's harm, severity or corruption."""
MOST_CONSEQUENCES = 200
SEASONS = (("Summer Ends", "The South Falls"), ("Fall Deepens", "Panya Burns"), ("Winter Arrives", "Skydagger Falls"))


@dataclass(frozen=True)
class Tracks:
    """Morale runs from 0 to 10, and the others to 20."""

    pressure: int
    morale: int
    supply: int
    intel: int


@dataclass(frozen=True)
class TimeClock:
    """A season. Its omen comes true when it fills."""

    name: str
    omen: str
    segments: int
    filled: int


@dataclass(frozen=True)
class Clock:
    """Progress towards something, good or bad."""

    id: int
    name: str
    segments: int
    filled: int


@dataclass(frozen=True)
class Setup:
    """An advantage that any one roll may spend."""

    id: int
    character: int
    benefit: Benefit


@dataclass(frozen=True)
class Consequence:
    """Something bad that has yet to land. It can be resisted, blocked with armor or taken over first."""

    id: int
    character: int
    options: tuple[Suffering, ...]
    harm: int
    severity: int
    corruption: int
    resisted: bool
    text: str | None


@dataclass(frozen=True)
class Origin:
    """What the roll behind a consequence gained, in case it is given back."""

    id: int
    """The consequence's."""
    clock: int | None
    ticks: int
    last_tick_counted: bool
    """Whether 1 less effect would have left the clock 1 emptier."""
    setup: int | None


@dataclass(frozen=True)
class CampaignIds:
    """The last id of each kind. Undo does not rewind them."""

    character: int
    clock: int
    setup: int
    consequence: int


@dataclass(frozen=True)
class CampaignEngine:
    """What the referee keeps to itself."""

    origins: tuple[Origin, ...]
    last_ids: CampaignIds


def seasons_filled(time: int) -> list[int]:
    """Time fills the three clocks in order."""
    return [min(max(time - place * TIME_SEGMENTS, 0), TIME_SEGMENTS) for place in range(len(SEASONS))]


@dataclass(frozen=True, kw_only=True)
class CampaignHouseRules(HouseRules):
    """How this table plays. The game master sets them."""


@dataclass(frozen=True, kw_only=True)
class Legion:
    trauma_on: TraumaOn = "last-box"
    tracks: Tracks = Tracks(pressure=0, morale=7, supply=2, intel=0)
    time_clocks: tuple[TimeClock, ...] = tuple(TimeClock(*season, TIME_SEGMENTS, 0) for season in SEASONS)
    characters: tuple[Soldier, ...] = ()
    clocks: tuple[Clock, ...] = ()
    setups: tuple[Setup, ...] = ()
    consequences: tuple[Consequence, ...] = ()
    house_rules: CampaignHouseRules = field(default_factory=CampaignHouseRules)
    engine: CampaignEngine = field(default_factory=lambda: CampaignEngine((), CampaignIds(0, 0, 0, 0)))

    @property
    def time(self) -> int:
        return sum(clock.filled for clock in self.time_clocks)

    def active(self, number: int) -> Soldier:
        soldier = named_in_body(self.characters, number, "character")
        if soldier.status != "active":
            raise Refused("not-active", f"{soldier.called} is {soldier.status}. Only an active character takes part.")
        return soldier

    def played_by(self, caller: Caller, number: int) -> Soldier:
        if not caller.acts_for(number):
            raise Forbidden("forbidden", f"Character {number} is not yours. The campaign's `you` lists those that are.")
        return self.active(number)

    def require_clock(self, number: int | None) -> None:
        """If one is named at all."""
        if number:
            named_in_body(self.clocks, number, "clock")

    def with_soldier(self, soldier: Soldier) -> "Legion":
        legion = replace(self, characters=swapped(self.characters, soldier))
        return legion if soldier.status == "active" else legion.closing_for(soldier.id)

    def ticking(self, number: int | None, ticks: int) -> "Legion":
        clock = find(self.clocks, number)
        if clock is None:
            return self
        filled = min(max(clock.filled + ticks, 0), clock.segments)
        return replace(self, clocks=swapped(self.clocks, replace(clock, filled=filled)))

    def closing(self, *numbers: int) -> "Legion":
        origins = tuple(origin for origin in self.engine.origins if origin.id not in numbers)
        still_open = tuple(each for each in self.consequences if each.id not in numbers)
        return replace(self, consequences=still_open, engine=replace(self.engine, origins=origins))

    def closing_for(self, character: int) -> "Legion":
        return self.closing(*(each.id for each in self.consequences if each.character == character))

    def numbering(self, noun: str) -> tuple["Legion", int]:
        number: int = getattr(self.engine.last_ids, noun) + 1
        last_ids = replace(self.engine.last_ids, **{noun: number})
        return replace(self, engine=replace(self.engine, last_ids=last_ids)), number
