"""The state of one game of Devil's Dice, which is called a session.

The names of these dataclasses and of their fields are both published and stored, so they must not change.
"""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from domain.core import limits
from domain.core.chance.rolls import Outcome, Roll
from domain.core.errors import RuleConflict
from domain.core.limits import Limit
from domain.core.play.house_rules import HouseRules, Who
from domain.devils_dice.character import MENDED_BY, RESONANCE_SPAN, Character, ContactRole, Mendable
from domain.devils_dice.ids import ActionMove, ChoiceKind, OptionalActionMove, OwedMove, PoolMove
from domain.devils_dice.questions import QUESTIONS

Phase = Literal["prologue", "play", "reckoning", "escape", "ended"]
"""The stages of a story. In the reckoning she must say why she made the deal, and in the escape she has one roll."""
Rank = Literal["troublesome", "dangerous", "extraordinary"]
ContractStatus = Literal["open", "fulfilled", "abandoned"]
Fate = Literal["soul-regained", "regained-at-a-cost", "soul-lost"]
LastStraw = Literal["that-contact", "every-contact"]

HARM_BY_RANK: dict[Rank, int] = {"troublesome": 1, "dangerous": 2, "extraordinary": 3}
FATE_BY_OUTCOME: dict[Outcome, Fate] = {
    "failure": "soul-lost",
    "mixed": "regained-at-a-cost",
    "success": "soul-regained",
    "critical": "soul-regained",
}
"""How the story ends, for each outcome of the escape roll."""
MAX_CONTRACTS = 200
IMPOSSIBLE_ROLL = "must be a roll that could happen, short of a critical"
"""The message for anything that is wrong with the roll of an imported bargain."""

_Seq = Annotated[int, Limit(span=range(1, limits.LARGEST_ID))]


@dataclass(frozen=True)
class Bonus:
    """One extra die for the next roll of a pool. That roll ends the bonus, whether or not it could use the die."""

    source: ActionMove
    only_for: OptionalActionMove
    """The only move that can use the die. It is null if any move can."""


@dataclass(frozen=True)
class Foe:
    """Whoever Kassandra is fighting."""

    name: Annotated[str | None, Limit(length=limits.NAME)]
    rank: Rank
    harm: int


@dataclass(frozen=True)
class Contract:
    """A job that Kassandra has put her name to."""

    id: int
    task: Annotated[str, Limit(length=limits.SENTENCE, blank=False)]
    contact: ContactRole | None
    status: ContractStatus


@dataclass(frozen=True)
class Ending:
    """The reason why Kassandra made the deal and, once she has tried to escape, how that came out."""

    reason: Annotated[str, Limit(length=limits.SENTENCE, blank=False)]
    outcome: Fate | None


@dataclass(frozen=True)
class PrologueAnswer:
    """Kassandra's answer to one question of the prologue."""

    question: Annotated[str, Limit(length=limits.NAME, follows_from_rule=True)]
    roll: Annotated[int, Limit(span=range(1, 7))]
    text: Annotated[str, Limit(length=limits.SENTENCE)]


@dataclass(frozen=True)
class OpenChoice:
    """A choice that the player has yet to make, with the seq of the entry that opened it."""

    kind: ChoiceKind
    seq: _Seq
    attribute: Mendable | None


@dataclass(frozen=True)
class Debt:
    """A move that Kassandra owes, and must make next."""

    move: OwedMove
    contact: ContactRole | None


@dataclass(frozen=True)
class OpenBargain:
    """The latest action roll, for as long as a Devil's Bargain could still improve it."""

    move: ActionMove
    seq: _Seq
    roll: Annotated[Roll, Limit(inside=Limit(length=limits.NAME, count=limits.up_to(10)), message=IMPOSSIBLE_ROLL)]
    to_end_fight: bool = False


@dataclass(frozen=True)
class Streak:
    """The move that was rolled last, and how many times in a row it has been rolled."""

    move: PoolMove
    length: Annotated[int, Limit(span=range(1, limits.LARGEST_ID // 2))]


@dataclass(frozen=True)
class SessionIds:
    """The last id that was given to a contract. Undo does not rewind it."""

    contract: int


@dataclass(frozen=True)
class SessionEngine:
    """The referee's own bookkeeping. It is in an export, but not in the session that clients read."""

    answers: Annotated[tuple[PrologueAnswer, ...], Limit(count=limits.up_to(len(QUESTIONS)), follows_from_rule=True)]
    choice: OpenChoice | None
    debt: Debt | None
    bargain: OpenBargain | None
    overflow: bool
    streak: Streak | None
    last_ids: SessionIds


_FIRST_ENGINE = SessionEngine(
    answers=(), choice=None, debt=None, bargain=None, overflow=False, streak=None, last_ids=SessionIds(contract=0)
)


@dataclass(frozen=True, kw_only=True)
class SessionHouseRules(HouseRules):
    """The house rules of one session, which its owner sets."""

    overrides: Who = "players"
    """Who may waive what is owed, and edit the sheet's numbers and contacts."""
    last_straw: LastStraw = "that-contact"
    """Which later Heart to Hearts become Face to Face, once one has failed."""


@dataclass(frozen=True)
class OpeningScene:
    """The place where Kassandra meets her handler, and the job that she is offered."""

    place: Annotated[str, Limit(length=limits.SENTENCE)]
    job: Annotated[str, Limit(length=limits.SENTENCE)]


@dataclass(frozen=True, kw_only=True)
class SessionState:
    """Holds everything that the rules know about one session."""

    phase: Phase = "prologue"
    character: Character | None = None
    bonus: Bonus | None = None
    foe: Foe | None = None
    contracts: Annotated[tuple[Contract, ...], Limit(count=limits.up_to(MAX_CONTRACTS))] = ()
    ending: Ending | None = None
    opening: OpeningScene | None = None
    house_rules: SessionHouseRules = field(default_factory=SessionHouseRules)
    engine: SessionEngine = field(default_factory=lambda: _FIRST_ENGINE)

    @property
    def kassandra(self) -> Character:
        """The character. Asking for her during the prologue refuses the request."""
        if self.character is None:
            raise RuleConflict("wrong-phase", "She does not know who she is yet. Finish the prologue first.")
        return self.character

    def has_room_for_contract(self) -> bool:
        return len(self.contracts) < MAX_CONTRACTS

    def has_help_with(self, attribute: Mendable) -> bool:
        """Says whether a contact is still willing to mend this attribute."""
        contacts = self.kassandra.contacts
        if self.house_rules.last_straw == "every-contact":
            return not any(contacts[role].lost for role in MENDED_BY.values())
        return not contacts[MENDED_BY[attribute]].lost

    def with_engine(self, **changes: Any) -> "SessionState":
        """Returns a copy with these fields of the engine replaced."""
        return replace(self, engine=replace(self.engine, **changes))

    def with_more_resonance(self, gain: int) -> "SessionState":
        """Returns a copy in which she has gained resonance. More than she can hold makes it overflow."""
        total = self.kassandra.resonance + gain
        session = replace(self, character=self.kassandra.with_rating("resonance", total))
        if total in RESONANCE_SPAN:
            return session
        return session.with_engine(overflow=True)
