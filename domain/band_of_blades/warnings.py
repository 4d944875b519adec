"""Warnings for `next`: what would bring a death, a trauma or a loss."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from domain.band_of_blades.soldier import FATAL, Soldier, corrupted, harmed, level_taken, stressed
from domain.band_of_blades.state import CampaignState, Consequence
from domain.core.wording import clip, listed, sentences


def stress_warning(legion: CampaignState, soldiers: Sequence[Soldier], stress: int) -> str | None:
    near = [each for each in soldiers if each.stress + stress >= each.stress_boxes]
    return _warning(near, lambda soldier: stressed(soldier, stress, legion.trauma_on)) if near else None


def bargain_warning(soldiers: Sequence[Soldier], price: str, amount: int = 1) -> str | None:
    """Only those who are near the edge are tried, since `next` asks this for everyone."""
    if price == "suffer-harm":
        doomed = [
            each.called for each in soldiers if amount >= FATAL or (each.harm and level_taken(each, amount) >= FATAL)
        ]
        return _death_warning(tuple(doomed))
    near = [each for each in soldiers if each.blight] if price == "gain-corruption" else []
    return _warning(near, lambda soldier: corrupted(soldier, amount)) if near else None


def suffering_warning(legion: CampaignState, consequence: Consequence, option: str) -> str | None:
    if option not in ("harm", "take"):
        return None
    corruption, soldier = consequence.corruption * (option == "take"), legion.active(consequence.character)
    return _warning([soldier], lambda each: corrupted(harmed(each, consequence.harm, ""), corruption), "Taking it")


def fate_warning(before: CampaignState, after: CampaignState) -> str | None:
    worn = {each.id: each for each in after.characters}
    return _warning(before.characters, lambda soldier: worn[soldier.id])


def amount_warning(soldiers: Sequence[Soldier], amount: int) -> str | None:
    """For an amount whose price is another input's to choose."""
    return _either(*(bargain_warning(soldiers, price, amount) for price in ("suffer-harm", "gain-corruption")))


@lru_cache(maxsize=1024)
def _either(harm: str | None, corruption: str | None) -> str | None:
    told = {"As harm, this": harm, "As corruption, this": corruption}
    return sentences(*(warning.replace("This", cause, 1) for cause, warning in told.items() if warning)) or None


@lru_cache(maxsize=1024)
def _death_warning(names: tuple[str, ...]) -> str | None:
    return _told([f"kill {name}" for name in names], "This")


def _warning(soldiers: Sequence[Soldier], wear: Callable[[Soldier], Soldier], cause: str = "This") -> str | None:
    return _told([fate for soldier in soldiers if (fate := _fate(soldier, wear(soldier)))], cause)


def _told(fates: Sequence[str], cause: str) -> str | None:
    return f"{cause} would {clip(listed(fates, 'or'), 200)}." if fates else None


def _fate(before: Soldier, after: Soldier) -> str | None:
    if after.status != before.status:
        return f"kill {before.called}" if after.status == "dead" else f"lose {before.called} to the Legion for good"
    return f"give {before.called} a trauma" if after.trauma > before.trauma else None
