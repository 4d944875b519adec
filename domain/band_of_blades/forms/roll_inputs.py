"""Declares the inputs of a roll, which are the same whether it is made at once or through the order of action."""

from collections.abc import Sequence
from typing import Annotated

from domain.band_of_blades.legion.declarations import (
    Against,
    BargainPrice,
    EffectLevel,
    OfferedBargain,
    Position,
    Push,
    Terms,
)
from domain.band_of_blades.legion.soldier import HARM_LEVELS, ActionName
from domain.band_of_blades.rolls.before_the_dice import Bargain
from domain.core.limits import get_limit, up_to
from domain.core.play.inputs import IDS, Ask, Inputs, WrongInput

FORTUNE_POOLS = up_to(10)
"""The sizes of a pool whose dice the table decides on."""
BENEFIT_LABELS = {"position": "A safer position", "effect": "+1 effect"}
MEMBER_PUSHES = ("die", "act")
PUSH_LABELS = {"die": "+1 die", "effect": "+1 effect", "act": "Act despite level 3 harm"}
ADVANCED_ROLL_INPUTS = (
    "against.scale",
    "potency",
    "trade",
    "scale",
    "bonus_dice",
    "bonus_effect",
    "ignore_harm",
    "bargain",
)
"""The inputs that most rolls leave alone."""

_PUSH_LABEL = "Push, for 2 stress each"

CharacterInput = Annotated[
    int,
    Ask(
        "Character",
        IDS,
        about="The character with this id acts. They must be active, and a player may name only their own.",
    ),
]
ActionInput = Annotated[
    ActionName, Ask("Action", about="The character's rating in this action gives the pool its first dice.")
]
AttemptInput = Annotated[int, Ask("Attempt", IDS, about="Send the id of one of the campaign's open `attempts`.")]
PositionInput = Annotated[
    Position,
    Ask(
        "Position",
        about="The position says how dangerous the roll is. It risks level 1 harm if it is `controlled`, 2 if "
        "`risky` and 3 if `desperate`.",
    ),
]
EffectInput = Annotated[
    EffectLevel,
    Ask(
        "Effect",
        about="The effect says how much the roll can achieve before any modifier, from 0 ticks for `zero` to 4 "
        "for `extreme`.",
    ),
]
ScaleInput = Annotated[
    int | None,
    Ask(
        "Own scale, this once",
        limit=get_limit(Terms, "scale"),
        about="The character counts as this scale for this roll only, in place of the one on their sheet.",
    ),
]
PotencyInput = Annotated[
    bool,
    Ask(
        "Potency: +1 effect",
        about="If true, the character has a special edge over the opposition, which adds 1 to the effect.",
    ),
]
BonusDiceInput = Annotated[
    int,
    Ask(
        "Bonus dice",
        limit=get_limit(Terms, "bonus_dice"),
        about="The character's pool gains this many dice. A negative number takes dice away.",
    ),
]
BonusEffectInput = Annotated[
    int,
    Ask(
        "Bonus effect",
        limit=get_limit(Terms, "bonus_effect"),
        about="This much is added to the effect. A negative number lowers it.",
    ),
]
PushInput = Annotated[
    tuple[Push, ...],
    Ask(
        _PUSH_LABEL,
        labels=PUSH_LABELS,
        about="Each push costs 2 stress. `die` adds a die, `effect` adds 1 to the effect, and `act` lets the "
        "character roll despite level 3 harm. `die` cannot go with a bargain.",
    ),
]
TradeInput = Annotated[
    bool,
    Ask(
        "Trade a worse position for +1 effect",
        about="If true, the position gets one step worse, and the effect goes up by 1. A desperate position "
        "cannot be traded.",
    ),
]
SetupInput = Annotated[
    int | None,
    Ask(
        "Setup to spend",
        IDS,
        about="Send the id of one of the campaign's `setups`, to spend it on this roll and gain its benefit.",
    ),
]
ClockInput = Annotated[
    int | None,
    Ask(
        "Clock to tick",
        IDS,
        about="Unless the roll fails, its effect goes as ticks on the clock with this id. A setup ticks no clock.",
    ),
]
SpecialistInput = Annotated[
    bool,
    Ask(
        "Use a specialist action",
        about="If true, the character spends a use of their specialist action. `aim` adds 1 effect to a shoot "
        "roll, `anchor` raises their scale to 2, and `doctor` ignores their wounds.",
    ),
]


def ask_for_member_push(about: str) -> Ask:
    """Declares the pushes of a member of a team, who cannot push for effect."""
    labels = {push: PUSH_LABELS[push] for push in MEMBER_PUSHES}
    return Ask(_PUSH_LABEL, labels=labels, about=about)


def ask_for_ignored_harm(about: str) -> Ask:
    """Declares the levels of harm that do not bear on a roll."""
    labels = {level: f"Level {level}" for level in HARM_LEVELS}
    return Ask("Harm that does not matter here", limit=get_limit(Terms, "ignore_harm"), labels=labels, about=about)


class Opposition(Inputs):
    """This rates what a roll is up against. Each point by which it outdoes the character takes 1 from the effect and
    adds 1 to the harm, and each point by which it falls short does the opposite."""

    limits_from = Against

    threat: Annotated[int | None, Ask("Their threat")] = None
    scale: Annotated[int | None, Ask("Their scale")] = None


class BargainRequest(Inputs):
    """A devil's bargain gives +1 die, for a price that is paid whatever the roll."""

    limits_from = OfferedBargain

    price: Annotated[BargainPrice, Ask("Its price")]
    text: Annotated[
        str | None,
        Ask(
            "The bargain, in a few words",
            typed=True,
            about="Describe the price in your own words. If the price is harm, the wound takes this text.",
        ),
    ] = None
    amount: Annotated[
        int,
        Ask(
            "Its harm, corruption or ticks",
            about="This is the level of harm, the corruption or the ticks that the price comes to. The other prices "
            "ignore it.",
        ),
    ] = 1
    clock: Annotated[
        int | None,
        Ask(
            "The troublesome clock",
            IDS,
            about="The price `troublesome-clock` ticks the clock with this id, and requires it.",
        ),
    ] = None

    def check(self) -> None:
        if self.price == "troublesome-clock" and self.clock is None:
            raise WrongInput("clock", why="is required when the price is a troublesome clock")

    def to_bargain(self) -> Bargain:
        return Bargain(price=self.price, text=self.text, amount=self.amount, clock=self.clock)


def check_one_extra_die(push: Sequence[Push], *, takes_bargain: bool) -> None:
    """Refuses a roll that both pushes for a die and takes a bargain for one."""
    if takes_bargain and "die" in push:
        raise WrongInput(
            "push", why="cannot add a die to a roll that also takes a bargain. Choose either the push or the bargain"
        )
