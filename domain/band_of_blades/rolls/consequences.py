"""Says which consequences each result risks, and what may be done about a consequence that is open."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from domain.band_of_blades.legion.declarations import Position
from domain.band_of_blades.legion.marks import add_harm
from domain.band_of_blades.legion.numbered import get_named_in_body
from domain.band_of_blades.legion.soldier import Soldier
from domain.band_of_blades.legion.state import MOST_CONSEQUENCES, CampaignState, Consequence, Origin, Suffering
from domain.core.access import Caller
from domain.core.chance.rolls import Outcome
from domain.core.errors import make_game_full_error

Settlement = Literal[Suffering, "none"]
"""The ways of closing a consequence. With `none`, the game master lets the soldier off."""

CONSEQUENCE_OPTIONS: dict[Position, dict[Outcome, tuple[Suffering, ...]]] = {
    "controlled": {
        "mixed": ("harm", "complication", "reduced-effect", "worse-position", "withdraw"),
        "failure": ("withdraw", "risky-opportunity"),
    },
    "risky": {
        "mixed": ("harm", "complication", "reduced-effect", "worse-position"),
        "failure": ("harm", "complication", "lost-opportunity"),
    },
    "desperate": {
        "mixed": ("harm", "complication"),
        "failure": ("harm", "complication", "lost-opportunity"),
    },
}
"""The ways in which the consequence of a roll may land. A success or a critical opens no consequence."""
PLAYERS_OPTIONS: tuple[Suffering, ...] = ("harm", "take", "withdraw", "risky-opportunity")
"""The options that a player may pick. The others are the game master's to grant."""
_GONE_WHEN_REDUCED = ("reduced-effect", "worse-position", "lost-opportunity")


def has_room_for_consequence(legion: CampaignState) -> bool:
    return len(legion.consequences) < MOST_CONSEQUENCES


def require_room_for_consequence(legion: CampaignState) -> None:
    if not has_room_for_consequence(legion):
        raise make_game_full_error(f"{MOST_CONSEQUENCES} consequences are open. Settle one first")


def open_consequence(
    legion: CampaignState, consequence: Consequence, origin: Origin | None = None
) -> tuple[CampaignState, Consequence]:
    """Adds a consequence, and the origin of one that a roll opened. Both get a new id in place of the one they have."""
    legion, consequence_id = legion.take_id("consequence")
    consequence = replace(consequence, id=consequence_id)
    legion = replace(legion, consequences=(*legion.consequences, consequence))
    if origin is not None:
        origin = replace(origin, id=consequence_id)
        legion = legion.update_engine(origins=(*legion.engine.origins, origin))
    return legion, consequence


def get_own_consequence(legion: CampaignState, caller: Caller, consequence_id: int) -> tuple[Consequence, Soldier]:
    """Returns a consequence and the soldier who faces it, or refuses if that soldier is not the caller's to play."""
    consequence = get_named_in_body(legion.consequences, consequence_id, "consequence")
    return consequence, legion.get_own_soldier(caller, consequence.character)


def list_settlements(caller: Caller, consequence: Consequence) -> list[Settlement]:
    """Returns the ways in which this caller may close a consequence."""
    if caller.role == "owner":
        return [*consequence.options, "none"]
    return [option for option in consequence.options if option in PLAYERS_OPTIONS]


def may_resist(legion: CampaignState, consequence: Consequence) -> bool:
    """Says whether a consequence may be resisted. A house rule may forbid that once armor has been marked."""
    if not legion.house_rules.armor_stacks and consequence.id in legion.engine.armored:
        return False
    return not consequence.resisted and can_be_reduced(consequence)


def may_use_armor(legion: CampaignState, consequence: Consequence) -> bool:
    """Says whether armor may be marked for a consequence. A house rule may forbid that once it has been resisted."""
    if not legion.house_rules.armor_stacks and consequence.resisted:
        return False
    soldier = legion.get_active_soldier(consequence.character)
    return soldier.armor > 0 and can_be_reduced(consequence)


def can_be_reduced(consequence: Consequence) -> bool:
    """Says whether reducing a consequence would lighten or remove any of its options."""
    options = consequence.options
    if "harm" in options and consequence.harm:
        return True
    if "complication" in options and consequence.severity:
        return True
    if "take" in options and (consequence.harm or consequence.severity or consequence.corruption):
        return True
    return any(option in _GONE_WHEN_REDUCED for option in options)


def reduce_consequence(consequence: Consequence, amount: int) -> Consequence:
    """Lowers a consequence's harm, severity and corruption, and removes the options that have no lesser form."""
    return replace(
        consequence,
        harm=max(0, consequence.harm - amount),
        severity=max(0, consequence.severity - amount),
        corruption=max(0, consequence.corruption - amount),
        options=tuple(option for option in consequence.options if option not in _GONE_WHEN_REDUCED),
    )


def brings_harm(options: Collection[Settlement]) -> bool:
    """Says whether any of these options applies a consequence's harm."""
    return "harm" in options or "take" in options


def can_tick_a_clock(consequence: Consequence, options: Collection[Settlement]) -> bool:
    """Says whether any of these options would tick a clock by the consequence's severity."""
    return consequence.severity > 0 and ("complication" in options or "take" in options)


def is_fatal(legion: CampaignState, consequence: Consequence) -> bool:
    """Says whether a consequence's harm would kill as it stands."""
    if not brings_harm(consequence.options):
        return False
    soldier = legion.get_active_soldier(consequence.character)
    return add_harm(soldier, consequence.harm).status == "dead"
