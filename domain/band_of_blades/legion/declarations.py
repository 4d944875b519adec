"""An action that has been declared and not yet rolled, and the words that any roll is described in."""

from dataclasses import dataclass
from typing import Annotated, Literal

from domain.band_of_blades.legion.soldier import HARM_LEVELS, ActionName, Soldier
from domain.core import limits
from domain.core.limits import Limit, get_limit, up_to

Position = Literal["controlled", "risky", "desperate"]
Benefit = Literal["position", "effect"]
EffectLevel = Literal["zero", "limited", "standard", "great", "extreme"]
Push = Literal["die", "effect", "act"]
BargainPrice = Literal[
    "collateral-damage",
    "unintended-harm",
    "sacrifice-an-item",
    "betrayal",
    "anger-your-chosen",
    "troublesome-clock",
    "suffer-harm",
    "gain-corruption",
]
MOST_OFFERS = 5
BONUS = Limit(span=range(-10, 11))
MEMBERS_FAULT = "could not have joined"


@dataclass(frozen=True)
class Against:
    """What they are up against. A part that is null makes no gap."""

    threat: Annotated[int | None, get_limit(Soldier, "threat")] = None
    scale: Annotated[int | None, get_limit(Soldier, "scale")] = None


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What the game master has judged."""

    position: Position
    effect: EffectLevel
    against: Against | None = None
    scale: Annotated[int | None, get_limit(Soldier, "scale")] = None
    potency: bool = False
    bonus_dice: Annotated[int, BONUS] = 0
    bonus_effect: Annotated[int, BONUS] = 0
    ignore_harm: Annotated[tuple[int, ...], Limit(span=HARM_LEVELS, distinct=True)] = ()
    clock: int | None = None
    seq: Annotated[int, Limit(span=up_to(limits.LARGEST_ID))]
    """The entry that last set them or added to the team. Send it as `for_seq` with the roll."""


@dataclass(frozen=True, kw_only=True)
class OfferedBargain:
    """+1 die, for a price that is paid whatever the roll."""

    id: int
    price: BargainPrice
    text: Annotated[str | None, Limit(length=limits.SENTENCE)]
    amount: Annotated[int, Limit(span=range(1, 13))]
    clock: int | None
    allowed: bool
    """False while it waits for the game master, where the house rule `terms` is `owner`."""


@dataclass(frozen=True)
class TeamMember:
    """Someone who has joined, and their own push."""

    character: int
    push: Annotated[tuple[Literal["die", "act"], ...], Limit(distinct=True)] = ()


@dataclass(frozen=True, kw_only=True)
class OpenAttempt:
    """An action that has been declared. It waits for the game master until it has `terms`, and then for its roll."""

    id: int
    character: int
    action: ActionName
    goal: Annotated[str | None, Limit(length=limits.SENTENCE)]
    benefit: Benefit | None = None
    """Set on a setup."""
    terms: Annotated[Terms | None, Limit(message="could not have been judged")] = None
    bargains: Annotated[tuple[OfferedBargain, ...], Limit(count=up_to(MOST_OFFERS))] = ()
    members: Annotated[tuple[TeamMember, ...], Limit(count=up_to(limits.OF_EACH), message=MEMBERS_FAULT)] = ()
