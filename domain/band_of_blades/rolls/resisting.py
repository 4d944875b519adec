"""Resisting: its pool, its cost, and what is at stake."""

from dataclasses import dataclass

from domain.band_of_blades.legion.numbered import named_in_path
from domain.band_of_blades.legion.soldier import ATTRIBUTES, AttributeName, Soldier, stressed
from domain.band_of_blades.legion.specialists import GRIT_DICE, no_help, ready_action
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.rolls.chances import reading_chances
from domain.band_of_blades.rolls.consequences import is_fatal
from domain.core.rolls import Outcome, Roll, Source, pool_of


@dataclass(frozen=True)
class ResistanceOdds:
    """Resisting with one attribute."""

    pool: int
    stress: float
    """The mean of what it costs. A critical counts as -1."""
    trauma: float
    """The chance that it brings a trauma."""
    lost: float
    """The chance that it brings their last one, and so loses them to the Legion."""


@dataclass(frozen=True)
class Resistances:
    insight: ResistanceOdds
    prowess: ResistanceOdds
    resolve: ResistanceOdds


@dataclass(frozen=True)
class ConsequenceOdds:
    """What a consequence would do, and what resisting it would cost."""

    fatal: bool
    """Whether its harm would kill as it stands."""
    resist: Resistances


def sources_to_resist(
    soldier: Soldier, attribute: AttributeName, bonus: int = 0, *, grit: bool = False
) -> list[Source]:
    if grit and ready_action(soldier) != "grit":
        raise no_help(soldier)
    extras = {"bonus dice": bonus, "grit": GRIT_DICE * grit}
    return [Source(attribute, soldier.attribute(attribute)), *(Source(why, n) for why, n in extras.items() if n)]


def resistance_cost(roll: Roll) -> tuple[int, str]:
    """The stress, and how it comes about."""
    stress = stress_of_resisting(roll.kept, roll.outcome)
    return (
        stress,
        "A critical: it costs no stress, and clears 1." if stress < 0 else f"6 less {roll.kept}: {stress} stress.",
    )


def stress_of_resisting(kept: int, outcome: Outcome) -> int:
    return -1 if outcome == "critical" else 6 - kept


def odds_of_resisting(legion: CampaignState, number: int, *, grit: bool, bonus: int = 0) -> ConsequenceOdds:
    consequence = named_in_path(legion.consequences, number, "consequence")
    soldier = legion.active(consequence.character)
    each = [
        _with_pool(legion, soldier, pool_of(sources_to_resist(soldier, attribute, bonus, grit=grit)))
        for attribute in ATTRIBUTES
    ]
    return ConsequenceOdds(is_fatal(legion, consequence), Resistances(*each))


def _with_pool(legion: CampaignState, soldier: Soldier, pool: int) -> ResistanceOdds:
    costs = [(stress_of_resisting(*reading), chance) for reading, chance in reading_chances(pool).items()]
    afterwards = [(stressed(soldier, stress, legion.trauma_on), chance) for stress, chance in costs]
    return ResistanceOdds(
        pool,
        stress=float(sum(stress * chance for stress, chance in costs)),
        trauma=float(sum(chance for after, chance in afterwards if after.trauma > soldier.trauma)),
        lost=float(sum(chance for after, chance in afterwards if after.status != "active")),
    )
