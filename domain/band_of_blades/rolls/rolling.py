"""Previews an action roll: its pool, its cost, its odds and what is at stake, without throwing any dice."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from domain.band_of_blades.entry import Assessment
from domain.band_of_blades.legion.marks import add_harm
from domain.band_of_blades.legion.numbered import find_by_id
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.reports.results import none_if_empty
from domain.band_of_blades.rolls.assessing import assess
from domain.band_of_blades.rolls.before_the_dice import RollPlan
from domain.band_of_blades.rolls.chances import TeamResult, compute_team_chances
from domain.band_of_blades.rolls.consequences import is_fatal
from domain.band_of_blades.rolls.outcomes import apply_result, pay_for_roll
from domain.band_of_blades.rolls.pools import build_fortune_pool, build_pool, build_team_pools
from domain.band_of_blades.rolls.summaries import describe_pool, describe_price, describe_working
from domain.band_of_blades.rolls.warnings import warn_of_fates, warn_of_waste
from domain.core.access import Caller
from domain.core.chance.odds import Odds, compute_odds
from domain.core.chance.rolls import OUTCOMES, Source, sum_pool
from domain.core.text.wording import format_count, join_sentences


@dataclass(frozen=True)
class Stakes:
    """The exact chances of what a roll may bring, with the pushes and the bargain that are chosen."""

    clock_filled: float | None
    """The chance that its clock is full afterwards. It is null if the roll has no clock."""
    harm: float
    """The chance that a consequence opens which offers harm above 0."""
    death: float
    """The chance that this harm, taken unreduced on the wounds that they have, would kill."""
    lost: float = 0
    """The chance that the roll's own costs take its leader out of the Legion, by a last trauma, blight or death."""


@dataclass(frozen=True)
class Preview:
    """A preview shows what an action roll would be, before anyone commits to it."""

    pool: int
    sources: tuple[Source, ...]
    assessment: Assessment
    """The assessment for a roll of 4 or 5."""
    stress: int
    """The stress that its pushes cost."""
    odds: Odds
    summary: str
    stakes: Stakes | None = None
    """In teamwork, the stakes and the odds are the team's, and the pool is the leader's."""
    warning: str | None = None
    """This names what its pushes and its bargain would surely do, and any part of it that would do nothing."""


def preview_action_roll(legion: CampaignState, caller: Caller, plan: RollPlan) -> Preview:
    """Returns the preview of a plan, or refuses it just as the roll would."""
    pools = build_team_pools(legion, caller, plan)
    chances = compute_team_chances([sum_pool(sources) for sources in pools])
    leader_sources = pools[0]
    pool = sum_pool(leader_sources)
    assessment = assess(legion, plan, "mixed")
    paid = pay_for_roll(legion, plan, assessment.position, failures=0)
    warning = join_sentences(warn_of_fates(legion, paid), warn_of_waste(legion, plan, assessment))

    dice = "No dice, so the lower of two"
    if pool:
        dice = format_count(pool, "die", "dice")
    parts = [f"{dice} ({describe_pool(leader_sources)}).", describe_working(assessment)]
    if plan.stress:
        parts.append(f"Pushing costs {plan.stress} stress.")
    if plan.bargain:
        parts.append(f"The bargain's price: {describe_price(legion, plan.bargain)}.")

    return Preview(
        pool=pool,
        sources=tuple(leader_sources),
        assessment=assessment,
        stress=plan.stress,
        odds=_compute_odds(chances),
        summary=join_sentences(*parts, warning),
        stakes=_compute_stakes(legion, plan, chances),
        warning=none_if_empty(warning),
    )


def preview_fortune_setup(legion: CampaignState, caller: Caller, character_id: int, dice: int) -> Preview:
    """Returns the preview of a setup that is rolled by fortune, in which nothing is at stake."""
    sources = build_fortune_pool(legion.get_own_soldier(caller, character_id), dice)
    pool = sum_pool(sources)
    dice_count = format_count(pool, "die", "dice")
    return Preview(
        pool=pool,
        sources=tuple(sources),
        assessment=Assessment(position="controlled", effect=0, ticks=0, harm=0, reasons=()),
        stress=0,
        odds=compute_odds(pool),
        summary=f"{dice_count} ({describe_pool(sources)}). A fortune roll brings no consequence.",
        stakes=Stakes(clock_filled=None, harm=0, death=0),
    )


def compute_bare_stakes(legion: CampaignState, plan: RollPlan) -> Stakes:
    """Returns what is at stake in a plan to which the player has added no choices of their own."""
    pools = []
    for effort in plan.efforts:
        soldier = legion.get_active_soldier(effort.character)
        # The push to act only keeps level 3 harm from refusing the pool. It adds no die.
        fit_effort = replace(effort, push=(*effort.push, "act"))
        pools.append(sum_pool(build_pool(soldier, plan.action, fit_effort)))
    return _compute_stakes(legion, plan, compute_team_chances(pools))


def warn_of_death(legion: CampaignState, plan: RollPlan) -> str | None:
    """Warns that the harm which such a plan may bring would kill its leader."""
    leader = legion.get_active_soldier(plan.character)
    # Every `next` asks this, so the stakes are worked out only if the worst harm is enough to kill.
    worst_harm = assess(legion, plan, "failure").harm
    if add_harm(leader, worst_harm).status != "dead":
        return None
    if not compute_bare_stakes(legion, plan).death:
        return None
    return f"This could kill {leader.short_name}: it may bring harm that is fatal unless it is reduced."


def _compute_odds(chances: Mapping[TeamResult, Fraction]) -> Odds:
    """Returns the chance of each outcome being the team's best."""
    totals = dict.fromkeys(OUTCOMES, Fraction(0))
    for result, chance in chances.items():
        totals[result.best] += chance
    return Odds(
        failure=float(totals["failure"]),
        mixed=float(totals["mixed"]),
        success=float(totals["success"]),
        critical=float(totals["critical"]),
    )


def _compute_stakes(legion: CampaignState, plan: RollPlan, chances: Mapping[TeamResult, Fraction]) -> Stakes:
    """Applies every result that the team can roll, and adds up the chances of what follows."""
    # What the members pay bears on none of this, and one of them is enough to make it teamwork.
    plan = replace(plan, members=plan.members[:1])
    clock_filled = Fraction(0)
    harm = Fraction(0)
    death = Fraction(0)
    lost = Fraction(0)
    for result, chance in chances.items():
        effects = apply_result(legion, plan, result)
        clock = find_by_id(effects.legion.clocks, plan.clock)
        if clock is not None and clock.is_full:
            clock_filled += chance
        if not effects.legion.get_soldier(plan.character).is_active:
            lost += chance
        consequence = effects.consequence
        if consequence is not None and consequence.harm and "harm" in consequence.options:
            harm += chance
            if is_fatal(effects.legion, consequence):
                death += chance
    return Stakes(
        clock_filled=float(clock_filled) if plan.clock else None,
        harm=float(harm),
        death=float(death),
        lost=float(lost),
    )
