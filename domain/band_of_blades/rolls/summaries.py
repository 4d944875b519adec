"""How a campaign's summaries show their working."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from domain.band_of_blades.entry import Assessment, CampaignReport
from domain.band_of_blades.legion.declarations import OfferedBargain
from domain.band_of_blades.legion.numbered import find
from domain.band_of_blades.legion.soldier import Specialist, wear_told
from domain.band_of_blades.legion.state import TRACK_SPANS, CampaignState, Consequence
from domain.band_of_blades.phrases import upshot
from domain.band_of_blades.rolls.before_the_dice import Bargain
from domain.core.log import Telling
from domain.core.rolls import OUTCOME_NAMES, Roll, Source, dice_told
from domain.core.turns import Result
from domain.core.wording import capitalised, clip, counted, listed, sentences, spoken, stopped

_PRICES = {
    "collateral-damage": "collateral damage",
    "unintended-harm": "unintended harm to someone else",
    "sacrifice-an-item": "the sacrifice of an item",
    "betrayal": "a betrayal",
    "anger-your-chosen": "the anger of your Chosen",
}


def pool_told(sources: Sequence[Source]) -> str:
    first, *rest = sources
    return ", ".join([f"{first.reason} {first.dice}", *(f"{each.dice:+} for {each.reason}" for each in rest)])


def roll_told(roll: Roll, *, judged: bool = True) -> str:
    outcome = f"A {OUTCOME_NAMES[roll.outcome]}." if judged else None
    return sentences(f"({pool_told(roll.sources)}), {dice_told(roll)}.", outcome)


def working(assessment: Assessment, *, with_effect: bool = True) -> str:
    """Such as `Standard, -1 for threat: effect 1. Risky, +1 for threat: harm 3.`"""
    totals = {
        "position": assessment.position,
        "effect": f"effect {assessment.effect}",
        "harm": f"harm {assessment.harm}",
    }
    lines = []
    for of, total in totals.items():
        terms = [each for each in assessment.reasons if each.of == of]
        if len(terms) > (of == "position") and (with_effect or of != "effect"):
            steps = [_step(of, each.amount, each.reason) for each in terms[1:]]
            lines.append(f"{', '.join([terms[0].reason.capitalize(), *steps])}: {total}.")
    return sentences(*lines)


def consequence_told(legion: CampaignState, consequence: Consequence) -> str:
    who = legion.active(consequence.character).called
    if consequence.options == ("take",):
        return f"Consequence {consequence.id} hangs over {who}: {weights_told(consequence)}."
    amounts = {"harm": f"level {consequence.harm} harm", "complication": f"a complication ({consequence.severity})"}
    options = [amounts.get(option, spoken(option)) for option in consequence.options]
    return f"Consequence {consequence.id} hangs over {who}: {listed(options, 'or') or 'nothing is left of it'}."


def price_told(legion: CampaignState, bargain: Bargain | OfferedBargain) -> str:
    """All that a bargain costs, such as `level 2 harm`."""
    if bargain.price == "troublesome-clock":
        clock = find(legion.clocks, bargain.clock)
        return f"{counted(bargain.amount, 'tick')} on “{clip(clock.name, 40) if clock else 'a clock'}”"
    if bargain.price == "suffer-harm":
        return f"level {bargain.amount} harm"
    return f"{bargain.amount} corruption" if bargain.price == "gain-corruption" else _PRICES[bargain.price]


def weights_told(consequence: Consequence) -> str:
    weights = {"harm": consequence.harm, "corruption": consequence.corruption, "severity": consequence.severity}
    return listed(f"{name} {weight}" for name, weight in weights.items() if weight) or "nothing that leaves a mark"


def aftermath(before: CampaignState, after: CampaignState) -> str:
    """All that a command has done to the characters, clocks and tracks."""
    return sentences(*_clocks(before, after), *_soldiers(before, after), *_tracks(before, after))


def told(
    before: CampaignState, after: CampaignState, what: str, created_id: int | None = None, **story: Any
) -> Result[CampaignState]:
    """`story` is what the journal makes of it. Without any, it is bookkeeping."""
    text = sentences(what, aftermath(before, after))
    telling = telling_of(before, after, **story or {"toll": text})
    return Result(after, CampaignReport(summary=text, brief=text, created_id=created_id, telling=telling))


def telling_of(before: CampaignState, after: CampaignState, **parts: Any) -> Telling:
    parts = {"toll": aftermath(before, after) or None, "upshot": sentences(*upshot(before, after)) or None, **parts}
    return Telling(**parts)


def fields_told(before: Any, after: Any, *names: str) -> str | None:
    """Such as `Threat 1 → 2.`, for each of these fields that an edit has changed."""
    pairs = {name: (getattr(before, name), getattr(after, name)) for name in names}
    return values_told(pairs)


def values_told(pairs: Mapping[str, tuple[Any, Any]]) -> str | None:
    changed = [
        f"{name.replace('_', ' ')} {_shown(old)} → {_shown(new)}" for name, (old, new) in pairs.items() if old != new
    ]
    return f"{capitalised(', '.join(changed))}." if changed else None


def _shown(value: Any) -> str:
    if isinstance(value, tuple):
        return clip("/".join(str(item) for item in value), 200) or "none"
    if isinstance(value, Specialist):
        return f"{value.action} {value.rating} ({value.used} used)"
    return f"“{clip(value, 60)}”" if isinstance(value, str) else str(value).lower()


def add_advice(result: Result[CampaignState], advice: str | None) -> Result[CampaignState]:
    return replace(result, report=replace(result.report, advice=advice))


def edited(before: CampaignState, after: CampaignState, what: str) -> Result[CampaignState]:
    return Result(before, CampaignReport(summary="Nothing changes.")) if after == before else told(before, after, what)


def quoted(text: str | None, length: int = 300) -> str | None:
    return stopped(clip(text, length)) if text and text.strip() else None


def _step(of: str, amount: int, reason: str) -> str:
    if of == "position":
        return f"{'worse' if amount > 0 else 'safer'} for {reason}"
    return f"{amount:+} for {reason}"


def _soldiers(before: CampaignState, after: CampaignState) -> Iterator[str]:
    for soldier in after.characters:
        old = find(before.characters, soldier.id)
        if old and old is not soldier and (wear := ", ".join(wear_told(old, soldier))):
            yield f"{soldier.called}: {wear}."


def _clocks(before: CampaignState, after: CampaignState) -> Iterator[str]:
    for clock in after.clocks:
        old = find(before.clocks, clock.id)
        if old and old.filled != clock.filled:
            full = " It is full." if clock.filled == clock.segments else ""
            yield f"“{clip(clock.name, 60)}” {old.filled} → {clock.filled} of {clock.segments}.{full}"


def _tracks(before: CampaignState, after: CampaignState) -> Iterator[str]:
    if before.time != after.time:
        yield f"Time {before.time} → {after.time}."
    for track in TRACK_SPANS:
        if getattr(before.tracks, track) != getattr(after.tracks, track):
            yield f"{track.title()} {getattr(before.tracks, track)} → {getattr(after.tracks, track)}."
    if before.campaign_actions != after.campaign_actions:
        yield f"Campaign actions {before.campaign_actions} → {after.campaign_actions}."
    for name in {**before.stores, **after.stores}:
        if before.stores.get(name) != after.stores.get(name):
            yield f"{capitalised(clip(name, 30))} {before.stores.get(name, 'none')} → {after.stores.get(name, 'none')}."
    for old, season in zip(before.time_clocks, after.time_clocks, strict=True):
        if old.filled < season.filled == season.segments:
            yield f"{clip(season.name, 80)}: {stopped(clip(season.omen, 200))}"


def consequence_named(legion: CampaignState, consequence: Consequence) -> str:
    return f"{legion.active(consequence.character).called}, no. {consequence.id}: {weights_told(consequence)}"
