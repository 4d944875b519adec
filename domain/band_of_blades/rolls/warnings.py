"""Writes the warnings in `next` and in previews, of what would bring a death, a trauma or a loss, or would do nothing.

Each function returns None where there is nothing to warn of. `next` asks most of them about every soldier, so they try
only the soldiers who are near the edge.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from domain.band_of_blades.entry import Assessment
from domain.band_of_blades.legion.marks import add_corruption, add_harm, add_stress, find_free_harm_level
from domain.band_of_blades.legion.numbered import find_by_id
from domain.band_of_blades.legion.soldier import FATAL_HARM, Soldier
from domain.band_of_blades.legion.state import CampaignState, Consequence
from domain.band_of_blades.rolls.before_the_dice import RollPlan
from domain.core.text.wording import clip, format_list, join_sentences

USELESS_SETUP_WARNING = "The position is already controlled, so a setup for position does nothing."
_NO_HARM_WARNING = "This harm is level 0, so taking it does nothing but close the consequence."
_USELESS_PUSH_WARNING = "No level 3 harm stops this roll, so the push to act does nothing."

_Fates = tuple[str, ...]
"""The bad things that would happen, each in words such as `kill Vey`."""


def warn_of_full_clock(legion: CampaignState, clock_id: int | None) -> str | None:
    """Warns that a clock has no room for ticks."""
    clock = find_by_id(legion.clocks, clock_id)
    if clock is None or not clock.is_full:
        return None
    return f"“{clip(clock.name, 60)}” is already full, so it has no room for ticks."


def warn_of_waste(legion: CampaignState, plan: RollPlan, assessment: Assessment) -> str | None:
    """Names each part of a roll that does nothing, whatever the dice show."""
    warnings: list[str | None] = []
    setup = find_by_id(legion.setups, plan.setup)
    if setup is not None and not any(reason.reason == "setup" for reason in assessment.reasons):
        warnings.append(USELESS_SETUP_WARNING)
    leader = legion.get_active_soldier(plan.character)
    needs_push_to_act = leader.is_incapacitated and plan.is_hampered(leader, 3)
    if "act" in plan.push and not needs_push_to_act:
        warnings.append(_USELESS_PUSH_WARNING)
    if plan.benefit is None:
        warnings.append(warn_of_full_clock(legion, plan.clock))
    if plan.bargain and plan.bargain.price == "troublesome-clock":
        warnings.append(warn_of_full_clock(legion, plan.bargain.clock))
    return _join_warnings(warnings)


def warn_of_stress(legion: CampaignState, soldiers: Sequence[Soldier], stress: int) -> str | None:
    """Warns that this much stress would bring a trauma to any of these soldiers."""
    fates: _Fates = ()
    for soldier in soldiers:
        if soldier.stress + stress >= soldier.stress_boxes:
            fates += _list_fates(soldier, add_stress(soldier, stress, legion.trauma_on))
    return _write_warning("This", fates)


def warn_of_bargain(soldiers: Sequence[Soldier], price: str, amount: int = 1) -> str | None:
    """Warns that a bargain's price would kill or lose any of these soldiers."""
    if price == "suffer-harm":
        return _write_warning("This", _list_fates_from_harm(soldiers, amount))
    if price == "gain-corruption":
        return _write_warning("This", _list_fates_from_corruption(soldiers, amount))
    return None


def warn_of_bargain_amount(soldiers: Sequence[Soldier], amount: int) -> str | None:
    """Warns of a bargain's amount under each price that would be dangerous, since another input chooses the price."""
    as_harm = _write_warning("As harm, this", _list_fates_from_harm(soldiers, amount))
    as_corruption = _write_warning("As corruption, this", _list_fates_from_corruption(soldiers, amount))
    return _join_warnings([as_harm, as_corruption])


def warn_of_suffering(legion: CampaignState, consequence: Consequence, option: str) -> str | None:
    """Warns that settling a consequence with this option would kill or lose its soldier, or would do nothing."""
    if option not in ("harm", "take"):
        return None
    if option == "harm" and not consequence.harm:
        return _NO_HARM_WARNING
    before = legion.get_active_soldier(consequence.character)
    after = add_harm(before, consequence.harm)
    if option == "take":
        after = add_corruption(after, consequence.corruption)
    return _write_warning("Taking it", _list_fates(before, after))


def warn_of_fates(before: CampaignState, after: CampaignState) -> str | None:
    """Warns of each death, loss and trauma between two states of a campaign."""
    fates: _Fates = ()
    for soldier in before.list_active():
        fates += _list_fates(soldier, after.get_soldier(soldier.id))
    return _write_warning("This", fates)


def _list_fates_from_harm(soldiers: Sequence[Soldier], level: int) -> _Fates:
    fates = []
    for soldier in soldiers:
        if level >= FATAL_HARM or (soldier.harm and find_free_harm_level(soldier, level) >= FATAL_HARM):
            fates.append(f"kill {soldier.short_name}")
    return tuple(fates)


def _list_fates_from_corruption(soldiers: Sequence[Soldier], corruption: int) -> _Fates:
    fates: _Fates = ()
    for soldier in soldiers:
        if soldier.blight:
            fates += _list_fates(soldier, add_corruption(soldier, corruption))
    return fates


def _list_fates(before: Soldier, after: Soldier) -> _Fates:
    """Returns the worst thing that has happened between two sheets of one soldier, or nothing."""
    if after.status != before.status:
        if after.status == "dead":
            return (f"kill {before.short_name}",)
        return (f"lose {before.short_name} to the Legion for good",)
    if after.trauma > before.trauma:
        return (f"give {before.short_name} a trauma",)
    return ()


@lru_cache(maxsize=1024)
def _write_warning(cause: str, fates: _Fates) -> str | None:
    """Puts fates into a sentence. It is cached, since every `next` has the same one for most of a bargain's amounts."""
    if not fates:
        return None
    return f"{cause} would {clip(format_list(fates, 'or'), 200)}."


def _join_warnings(warnings: Iterable[str | None]) -> str | None:
    """Joins the warnings that there are, with none twice."""
    distinct_warnings = [warning for warning in dict.fromkeys(warnings) if warning]
    if not distinct_warnings:
        return None
    return join_sentences(*distinct_warnings)
