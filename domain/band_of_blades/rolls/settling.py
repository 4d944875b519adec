"""Applies a consequence as it lands: what it takes back from its roll, and what it does to its soldier."""

from collections.abc import Collection
from dataclasses import replace

from domain.band_of_blades.legion.clocks import give_back_all_ticks, give_back_one_tick, tick_clock
from domain.band_of_blades.legion.marks import add_corruption, add_harm
from domain.band_of_blades.legion.numbered import find_by_id, remove_by_id
from domain.band_of_blades.legion.soldier import Footing
from domain.band_of_blades.legion.state import CampaignState, Consequence, Origin
from domain.band_of_blades.rolls.assessing import DANGER
from domain.band_of_blades.rolls.consequences import Settlement, brings_harm


def settle_consequence(
    legion: CampaignState,
    consequence: Consequence,
    options: Collection[Settlement],
    *,
    clock_id: int | None,
    text: str | None,
) -> CampaignState:
    """Applies a consequence in each of these ways, and closes it.

    Its severity ticks the clock, if one is named. A wound is described by the text, or else by the consequence's own.
    """
    origin = find_by_id(legion.engine.origins, consequence.id)
    if origin is not None:
        legion = _take_back_gains(legion, origin, options)
    legion = legion.close_consequences([consequence.id])
    legion = tick_clock(legion, clock_id, consequence.severity)

    soldier = legion.get_active_soldier(consequence.character)
    if "worse-position" in options:
        soldier = replace(soldier, footing=_choose_worse_footing(consequence, origin))
    if brings_harm(options):
        if not text:
            text = consequence.text
        soldier = add_harm(soldier, consequence.harm, text)
    if "take" in options:
        soldier = add_corruption(soldier, consequence.corruption)
    return legion.update_soldier(soldier)


def reopen_attempt(legion: CampaignState, origin: Origin | None, seq: int) -> tuple[CampaignState, int | None]:
    """Opens the attempt that a risky opportunity grants, and returns its id with the new state.

    It opens none if no roll is on record, or if the roller has fallen or has declared something else since.
    """
    if origin is None or origin.roll is None or origin.roll.terms is None:
        return legion, None
    roller = find_by_id(legion.characters, origin.roll.character)
    if roller is None or not roller.is_active or legion.find_attempt_of(roller.id) is not None:
        return legion, None
    terms = replace(origin.roll.terms, seq=seq)
    if find_by_id(legion.clocks, terms.clock) is None:
        terms = replace(terms, clock=None)
    legion, attempt_id = legion.take_id("attempt")
    attempt = replace(origin.roll, id=attempt_id, terms=terms)
    legion = replace(legion, attempts=(*legion.attempts, attempt))
    return legion.update_engine(retaken=(*legion.engine.retaken, attempt_id)), attempt_id


def _take_back_gains(legion: CampaignState, origin: Origin, options: Collection[Settlement]) -> CampaignState:
    """Takes back all that a roll gained if the soldier withdraws, or one tick of it for reduced effect."""
    if "withdraw" in options:
        legion = give_back_all_ticks(legion, origin)
        return replace(legion, setups=remove_by_id(legion.setups, origin.setup))
    if "reduced-effect" in options:
        return give_back_one_tick(legion, origin)
    return legion


def _choose_worse_footing(consequence: Consequence, origin: Origin | None) -> Footing:
    """Returns the position that is one step worse than the one in which the consequence came."""
    # Where no position is on record, the severity is that position's number.
    danger = consequence.severity
    if origin is not None and origin.position is not None:
        danger = DANGER[origin.position]
    if danger <= DANGER["controlled"]:
        return "risky"
    return "desperate"
