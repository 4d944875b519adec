"""An action roll before the dice land: its pool, its cost and its assessment. A preview is just this."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from domain.band_of_blades.entry import Assessment, Reason
from domain.band_of_blades.legion.declarations import BargainPrice, EffectLevel, Position, Push
from domain.band_of_blades.legion.numbered import named_in_body
from domain.band_of_blades.legion.soldier import ActionName, Soldier, SpecialistAction
from domain.band_of_blades.legion.specialists import ANCHOR_SCALE, ready_action
from domain.band_of_blades.legion.state import CampaignState
from domain.core.errors import Refused
from domain.core.rolls import Outcome, Source

POSITIONS: dict[Position, int] = {"controlled": 1, "risky": 2, "desperate": 3}
EFFECTS: dict[EffectLevel, int] = {"zero": 0, "limited": 1, "standard": 2, "great": 3, "extreme": 4}
PUSH_STRESS = 2
BONUS_SPAN = range(-10, 11)
AMOUNT_SPAN = range(1, 13)
FORTUNE_SPAN = range(11)


@dataclass(frozen=True, kw_only=True)
class Effort:
    """What one character puts into a roll."""

    character: int
    push: tuple[Push, ...] = ()
    bonus_dice: int = 0
    ignore_harm: tuple[int, ...] = ()
    specialist: bool = False

    @property
    def stress(self) -> int:
        return PUSH_STRESS * len(self.push)

    def hampered(self, soldier: Soldier, level: int) -> bool:
        return soldier.has_harm(level) and level not in self.ignore_harm and not self.uses(soldier, "doctor")

    def uses(self, soldier: Soldier, action: SpecialistAction) -> bool:
        return self.specialist and ready_action(soldier) == action


@dataclass(frozen=True, kw_only=True)
class Bargain:
    price: BargainPrice
    text: str | None = None
    amount: int = 1
    clock: int | None = None


@dataclass(frozen=True, kw_only=True)
class Attempt(Effort):
    action: ActionName
    goal: str | None = None
    position: Position = "risky"
    effect: EffectLevel = "standard"
    their_threat: int | None = None
    their_scale: int | None = None
    scale: int | None = None
    potency: bool = False
    bargain: Bargain | None = None
    trade: bool = False
    setup: int | None = None
    bonus_effect: int = 0
    clock: int | None = None
    members: tuple[Effort, ...] = ()
    is_setup: bool = False
    members_agreed: bool = False
    """Whether each member joined, and so chose their own push."""
    is_retaken: bool = False
    """A risky opportunity is risky: the gap has had its say."""


def specialist_helps(soldier: Soldier, attempt: Attempt) -> bool:
    match ready_action(soldier):
        case "aim":
            return attempt.action == "shoot"
        case "anchor":
            return attempt.their_scale is not None and (attempt.scale or soldier.scale) < ANCHOR_SCALE
        case "doctor":
            return any(harm.level not in attempt.ignore_harm for harm in soldier.harm)
    return False


def sources_for(soldier: Soldier, action: ActionName, effort: Effort) -> list[Source]:
    if effort.hampered(soldier, 3) and "act" not in effort.push and soldier.assisted_by is None:
        raise Refused(
            "incapacitated", f"{soldier.called} has level 3 harm. Push to act despite it, or get an assist first."
        )
    extras = {
        "bonus dice": effort.bonus_dice,
        "assist": soldier.assisted_by is not None,
        "push": "die" in effort.push,
        "devil's bargain": isinstance(effort, Attempt) and effort.bargain is not None,
        "level 2 harm": -effort.hampered(soldier, 2),
    }
    return [Source(action, soldier.actions.get(action, 0)), *(Source(why, int(n)) for why, n in extras.items() if n)]


def assess(legion: CampaignState, attempt: Attempt, outcome: Outcome) -> Assessment:
    soldier = legion.active(attempt.character)
    benefit = named_in_body(legion.setups, attempt.setup, "setup").benefit if attempt.setup else None
    gaps = _gaps(soldier, attempt)
    moves = legion.house_rules.gap_moves_position and not attempt.is_retaken
    shifts = list(_position_terms(attempt, sum(gaps.values()) if moves else 0, set_up=benefit == "position"))
    danger = sum(term.amount for term in shifts)
    position = list(POSITIONS)[danger - 1]
    boosts = {
        **{why: -gap for why, gap in gaps.items()},
        "bonus effect": attempt.bonus_effect,
        "potency": attempt.potency,
        "aim": attempt.uses(soldier, "aim"),
        "setup": benefit == "effect",
        "push": "effect" in attempt.push,
        "trade": attempt.trade,
        "teamwork": bool(attempt.members),
        "critical": outcome == "critical",
        "level 1 harm": -attempt.hampered(soldier, 1),
    }
    gains = [Reason("effect", attempt.effect, EFFECTS[attempt.effect]), *_terms("effect", boosts)]
    risks = [Reason("harm", position, danger), *_terms("harm", gaps)] if outcome in ("failure", "mixed") else []
    effect, harm = (max(0, sum(term.amount for term in terms)) for terms in (gains, risks))
    ticks = 0 if outcome == "failure" or attempt.is_setup else effect
    return Assessment(position, effect, ticks, harm, (*shifts, *gains, *risks))


def _position_terms(attempt: Attempt, gap: int, *, set_up: bool) -> Iterator[Reason]:
    stated = POSITIONS[attempt.position]
    safest, worst = POSITIONS["controlled"], POSITIONS["desperate"]
    danger = min(max(stated + gap, safest), worst)
    safer = set_up and danger != safest
    if attempt.trade and danger == worst and not safer:
        raise Refused("nothing-to-trade", "The position is already desperate, so there is no safety left to trade.")
    yield Reason("position", attempt.position, stated)
    yield from _terms("position", {"the gap": danger - stated, "setup": -safer, "trade": attempt.trade})


def _gaps(soldier: Soldier, attempt: Attempt) -> dict[str, int]:
    scale = max(attempt.scale or soldier.scale, ANCHOR_SCALE * attempt.uses(soldier, "anchor"))
    return {
        "threat": 0 if attempt.their_threat is None else attempt.their_threat - soldier.threat,
        "scale": 0 if attempt.their_scale is None else attempt.their_scale - scale,
    }


def _terms(of: Literal["position", "effect", "harm"], amounts: dict[str, int]) -> list[Reason]:
    return [Reason(of, why, int(amount)) for why, amount in amounts.items() if amount]
