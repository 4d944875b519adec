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
    """The stakes are the exact chances, from 0 to 1, of what a roll may bring with the chosen pushes and bargain."""

    clock_filled: float | None
    """This is the chance that the roll's clock is full afterwards. It is null if the roll has no clock."""
    harm: float
    """This is the chance that the roll opens a consequence which threatens a wound."""
    death: float
    """This is the chance that the roll opens a consequence whose harm would kill the leader, if nothing reduced it."""
    lost: float = 0
    """This is the chance that the roll's own costs leave its leader dead or lost, before any consequence."""


@dataclass(frozen=True)
class Preview:
    """A preview shows what an action roll would be, before anyone commits to it."""

    pool: int
    """The leader would roll this many dice. A pool of 0 rolls two dice and keeps the lower."""
    sources: tuple[Source, ...]
    """These explain the size of the leader's pool, one reason at a time."""
    assessment: Assessment
    """This says what the roll would achieve and risk on a mixed success, which is a kept die of 4 or 5."""
    stress: int
    """The leader's pushes would cost this much stress."""
    odds: Odds
    """Each outcome has this exact probability. In teamwork, it is the chance of being the team's best result."""
    summary: str
    """This gives the pool, the working and the costs in plain text, ready to show to the player."""
    stakes: Stakes | None = None
    """These are the chances of filling the clock, and of harm or worse to the leader. In teamwork they count everyone's
    dice."""
    warning: str | None = None
    """This names any trauma, death or loss that the pushes and the bargain would surely bring, and any part of the roll
    that would do nothing. It is null if there is none."""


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
