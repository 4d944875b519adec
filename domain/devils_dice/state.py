"""The state of one game."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from domain.core.copies import changed
from domain.core.errors import Refused
from domain.core.house_rules import HouseRules, Who
from domain.core.rolls import Roll
from domain.devils_dice.character import RESONANCE_SPAN, Character, ContactRole, Mendable

Phase = Literal["prologue", "play", "reckoning", "escape", "ended"]
ActionMove = Literal[
    "face-danger",
    "stake-out",
    "change-the-scene",
    "gather-information",
    "compel",
    "get-bloody",
    "reflect",
    "sign-a-contract",
]
Crisis = Literal["heart-to-heart", "face-to-face"]
PoolMove = Literal[ActionMove, Crisis]
Rank = Literal["troublesome", "dangerous", "extraordinary"]
ContractStatus = Literal["open", "fulfilled", "abandoned"]
Fate = Literal["soul-regained", "regained-at-a-cost", "soul-lost"]
ChoiceKind = Literal["danger", "scene", "blows", "rolled-price", "named-price", "favour", "night-out"]
OwedMove = Literal["pay-the-price", "sign-a-contract", "change-the-scene"]

HARM: dict[Rank, int] = {"troublesome": 1, "dangerous": 2, "extraordinary": 3}
MOST_CONTRACTS = 200


@dataclass(frozen=True)
class Bonus:
    """One more die for the next pool roll, which ends it whether or not it fits."""

    source: ActionMove
    only_for: ActionMove | None
    """Null for any move."""


@dataclass(frozen=True)
class Foe:
    """Whoever she is fighting."""

    name: str | None
    rank: Rank
    harm: int


@dataclass(frozen=True)
class Contract:
    """A job that she has put her name to."""

    id: int
    task: str
    contact: ContactRole | None
    status: ContractStatus


@dataclass(frozen=True)
class Ending:
    """Why she made the deal and, once she has made her break, how it came out."""

    reason: str
    outcome: Fate | None


@dataclass(frozen=True)
class PrologueAnswer:
    """One thing that she has remembered."""

    question: str
    roll: int
    text: str


@dataclass(frozen=True)
class OpenChoice:
    """A choice that waits, and the entry that opened it."""

    kind: ChoiceKind
    seq: int
    attribute: Mendable | None


@dataclass(frozen=True)
class Debt:
    """A move that is owed."""

    move: OwedMove
    contact: ContactRole | None


@dataclass(frozen=True)
class OpenBargain:
    """The roll that the Devil would still improve."""

    move: ActionMove
    seq: int
    roll: Roll
    to_end_fight: bool = False


@dataclass(frozen=True)
class Streak:
    """How often in a row the same move has been rolled."""

    move: PoolMove
    length: int


@dataclass(frozen=True)
class SessionIds:
    """The last id given out. Undo does not rewind it."""

    contract: int


@dataclass(frozen=True)
class SessionEngine:
    """What the referee keeps to itself."""

    answers: tuple[PrologueAnswer, ...]
    choice: OpenChoice | None
    debt: Debt | None
    bargain: OpenBargain | None
    overflow: bool
    streak: Streak | None
    last_ids: SessionIds


LastStraw = Literal["that-contact", "every-contact"]


@dataclass(frozen=True, kw_only=True)
class SessionHouseRules(HouseRules):
    """How this table plays. The owner sets them."""

    overrides: Who = "players"
    """Who may waive, and edit the sheet's numbers and contacts."""
    last_straw: LastStraw = "that-contact"
    """After a failed Heart to Heart, which later ones become Face to Face."""


@dataclass(frozen=True)
class OpeningScene:
    """Where she meets her handler, and what the job is."""

    place: str
    job: str


@dataclass(frozen=True, kw_only=True)
class SessionState:
    phase: Phase = "prologue"
    character: Character | None = None
    bonus: Bonus | None = None
    foe: Foe | None = None
    contracts: tuple[Contract, ...] = ()
    ending: Ending | None = None
    opening: OpeningScene | None = None
    house_rules: SessionHouseRules = field(default_factory=SessionHouseRules)
    engine: SessionEngine = field(
        default_factory=lambda: SessionEngine((), None, None, None, False, None, SessionIds(0))
    )

    @property
    def kassandra(self) -> Character:
        if self.character is None:
            raise Refused("wrong-phase", "She does not know who she is yet. Finish the prologue first.")
        return self.character

    def noting(self, **fields: Any) -> "SessionState":
        return changed(self, engine=changed(self.engine, **fields))

    def resonating(self, gain: int) -> "SessionState":
        total = self.kassandra.resonance + gain
        session = replace(self, character=self.kassandra.rated("resonance", total))
        return session if total in RESONANCE_SPAN else session.noting(overflow=True)
