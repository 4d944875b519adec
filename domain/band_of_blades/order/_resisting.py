"""What is at stake in resisting."""

from dataclasses import dataclass

from domain.band_of_blades._chances import reading_chances
from domain.band_of_blades.consequences import is_fatal, stress_of_resisting
from domain.band_of_blades.legion import Legion
from domain.band_of_blades.numbered import named_in_path
from domain.band_of_blades.soldier import ATTRIBUTES, Soldier, stressed


@dataclass(frozen=True)
class ResistanceOdds:
    """Resisting with one attribute."""

    pool: int
    stress: float
    """The mean of what it costs. A critical counts as -1."""
    trauma: float
    """The chance that it brings a trauma."""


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


def odds_of_resisting(legion: Legion, number: int) -> ConsequenceOdds:
    consequence = named_in_path(legion.consequences, number, "consequence")
    soldier = legion.active(consequence.character)
    each = [_with_pool(legion, soldier, soldier.attribute(attribute)) for attribute in ATTRIBUTES]
    return ConsequenceOdds(is_fatal(legion, consequence), Resistances(*each))


def _with_pool(legion: Legion, soldier: Soldier, pool: int) -> ResistanceOdds:
    costs = [(stress_of_resisting(*reading), chance) for reading, chance in reading_chances(pool).items()]
    trauma = sum(
        chance for stress, chance in costs if stressed(soldier, stress, legion.trauma_on).trauma > soldier.trauma
    )
    return ResistanceOdds(pool, float(sum(stress * chance for stress, chance in costs)), float(trauma))
