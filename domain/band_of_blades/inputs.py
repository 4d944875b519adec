"""The inputs that a campaign's actions are made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, get_args

from domain.band_of_blades.attempt import BONUS_SPAN, PUSH_STRESS
from domain.band_of_blades.declared import BargainPrice
from domain.band_of_blades.soldier import ACTIONS, HARM_SLOTS, SPANS, Soldier, SpecialistAction
from domain.band_of_blades.state import CampaignState, Clock
from domain.band_of_blades.warnings import stress_warning
from domain.core import limits
from domain.core.offers import Input, choice_input, integer_input, text_input
from domain.core.wording import clip, spoken

_PUSHES = {"die": "+1 die", "effect": "+1 effect", "act": "Act despite level 3 harm"}


def named(slugs: Sequence[str]) -> dict[str, str]:
    return {slug: spoken(slug).capitalize() for slug in slugs}


def words(name: str, label: str, *, required: bool = False) -> Input:
    return text_input(name, label, limits.SENTENCE, required=required)


_PRICES = named(get_args(BargainPrice))
ACTION = choice_input("action", "Action", named(ACTIONS), required=True)
BENEFIT = choice_input("benefit", "Benefit", {"position": "A safer position", "effect": "+1 effect"}, required=True)
BONUS_DICE = integer_input("bonus_dice", "Bonus dice", BONUS_SPAN, default=0)
AGAINST = (
    integer_input("against.threat", "Their threat", SPANS["threat"]),
    integer_input("against.scale", "Their scale", SPANS["scale"]),
)
POTENCY = Input("potency", "Potency: +1 effect", "boolean", default=False)
TRADE = Input("trade", "Trade a worse position for +1 effect", "boolean", default=False)
EDGES = (
    integer_input("scale", "Own scale, this once", SPANS["scale"]),
    BONUS_DICE,
    integer_input("bonus_effect", "Bonus effect", BONUS_SPAN, default=0),
    choice_input("ignore_harm", "Harm that does not matter here", {n: f"Level {n}" for n in HARM_SLOTS}, multiple=True),
)


def called(soldier: Soldier) -> str:
    return f"{soldier.called} (on {soldier.footing} footing)" if soldier.footing else soldier.name


def who(
    soldiers: Sequence[Soldier],
    name: str = "character",
    label: str = "Character",
    warning: Callable[[int], str | None] | None = None,
) -> Input:
    return _who(name, label, tuple((each.id, called(each), warning(each.id) if warning else None) for each in soldiers))


@lru_cache(maxsize=4096)
def _who(name: str, label: str, options: tuple[tuple[int, str, str | None], ...]) -> Input:
    """Cached, since `next` names the same few people in nearly every action."""
    warnings = {number: warning for number, _, warning in options}
    return choice_input(name, label, {number: text for number, text, _ in options}, required=True, warning=warnings.get)


def clock_input(clocks: Sequence[Clock], name: str, label: str, **more: Any) -> list[Input]:
    options = {clock.id: f"{clip(clock.name, 60)} ({clock.filled}/{clock.segments})" for clock in clocks}
    return [choice_input(name, label, options, **more)] if options else []


def setup_input(legion: CampaignState) -> list[Input]:
    setups = {setup.id: f"Setup {setup.id}: {setup.benefit}" for setup in legion.setups}
    return [choice_input("setup", "Setup to spend", setups)] if setups else []


def push_input(legion: CampaignState, soldiers: Sequence[Soldier], pushes: Sequence[str] = tuple(_PUSHES)) -> Input:
    strain = stress_warning(legion, soldiers, PUSH_STRESS)
    options = {push: _PUSHES[push] for push in pushes}
    return choice_input("push", "Push, for 2 stress each", options, multiple=True, warning=lambda _: strain)


def prices_in(legion: CampaignState) -> dict[str, str]:
    return (
        _PRICES if legion.clocks else {price: label for price, label in _PRICES.items() if price != "troublesome-clock"}
    )


def last(soldiers: Sequence[Soldier], clashing: int) -> list[Soldier]:
    """With the one that the form's other choice starts on at the end, so that its first values work together."""
    return sorted(soldiers, key=lambda soldier: soldier.id == clashing)


def specialist_input(actions: Iterable[SpecialistAction | None], does: Mapping[SpecialistAction, str]) -> list[Input]:
    """`actions` are those that could be used on this roll."""
    ready = [f"{action.title()}: {does[action]}" for action in dict.fromkeys(actions) if action and action in does]
    return [Input("specialist", clip(f"Use {'; or '.join(ready)}", 100), "boolean", default=False)] if ready else []
