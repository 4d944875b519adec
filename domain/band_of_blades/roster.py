"""The game master's bookkeeping: adding, editing and removing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from domain.band_of_blades.declared import OpenAttempt
from domain.band_of_blades.numbered import named_in_path, swapped, without
from domain.band_of_blades.soldier import Soldier, recruit, trained
from domain.band_of_blades.state import CampaignState, Clock
from domain.band_of_blades.telling import consequence_told, edited, fields_told, told, values_told
from domain.core import limits
from domain.core.errors import Refused, game_full, malformed
from domain.core.game import Result
from domain.core.wording import sentences


def add_character(legion: CampaignState, name: str, fields: Mapping[str, Any]) -> Result[CampaignState]:
    _require_room(legion.characters, "characters")
    after, number = legion.numbering("character")
    soldier = _amended(legion, recruit(number, name), fields)
    return told(legion, replace(after, characters=(*after.characters, soldier)), f"{name} joins the ranks.", number)


def edit_character(legion: CampaignState, number: int, fields: Mapping[str, Any]) -> Result[CampaignState]:
    old = named_in_path(legion.characters, number, "character")
    # A rating that is left out is 0 already, so sending that back changes nothing.
    actions = {action: dots for action, dots in fields.get("actions", {}).items() if dots or action in old.actions}
    new = _amended(legion, old, {**fields, "actions": actions})
    ratings = values_told({action: (old.actions.get(action, 0), dots) for action, dots in new.actions.items()})
    rest = fields_told(
        old,
        new,
        "name",
        "threat",
        "scale",
        "stress_boxes",
        "trauma_boxes",
        "assisted_by",
        "playbook",
        "specialist",
        "notes",
        "footing",
    )
    return edited(legion, legion.with_soldier(new), sentences(f"{new.called}'s sheet is edited.", rest, ratings))


def remove_character(legion: CampaignState, number: int) -> Result[CampaignState]:
    soldier = named_in_path(legion.characters, number, "character")
    others = without(legion.characters, number)
    after = replace(
        legion.closing_for(number),
        characters=tuple(replace(each, assisted_by=None) if each.assisted_by == number else each for each in others),
        setups=tuple(setup for setup in legion.setups if setup.character != number),
    )
    if mission := legion.mission:
        after = replace(after, mission=replace(mission, squad=tuple(each for each in mission.squad if each != number)))
        after = after.noting(kits=tuple(kit for kit in legion.engine.kits if kit.character != number))
    return told(legion, after, f"{soldier.called} is struck from the roster.")


def add_clock(legion: CampaignState, name: str, segments: int, filled: int) -> Result[CampaignState]:
    _require_room(legion.clocks, "clocks")
    after, number = legion.numbering("clock")
    after = replace(after, clocks=(*after.clocks, _sound(Clock(number, name, segments, filled))))
    return told(legion, after, f"A new clock, “{name}”, stands at {filled} of {segments}.", number)


def edit_clock(legion: CampaignState, number: int, fields: Mapping[str, Any]) -> Result[CampaignState]:
    old = named_in_path(legion.clocks, number, "clock")
    clock = replace(old, **fields)
    clock = _sound(clock if "filled" in fields else replace(clock, filled=min(clock.filled, clock.segments)))
    what = sentences(f"The clock “{clock.name}” is edited.", fields_told(old, clock, "name", "segments"))
    return edited(legion, replace(legion, clocks=swapped(legion.clocks, clock)), what)


def remove_clock(legion: CampaignState, number: int) -> Result[CampaignState]:
    name = named_in_path(legion.clocks, number, "clock").name
    attempts = tuple(_without_clock(attempt, number) for attempt in legion.attempts)
    after = replace(legion, clocks=without(legion.clocks, number), attempts=attempts)
    return told(legion, after, f"The clock “{name}” is put away.")


def remove_setup(legion: CampaignState, number: int) -> Result[CampaignState]:
    named_in_path(legion.setups, number, "setup")
    return told(legion, replace(legion, setups=without(legion.setups, number)), f"Setup {number} goes to waste.")


def edit_consequence(legion: CampaignState, number: int, fields: Mapping[str, Any]) -> Result[CampaignState]:
    old = named_in_path(legion.consequences, number, "consequence")
    consequence = replace(old, **fields)
    after = replace(legion, consequences=swapped(legion.consequences, consequence))
    return edited(
        legion,
        after,
        sentences(
            "The game master thinks again.",
            fields_told(old, consequence, *fields),
            consequence_told(after, consequence),
        ),
    )


def _without_clock(attempt: OpenAttempt, clock: int) -> OpenAttempt:
    terms = replace(attempt.terms, clock=None) if attempt.terms and attempt.terms.clock == clock else attempt.terms
    return replace(attempt, terms=terms, bargains=tuple(each for each in attempt.bargains if each.clock != clock))


def _require_room(items: Sequence[Any], nouns: str) -> None:
    if len(items) >= limits.OF_EACH:
        raise game_full(f"it has {limits.OF_EACH} {nouns}. Remove one first")


def _amended(legion: CampaignState, soldier: Soldier, fields: Mapping[str, Any]) -> Soldier:
    if helper := fields.get("assisted_by"):
        if helper == soldier.id:
            raise Refused("same-character", f"{soldier.called} cannot assist themselves.")
        legion.active(helper)
    if fields.get("playbook") not in (None, soldier.playbook):
        soldier = trained(soldier, fields["playbook"])
    changed: dict[str, Any] = {**fields, "actions": {**soldier.actions, **fields.get("actions", {})}}
    changed["xp"] = replace(soldier.xp, **fields.get("xp", {}))
    soldier = replace(soldier, **changed)
    ticks = [each * soldier.has_harm(level) for level, each in enumerate(soldier.healing, 1)]
    soldier = soldier if "healing" in fields else replace(soldier, healing=tuple(ticks))
    if soldier.stress > soldier.stress_boxes:
        field = "stress" if "stress" in fields else "stress_boxes"
        raise malformed(
            field, f"Stress of {soldier.stress} does not fit in {soldier.stress_boxes} boxes. Change either."
        )
    worn_out = soldier.is_spent and soldier.status == "active" and {"trauma", "trauma_boxes", "blight"} & set(fields)
    return replace(soldier, status="lost") if worn_out and "status" not in fields else soldier


def _sound(clock: Clock) -> Clock:
    if clock.filled > clock.segments:
        raise malformed("filled", f"A clock of {clock.segments} segments cannot have {clock.filled} filled.")
    return clock
