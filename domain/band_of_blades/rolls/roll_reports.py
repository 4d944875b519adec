"""Writes the report of an action roll: its summary, its brief, and its passage in the journal."""

from collections.abc import Sequence

from domain.band_of_blades.entry import CampaignReport, MemberRoll
from domain.band_of_blades.legion.soldier import Soldier
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.reports.changes import describe_changes
from domain.band_of_blades.reports.results import make_sentence, none_if_empty
from domain.band_of_blades.reports.story import narrate_changes
from domain.band_of_blades.rolls.before_the_dice import RollPlan
from domain.band_of_blades.rolls.outcomes import RollEffects
from domain.band_of_blades.rolls.summaries import (
    describe_consequence,
    describe_price,
    describe_roll,
    describe_setup,
    describe_working,
)
from domain.band_of_blades.rolls.warnings import warn_of_waste
from domain.core.chance.rolls import OUTCOME_NAMES, Roll, describe_faces
from domain.core.history.log import Telling
from domain.core.text.wording import add_full_stop, clip, format_list, join_sentences


def build_roll_report(
    before: CampaignState, plan: RollPlan, rolls: Sequence[Roll], best_roll: Roll, effects: RollEffects
) -> CampaignReport:
    """Returns the report of a roll. `rolls` holds the leader's roll, and then each member's."""
    team = [before.get_active_soldier(effort.character) for effort in plan.efforts]
    assessment = effects.assessment
    heading = _write_heading(team, plan)
    gain = None
    if plan.benefit is not None:
        gain = describe_setup(effects.setup)
    consequence = None
    if effects.consequence is not None:
        consequence = describe_consequence(effects.legion, effects.consequence)
    price = _describe_bargain(before, plan)
    changes = describe_changes(before, effects.legion)
    toll = join_sentences(gain, price, changes)

    dice = _describe_dice(team, plan, rolls, best_roll)
    working = describe_working(assessment, with_effect=best_roll.outcome != "failure")
    goal = None
    if plan.goal:
        goal = add_full_stop(plan.goal)
    outcome = f"{assessment.position.title()}, and a {OUTCOME_NAMES[best_roll.outcome]} ({describe_faces(best_roll)})."
    telling = Telling(
        heading=f"{heading} ({assessment.position})",
        said=_quote_goal(plan),
        beats=(plan.action, best_roll.outcome),
        who=clip(format_list(soldier.short_name for soldier in team), 200),
        toll=none_if_empty(toll),
        upshot=_write_upshot(before, effects.legion, plan),
        thread=effects.consequence.id if effects.consequence else None,
    )
    return CampaignReport(
        summary=join_sentences(dice, working, gain, consequence, changes, price),
        brief=join_sentences(f"{heading}:", goal, outcome, toll),
        advice=warn_of_waste(before, plan, assessment),
        created_id=_get_created_id(effects),
        roll=best_roll,
        rolls=_list_member_rolls(team, rolls),
        assessment=assessment,
        telling=telling,
    )


def _write_heading(team: Sequence[Soldier], plan: RollPlan) -> str:
    """Returns words such as `Vey leads Scout, with Osk`."""
    leader, *members = team
    if not members:
        return f"{leader.short_name} rolls {plan.action.title()}"
    return (
        f"{leader.short_name} leads {plan.action.title()}, with {format_list(member.short_name for member in members)}"
    )


def _describe_dice(team: Sequence[Soldier], plan: RollPlan, rolls: Sequence[Roll], best_roll: Roll) -> str:
    """Says who rolled what. A team's pools are left out, so that the summary stays short."""
    leader = team[0]
    if not plan.members:
        return f"{leader.short_name} rolls {plan.action.title()} {describe_roll(best_roll)}"
    faces = "; ".join(f"{soldier.short_name} {describe_faces(roll)}" for soldier, roll in zip(team, rolls, strict=True))
    outcome = OUTCOME_NAMES[best_roll.outcome]
    return f"{leader.short_name} leads {plan.action.title()} ({clip(faces, 200)}). The best is a {outcome}."


def _describe_bargain(legion: CampaignState, plan: RollPlan) -> str | None:
    if plan.bargain is None:
        return None
    price = describe_price(legion, plan.bargain)
    if plan.bargain.text:
        price += f" ({clip(plan.bargain.text, 100)})"
    return f"The bargain's price: {price}."


def _quote_goal(plan: RollPlan) -> str | None:
    if plan.goal is None or not plan.goal.strip():
        return None
    return f"“{add_full_stop(plan.goal)}”"


def _write_upshot(before: CampaignState, after: CampaignState, plan: RollPlan) -> str | None:
    """Returns what the story tells of the roll's costs: the bargain in the player's words, and then what changed."""
    bargain = None
    if plan.bargain is not None:
        bargain = make_sentence(plan.bargain.text)
    return none_if_empty(join_sentences(bargain, narrate_changes(before, after)))


def _get_created_id(effects: RollEffects) -> int | None:
    """Returns the id of the consequence that the roll opened, or else of the setup that it made."""
    if effects.consequence is not None:
        return effects.consequence.id
    if effects.setup is not None:
        return effects.setup.id
    return None


def _list_member_rolls(team: Sequence[Soldier], rolls: Sequence[Roll]) -> tuple[MemberRoll, ...] | None:
    """Returns each roll with the character who made it, or None if it was not teamwork."""
    if len(team) == 1:
        return None
    member_rolls = []
    for soldier, roll in zip(team, rolls, strict=True):
        member_roll = MemberRoll(
            character=soldier.id,
            pool=roll.pool,
            sources=roll.sources,
            faces=roll.faces,
            kept=roll.kept,
            outcome=roll.outcome,
            devil=roll.devil,
        )
        member_rolls.append(member_roll)
    return tuple(member_rolls)
