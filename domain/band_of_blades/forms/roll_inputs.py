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

CharacterInput = Annotated[int, Ask("Character", IDS)]
ActionInput = Annotated[ActionName, Ask("Action")]
AttemptInput = Annotated[int, Ask("Attempt", IDS)]
PositionInput = Annotated[Position, Ask("Position")]
EffectInput = Annotated[EffectLevel, Ask("Effect")]
ScaleInput = Annotated[
    int | None,
    Ask("Own scale, this once", limit=get_limit(Terms, "scale"), about="The character's own scale, this once."),
]
PotencyInput = Annotated[bool, Ask("Potency: +1 effect")]
BonusDiceInput = Annotated[int, Ask("Bonus dice", limit=get_limit(Terms, "bonus_dice"))]
BonusEffectInput = Annotated[int, Ask("Bonus effect", limit=get_limit(Terms, "bonus_effect"))]
PushInput = Annotated[tuple[Push, ...], Ask(_PUSH_LABEL, labels=PUSH_LABELS, about="2 stress each.")]
TradeInput = Annotated[
    bool, Ask("Trade a worse position for +1 effect", about="One step worse in position, for +1 effect.")
]
SetupInput = Annotated[int | None, Ask("Setup to spend", IDS, about="The setup to spend.")]
SpecialistInput = Annotated[
    bool, Ask("Use a specialist action", about="Marks a use of the roller's Aim, Anchor or Doctor, and applies it.")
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
    """The threat and scale that a roll is up against. A part that is left out makes no gap."""

    limits_from = Against

    threat: Annotated[int | None, Ask("Their threat")] = None
    scale: Annotated[int | None, Ask("Their scale")] = None


class BargainRequest(Inputs):
    """A devil's bargain gives +1 die, for a price that is paid whatever the roll."""

    limits_from = OfferedBargain

    price: Annotated[BargainPrice, Ask("Its price")]
    text: Annotated[str | None, Ask("The bargain, in a few words", typed=True)] = None
    amount: Annotated[
        int, Ask("Its harm, corruption or ticks", about="The harm, corruption or ticks, for the prices that have one.")
    ] = 1
    clock: Annotated[int | None, Ask("The troublesome clock", IDS, about="Required by `troublesome-clock`.")] = None

    def check(self) -> None:
        if self.price == "troublesome-clock" and self.clock is None:
            raise WrongInput("clock", why="is required when the price is a troublesome clock")

    def to_bargain(self) -> Bargain:
        return Bargain(price=self.price, text=self.text, amount=self.amount, clock=self.clock)


def check_one_extra_die(push: Sequence[Push], *, takes_bargain: bool) -> None:
    """Refuses a roll that both pushes for a die and takes a bargain for one."""
    if takes_bargain and "die" in push:
        raise WrongInput("push", why="cannot buy a die on a roll that takes a bargain. Keep one of the two")
