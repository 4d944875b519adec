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
    """The tracks measure the state of the Legion, which is the army that the characters belong to."""

    pressure: Annotated[int, Limit(span=up_to(20))]
    """Pressure says how close the enemy is, from 0 to 20. An advance rolls this many dice for the time that it costs,
    and then clears it."""
    morale: Annotated[int, Limit(span=up_to(MOST_MORALE))]
    """Morale rates the Legion's spirit, from 0 to 10. When a mission ends, 4 or more earns one campaign action, and 8
    or more earns two."""
    supply: Annotated[int, Limit(span=up_to(20))]
    """Supply runs from 0 to 20. One point buys an extra campaign action, or boosts one."""
    intel: Annotated[int, Limit(span=up_to(20))]
    """Intel counts what the Legion has learned about the enemy, from 0 to 20. The server keeps the count, and no move
    spends it."""

    @property
    def by_name(self) -> dict[str, int]:
        return asdict(self)


@dataclass(frozen=True)
class TimeClock:
    """A time clock is one season of the campaign. The three of them fill in order as time passes."""

    name: Annotated[str, _NAME]
    """The season goes by this name, such as Summer Ends."""
    omen: Annotated[str, _NAME]
    """This event comes true in the story when the clock fills."""
    segments: int
    """The clock is full at this many ticks, which is always 10."""
    filled: int
    """This much of the season has passed, from 0 to `segments`."""


@dataclass(frozen=True)
class Clock:
    """A clock shows progress towards something, good or bad."""

    id: int
    """Send this as `clock` with a roll to put its ticks on the clock. It is never used for another clock."""
    name: Annotated[str, _NAME]
    """The name says what the clock counts towards, such as holding a gate."""
    segments: Annotated[int, Limit(span=range(2, MOST_SEGMENTS + 1))]
    """The clock is full at this many ticks, from 2 to 12."""
    filled: Annotated[int, Limit(span=up_to(MOST_SEGMENTS), follows_from_rule=True)]
    """The clock has this many ticks so far, from 0 to `segments`."""

    @property
    def room(self) -> int:
        """The number of segments that are still empty."""
        return self.segments - self.filled

    @property
    def is_full(self) -> bool:
        return self.filled == self.segments


@dataclass(frozen=True)
class Setup:
    """A setup is an advantage that one character has prepared, and that any one later roll may spend."""

    id: int
    """Send this as `setup` with a roll to spend it."""
    character: int
    """The character with this id made the setup."""
    benefit: Benefit
    """With `position`, the roll that spends it is one step safer. With `effect`, that roll has 1 more effect."""


@dataclass(frozen=True)
class Consequence:
    """A consequence is something bad that is about to happen to a character. Until they suffer it, it can be resisted,
    reduced with armor or taken over by someone else."""

    id: int
    """Send this as `consequence` to resist it, use armor on it, take it over or suffer it."""
    character: int
    """The consequence threatens the character with this id."""
    options: Annotated[tuple[Suffering, ...], Limit(distinct=True)]
    """The consequence can be settled in these ways, and `suffer` picks among them. One that the game master inflicted
    has only `take`."""
    harm: Annotated[int, _WEIGHT]
    """Suffering `harm` or `take` gives a wound of this level. At 0 there is no wound, and 4 or more is fatal."""
    severity: Annotated[int, _WEIGHT]
    """Suffering `complication` or `take` puts this many ticks on a clock, if one is named."""
    corruption: Annotated[int, _WEIGHT]
    """Suffering `take` gives the character this much corruption."""
    resisted: bool
    """If true, the consequence has been resisted, so it cannot be resisted again or taken over."""
    text: Annotated[str | None, Limit(length=limits.SENTENCE)]
    """This describes the consequence in the game master's words, and may be null. A wound from it takes this text,
    unless `suffer` gives another."""


@dataclass(frozen=True)
class Origin:
    """An origin keeps the gains of the roll that opened a consequence, in case the consequence takes them back."""

    id: int
    """The roll opened the consequence with this id."""
    clock: int | None
    """The roll named the clock with this id. It is null if it named none."""
    ticks: Annotated[int, Limit(span=up_to(MOST_SEGMENTS))]
    """The roll put this many ticks on that clock, and withdrawing takes them off again."""
    last_tick_counted: bool
    """It is true if 1 less effect would have left the clock with 1 tick fewer."""
    setup: int | None
    """The roll made the setup with this id, and withdrawing removes it. It is null if the roll made none."""
    position: Position | None = None
    """The roll was made from this position, so a worse position is one step down from it. It may be null in a game from
    an older release."""
    roll: OpenAttempt | None = None
    """A risky opportunity would open this attempt, whose `id` and `terms.seq` are 0 until then. It is null if that is
    not an option."""
    spare_ticks: Annotated[int, Limit(span=up_to(MOST_SPARE_TICKS))] = 0
    """The roll earned this many more ticks than its clock had room for."""


@dataclass(frozen=True)
class SpareTicks:
    """Spare ticks are those that a full clock had no room for. They replace any that a consequence takes off it."""

    clock: int
    """They belong to the clock with this id."""
    ticks: Annotated[int, Limit(span=range(1, MOST_SPARE_TICKS + 1))]
    """The clock has this many ticks in reserve."""


@dataclass(frozen=True)
class Mission:
    """A mission lasts from its engagement roll until its debrief."""

    goal: Annotated[str, Limit(length=limits.SENTENCE)]
    """This says what the squad has been sent to do, in the game master's words."""
    squad: Annotated[tuple[int, ...], Limit(count=up_to(limits.ROSTER), follows_from_rule=True)]
    """The characters with these ids were sent on the mission. Any who have fallen since stay in the list."""
    position: Position
    """The engagement roll started the squad in this position. It guides the game master, and changes no later roll."""


@dataclass(frozen=True)
class Kit:
    """A kit records the armor that a member of the squad set out with."""

    character: int
    """The kit belongs to the character with this id."""
    armor: Annotated[int, get_limit(Soldier, "armor")]
    """If they survive, the debrief brings their armor back up to this."""


@dataclass(frozen=True)
class CampaignIds:
    """This keeps the last id of each kind that was given out, so that none is used twice. Undo does not rewind them."""

    character: int
    """The latest character was given this id. It is 0 before the first."""
    clock: int
    """The latest clock was given this id. It is 0 before the first."""
    setup: int
    """The latest setup was given this id. It is 0 before the first."""
    consequence: int
    """The latest consequence was given this id. It is 0 before the first."""
    attempt: int = 0
    """The latest attempt was given this id. It is 0 before the first."""
    bargain: int = 0
    """The latest bargain was given this id. It is 0 before the first."""


@dataclass(frozen=True)
class CampaignEngine:
    """The server keeps this bookkeeping for itself. It is in an export, but not in the campaign that clients read."""

    origins: Annotated[tuple[Origin, ...], Limit(count=up_to(MOST_CONSEQUENCES), follows_from_rule=True)]
    """Each open consequence that came from a roll has a record here of what that roll gained."""
    last_ids: CampaignIds
    """New ids are counted on from these."""
    armored: Annotated[tuple[int, ...], Limit(count=up_to(MOST_CONSEQUENCES), distinct=True)] = ()
    """Armor has been spent on the open consequences with these ids."""
    retaken: Annotated[tuple[int, ...], Limit(count=up_to(limits.OF_EACH), distinct=True)] = ()
    """The open attempts with these ids got their terms from a risky opportunity, and not from the game master."""
    kits: Annotated[tuple[Kit, ...], Limit(count=up_to(limits.ROSTER), message=KITS_FAULT)] = ()
    """These record the armor that the squad set out with. The list is empty between missions."""
    done: Annotated[tuple[Literal["liberty", "recuperate", "recruit"], ...], Limit(distinct=True)] = ()
    """These campaign actions have been taken since the last mission, and cannot be taken again until after the next."""
    spare: Annotated[tuple[SpareTicks, ...], Limit(count=up_to(limits.OF_EACH), follows_from_rule=True)] = ()
    """These record the ticks that full clocks had no room for."""
    unjudged: Annotated[tuple[int, ...], Limit(count=up_to(limits.OF_EACH * MOST_OFFERS))] = ()
    """Players offered the bargains with these ids, and the game master has not judged their attempts since. They are
    kept whatever the house rule `terms` is."""


@dataclass(frozen=True, kw_only=True)
class CampaignHouseRules(HouseRules):
    """The house rules say how this table plays. The game master sets them."""

    advice_when_refused = {**HouseRules.advice_when_refused, "terms": "Declare the action, and they will judge it."}

    terms: Literal["players", "owner"] = "players"
    """With `players`, a player may state a roll's terms and make it in one request. With `owner`, they must declare it,
    and wait for the game master to judge."""
    gap_moves_position: bool = False
    """If true, the opposition's lead in threat and scale also moves a roll's position, besides its effect and its
    harm."""
    armor_stacks: bool = True
    """If true, one consequence may be both resisted and reduced with armor. If false, it may be only one of the two."""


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
                "not-active", f"{soldier.short_name} is {soldier.status}. Choose a character who is active."
            )
        return soldier

    def get_own_soldier(self, caller: Caller, character_id: int) -> Soldier:
        """Returns an active soldier, or refuses if they are not the caller's to play."""
        if not caller.acts_for(character_id):
            raise Forbidden(
                "forbidden",
                "That character is not yours to play. Ask the game master to give it to your seat.",
                api_advice="They can add its id to your token's `characters`.",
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
