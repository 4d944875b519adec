"""What each choice offers. A loss is not offered on an attribute that is already 0."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

from domain.devils_dice.character import MENDED_BY, STAT_SPAN, STATS, Attribute
from domain.devils_dice.state import MOST_CONTRACTS, ChoiceKind, OpenChoice, SessionState

PRICE_CHOICES: tuple[ChoiceKind, ...] = ("rolled-price", "named-price")
PRICE_SPAN = range(1, 4)
USUAL_PRICE = 2

CHOICE_MOVES: dict[ChoiceKind, str] = {
    "danger": "face-danger",
    "scene": "change-the-scene",
    "blows": "get-bloody",
    "rolled-price": "pay-the-price",
    "named-price": "pay-the-price",
    "favour": "heart-to-heart",
    "night-out": "heart-to-heart",
}
CHOICE_PROMPTS: dict[ChoiceKind, str] = {
    "danger": "Choose what it costs you.",
    "scene": "Choose what is wrong with this place.",
    "blows": "Choose where it hurts.",
    "rolled-price": "Choose what that costs you, if anything, or roll again if it doesn't fit the scene.",
    "named-price": "Choose what that costs you, if anything.",
    "favour": "Take what they offer, or sign a contract with them to get back to 3.",
    "night-out": "Choose two more attributes to raise by 1.",
}


@dataclass(frozen=True)
class Option:
    id: str
    label: str
    told: str
    shifts: Mapping[Attribute, int] = field(default_factory=dict)


_COSTS: dict[Attribute, tuple[str, str]] = {
    "health": ("Take the hit", "You take the hit."),
    "soul": ("Lose your nerve", "It shakes you."),
    "gear": ("Spend or break something", "Something gets used up, broken or left behind."),
    "vices": ("Lose your smokes and booze", "There go the smokes and the flask."),
    "resonance": ("Let the weird in", "Something from the other side gets into you."),
}
_NEW_DANGER = Option("new-danger", "Lose your edge, or meet a new danger", "Out of one jam and into the next.")
_SHORT_STAY = Option("short-stay", "You have to leave too soon", "You'll be out of here before you're done.")
_AMBUSHED = Option("ambushed", "You were expected", "You were expected, and not fondly.")
_ON_THE_ROPES = Option("lose-initiative", "End up on the ropes", "They have you on the ropes.")
_NO_COST = Option("no-cost", "No cost beyond the story", "It costs you nothing that shows on the sheet.")


def options_of(session: SessionState, choice: OpenChoice, amount: int = USUAL_PRICE) -> list[Option]:
    match choice.kind:
        case "danger":
            return [_NEW_DANGER, *_costs(session, 1, "health", "gear", "soul", "resonance")]
        case "scene":
            return [_SHORT_STAY, _AMBUSHED, *_costs(session, 1, "resonance", "gear")]
        case "blows":
            return [*_costs(session, session.foe.harm if session.foe else 0, *STATS, "resonance"), _ON_THE_ROPES]
        case "rolled-price" | "named-price":
            return [_NO_COST, *_costs(session, amount, *STATS, "resonance")]
        case "favour":
            return _favours(session, choice)
        case "night-out":
            return [_raising(*pair) for pair in combinations([s for s in STATS if s != choice.attribute], 2)]


def _costs(session: SessionState, amount: int, *attributes: Attribute) -> list[Option]:
    return [_cost(each, amount) for each in attributes if each == "resonance" or session.kassandra[each]]


@cache
def _cost(attribute: Attribute, amount: int) -> Option:
    verb, shift = ("gain", amount) if attribute == "resonance" else ("lose", -amount)
    label, told = _COSTS[attribute]
    return Option(f"{verb}-{attribute}", f"{label} ({shift:+} {attribute.title()})", told, {attribute: shift})


def _favours(session: SessionState, choice: OpenChoice) -> list[Option]:
    accept = Option("accept", "Take what they offer", "You take what you're given, and owe nothing.")
    if choice.attribute not in MENDED_BY or len(session.contracts) >= MOST_CONTRACTS:
        return [accept]
    label = f"Promise them a job ({choice.attribute.title()} to 3)"
    told = "You promise them a favour, and they do the thing properly."
    return [accept, Option("sign-contract", label, told, {choice.attribute: STAT_SPAN[-1]})]


def _raising(first: Attribute, second: Attribute) -> Option:
    label = f"+1 {first.title()} and +1 {second.title()}"
    return Option(f"raise-{first}-and-{second}", label, "You wake up almost human.", {first: 1, second: 1})
