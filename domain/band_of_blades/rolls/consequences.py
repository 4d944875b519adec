"""A consequence: what each result risks, and what may be done about one that is open."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from domain.band_of_blades.legion.declarations import Position
from domain.band_of_blades.legion.numbered import named_in_body, swapped
from domain.band_of_blades.legion.soldier import Soldier, harmed
from domain.band_of_blades.legion.state import MOST_CONSEQUENCES, CampaignState, Consequence, Origin, Suffering
from domain.core.access import Caller
from domain.core.errors import game_full
from domain.core.rolls import Outcome

Settling = Literal[Suffering, "none"]
_WORST: tuple[Suffering, ...] = ("harm", "complication", "lost-opportunity")
_MIDDLING: tuple[Suffering, ...] = ("harm", "complication", "reduced-effect", "worse-position")
OPTIONS: dict[Position, dict[Outcome, tuple[Suffering, ...]]] = {
    "controlled": {"mixed": (*_MIDDLING, "withdraw"), "failure": ("withdraw", "risky-opportunity")},
    "risky": {"mixed": _MIDDLING, "failure": _WORST},
    "desperate": {"mixed": ("harm", "complication"), "failure": _WORST},
}
PLAYERS_MAY: tuple[Suffering, ...] = ("harm", "take", "withdraw", "risky-opportunity")
_GONE_WHEN_REDUCED = ("reduced-effect", "worse-position", "lost-opportunity")


def has_room_for_consequence(legion: CampaignState) -> bool:
    return len(legion.consequences) < MOST_CONSEQUENCES


def require_room_for_consequence(legion: CampaignState) -> None:
    if not has_room_for_consequence(legion):
        raise game_full(f"{MOST_CONSEQUENCES} consequences are open. Settle one first")


def opening(
    legion: CampaignState, consequence: Consequence, origin: Origin | None = None
) -> tuple[CampaignState, Consequence]:
    """Gives it its id."""
    legion, number = legion.numbering("consequence")
    consequence = replace(consequence, id=number)
    origins = (*legion.engine.origins, replace(origin, id=number)) if origin else legion.engine.origins
    legion = replace(legion, consequences=(*legion.consequences, consequence))
    return replace(legion, engine=replace(legion.engine, origins=origins)), consequence


def settlings_for(caller: Caller, consequence: Consequence) -> list[Settling]:
    if caller.role == "owner":
        return [*consequence.options, "none"]
    return [option for option in consequence.options if option in PLAYERS_MAY]


def may_resist(legion: CampaignState, consequence: Consequence) -> bool:
    is_allowed = legion.house_rules.armor_stacks or consequence.id not in legion.engine.armored
    return is_allowed and not consequence.resisted and can_be_reduced(consequence)


def may_use_armor(legion: CampaignState, consequence: Consequence) -> bool:
    is_allowed = legion.house_rules.armor_stacks or not consequence.resisted
    return is_allowed and bool(legion.active(consequence.character).armor) and can_be_reduced(consequence)


def can_be_reduced(consequence: Consequence) -> bool:
    weights = {
        "harm": consequence.harm,
        "complication": consequence.severity,
        "take": consequence.harm or consequence.severity or consequence.corruption,
    }
    return any(option in _GONE_WHEN_REDUCED or weights.get(option) for option in consequence.options)


def reduced(legion: CampaignState, consequence: Consequence, by: int) -> CampaignState:
    lesser = replace(
        consequence,
        harm=max(0, consequence.harm - by),
        severity=max(0, consequence.severity - by),
        corruption=max(0, consequence.corruption - by),
        options=tuple(option for option in consequence.options if option not in _GONE_WHEN_REDUCED),
    )
    return replace(legion, consequences=swapped(legion.consequences, lesser))


def ticks_a_clock(consequence: Consequence, options: Iterable[Settling]) -> bool:
    return bool(consequence.severity) and not {"complication", "take"}.isdisjoint(options)


def is_fatal(legion: CampaignState, consequence: Consequence) -> bool:
    """Whether its harm would kill as it stands."""
    can_harm = "harm" in consequence.options or "take" in consequence.options
    return can_harm and harmed(legion.active(consequence.character), consequence.harm, "").status == "dead"


def faced_by(legion: CampaignState, caller: Caller, number: int) -> tuple[Consequence, Soldier]:
    consequence = named_in_body(legion.consequences, number, "consequence")
    return consequence, legion.played_by(caller, consequence.character)
