"""Builds the choices that offers are narrowed to. A choice is a dict from each value, such as an id, to its label."""

from collections.abc import Iterable, Mapping, Sequence
from typing import get_args

from domain.band_of_blades.forms.roll_inputs import PUSH_LABELS
from domain.band_of_blades.legion.declarations import BargainPrice, OpenAttempt
from domain.band_of_blades.legion.soldier import Soldier, SpecialistAction
from domain.band_of_blades.legion.state import CampaignState, Consequence
from domain.band_of_blades.rolls.before_the_dice import PUSH_STRESS
from domain.band_of_blades.rolls.summaries import describe_weights
from domain.band_of_blades.rolls.warnings import warn_of_stress
from domain.core.play.forms import Narrowing, Only
from domain.core.text.wording import clip, format_list


def label_soldier(soldier: Soldier) -> str:
    """Returns a soldier's name, with any footing that the game master should weigh."""
    if soldier.footing:
        return f"{soldier.short_name} (on {soldier.footing} footing)"
    return soldier.name


def label_soldiers(soldiers: Iterable[Soldier]) -> dict[int, str]:
    return {soldier.id: label_soldier(soldier) for soldier in soldiers}


def label_by_name(soldiers: Iterable[Soldier]) -> dict[int, str]:
    """Labels soldiers by their names alone, for a form in which their footing does not matter."""
    return {soldier.id: soldier.name for soldier in soldiers}


def label_attempt(legion: CampaignState, attempt: OpenAttempt) -> str:
    """Returns words such as `Vey, Skirmish: Hold the gate`."""
    leader = legion.get_active_soldier(attempt.character)
    label = f"{clip(label_soldier(leader), 64)}, {attempt.action.title()}"
    if attempt.goal:
        label += f": {attempt.goal}"
    return label


def label_attempts(legion: CampaignState, attempts: Iterable[OpenAttempt]) -> dict[int, str]:
    return {attempt.id: label_attempt(legion, attempt) for attempt in attempts}


def label_consequence(legion: CampaignState, consequence: Consequence) -> str:
    """Returns words such as `Vey, no. 3: harm 2`."""
    soldier = legion.get_active_soldier(consequence.character)
    return f"{soldier.short_name}, no. {consequence.id}: {describe_weights(consequence)}"


def label_consequences(legion: CampaignState, consequences: Iterable[Consequence]) -> dict[int, str]:
    return {consequence.id: label_consequence(legion, consequence) for consequence in consequences}


def put_last(soldiers: Iterable[Soldier], character_id: int) -> list[Soldier]:
    """Moves one soldier to the end of a list.

    A form starts each choice on its first value. Where two choices must name different soldiers, the first value of
    one goes last in the other, so that the form works as it stands.
    """
    return sorted(soldiers, key=lambda soldier: soldier.id == character_id)


def has_anyone_but(soldiers: Iterable[Soldier], character_id: int) -> bool:
    """Says whether any of these soldiers is someone other than this one."""
    return any(soldier.id != character_id for soldier in soldiers)


def build_push_choice(legion: CampaignState, soldiers: Sequence[Soldier], pushes: Iterable[str] = PUSH_LABELS) -> Only:
    """Offers these pushes, each with a warning if its stress would bring any of these soldiers a trauma."""
    warning = warn_of_stress(legion, soldiers, PUSH_STRESS)
    return Only(list(pushes), warning=lambda push: warning)


def build_specialist_choice(
    ready_actions: Iterable[SpecialistAction | None], bonuses: Mapping[SpecialistAction, str]
) -> Narrowing:
    """Offers a specialist action, if any of those that are ready is one of those that give this roll a bonus."""
    helpful_actions = [action for action in dict.fromkeys(ready_actions) if action and action in bonuses]
    if not helpful_actions:
        return False
    if len(helpful_actions) == 1:
        action = helpful_actions[0]
        return Only(label=f"Use {action.title()}: {bonuses[action]}")
    names = [action.title() for action in helpful_actions]
    return Only(label=f"Use their specialist action: {format_list(names, 'or')}")


def list_bargain_prices(legion: CampaignState) -> list[BargainPrice]:
    """Returns the prices that a bargain can have. A troublesome clock needs a clock."""
    prices = list(get_args(BargainPrice))
    if not legion.clocks:
        prices.remove("troublesome-clock")
    return prices
