"""Makes an action roll, whether alone, as a team or to set someone up."""

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.legion.declarations import Benefit
from domain.band_of_blades.legion.marks import clear_assist_and_footing
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.rolls.before_the_dice import RollPlan
from domain.band_of_blades.rolls.chances import TeamResult
from domain.band_of_blades.rolls.outcomes import apply_result, make_setup
from domain.band_of_blades.rolls.pools import build_fortune_pool, build_team_pools
from domain.band_of_blades.rolls.roll_reports import build_roll_report
from domain.band_of_blades.rolls.summaries import describe_roll, describe_setup
from domain.core import limits
from domain.core.chance.rolls import OUTCOMES, Roll, roll_pool
from domain.core.errors import make_game_full_error
from domain.core.history.log import Telling
from domain.core.play.turns import Result, TurnContext

ROLL_CONFLICTS = (
    "consequences-open",
    "incapacitated",
    "unknown-character",
    "not-active",
    "same-character",
    "unknown-clock",
    "unknown-setup",
    "nothing-to-trade",
    "no-specialist",
    "no-uses",
    "no-help",
)
"""Any action roll can be refused with these codes, however it is sent."""


def make_action_roll(legion: CampaignState, turn: TurnContext, plan: RollPlan) -> Result[CampaignState]:
    """Rolls a pool for everyone in the plan, and applies the best result."""
    pools = build_team_pools(legion, turn.caller, plan)
    if plan.benefit is not None:
        _require_room_for_setup(legion)
    rolls = [roll_pool(sources, turn.dice) for sources in pools]
    best_roll = max(rolls, key=_rank_roll)
    failures = [roll for roll in rolls if roll.outcome == "failure"]
    effects = apply_result(legion, plan, TeamResult(best=best_roll.outcome, failures=len(failures)))
    return Result(effects.legion, build_roll_report(legion, plan, rolls, best_roll, effects))


def make_fortune_setup(
    legion: CampaignState, turn: TurnContext, *, character_id: int, benefit: Benefit, dice: int, clock_id: int | None
) -> Result[CampaignState]:
    """Rolls fortune for a setup, which risks no consequence. A clock that is named must exist, but is not ticked."""
    soldier = legion.get_own_soldier(turn.caller, character_id)
    legion.require_clock(clock_id)
    _require_room_for_setup(legion)
    roll = roll_pool(build_fortune_pool(soldier, dice), turn.dice)
    after = legion.end_attempt_of(character_id)
    after = after.update_soldier(clear_assist_and_footing(soldier))
    after, setup = make_setup(after, character_id, benefit, roll.outcome)

    heading = f"{soldier.short_name} trusts to luck"
    gain = describe_setup(setup)
    summary = f"{heading} {describe_roll(roll)} {gain}"
    telling = Telling(
        heading=heading,
        said=f"{soldier.short_name} tried to make an opening.",
        beats=(f"fortune:{roll.outcome}",),
        toll=gain,
    )
    created_id = setup.id if setup else None
    report = CampaignReport(summary=summary, brief=summary, roll=roll, created_id=created_id, telling=telling)
    return Result(after, report)


def has_room_for_setup(legion: CampaignState) -> bool:
    return len(legion.setups) < limits.OF_EACH


def _require_room_for_setup(legion: CampaignState) -> None:
    if not has_room_for_setup(legion):
        raise make_game_full_error(f"it has {limits.OF_EACH} setups. Spend or remove one first")


def _rank_roll(roll: Roll) -> tuple[int, int]:
    """Ranks rolls by their outcome, and then by the die that they kept."""
    return OUTCOMES.index(roll.outcome), roll.kept
