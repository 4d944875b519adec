"""Warnings for `next` and for previews: what would bring a death, a trauma or a loss, and what would do nothing."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from domain.band_of_blades.entry import Assessment
from domain.band_of_blades.legion.numbered import find
from domain.band_of_blades.legion.soldier import FATAL, Soldier, corrupted, harmed, level_taken, stressed
from domain.band_of_blades.legion.state import CampaignState, Consequence
from domain.band_of_blades.rolls.before_the_dice import Attempt
from domain.core.wording import clip, listed, sentences

NO_SAFER = "The position is already controlled, so a setup for position does nothing."
_NO_HARM = "This harm is level 0, so taking it does nothing but close the consequence."
_NO_NEED_TO_PUSH = "No level 3 harm stops this roll, so the push to act does nothing."


def warn_of_full_clock(legion: CampaignState, number: int | None) -> str | None:
    clock = find(legion.clocks, number)
    if clock is None or clock.room:
        return None
    return f"“{clip(clock.name, 60)}” is already full, so it has no room for ticks."


def warn_of_waste(legion: CampaignState, attempt: Attempt, assessment: Assessment) -> str | None:
    """Names each part of a roll that does nothing, whatever the dice show."""
    warnings: list[str | None] = []
    setup = find(legion.setups, attempt.setup)
    if setup and not any(each.reason == "setup" for each in assessment.reasons):
        warnings.append(NO_SAFER)
    soldier = legion.active(attempt.character)
    if "act" in attempt.push and not (soldier.is_incapacitated and attempt.hampered(soldier, 3)):
        warnings.append(_NO_NEED_TO_PUSH)
    if not attempt.is_setup:
        warnings.append(warn_of_full_clock(legion, attempt.clock))
    if attempt.bargain and attempt.bargain.price == "troublesome-clock":
        warnings.append(warn_of_full_clock(legion, attempt.bargain.clock))
    return sentences(*dict.fromkeys(warnings)) or None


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
    if option == "harm" and not consequence.harm:
        return _NO_HARM
    corruption, soldier = consequence.corruption * (option == "take"), legion.active(consequence.character)
    return _warning([soldier], lambda each: corrupted(harmed(each, consequence.harm, ""), corruption), "Taking it")


def fate_warning(before: CampaignState, after: CampaignState) -> str | None:
    worn = {each.id: each for each in after.characters}
    return _warning(before.list_active(), lambda soldier: worn[soldier.id])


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
