"""Rolls without a campaign: the same sums and the same working, applied to nobody."""

from dataclasses import replace

from domain.band_of_blades.attempt import Attempt, assess
from domain.band_of_blades.consequences import OPTIONS, resistance_cost
from domain.band_of_blades.soldier import recruit
from domain.band_of_blades.state import CampaignState
from domain.band_of_blades.telling import working
from domain.core.dice import Dice
from domain.core.rolls import OUTCOME_NAMES, Source, dice_told, roll_pool
from domain.core.wording import listed, sentences, spoken


def quick_action(dice: Dice, pool: int, threat: int, attempt: Attempt) -> str:
    legion = CampaignState(characters=(replace(recruit(attempt.character, ""), threat=threat),))
    roll = roll_pool([Source("pool", pool)], dice)
    assessment = assess(legion, attempt, roll.outcome)
    options = OPTIONS[assessment.position].get(roll.outcome, ())
    return sentences(
        f"Action roll, {dice_told(roll)}. A {OUTCOME_NAMES[roll.outcome]}.",
        working(assessment, with_effect=roll.outcome != "failure"),
        f"The consequence: {listed(map(spoken, options), 'or')}." if options else None,
    )


def quick_resistance(dice: Dice, pool: int) -> str:
    roll = roll_pool([Source("pool", pool)], dice)
    return f"Resistance roll, {dice_told(roll)}. {resistance_cost(roll)[1]} The consequence is reduced."
