"""Holds the rules of a resistance roll: its pool, its cost, and its odds."""

from dataclasses import dataclass
from fractions import Fraction

from domain.band_of_blades.legion.marks import add_stress
from domain.band_of_blades.legion.numbered import get_item_in_path
from domain.band_of_blades.legion.soldier import AttributeName, Soldier
from domain.band_of_blades.legion.specialists import GRIT_DICE, get_ready_action, refuse_useless_action
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.rolls.chances import compute_kept_die_chances
from domain.band_of_blades.rolls.consequences import is_fatal
from domain.core.chance.rolls import Outcome, Roll, Source, sum_pool


@dataclass(frozen=True)
class ResistanceOdds:
    """These are the odds of resisting a consequence with one attribute."""

    pool: int
    """The character would roll this many dice. A pool of 0 rolls two dice and keeps the lower."""
    stress: float
    """Resisting costs this much stress on average. A critical counts as -1, since it clears 1."""
    trauma: float
    """This is the chance, from 0 to 1, that the stress gives the character a trauma."""
    lost: float
    """This is the chance, from 0 to 1, that it gives them their last trauma, so that they are lost."""


@dataclass(frozen=True)
class Resistances:
    """These compare the three attributes that a character can resist with."""

    insight: ResistanceOdds
    """These odds apply if the character resists with insight."""
    prowess: ResistanceOdds
    """These odds apply if the character resists with prowess."""
    resolve: ResistanceOdds
    """These odds apply if the character resists with resolve."""


@dataclass(frozen=True)
class ConsequenceOdds:
    """This says what a consequence would do, and what resisting it would cost."""

    fatal: bool
    """It is true if the consequence's harm would kill the character as it stands."""
    resist: Resistances
    """This gives the likely cost of resisting with each attribute, so that the player can pick one."""


def build_resistance_pool(soldier: Soldier, attribute: AttributeName, *, bonus: int, grit: bool) -> list[Source]:
    """Returns the sources of a resistance roll's pool, or refuses Grit to a soldier who cannot use it."""
    if grit and get_ready_action(soldier) != "grit":
        raise refuse_useless_action(soldier)
    sources = [Source(reason=attribute, dice=soldier.rate_attribute(attribute))]
    if bonus:
        sources.append(Source(reason="bonus dice", dice=bonus))
    if grit:
        sources.append(Source(reason="grit", dice=GRIT_DICE))
    return sources


def compute_resistance_stress(kept_die: int, outcome: Outcome) -> int:
    """Returns the stress that a resistance roll costs. A critical clears 1 instead."""
    if outcome == "critical":
        return -1
    return 6 - kept_die


def describe_resistance_cost(roll: Roll) -> str:
    """Returns a sentence that shows how the stress of a resistance roll comes about."""
    if roll.outcome == "critical":
        return "A critical: it costs no stress, and clears 1."
    return f"6 less {roll.kept}: {compute_resistance_stress(roll.kept, roll.outcome)} stress."


def compute_resistance_odds(
    legion: CampaignState, consequence_id: int, *, grit: bool, bonus: int = 0
) -> ConsequenceOdds:
    """Returns the odds of resisting a consequence with each attribute."""
    consequence = get_item_in_path(legion.consequences, consequence_id, "consequence")
    soldier = legion.get_active_soldier(consequence.character)

    def compute_odds_with(attribute: AttributeName) -> ResistanceOdds:
        sources = build_resistance_pool(soldier, attribute, bonus=bonus, grit=grit)
        return _compute_odds(legion, soldier, sum_pool(sources))

    resistances = Resistances(
        insight=compute_odds_with("insight"),
        prowess=compute_odds_with("prowess"),
        resolve=compute_odds_with("resolve"),
    )
    return ConsequenceOdds(fatal=is_fatal(legion, consequence), resist=resistances)


def _compute_odds(legion: CampaignState, soldier: Soldier, pool: int) -> ResistanceOdds:
    mean_stress = Fraction(0)
    trauma = Fraction(0)
    lost = Fraction(0)
    for (kept_die, outcome), chance in compute_kept_die_chances(pool).items():
        stress = compute_resistance_stress(kept_die, outcome)
        mean_stress += stress * chance
        after = add_stress(soldier, stress, legion.trauma_on)
        if after.trauma > soldier.trauma:
            trauma += chance
        if not after.is_active:
            lost += chance
    return ResistanceOdds(pool=pool, stress=float(mean_stress), trauma=float(trauma), lost=float(lost))
