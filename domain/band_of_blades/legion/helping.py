"""Says who is fit to help someone else, by assisting or by protecting them."""

from collections.abc import Iterable

from domain.band_of_blades.legion.soldier import Soldier
from domain.core.errors import RuleConflict


def list_fit_to_help(soldiers: Iterable[Soldier]) -> list[Soldier]:
    return [soldier for soldier in soldiers if not soldier.is_incapacitated]


def require_fit_to_help(soldier: Soldier, verb: str) -> None:
    """Refuses an incapacitated soldier. The verb says what they were about to do."""
    if soldier.is_incapacitated:
        raise RuleConflict(
            "incapacitated", f"{soldier.short_name} has level 3 harm, and cannot {verb} until someone assists them."
        )
