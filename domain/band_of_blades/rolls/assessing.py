"""Assesses an action roll: its position, the effect that it has, and the harm that it risks.

Each of the three is a sum of terms. The assessment keeps the terms as its reasons, so a summary can show its working.
"""

from collections.abc import Iterable

from domain.band_of_blades.entry import AssessedQuantity, Assessment, Reason
from domain.band_of_blades.legion.declarations import Benefit, EffectLevel, Position
from domain.band_of_blades.legion.numbered import get_named_in_body
from domain.band_of_blades.legion.soldier import Soldier
from domain.band_of_blades.legion.specialists import ANCHOR_SCALE
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.rolls.before_the_dice import RollPlan
from domain.core.chance.rolls import Outcome
from domain.core.errors import RuleConflict

DANGER: dict[Position, int] = {"controlled": 1, "risky": 2, "desperate": 3}
"""Each position as a number, which is also the harm that it risks."""
EFFECTS: dict[EffectLevel, int] = {"zero": 0, "limited": 1, "standard": 2, "great": 3, "extreme": 4}
"""Each level of effect as a number, which is also the ticks that it earns."""
_POSITION_BY_DANGER = {danger: position for position, danger in DANGER.items()}


def assess(legion: CampaignState, plan: RollPlan, outcome: Outcome) -> Assessment:
    """Returns what a roll comes to if it has this outcome. It refuses a plan whose setup or trade is not possible."""
    leader = legion.get_active_soldier(plan.character)
    setup_benefit = None
    if plan.setup:
        setup_benefit = get_named_in_body(legion.setups, plan.setup, "setup").benefit
    gaps = _measure_gaps(leader, plan)
    position_gap = 0
    if legion.house_rules.gap_moves_position and not plan.is_retaken:
        position_gap = sum(gaps.values())

    position_reasons = _list_position_reasons(plan, position_gap, setup_benefit)
    position = _POSITION_BY_DANGER[_add_up(position_reasons)]
    effect_reasons = _list_effect_reasons(leader, plan, outcome, gaps, setup_benefit)
    effect = _add_up(effect_reasons)
    harm_reasons = []
    if outcome in ("failure", "mixed"):
        harm_reasons = [Reason(of="harm", reason=position, amount=DANGER[position]), *_make_reasons("harm", gaps)]
    ticks = effect
    if outcome == "failure" or plan.benefit is not None:
        ticks = 0
    return Assessment(
        position=position,
        effect=effect,
        ticks=ticks,
        harm=_add_up(harm_reasons),
        reasons=(*position_reasons, *effect_reasons, *harm_reasons),
    )


def _measure_gaps(leader: Soldier, plan: RollPlan) -> dict[str, int]:
    """Returns by how much the opposition's threat and scale exceed the leader's, where they are given."""
    gaps = {}
    if plan.their_threat is not None:
        gaps["threat"] = plan.their_threat - leader.threat
    if plan.their_scale is not None:
        scale = plan.get_scale(leader)
        if plan.uses(leader, "anchor"):
            scale = max(scale, ANCHOR_SCALE)
        gaps["scale"] = plan.their_scale - scale
    return gaps


def _list_position_reasons(plan: RollPlan, gap: int, setup_benefit: Benefit | None) -> list[Reason]:
    """Moves the stated position by the gap, then by a setup, then by a trade. It never goes past either end."""
    stated_danger = DANGER[plan.position]
    danger = min(max(stated_danger + gap, DANGER["controlled"]), DANGER["desperate"])
    steps = {"the gap": danger - stated_danger}
    if setup_benefit == "position" and danger > DANGER["controlled"]:
        steps["setup"] = -1
        danger -= 1
    if plan.trade:
        if danger == DANGER["desperate"]:
            raise RuleConflict(
                "nothing-to-trade", "The position is already desperate, so you cannot trade position for more effect."
            )
        steps["trade"] = 1
    return [Reason(of="position", reason=plan.position, amount=stated_danger), *_make_reasons("position", steps)]


def _list_effect_reasons(
    leader: Soldier, plan: RollPlan, outcome: Outcome, gaps: dict[str, int], setup_benefit: Benefit | None
) -> list[Reason]:
    amounts = {name: -gap for name, gap in gaps.items()}
    amounts["bonus effect"] = plan.bonus_effect
    advantages = {
        "potency": plan.potency,
        "aim": plan.uses(leader, "aim"),
        "setup": setup_benefit == "effect",
        "push": "effect" in plan.push,
        "trade": plan.trade,
        "teamwork": bool(plan.members),
        "critical": outcome == "critical",
    }
    for name, applies in advantages.items():
        if applies:
            amounts[name] = 1
    if plan.is_hampered(leader, 1):
        amounts["level 1 harm"] = -1
    return [Reason(of="effect", reason=plan.effect, amount=EFFECTS[plan.effect]), *_make_reasons("effect", amounts)]


def _make_reasons(quantity: AssessedQuantity, amounts: dict[str, int]) -> list[Reason]:
    """Makes a reason of each amount that is not 0."""
    return [Reason(of=quantity, reason=name, amount=amount) for name, amount in amounts.items() if amount]


def _add_up(reasons: Iterable[Reason]) -> int:
    return max(0, sum(reason.amount for reason in reasons))
