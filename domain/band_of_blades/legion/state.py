"""Defines the state of one campaign, and the limit of each field in it.

The names of the fields are public, and are stored. A new field needs a default and a `Limit`.
"""

from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass, field, replace
from typing import Annotated, Any, Literal

from domain.band_of_blades.legion.declarations import MOST_OFFERS, Benefit, OpenAttempt, Position, TeamMember
from domain.band_of_blades.legion.numbered import get_named_in_body, remove_by_id, replace_by_id
from domain.band_of_blades.legion.soldier import Soldier, TraumaOn
from domain.core import limits
from domain.core.access import Caller
from domain.core.errors import Forbidden, RuleConflict
from domain.core.limits import Limit, get_limit, up_to
from domain.core.play.house_rules import HouseRules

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
"""The ways in which a consequence can land."""
IdKind = Literal["character", "clock", "setup", "consequence", "attempt", "bargain"]

SEASONS = (("Summer Ends", "The South Falls"), ("Fall Deepens", "Panya Burns"), ("Winter Arrives", "Skydagger Falls"))
"""The usual name and omen of each time clock."""
TIME_SEGMENTS = 10
MOST_TIME = len(SEASONS) * TIME_SEGMENTS
MOST_MORALE = 10
MOST_SEGMENTS = 12
MOST_CONSEQUENCES = 200
MOST_STORES = 20
MOST_SPARE_TICKS = 10_000
"""This is more than all the open consequences could give back."""
KITS_FAULT = "must follow the mission's squad"

_NAME = Limit(length=limits.NAME, blank=False)
_WEIGHT = Limit(span=up_to(20))
_TIME_CLOCKS = Limit(count=range(3, 4), follows_from_rule=True)
_STORES = Limit(
    span=up_to(999),
    length=limits.NAME,
    blank=False,
    count=up_to(MOST_STORES),
    message=f"must be up to {MOST_STORES} named counts below 1,000",
)


@dataclass(frozen=True)
class Tracks:
    """The Legion's tracks. Morale runs from 0 to 10, and the others from 0 to 20."""

    pressure: Annotated[int, Limit(span=up_to(20))]
    morale: Annotated[int, Limit(span=up_to(MOST_MORALE))]
    supply: Annotated[int, Limit(span=up_to(20))]
    intel: Annotated[int, Limit(span=up_to(20))]

    @property
    def by_name(self) -> dict[str, int]:
        return asdict(self)


@dataclass(frozen=True)
class TimeClock:
    """One season of the campaign. Its omen comes true when it fills."""

    name: Annotated[str, _NAME]
    omen: Annotated[str, _NAME]
    segments: int
    filled: int


@dataclass(frozen=True)
class Clock:
    """A clock shows progress towards something, good or bad."""

    id: int
    name: Annotated[str, _NAME]
    segments: Annotated[int, Limit(span=range(2, MOST_SEGMENTS + 1))]
    filled: Annotated[int, Limit(span=up_to(MOST_SEGMENTS), follows_from_rule=True)]

    @property
    def room(self) -> int:
        """The number of segments that are still empty."""
        return self.segments - self.filled

    @property
    def is_full(self) -> bool:
        return self.filled == self.segments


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
    harm: Annotated[int, _WEIGHT]
    severity: Annotated[int, _WEIGHT]
    corruption: Annotated[int, _WEIGHT]
    resisted: bool
    text: Annotated[str | None, Limit(length=limits.SENTENCE)]


@dataclass(frozen=True)
class Origin:
    """The gains of the roll that opened a consequence, which are kept in case the consequence takes them back."""

    id: int
    """The id of the consequence."""
    clock: int | None
    ticks: Annotated[int, Limit(span=up_to(MOST_SEGMENTS))]
    last_tick_counted: bool
    """Whether 1 less effect would have left the clock 1 emptier."""
    setup: int | None
    position: Position | None = None
    roll: OpenAttempt | None = None
    """The roll as it would be made again, where a risky opportunity is an option."""
    spare_ticks: Annotated[int, Limit(span=up_to(MOST_SPARE_TICKS))] = 0
    """The roll's own share of its clock's spare ticks."""


@dataclass(frozen=True)
class SpareTicks:
    """The ticks that a full clock has had no room for. They make good any that are given back."""

    clock: int
    ticks: Annotated[int, Limit(span=range(1, MOST_SPARE_TICKS + 1))]


@dataclass(frozen=True)
class Mission:
    """The mission that is under way: its goal, its squad, and the position that the squad began in."""

    goal: Annotated[str, Limit(length=limits.SENTENCE)]
    squad: Annotated[tuple[int, ...], Limit(count=up_to(limits.ROSTER), follows_from_rule=True)]
    position: Position


@dataclass(frozen=True)
class Kit:
    """The armor that a member of the squad set out with."""

    character: int
    armor: Annotated[int, get_limit(Soldier, "armor")]


@dataclass(frozen=True)
class CampaignIds:
    """The last id that was given out, of each kind. Undo does not rewind them."""

    character: int
    clock: int
    setup: int
    consequence: int
    attempt: int = 0
    bargain: int = 0


@dataclass(frozen=True)
class CampaignEngine:
    """The referee's own bookkeeping. It is exported, but no view of the campaign shows it."""

    origins: Annotated[tuple[Origin, ...], Limit(count=up_to(MOST_CONSEQUENCES), follows_from_rule=True)]
    last_ids: CampaignIds
    armored: Annotated[tuple[int, ...], Limit(count=up_to(MOST_CONSEQUENCES), distinct=True)] = ()
    """The open consequences that armor has been marked for."""
    retaken: Annotated[tuple[int, ...], Limit(count=up_to(limits.OF_EACH), distinct=True)] = ()
    """The open attempts whose terms come from a risky opportunity."""
    kits: Annotated[tuple[Kit, ...], Limit(count=up_to(limits.ROSTER), message=KITS_FAULT)] = ()
    done: Annotated[tuple[Literal["liberty", "recuperate", "recruit"], ...], Limit(distinct=True)] = ()
    """The campaign actions that have had their one turn since the last mission."""
    spare: Annotated[tuple[SpareTicks, ...], Limit(count=up_to(limits.OF_EACH), follows_from_rule=True)] = ()
    unjudged: Annotated[tuple[int, ...], Limit(count=up_to(limits.OF_EACH * MOST_OFFERS))] = ()
    """The players' offers that the game master has not judged after, whatever the house rule on terms is."""


@dataclass(frozen=True, kw_only=True)
class CampaignHouseRules(HouseRules):
    """The house rules say how this table plays. The game master sets them."""

    advice_when_refused = {**HouseRules.advice_when_refused, "terms": "Declare the action, and they will judge it."}

    terms: Literal["players", "owner"] = "players"
    """Who may set a roll's terms. With `owner`, a player declares and the game master judges."""
    gap_moves_position: bool = False
    """Whether the gap in threat and scale also moves the position."""
    armor_stacks: bool = True
    """Whether armor may be marked as well as resisting. If not, it is marked instead."""


_USUAL_TIME_CLOCKS = tuple(TimeClock(name=name, omen=omen, segments=TIME_SEGMENTS, filled=0) for name, omen in SEASONS)
_FIRST_ENGINE = CampaignEngine(origins=(), last_ids=CampaignIds(character=0, clock=0, setup=0, consequence=0))


@dataclass(frozen=True, kw_only=True)
class CampaignState:
    """Holds everything about a campaign that its moves read and change. The rules call it `legion`.

    It is frozen, so each method that changes something returns a new state.
    """

    trauma_on: TraumaOn = "last-box"
    tracks: Tracks = Tracks(pressure=0, morale=7, supply=2, intel=0)
    time_clocks: Annotated[tuple[TimeClock, ...], _TIME_CLOCKS] = _USUAL_TIME_CLOCKS
    characters: Annotated[tuple[Soldier, ...], Limit(count=up_to(limits.ROSTER))] = ()
    clocks: Annotated[tuple[Clock, ...], Limit(count=up_to(limits.OF_EACH))] = ()
    setups: Annotated[tuple[Setup, ...], Limit(count=up_to(limits.OF_EACH))] = ()
    consequences: Annotated[tuple[Consequence, ...], Limit(count=up_to(MOST_CONSEQUENCES))] = ()
    attempts: Annotated[tuple[OpenAttempt, ...], Limit(count=up_to(limits.OF_EACH))] = ()
    mission: Mission | None = None
    campaign_actions: Annotated[int, Limit(span=up_to(10))] = 0
    stores: Annotated[dict[str, int], _STORES] = field(default_factory=dict)
    house_rules: CampaignHouseRules = field(default_factory=CampaignHouseRules)
    engine: CampaignEngine = _FIRST_ENGINE

    @property
    def time(self) -> int:
        """The ticks on all the time clocks together."""
        return sum(clock.filled for clock in self.time_clocks)

    def list_active(self) -> list[Soldier]:
        """Returns the soldiers who are neither dead nor lost."""
        return [soldier for soldier in self.characters if soldier.status == "active"]

    def get_soldier(self, character_id: int) -> Soldier:
        """Returns a soldier, or refuses if there is none with this id."""
        return get_named_in_body(self.characters, character_id, "character")

    def get_active_soldier(self, character_id: int) -> Soldier:
        """Returns a soldier, or refuses if they are dead or lost."""
        soldier = self.get_soldier(character_id)
        if not soldier.is_active:
            raise RuleConflict(
                "not-active", f"{soldier.short_name} is {soldier.status}. Only an active character takes part."
            )
        return soldier

    def get_own_soldier(self, caller: Caller, character_id: int) -> Soldier:
        """Returns an active soldier, or refuses if they are not the caller's to play."""
        if not caller.acts_for(character_id):
            raise Forbidden(
                "forbidden", "That character is not yours to play. The campaign's `you` lists those that are."
            )
        return self.get_active_soldier(character_id)

    def get_attempt(self, attempt_id: int) -> OpenAttempt:
        """Returns an open attempt, or refuses if there is none with this id."""
        return get_named_in_body(self.attempts, attempt_id, "attempt")

    def find_attempt_of(self, character_id: int) -> OpenAttempt | None:
        """Returns the attempt that a soldier leads, if there is one."""
        for attempt in self.attempts:
            if attempt.character == character_id:
                return attempt
        return None

    def require_clock(self, clock_id: int | None) -> None:
        """Refuses if a clock is named and does not exist."""
        if clock_id:
            get_named_in_body(self.clocks, clock_id, "clock")

    def take_id(self, kind: IdKind) -> tuple["CampaignState", int]:
        """Returns the state with the next id of this kind given out, and that id."""
        new_id: int = getattr(self.engine.last_ids, kind) + 1
        last_ids = replace(self.engine.last_ids, **{kind: new_id})
        return self.update_engine(last_ids=last_ids), new_id

    def update_engine(self, **fields: Any) -> "CampaignState":
        """Sets fields of the engine."""
        return replace(self, engine=replace(self.engine, **fields))

    def update_soldier(self, soldier: Soldier) -> "CampaignState":
        """Replaces a soldier's sheet, and takes them out of whatever they can no longer take part in."""
        legion = replace(self, characters=replace_by_id(self.characters, soldier))
        if not soldier.is_active:
            return legion.take_out_of_play(soldier.id)
        if soldier.is_incapacitated:
            return legion._remove_members(lambda member: member.character == soldier.id and "act" not in member.push)
        return legion

    def update_clock(self, clock: Clock) -> "CampaignState":
        return replace(self, clocks=replace_by_id(self.clocks, clock))

    def update_consequence(self, consequence: Consequence) -> "CampaignState":
        return replace(self, consequences=replace_by_id(self.consequences, consequence))

    def update_attempt(self, attempt: OpenAttempt) -> "CampaignState":
        return replace(self, attempts=replace_by_id(self.attempts, attempt))

    def end_attempt_of(self, character_id: int) -> "CampaignState":
        """Removes the attempt that a soldier leads, if there is one."""
        attempt = self.find_attempt_of(character_id)
        if attempt is None:
            return self
        legion = replace(self, attempts=remove_by_id(self.attempts, attempt.id))
        return legion.forget_retaken(attempt.id)

    def forget_retaken(self, attempt_id: int) -> "CampaignState":
        """Stops counting an attempt as one whose terms come from a risky opportunity."""
        retaken = tuple(other_id for other_id in self.engine.retaken if other_id != attempt_id)
        return self.update_engine(retaken=retaken)

    def close_consequences(self, consequence_ids: Collection[int]) -> "CampaignState":
        """Removes consequences, and all that the engine keeps about them."""
        still_open = tuple(consequence for consequence in self.consequences if consequence.id not in consequence_ids)
        origins = tuple(origin for origin in self.engine.origins if origin.id not in consequence_ids)
        armored = tuple(armored_id for armored_id in self.engine.armored if armored_id not in consequence_ids)
        return replace(self, consequences=still_open, engine=replace(self.engine, origins=origins, armored=armored))

    def take_out_of_play(self, character_id: int) -> "CampaignState":
        """Ends a soldier's attempt, takes them out of every team, and closes their consequences."""
        legion = self.end_attempt_of(character_id)
        legion = legion._remove_members(lambda member: member.character == character_id)
        consequence_ids = [consequence.id for consequence in self.consequences if consequence.character == character_id]
        return legion.close_consequences(consequence_ids)

    def _remove_members(self, should_leave: Callable[[TeamMember], bool]) -> "CampaignState":
        """Takes the members who should leave out of every attempt's team."""
        attempts = []
        for attempt in self.attempts:
            members = tuple(member for member in attempt.members if not should_leave(member))
            attempts.append(replace(attempt, members=members))
        return replace(self, attempts=tuple(attempts))
