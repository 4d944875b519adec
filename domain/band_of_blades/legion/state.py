"""The state of one campaign."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import filterfalse
from typing import Annotated, Any, Literal

from domain.band_of_blades.legion.declarations import MOST_OFFERS, Benefit, OpenAttempt, Position, TeamMember
from domain.band_of_blades.legion.numbered import named_in_body, swapped, without
from domain.band_of_blades.legion.soldier import Soldier, TraumaOn
from domain.core import limits
from domain.core.access import Caller
from domain.core.copies import changed
from domain.core.errors import Forbidden, Refused
from domain.core.house_rules import HouseRules
from domain.core.limits import Limit, get_limit, up_to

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

KITS_FAULT = "must follow the mission's squad"
_NAME = Limit(length=limits.NAME, blank=False)
SEGMENT_SPAN = range(2, 13)
TIME_SEGMENTS = 10
TIME_SPAN = range(3 * TIME_SEGMENTS + 1)
WEIGHT_SPAN = range(21)
"""A consequence's harm, severity or corruption."""
MOST_CONSEQUENCES = 200
MOST_SPARE_TICKS = 10_000
"""More than all the open consequences could give back."""
MOST_STORES = 20
STORE_SPAN = range(1000)
CAMPAIGN_ACTION_SPAN = range(11)
SEASONS = (("Summer Ends", "The South Falls"), ("Fall Deepens", "Panya Burns"), ("Winter Arrives", "Skydagger Falls"))


@dataclass(frozen=True)
class Tracks:
    """Morale runs from 0 to 10, and the others to 20."""

    pressure: Annotated[int, Limit(span=up_to(20))]
    morale: Annotated[int, Limit(span=up_to(10))]
    supply: Annotated[int, Limit(span=up_to(20))]
    intel: Annotated[int, Limit(span=up_to(20))]


TRACK_SPANS = {name: limit.span for name, limit in limits.list_limits(Tracks).items() if limit.span}


@dataclass(frozen=True)
class TimeClock:
    """A season. Its omen comes true when it fills."""

    name: Annotated[str, _NAME]
    omen: Annotated[str, _NAME]
    segments: int
    filled: int


@dataclass(frozen=True)
class Clock:
    """Progress towards something, good or bad."""

    id: int
    name: Annotated[str, _NAME]
    segments: Annotated[int, Limit(span=SEGMENT_SPAN)]
    filled: Annotated[int, Limit(span=up_to(SEGMENT_SPAN[-1]), follows_from_rule=True)]

    @property
    def room(self) -> int:
        return self.segments - self.filled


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
    options: Annotated[tuple[Suffering, ...], Limit(distinct=True)]
    harm: Annotated[int, Limit(span=WEIGHT_SPAN)]
    severity: Annotated[int, Limit(span=WEIGHT_SPAN)]
    corruption: Annotated[int, Limit(span=WEIGHT_SPAN)]
    resisted: bool
    text: Annotated[str | None, Limit(length=limits.SENTENCE)]


@dataclass(frozen=True)
class Origin:
    """What the roll behind a consequence gained, in case it is given back."""

    id: int
    """The consequence's."""
    clock: int | None
    ticks: Annotated[int, Limit(span=up_to(SEGMENT_SPAN[-1]))]
    last_tick_counted: bool
    """Whether 1 less effect would have left the clock 1 emptier."""
    setup: int | None
    position: Position | None = None
    roll: OpenAttempt | None = None
    """The roll as it would be made again, where that is an option."""
    spare_ticks: Annotated[int, Limit(span=up_to(MOST_SPARE_TICKS))] = 0
    """The roll's own share of its clock's spare ticks."""


@dataclass(frozen=True)
class SpareTicks:
    """The ticks that a full clock has had no room for. They make good any that are given back."""

    clock: int
    ticks: Annotated[int, Limit(span=range(1, MOST_SPARE_TICKS + 1))]


@dataclass(frozen=True)
class Mission:
    """What a squad is out to do, and the position that it began in."""

    goal: Annotated[str, Limit(length=limits.SENTENCE)]
    squad: Annotated[tuple[int, ...], Limit(count=up_to(limits.ROSTER), distinct=True, follows_from_rule=True)]
    position: Position


@dataclass(frozen=True)
class Kit:
    """The armor that a member of the squad set out with."""

    character: int
    armor: Annotated[int, get_limit(Soldier, "armor")]


@dataclass(frozen=True)
class CampaignIds:
    """The last id of each kind. Undo does not rewind them."""

    character: int
    clock: int
    setup: int
    consequence: int
    attempt: int = 0
    bargain: int = 0


@dataclass(frozen=True)
class CampaignEngine:
    """What the referee keeps to itself."""

    origins: Annotated[tuple[Origin, ...], Limit(count=up_to(MOST_CONSEQUENCES), follows_from_rule=True)]
    last_ids: CampaignIds
    armored: Annotated[tuple[int, ...], Limit(count=up_to(MOST_CONSEQUENCES), distinct=True)] = ()
    """The open consequences that armor has been marked for."""
    retaken: Annotated[tuple[int, ...], Limit(count=up_to(limits.OF_EACH), distinct=True)] = ()
    """The open attempts whose terms are a risky opportunity's."""
    kits: Annotated[tuple[Kit, ...], Limit(count=up_to(limits.ROSTER), message=KITS_FAULT)] = ()
    done: Annotated[tuple[Literal["liberty", "recuperate", "recruit"], ...], Limit(distinct=True)] = ()
    """The campaign actions that have had their one turn since the last mission."""
    spare: Annotated[tuple[SpareTicks, ...], Limit(count=up_to(limits.OF_EACH), follows_from_rule=True)] = ()
    unjudged: Annotated[tuple[int, ...], Limit(count=up_to(limits.OF_EACH * MOST_OFFERS))] = ()
    """The players' offers that the game master has not judged after, whatever the house rule on terms is."""


def seasons_filled(time: int) -> list[int]:
    """Time fills the three clocks in order."""
    return [min(max(time - place * TIME_SEGMENTS, 0), TIME_SEGMENTS) for place in range(len(SEASONS))]


@dataclass(frozen=True, kw_only=True)
class CampaignHouseRules(HouseRules):
    """How this table plays. The game master sets them."""

    advice_when_refused = {**HouseRules.advice_when_refused, "terms": "Declare the action, and they will judge it."}

    terms: Literal["players", "owner"] = "players"
    """Who may set a roll's terms. With `owner`, a player declares and the game master judges."""
    gap_moves_position: bool = False
    """Whether the gap in threat and scale also moves the position."""
    armor_stacks: bool = True
    """With false, armor is marked instead of resisting."""


@dataclass(frozen=True, kw_only=True)
class CampaignState:
    trauma_on: TraumaOn = "last-box"
    tracks: Tracks = Tracks(pressure=0, morale=7, supply=2, intel=0)
    time_clocks: Annotated[tuple[TimeClock, ...], Limit(count=range(3, 4), follows_from_rule=True)] = tuple(
        TimeClock(*season, TIME_SEGMENTS, 0) for season in SEASONS
    )
    characters: Annotated[tuple[Soldier, ...], Limit(count=up_to(limits.ROSTER))] = ()
    clocks: Annotated[tuple[Clock, ...], Limit(count=up_to(limits.OF_EACH))] = ()
    setups: Annotated[tuple[Setup, ...], Limit(count=up_to(limits.OF_EACH))] = ()
    consequences: Annotated[tuple[Consequence, ...], Limit(count=up_to(MOST_CONSEQUENCES))] = ()
    attempts: Annotated[tuple[OpenAttempt, ...], Limit(count=up_to(limits.OF_EACH))] = ()
    mission: Mission | None = None
    campaign_actions: Annotated[int, Limit(span=CAMPAIGN_ACTION_SPAN)] = 0
    stores: Annotated[
        dict[str, int],
        Limit(
            span=STORE_SPAN,
            length=limits.NAME,
            blank=False,
            count=up_to(MOST_STORES),
            message="must be up to 20 named counts below 1,000",
        ),
    ] = field(default_factory=dict)
    house_rules: CampaignHouseRules = field(default_factory=CampaignHouseRules)
    engine: CampaignEngine = field(default_factory=lambda: CampaignEngine((), CampaignIds(0, 0, 0, 0)))

    @property
    def time(self) -> int:
        return sum(clock.filled for clock in self.time_clocks)

    def list_active(self) -> list[Soldier]:
        return [each for each in self.characters if each.status == "active"]

    def active(self, number: int) -> Soldier:
        soldier = named_in_body(self.characters, number, "character")
        if soldier.status != "active":
            raise Refused("not-active", f"{soldier.called} is {soldier.status}. Only an active character takes part.")
        return soldier

    def played_by(self, caller: Caller, number: int) -> Soldier:
        if not caller.acts_for(number):
            raise Forbidden(
                "forbidden", "That character is not yours to play. The campaign's `you` lists those that are."
            )
        return self.active(number)

    def require_clock(self, number: int | None) -> None:
        """If one is named at all."""
        if number:
            named_in_body(self.clocks, number, "clock")

    def with_soldier(self, soldier: Soldier) -> "CampaignState":
        legion = changed(self, characters=swapped(self.characters, soldier))
        if soldier.status != "active":
            return legion.closing_for(soldier.id)
        if soldier.is_incapacitated:
            return legion.parting(lambda each: each.character == soldier.id and "act" not in each.push)
        return legion

    def with_attempt(self, attempt: OpenAttempt) -> "CampaignState":
        return replace(self, attempts=swapped(self.attempts, attempt))

    def attempt_of(self, character: int) -> OpenAttempt | None:
        return next((each for each in self.attempts if each.character == character), None)

    def ending_attempt_of(self, character: int) -> "CampaignState":
        if (attempt := self.attempt_of(character)) is None:
            return self
        retaken = tuple(each for each in self.engine.retaken if each != attempt.id)
        return replace(self, attempts=without(self.attempts, attempt.id)).noting(retaken=retaken)

    def parting(self, leaves: Callable[[TeamMember], bool]) -> "CampaignState":
        """With these members out of every team."""
        teams = [replace(each, members=tuple(filterfalse(leaves, each.members))) for each in self.attempts]
        return replace(self, attempts=tuple(teams))

    def noting(self, **fields: Any) -> "CampaignState":
        return changed(self, engine=changed(self.engine, **fields))

    def closing(self, *numbers: int) -> "CampaignState":
        origins = tuple(origin for origin in self.engine.origins if origin.id not in numbers)
        still_open = tuple(each for each in self.consequences if each.id not in numbers)
        armored = tuple(each for each in self.engine.armored if each not in numbers)
        return changed(self, consequences=still_open).noting(origins=origins, armored=armored)

    def closing_for(self, character: int) -> "CampaignState":
        legion = self.ending_attempt_of(character).parting(lambda member: member.character == character)
        return legion.closing(*(each.id for each in self.consequences if each.character == character))

    def numbering(self, noun: str) -> tuple["CampaignState", int]:
        number: int = getattr(self.engine.last_ids, noun) + 1
        return self.noting(last_ids=changed(self.engine.last_ids, **{noun: number})), number
