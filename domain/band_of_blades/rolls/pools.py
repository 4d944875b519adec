"""Builds the pools of dice for an action roll, and refuses a roll that may not be made."""

from domain.band_of_blades.legion.soldier import ActionName, Soldier
from domain.band_of_blades.legion.specialists import refuse_useless_action
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.rolls.assessing import assess
from domain.band_of_blades.rolls.before_the_dice import Effort, RollPlan, would_specialist_help
from domain.band_of_blades.rolls.consequences import require_room_for_consequence
from domain.core.access import Caller
from domain.core.chance.rolls import Source
from domain.core.errors import Forbidden, RuleConflict

MOST_OPEN_CONSEQUENCES = 3
"""A soldier who has this many open consequences may not roll."""


def build_team_pools(legion: CampaignState, caller: Caller, plan: RollPlan) -> list[list[Source]]:
    """Returns the sources of the leader's pool, and then of each member's.

    Every refusal of the plan comes here, before any die is drawn.
    """
    leader = legion.get_own_soldier(caller, plan.character)
    team = [leader]
    for member in plan.members:
        team.append(_get_member(legion, caller, plan, member))
    require_free_to_roll(legion, leader)
    if plan.specialist and not would_specialist_help(leader, plan):
        raise refuse_useless_action(leader)
    legion.require_clock(plan.clock)
    if plan.bargain:
        legion.require_clock(plan.bargain.clock)
    # Assessing refuses an unknown setup, and a trade with nothing to trade.
    assess(legion, plan, "mixed")
    return [build_pool(soldier, plan.action, effort) for soldier, effort in zip(team, plan.efforts, strict=True)]


def build_pool(soldier: Soldier, action: ActionName, effort: Effort) -> list[Source]:
    """Returns the sources of one soldier's pool, or refuses if their harm stops them from rolling."""
    require_fit_to_roll(soldier, effort)
    sources = [Source(reason=action, dice=soldier.get_rating(action))]
    if effort.bonus_dice:
        sources.append(Source(reason="bonus dice", dice=effort.bonus_dice))
    if soldier.assisted_by is not None:
        sources.append(Source(reason="assist", dice=1))
    if "die" in effort.push:
        sources.append(Source(reason="push", dice=1))
    if isinstance(effort, RollPlan) and effort.bargain is not None:
        sources.append(Source(reason="devil's bargain", dice=1))
    if effort.is_hampered(soldier, 2):
        sources.append(Source(reason="level 2 harm", dice=-1))
    return sources


def build_fortune_pool(soldier: Soldier, dice: int) -> list[Source]:
    """Returns the sources of the pool for a setup that is rolled by fortune."""
    sources = [Source(reason="fortune", dice=dice)]
    if soldier.assisted_by:
        sources.append(Source(reason="assist", dice=1))
    return sources


def require_fit_to_roll(soldier: Soldier, effort: Effort) -> None:
    """Refuses a soldier whose level 3 harm bears on the roll, unless they push or are assisted."""
    if effort.is_hampered(soldier, 3) and "act" not in effort.push and soldier.assisted_by is None:
        raise RuleConflict(
            "incapacitated", f"{soldier.short_name} has level 3 harm. Push to act despite it, or get an assist first."
        )


def has_too_many_consequences(legion: CampaignState, soldier: Soldier) -> bool:
    """Says whether a soldier must settle a consequence before they roll again."""
    own = [consequence for consequence in legion.consequences if consequence.character == soldier.id]
    return len(own) >= MOST_OPEN_CONSEQUENCES


def require_free_to_roll(legion: CampaignState, soldier: Soldier) -> None:
    """Refuses unless both the soldier and the campaign have room for the consequence that a roll may open."""
    if has_too_many_consequences(legion, soldier):
        raise RuleConflict(
            "consequences-open",
            f"{soldier.short_name} has {MOST_OPEN_CONSEQUENCES} open consequences. Settle one first.",
        )
    require_room_for_consequence(legion)


def _get_member(legion: CampaignState, caller: Caller, plan: RollPlan, member: Effort) -> Soldier:
    """Returns a member of the team, or refuses if the caller may not roll for them."""
    soldier = legion.get_active_soldier(member.character)
    if member.character == plan.character:
        raise RuleConflict(
            "same-character",
            f"{soldier.short_name} is the leader, and already rolls. Remove them from the list of members.",
        )
    if not plan.members_agreed and not caller.acts_for(soldier.id):
        raise Forbidden(
            "forbidden",
            f"{soldier.short_name} is not your character, so you cannot roll for them. "
            "Declare the attempt instead, and their player can join it.",
        )
    return soldier
