"""Describes the parts of a roll for a summary: its pool, its working, its bargain, its setup and its consequence."""

from collections.abc import Sequence

from domain.band_of_blades.entry import AssessedQuantity, Assessment, Reason
from domain.band_of_blades.legion.declarations import OfferedBargain
from domain.band_of_blades.legion.numbered import find_by_id
from domain.band_of_blades.legion.state import CampaignState, Consequence, Setup, Suffering
from domain.band_of_blades.rolls.before_the_dice import Bargain
from domain.core.chance.rolls import OUTCOME_NAMES, Roll, Source, describe_dice
from domain.core.text.wording import clip, format_count, format_list, join_sentences, unslugify

_PRICES_WITHOUT_AN_AMOUNT = {
    "collateral-damage": "collateral damage",
    "unintended-harm": "unintended harm to someone else",
    "sacrifice-an-item": "the sacrifice of an item",
    "betrayal": "a betrayal",
    "anger-your-chosen": "the anger of your Chosen",
}
_BENEFITS = {"position": "a safer position", "effect": "+1 effect"}


def describe_pool(sources: Sequence[Source]) -> str:
    """Returns words such as `skirmish 2, +1 for push`."""
    base, *extras = sources
    parts = [f"{base.reason} {base.dice}"]
    for source in extras:
        parts.append(f"{source.dice:+} for {source.reason}")
    return ", ".join(parts)


def describe_pool_and_dice(roll: Roll) -> str:
    """Returns words such as `(skirmish 2), 2 dice: 4, 1.`, for a roll that is no success or failure."""
    return f"({describe_pool(roll.sources)}), {describe_dice(roll)}."


def describe_roll(roll: Roll) -> str:
    """Describes a roll's dice, and then its outcome."""
    return f"{describe_pool_and_dice(roll)} A {OUTCOME_NAMES[roll.outcome]}."


def describe_working(assessment: Assessment, *, with_effect: bool = True) -> str:
    """Returns words such as `Standard, -1 for threat: effect 1. Risky, +1 for threat: harm 3.`"""
    parts = []
    position_reasons = _list_reasons(assessment, "position")
    has_position_moved = len(position_reasons) > 1
    if has_position_moved:
        parts.append(_describe_sum(position_reasons, assessment.position))
    effect_reasons = _list_reasons(assessment, "effect")
    if effect_reasons and with_effect:
        parts.append(_describe_sum(effect_reasons, f"effect {assessment.effect}"))
    harm_reasons = _list_reasons(assessment, "harm")
    if harm_reasons:
        parts.append(_describe_sum(harm_reasons, f"harm {assessment.harm}"))
    return join_sentences(*parts)


def _list_reasons(assessment: Assessment, quantity: AssessedQuantity) -> list[Reason]:
    return [reason for reason in assessment.reasons if reason.of == quantity]


def _describe_sum(reasons: Sequence[Reason], total: str) -> str:
    base, *steps = reasons
    parts = [base.reason.capitalize()]
    for step in steps:
        if step.of != "position":
            parts.append(f"{step.amount:+} for {step.reason}")
        elif step.amount > 0:
            parts.append(f"worse for {step.reason}")
        else:
            parts.append(f"safer for {step.reason}")
    return f"{', '.join(parts)}: {total}."


def describe_price(legion: CampaignState, bargain: Bargain | OfferedBargain) -> str:
    """Returns all that a bargain costs, such as `level 2 harm`."""
    match bargain.price:
        case "troublesome-clock":
            clock = find_by_id(legion.clocks, bargain.clock)
            name = clip(clock.name, 40) if clock else "a clock"
            return f"{format_count(bargain.amount, 'tick')} on “{name}”"
        case "suffer-harm":
            return f"level {bargain.amount} harm"
        case "gain-corruption":
            return f"{bargain.amount} corruption"
    return _PRICES_WITHOUT_AN_AMOUNT[bargain.price]


def describe_setup(setup: Setup | None) -> str:
    """Says what came of a roll for a setup. The setup is None if the roll failed."""
    if setup is None:
        return "The setup comes to nothing."
    return f"Setup {setup.id} is ready: {_BENEFITS[setup.benefit]} for a roll."


def describe_consequence(legion: CampaignState, consequence: Consequence) -> str:
    """Returns a sentence that says who faces a consequence, and how it may land."""
    if consequence.options == ("take",):
        threat = describe_weights(consequence)
    elif consequence.options:
        threat = format_list([_describe_option(consequence, option) for option in consequence.options], "or")
    else:
        threat = "nothing is left of it"
    soldier = legion.get_active_soldier(consequence.character)
    return f"Consequence {consequence.id} hangs over {soldier.short_name}: {threat}."


def _describe_option(consequence: Consequence, option: Suffering) -> str:
    if option == "harm":
        return f"level {consequence.harm} harm"
    if option == "complication":
        return f"a complication ({consequence.severity})"
    return unslugify(option)


def describe_weights(consequence: Consequence) -> str:
    """Returns a consequence's harm, corruption and severity, such as `harm 2 and severity 1`."""
    weights = {"harm": consequence.harm, "corruption": consequence.corruption, "severity": consequence.severity}
    parts = [f"{name} {weight}" for name, weight in weights.items() if weight]
    if not parts:
        return "nothing that leaves a mark"
    return format_list(parts)
