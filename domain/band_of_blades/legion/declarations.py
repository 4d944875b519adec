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
    """This rates what a roll is up against. Each point by which it outdoes the character takes 1 from the effect and
    adds 1 to the harm, and each point by which it falls short does the opposite."""

    threat: Annotated[int | None, get_limit(Soldier, "threat")] = None
    """This rates how skilled or deadly the opposition is, and is compared with the character's `threat`. If it is null,
    threat does not count."""
    scale: Annotated[int | None, get_limit(Soldier, "scale")] = None
    """This rates how large or numerous the opposition is, and is compared with the character's `scale`. If it is null,
    scale does not count."""


@dataclass(frozen=True, kw_only=True)
class Terms:
    """The game master has judged that an attempt is rolled on these terms."""

    position: Position
    """The position says how dangerous the attempt is. It risks level 1 harm if it is `controlled`, 2 if `risky` and 3
    if `desperate`."""
    effect: EffectLevel
    """The effect says how much the attempt can achieve before any modifier, from 0 ticks for `zero` to 4 for
    `extreme`."""
    against: Against | None = None
    """This rates the opposition, which changes the effect and the harm. It is null if the game master rated none."""
    scale: Annotated[int | None, get_limit(Soldier, "scale")] = None
    """The character counts as this scale for the roll. If it is null, the scale on their sheet is used."""
    potency: bool = False
    """If true, the character has a special edge over the opposition, which adds 1 to the effect."""
    bonus_dice: Annotated[int, _BONUS] = 0
    """The leader's pool gains this many dice. A negative number takes dice away."""
    bonus_effect: Annotated[int, _BONUS] = 0
    """This much is added to the effect. A negative number lowers it."""
    ignore_harm: Annotated[tuple[int, ...], Limit(span=HARM_LEVELS, distinct=True)] = ()
    """The leader's wounds at these levels do not hinder the roll."""
    clock: int | None = None
    """The roll's ticks go on the clock with this id. It is null if they go on none."""
    seq: Annotated[int, Limit(span=up_to(limits.LARGEST_ID))]
    """The entry with this seq last set the terms or added to the team. Send it as `for_seq` with the roll, to be
    refused if either has happened again since."""


@dataclass(frozen=True, kw_only=True)
class OfferedBargain:
    """A devil's bargain adds a die to a roll, for a price that is paid whatever the outcome. This one is on offer."""

    id: int
    """Send this as `bargain` with the roll to take the offer."""
    price: BargainPrice
    """The server applies `suffer-harm`, `gain-corruption` and `troublesome-clock` when the roll is made. The other
    prices happen only in the story."""
    text: Annotated[str | None, Limit(length=limits.SENTENCE)]
    """This describes the price in the words of whoever offered it. It may be null."""
    amount: Annotated[int, Limit(span=BARGAIN_AMOUNTS)]
    """This is the level of harm, the corruption or the ticks that the price comes to. The other prices ignore it."""
    clock: int | None
    """The price `troublesome-clock` ticks the clock with this id. It is null if no clock was named."""
    allowed: bool
    """It is false while a player's offer waits for the game master to judge the attempt. That happens only where the
    house rule `terms` is `owner`."""


@dataclass(frozen=True)
class TeamMember:
    """A member has joined someone else's attempt, and rolls beside its leader."""

    character: int
    """The character with this id has joined."""
    push: Annotated[tuple[MemberPush, ...], Limit(distinct=True)] = ()
    """They will pay 2 stress for each of these at the roll. `die` adds a die to their pool, and `act` lets them roll
    despite level 3 harm."""


@dataclass(frozen=True, kw_only=True)
class OpenAttempt:
    """An attempt is an action that has been declared and not yet rolled. It waits for the game master until it has
    `terms`, and then for its roll."""

    id: int
    """Send this as `attempt` to judge, join, roll or drop the attempt, or to offer it a bargain."""
    character: int
    """The character with this id leads the attempt. Each character leads at most one at a time."""
    action: ActionName
    """The character's rating in this action gives the pool its first dice."""
    goal: Annotated[str | None, Limit(length=limits.SENTENCE)]
    """This says what the character is trying to achieve, in the player's own words."""
    benefit: Benefit | None = None
    """If the attempt is a setup, it gives a later roll a safer `position` or 1 more `effect`. It is null for any other
    attempt."""
    terms: Annotated[Terms | None, Limit(message="could not have been judged")] = None
    """The game master has set these terms for the roll. It is null until the attempt is judged."""
    bargains: Annotated[tuple[OfferedBargain, ...], Limit(count=up_to(MOST_OFFERS))] = ()
    """Up to five devil's bargains may be on offer, and the roll may take one of them for an extra die."""
    members: Annotated[tuple[TeamMember, ...], Limit(count=up_to(limits.OF_EACH), message=MEMBERS_FAULT)] = ()
    """These characters have joined the attempt, which makes it teamwork. The leader is not among them."""
