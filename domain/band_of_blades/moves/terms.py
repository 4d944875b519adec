"""The inputs that a roll is framed in, whether it is made at once or through the order of action."""

from collections.abc import Iterable, Sequence
from typing import Annotated, get_args

from domain.band_of_blades.legion.declarations import BargainPrice, EffectLevel, Position, Push
from domain.band_of_blades.legion.soldier import HARM_LEVELS, Soldier
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.rolls.before_the_dice import AMOUNT_SPAN, BONUS_SPAN, PUSH_STRESS, Bargain
from domain.band_of_blades.rolls.warnings import stress_warning
from domain.core.forms import Only
from domain.core.inputs import IDS, Ask, Inputs, WrongInput
from domain.core.limits import get_limit
from domain.core.moves import words

_PUSHES = {"die": "+1 die", "effect": "+1 effect", "act": "Act despite level 3 harm"}
_PUSH = "Push, for 2 stress each"
_MEMBERS_PUSHES = {push: _PUSHES[push] for push in ("die", "act")}
BENEFITS = {"position": "A safer position", "effect": "+1 effect"}

Stance = Annotated[Position, Ask("Position")]
Reach = Annotated[EffectLevel, Ask("Effect")]
OwnScale = Annotated[
    int | None,
    Ask("Own scale, this once", limit=get_limit(Soldier, "scale"), about="The character's own scale, this once."),
]
Potency = Annotated[bool, Ask("Potency: +1 effect")]
BonusDice = Annotated[int, Ask("Bonus dice", BONUS_SPAN)]
BonusEffect = Annotated[int, Ask("Bonus effect", BONUS_SPAN)]
Pushes = Annotated[tuple[Push, ...], Ask(_PUSH, labels=_PUSHES, about="2 stress each.")]
Trade = Annotated[bool, Ask("Trade a worse position for +1 effect", about="One step worse in position, for +1 effect.")]
SetupSpent = Annotated[int | None, Ask("Setup to spend", IDS, about="The setup to spend.")]
SpecialistUse = Annotated[
    bool, Ask("Use a specialist action", about="Marks a use of the roller's Aim, Anchor or Doctor, and applies it.")
]


def members_push(about: str) -> Ask:
    return Ask(_PUSH, labels=_MEMBERS_PUSHES, about=about)


def ignored_harm(about: str) -> Ask:
    return Ask(
        "Harm that does not matter here", HARM_LEVELS, labels={n: f"Level {n}" for n in HARM_LEVELS}, about=about
    )


class Opposition(Inputs):
    """What they are up against. A part that is left out makes no gap."""

    threat: Annotated[int | None, Ask("Their threat", limit=get_limit(Soldier, "threat"))] = None
    scale: Annotated[int | None, Ask("Their scale", limit=get_limit(Soldier, "scale"))] = None


class BargainRequest(Inputs):
    """+1 die, for a price that is paid whatever the roll."""

    price: Annotated[BargainPrice, Ask("Its price")]
    text: Annotated[str | None, words("The bargain, in a few words", blank=True)] = None
    amount: Annotated[
        int,
        Ask(
            "Its harm, corruption or ticks",
            AMOUNT_SPAN,
            about="The harm, corruption or ticks, for the prices that have one.",
        ),
    ] = 1
    clock: Annotated[int | None, Ask("The troublesome clock", IDS, about="Required by `troublesome-clock`.")] = None

    def check(self) -> None:
        if self.price == "troublesome-clock" and self.clock is None:
            raise WrongInput("clock", why="is required when the price is a troublesome clock")

    def as_bargain(self) -> Bargain:
        return Bargain(price=self.price, text=self.text, amount=self.amount, clock=self.clock)


def check_one_extra_die(bargain: object, push: Sequence[Push]) -> None:
    if bargain and "die" in push:
        raise WrongInput("push", why="cannot buy a die on a roll that takes a bargain. Keep one of the two")


def pushing(legion: CampaignState, soldiers: Sequence[Soldier], pushes: Iterable[str] = _PUSHES) -> Only:
    strain = stress_warning(legion, soldiers, PUSH_STRESS)
    return Only(list(pushes), warning=lambda _: strain)


def prices_in(legion: CampaignState) -> list[BargainPrice]:
    return [each for each in get_args(BargainPrice) if legion.clocks or each != "troublesome-clock"]


SELDOM = ("against.scale", "potency", "trade", "scale", "bonus_dice", "bonus_effect", "ignore_harm", "bargain")
"""The inputs of a roll that most rolls leave alone."""
