"""Applies the outcome of an action roll: its costs, its ticks, the setup that it makes and the consequence it opens.

No dice are thrown here. A preview works out its stakes with the same functions, so they cannot differ from the roll.
"""

from dataclasses import dataclass, replace

from domain.band_of_blades.entry import Assessment
from domain.band_of_blades.legion.clocks import tick_clock
from domain.band_of_blades.legion.declarations import Against, Benefit, OpenAttempt, Position, Terms
from domain.band_of_blades.legion.marks import add_corruption, add_harm, add_stress, add_xp, clear_assist_and_footing
from domain.band_of_blades.legion.numbered import find_by_id, remove_by_id
from domain.band_of_blades.legion.soldier import get_attribute_of
from domain.band_of_blades.legion.specialists import mark_a_use
from domain.band_of_blades.legion.state import CampaignState, Consequence, Origin, Setup
from domain.band_of_blades.rolls.assessing import DANGER, assess
from domain.band_of_blades.rolls.before_the_dice import Bargain, RollPlan
from domain.band_of_blades.rolls.chances import TeamResult
from domain.band_of_blades.rolls.consequences import CONSEQUENCE_OPTIONS, open_consequence
from domain.core.chance.rolls import Outcome


@dataclass(frozen=True, kw_only=True)
class RollEffects:
    """Holds everything that follows from the dice of an action roll."""

    legion: CampaignState
    """The campaign after the roll."""
    assessment: Assessment
    setup: Setup | None
    """The setup that the roll made, if it made one."""
    consequence: Consequence | None
    """The consequence that the roll opened, if it opened one."""


def apply_result(legion: CampaignState, plan: RollPlan, result: TeamResult) -> RollEffects:
    """Returns everything that follows when a plan's dice come to this result."""
    assessment = assess(legion, plan, result.best)
    paid = pay_for_roll(legion.end_attempt_of(plan.character), plan, assessment.position, result.failures)
    after = tick_clock(paid, plan.clock, assessment.ticks)
    setup = None
    if plan.benefit is not None:
        after, setup = make_setup(after, plan.character, plan.benefit, result.best)

    options = CONSEQUENCE_OPTIONS[assessment.position].get(result.best)
    if not options or not after.get_soldier(plan.character).is_active:
        return RollEffects(legion=after, assessment=assessment, setup=setup, consequence=None)

    consequence = Consequence(
        id=0,
        character=plan.character,
        options=options,
        harm=assessment.harm,
        severity=DANGER[assessment.position],
        corruption=0,
        resisted=False,
        text=None,
    )
    origin = _build_origin(paid, plan, assessment, setup)
    if "risky-opportunity" in options:
        origin = replace(origin, roll=_build_second_attempt(plan))
    after, consequence = open_consequence(after, consequence, origin)
    return RollEffects(legion=after, assessment=assessment, setup=setup, consequence=consequence)


def pay_for_roll(legion: CampaignState, plan: RollPlan, position: Position, failures: int) -> CampaignState:
    """Spends what a roll uses up, marks its stress and its xp, and pays for its bargain.

    The leader of a team also takes 1 stress for each failure in the team.
    """
    legion = replace(legion, setups=remove_by_id(legion.setups, plan.setup))
    for effort in plan.efforts:
        soldier = clear_assist_and_footing(legion.get_active_soldier(effort.character))
        if effort.specialist:
            soldier = mark_a_use(soldier)
        if position == "desperate" and soldier.playbook:
            soldier = add_xp(soldier, get_attribute_of(plan.action), 1)
        stress = effort.stress
        if effort is plan and plan.members:
            stress += failures
        legion = legion.update_soldier(add_stress(soldier, stress, legion.trauma_on))
    if plan.bargain is not None:
        legion = _pay_for_bargain(legion, plan.character, plan.bargain)
    return legion


def make_setup(
    legion: CampaignState, character_id: int, benefit: Benefit, outcome: Outcome
) -> tuple[CampaignState, Setup | None]:
    """Adds the setup that a roll has made, unless the roll failed."""
    if outcome == "failure":
        return legion, None
    legion, setup_id = legion.take_id("setup")
    setup = Setup(id=setup_id, character=character_id, benefit=benefit)
    return replace(legion, setups=(*legion.setups, setup)), setup


def _pay_for_bargain(legion: CampaignState, character_id: int, bargain: Bargain) -> CampaignState:
    """Applies a bargain's price. The prices that change no number are left to the table."""
    soldier = legion.get_soldier(character_id)
    match bargain.price:
        case "troublesome-clock":
            return tick_clock(legion, bargain.clock, bargain.amount)
        case "suffer-harm":
            return legion.update_soldier(add_harm(soldier, bargain.amount, bargain.text))
        case "gain-corruption":
            return legion.update_soldier(add_corruption(soldier, bargain.amount))
    return legion


def _build_origin(unticked: CampaignState, plan: RollPlan, assessment: Assessment, setup: Setup | None) -> Origin:
    """Records what a roll gained, from the campaign as it stood just before the roll's clock was ticked."""
    earned_ticks = 0
    placed_ticks = 0
    clock = find_by_id(unticked.clocks, plan.clock)
    if clock is not None:
        earned_ticks = assessment.ticks
        placed_ticks = min(earned_ticks, clock.room)
    return Origin(
        id=0,
        clock=plan.clock,
        ticks=placed_ticks,
        last_tick_counted=placed_ticks > 0 and placed_ticks == earned_ticks,
        setup=setup.id if setup else None,
        position=assessment.position,
        spare_ticks=earned_ticks - placed_ticks,
    )


def _build_second_attempt(plan: RollPlan) -> OpenAttempt:
    """Returns the attempt that a risky opportunity would open: the same terms, from a risky position.

    It gets its id and its seq if it is opened.
    """
    against = None
    if plan.their_threat is not None or plan.their_scale is not None:
        against = Against(threat=plan.their_threat, scale=plan.their_scale)
    terms = Terms(
        position="risky",
        effect=plan.effect,
        against=against,
        scale=plan.scale,
        potency=plan.potency,
        bonus_dice=plan.bonus_dice,
        bonus_effect=plan.bonus_effect,
        ignore_harm=plan.ignore_harm,
        clock=plan.clock,
        seq=0,
    )
    return OpenAttempt(
        id=0, character=plan.character, action=plan.action, goal=plan.goal, benefit=plan.benefit, terms=terms
    )
