"""Defines an attempt, which is an action that has been declared and not yet rolled, and the terms of any roll."""

from dataclasses import dataclass
from typing import Annotated, Literal

from domain.band_of_blades.legion.soldier import HARM_LEVELS, ActionName, Soldier
from domain.core import limits
from domain.core.limits import Limit, get_limit, up_to

Position = Literal["controlled", "risky", "desperate"]
Benefit = Literal["position", "effect"]
EffectLevel = Literal["zero", "limited", "standard", "great", "extreme"]
Push = Literal["die", "effect", "act"]
MemberPush = Literal["die", "act"]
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
"""The most devil's bargains that one attempt may be offered."""
BARGAIN_AMOUNTS = range(1, 13)
MEMBERS_FAULT = "could not have joined"

_BONUS = Limit(span=range(-10, 11))


@dataclass(frozen=True)
class Against:
    """The threat and scale that a roll is up against. A part that is null makes no gap."""

    threat: Annotated[int | None, get_limit(Soldier, "threat")] = None
    scale: Annotated[int | None, get_limit(Soldier, "scale")] = None


@dataclass(frozen=True, kw_only=True)
class Terms:
    """The terms on which an attempt is rolled, as the game master has judged them."""

    position: Position
    effect: EffectLevel
    against: Against | None = None
    scale: Annotated[int | None, get_limit(Soldier, "scale")] = None
    potency: bool = False
    bonus_dice: Annotated[int, _BONUS] = 0
    bonus_effect: Annotated[int, _BONUS] = 0
    ignore_harm: Annotated[tuple[int, ...], Limit(span=HARM_LEVELS, distinct=True)] = ()
    clock: int | None = None
    seq: Annotated[int, Limit(span=up_to(limits.LARGEST_ID))]
    """The entry that last set the terms or added to the team. Send it as `for_seq` with the roll."""


@dataclass(frozen=True, kw_only=True)
class OfferedBargain:
    """A devil's bargain that is on offer. It gives +1 die, for a price that is paid whatever the roll."""

    id: int
    price: BargainPrice
    text: Annotated[str | None, Limit(length=limits.SENTENCE)]
    amount: Annotated[int, Limit(span=BARGAIN_AMOUNTS)]
    clock: int | None
    allowed: bool
    """This is false while the offer waits for the game master, where the house rule `terms` is `owner`."""


@dataclass(frozen=True)
class TeamMember:
    """Someone who has joined an attempt, with the pushes that they chose."""

    character: int
    push: Annotated[tuple[MemberPush, ...], Limit(distinct=True)] = ()


@dataclass(frozen=True, kw_only=True)
class OpenAttempt:
    """An action that has been declared. It waits for the game master until it has `terms`, and then for its roll."""

    id: int
    character: int
    action: ActionName
    goal: Annotated[str | None, Limit(length=limits.SENTENCE)]
    benefit: Benefit | None = None
    """What the attempt gives a later roll, if it is a setup."""
    terms: Annotated[Terms | None, Limit(message="could not have been judged")] = None
    bargains: Annotated[tuple[OfferedBargain, ...], Limit(count=up_to(MOST_OFFERS))] = ()
    members: Annotated[tuple[TeamMember, ...], Limit(count=up_to(limits.OF_EACH), message=MEMBERS_FAULT)] = ()
