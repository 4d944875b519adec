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
    """A bonus is one extra die for the next roll of a pool. That roll ends it, whether or not it could use the die."""

    source: ActionMove
    """She earned the die with the move that has this id."""
    only_for: OptionalActionMove
    """Only the move with this id can use the die. It is null if any move can."""


@dataclass(frozen=True)
class Foe:
    """The foe is whoever Kassandra is fighting."""

    name: Annotated[str | None, Limit(length=limits.NAME)]
    """The player gave the foe this name. It is null if they gave none."""
    rank: Rank
    """The rank says how hard the foe hits, and so decides `harm`."""
    harm: int
    """A mixed Get Bloody can cost her this many points of an attribute. It is 1 for a troublesome foe, 2 for a
    dangerous one and 3 for an extraordinary one."""


@dataclass(frozen=True)
class Contract:
    """A contract is a job that Kassandra has put her name to."""

    id: int
    """The server numbers a session's contracts from 1. Use the number in the path to edit the contract."""
    task: Annotated[str, Limit(length=limits.SENTENCE, blank=False)]
    """This says what she has promised to do, in the player's own words."""
    contact: ContactRole | None
    """She signed the contract with this contact. It is null if she named none."""
    status: ContractStatus
    """A contract is `open` until the player marks it `fulfilled` or `abandoned`. No roll closes it."""


@dataclass(frozen=True)
class Ending:
    """In the ending, Kassandra remembers why she sold her soul, and has one roll to win it back."""

    reason: Annotated[str, Limit(length=limits.SENTENCE, blank=False)]
    """This says why she made her deal with the Devil, in the player's own words."""
    outcome: Fate | None
    """Her last roll gives `soul-regained` on a 6, `regained-at-a-cost` on a 4 or 5, and `soul-lost` otherwise. It is
    null until she makes that roll."""


@dataclass(frozen=True)
class PrologueAnswer:
    """This is Kassandra's answer to one question of the prologue."""

    question: Annotated[str, Limit(length=limits.NAME, follows_from_rule=True)]
    """This slug says which question she answered, such as `identity` or `health`."""
    roll: Annotated[int, Limit(span=range(1, 7))]
    """The six-sided die showed this face, which picked the answer."""
    text: Annotated[str, Limit(length=limits.SENTENCE)]
    """This gives the answer, with any contact and any rating that came with it."""


@dataclass(frozen=True)
class OpenChoice:
    """The player has yet to make this choice."""

    kind: ChoiceKind
    """This says which of the game's choices is open, and so which options it has."""
    seq: _Seq
    """The entry with this seq opened the choice."""
    attribute: Mendable | None
    """If Heart to Heart opened the choice, it restored this attribute. It is null for any other choice."""


@dataclass(frozen=True)
class Debt:
    """A debt is a move that Kassandra must make before she rolls another action."""

    move: OwedMove
    """She owes the move with this id."""
    contact: ContactRole | None
    """She promised a contract to this contact. It is null for any other debt."""


@dataclass(frozen=True)
class OpenBargain:
    """This keeps the latest action roll, for as long as a Devil's Bargain could still improve it."""

    move: ActionMove
    """She rolled the action with this id."""
    seq: _Seq
    """The entry with this seq records the roll."""
    roll: Annotated[Roll, Limit(inside=Limit(length=limits.NAME, count=limits.up_to(10)), message=IMPOSSIBLE_ROLL)]
    """A bargain would make the outcome of this roll one step better."""
    to_end_fight: bool = False
    """If true, she rolled to get out of a fight, so a bargain that lifts a failure ends the fight too."""


@dataclass(frozen=True)
class Streak:
    """A streak counts repeats of one move, so that the server can suggest trying another."""

    move: PoolMove
    """The latest pool was rolled for the move with this id."""
    length: Annotated[int, Limit(span=range(1, limits.LARGEST_ID // 2))]
    """She has rolled it this many times in a row. From the third time, the entry has `advice`."""


@dataclass(frozen=True)
class SessionIds:
    """This keeps the last id that was given out, so that none is used twice. Undo does not rewind it."""

    contract: int
    """The latest contract was given this id. It is 0 before the first."""


@dataclass(frozen=True)
class LastCase:
    """A sequel keeps these facts about the session that it continues."""

    fate: Fate | None
    """That session ended in this way. It is null if it had not ended."""
    last_contract: Annotated[int, Limit(span=range(limits.LARGEST_ID))]
    """Any contract up to this id was signed before the sequel began."""


@dataclass(frozen=True)
class SessionEngine:
    """The server keeps this bookkeeping for itself. It is in an export, but not in the session that clients read."""

    answers: Annotated[tuple[PrologueAnswer, ...], Limit(count=limits.up_to(len(QUESTIONS)), follows_from_rule=True)]
    """She has given these answers so far in a guided prologue. The list is emptied when the prologue ends."""
    choice: OpenChoice | None
    """The player has yet to make this choice. It is null if none is open."""
    debt: Debt | None
    """She owes this move, such as Pay the Price after a failure. It is null if she owes none."""
    bargain: OpenBargain | None
    """A Devil's Bargain could still improve this roll. It is null if none is on offer."""
    overflow: bool
    """If true, she gained more resonance than she can hold, and must roll Face to Face."""
    streak: Streak | None
    """This counts how often in a row she has rolled the same move. It is null before her first roll and after her
    last."""
    last_ids: SessionIds
    """New ids are counted on from these."""
    last_case: LastCase | None = None
    """This says how the session before this one ended. It is null unless this is a sequel."""


_FIRST_ENGINE = SessionEngine(
    answers=(), choice=None, debt=None, bargain=None, overflow=False, streak=None, last_ids=SessionIds(contract=0)
)


@dataclass(frozen=True, kw_only=True)
class SessionHouseRules(HouseRules):
    """The house rules say how this session is played. Its owner sets them."""

    overrides: Who = "players"
    """This says who may waive what is owed, and edit the sheet's ratings and contacts. `players` includes the owner."""
    last_straw: LastStraw = "that-contact"
    """With `that-contact`, a lost contact leaves only their own attribute without help, so that it leads to Face to
    Face at 0. With `every-contact`, losing the medic, the supplier or the haunt does so for all three attributes."""


@dataclass(frozen=True)
class OpeningScene:
    """In the opening scene, Kassandra meets her handler and is offered her first job."""

    place: Annotated[str, Limit(length=limits.SENTENCE)]
    """They meet at this place, which the `secret-location` oracle gave."""
    job: Annotated[str, Limit(length=limits.SENTENCE)]
    """The `mystery` oracle gave this action and target, which the player turns into her first contract."""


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
    continues: Annotated[str | None, Limit(length=limits.NAME)] = None
    engine: SessionEngine = field(default_factory=lambda: _FIRST_ENGINE)

    @property
    def kassandra(self) -> Character:
        """The character. Asking for her during the prologue refuses the request."""
        if self.character is None:
            raise RuleConflict("wrong-phase", "Kassandra has no character sheet yet. Finish the prologue first.")
        return self.character

    def has_room_for_contract(self) -> bool:
        return len(self.contracts) < MAX_CONTRACTS

    def has_signed_a_contract(self) -> bool:
        """Says whether she has signed a contract in this case. One that a sequel carried over does not count."""
        if self.engine.last_case is None:
            return bool(self.contracts)
        return any(contract.id > self.engine.last_case.last_contract for contract in self.contracts)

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
