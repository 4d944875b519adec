"""An action that has been declared and not yet rolled, and the words that any roll is described in."""

from dataclasses import dataclass
from typing import Literal

from domain.band_of_blades.legion.soldier import ActionName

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


@dataclass(frozen=True)
class Against:
    """What they are up against. A part that is null makes no gap."""

    threat: int | None = None
    scale: int | None = None


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What the game master has judged."""

    position: Position
    effect: EffectLevel
    against: Against | None = None
    scale: int | None = None
    potency: bool = False
    bonus_dice: int = 0
    bonus_effect: int = 0
    ignore_harm: tuple[int, ...] = ()
    clock: int | None = None
    seq: int
    """The entry that last set them or added to the team. Send it as `for_seq` with the roll."""


@dataclass(frozen=True, kw_only=True)
class OfferedBargain:
    """+1 die, for a price that is paid whatever the roll."""

    id: int
    price: BargainPrice
    text: str | None
    amount: int
    clock: int | None
    allowed: bool
    """False while it waits for the game master, where the house rule `terms` is `owner`."""


@dataclass(frozen=True)
class TeamMember:
    """Someone who has joined, and their own push."""

    character: int
    push: tuple[Literal["die", "act"], ...] = ()


@dataclass(frozen=True, kw_only=True)
class OpenAttempt:
    """An action that has been declared. It waits for the game master until it has `terms`, and then for its roll."""

    id: int
    character: int
    action: ActionName
    goal: str | None
    benefit: Benefit | None = None
    """Set on a setup."""
    terms: Terms | None = None
    bargains: tuple[OfferedBargain, ...] = ()
    members: tuple[TeamMember, ...] = ()
