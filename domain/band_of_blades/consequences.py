"""Consequences: opening one, softening it, handing it over and suffering it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal

from domain.band_of_blades.declared import Position
from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.numbered import find, named_in_body, swapped, without
from domain.band_of_blades.soldier import AttributeName, Soldier, corrupted, harmed, stressed
from domain.band_of_blades.specialists import GRIT_DICE, no_help, ready_action, with_a_use_marked
from domain.band_of_blades.state import MOST_CONSEQUENCES, CampaignState, Consequence, Origin, Suffering
from domain.band_of_blades.telling import aftermath, consequence_told, quoted, roll_told, telling_of, told
from domain.core.access import Caller
from domain.core.errors import Forbidden, Refused, game_full
from domain.core.game import Result, Turn
from domain.core.rolls import Outcome, Roll, Source, faces_told, roll_pool
from domain.core.wording import listed, sentences

Settling = Literal[Suffering, "none"]

_WORST: tuple[Suffering, ...] = ("harm", "complication", "lost-opportunity")
_MIDDLING: tuple[Suffering, ...] = ("harm", "complication", "reduced-effect", "worse-position")
OPTIONS: dict[Position, dict[Outcome, tuple[Suffering, ...]]] = {
    "controlled": {"mixed": (*_MIDDLING, "withdraw"), "failure": ("withdraw", "risky-opportunity")},
    "risky": {"mixed": _MIDDLING, "failure": _WORST},
    "desperate": {"mixed": ("harm", "complication"), "failure": _WORST},
}
PLAYERS_MAY: tuple[Suffering, ...] = ("harm", "take", "withdraw", "risky-opportunity")
BY_SPAN = range(1, 21)
_GONE_WHEN_REDUCED = ("reduced-effect", "worse-position", "lost-opportunity")
_TOLD: dict[Settling, str] = {
    "harm": "takes the harm",
    "take": "takes what is coming",
    "complication": "runs into a complication",
    "reduced-effect": "gets less done than they hoped",
    "worse-position": "ends up in a worse position",
    "withdraw": "pulls back, gives up what they gained, and may try another way",
    "risky-opportunity": "presses on, and may roll again from a risky position",
    "lost-opportunity": "has lost this chance, and must find another way",
    "none": "gets away with it",
}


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


def ticks_a_clock(consequence: Consequence, options: Iterable[Settling]) -> bool:
    return bool(consequence.severity) and not {"complication", "take"}.isdisjoint(options)


def sources_to_resist(
    soldier: Soldier, attribute: AttributeName, bonus: int = 0, *, grit: bool = False
) -> list[Source]:
    if grit and ready_action(soldier) != "grit":
        raise no_help(soldier)
    extras = {"bonus dice": bonus, "grit": GRIT_DICE * grit}
    return [Source(attribute, soldier.attribute(attribute)), *(Source(why, n) for why, n in extras.items() if n)]


def is_fatal(legion: CampaignState, consequence: Consequence) -> bool:
    """Whether its harm would kill as it stands."""
    can_harm = "harm" in consequence.options or "take" in consequence.options
    return can_harm and harmed(legion.active(consequence.character), consequence.harm, "").status == "dead"


def inflict(
    legion: CampaignState, character: int, harm: int, corruption: int, severity: int, text: str | None
) -> Result[CampaignState]:
    legion.active(character)
    require_room_for_consequence(legion)
    after, opened = opening(legion, Consequence(0, character, ("take",), harm, severity, corruption, False, text))
    story = {"said": quoted(text), "toll": f"It threatens {legion.active(character).called}.", "thread": opened.id}
    return told(legion, after, sentences(quoted(text), consequence_told(after, opened)), opened.id, **story)


def resist(
    legion: CampaignState, turn: Turn, number: int, attribute: AttributeName, bonus: int, by: int, *, grit: bool
) -> Result[CampaignState]:
    if by > 1 and turn.caller.role != "owner":
        raise Forbidden("forbidden", "Only the game master may reduce a consequence by more than 1.")
    consequence, soldier = _faced_by(legion, turn.caller, number)
    _require_unresisted(consequence)
    _require_reducible(consequence)
    if not may_resist(legion, consequence):
        raise Refused(
            "already-armored", f"Armor was marked for consequence {number}, and here that is instead of resisting."
        )
    roll = roll_pool(sources_to_resist(soldier, attribute, bonus, grit=grit), turn.dice)
    stress, cost = resistance_cost(roll)
    after = _reduced(legion, replace(consequence, resisted=True), by)
    after = after.with_soldier(stressed(with_a_use_marked(soldier) if grit else soldier, stress, legion.trauma_on))
    toll = aftermath(legion, after)
    text = sentences(f"{soldier.called} resists {roll_told(roll, judged=False)}", cost, toll)
    brief = sentences(f"{soldier.called} resists with {attribute} ({faces_told(roll)}).", toll)
    heading = f"{soldier.called} resists with {attribute}"
    telling = telling_of(
        legion, after, heading=heading, beats=("resist",), who=soldier.called, thread=number, is_judged=False
    )
    summary = sentences(text, _left_told(after, number))
    return Result(after, CampaignReport(summary=summary, brief=brief, roll=roll, telling=telling))


def resistance_cost(roll: Roll) -> tuple[int, str]:
    """The stress, and how it comes about."""
    stress = stress_of_resisting(roll.kept, roll.outcome)
    return (
        stress,
        "A critical: it costs no stress, and clears 1." if stress < 0 else f"6 less {roll.kept}: {stress} stress.",
    )


def stress_of_resisting(kept: int, outcome: Outcome) -> int:
    return -1 if outcome == "critical" else 6 - kept


def use_armor(legion: CampaignState, caller: Caller, number: int) -> Result[CampaignState]:
    consequence, soldier = _faced_by(legion, caller, number)
    if not soldier.armor:
        raise Refused("no-armor", f"{soldier.called} has no armor left. Resist it, or suffer it.")
    _require_reducible(consequence)
    if not may_use_armor(legion, consequence):
        raise Refused("already-resisted", f"Consequence {number} has been resisted, and here armor is instead of that.")
    after = _reduced(legion, consequence, 1).with_soldier(replace(soldier, armor=soldier.armor - 1))
    after = after.noting(armored=tuple(sorted({*legion.engine.armored, number})))
    return _softened(
        legion, after, number, f"{soldier.called}'s armor takes some of it.", beats=("armor",), who=soldier.called
    )


def protect(legion: CampaignState, caller: Caller, number: int, character: int) -> Result[CampaignState]:
    protector = legion.played_by(caller, character)
    consequence = named_in_body(legion.consequences, number, "consequence")
    _require_unresisted(consequence)
    if consequence.character == character:
        raise Refused("same-character", f"That consequence is already {protector.called}'s. Name someone else.")
    after = replace(legion, consequences=swapped(legion.consequences, replace(consequence, character=character)))
    shielded = legion.active(consequence.character).called
    return _softened(
        legion,
        after,
        number,
        f"{protector.called} steps in front of {shielded}.",
        said=f"{protector.called} stepped in front of {shielded}.",
    )


def suffer(
    legion: CampaignState,
    caller: Caller,
    number: int,
    option: Settling,
    text: str | None,
    clock: int | None,
    also: Sequence[Suffering] = (),
    seq: int = 1,
) -> Result[CampaignState]:
    """`seq` is this entry's, for the terms of a risky opportunity."""
    if caller.role != "owner" and (also or option not in PLAYERS_MAY):
        asked = "also" if also else option
        raise Forbidden("forbidden", f"“{asked}” is the game master's to grant. Ask them, or pick from `next`.")
    consequence, soldier = _faced_by(legion, caller, number)
    options = list(dict.fromkeys([option, *also]))
    if not set(options) <= set(offered := settlings_for(caller, consequence)):
        raise Refused("option-not-offered", f"Consequence {number} offers {listed(offered, 'or') or 'you nothing'}.")
    legion.require_clock(clock)
    if clock and not ticks_a_clock(consequence, options):
        raise Refused(
            "nothing-to-tick", "Only a complication's severity ticks a clock, and this has none. Leave it out."
        )
    origin = find(legion.engine.origins, number)
    after = _given_back(legion, origin, options).closing(number)
    after = after.ticking(clock, consequence.severity)
    after = after.with_soldier(_marked(soldier, consequence, origin, options, text))
    after, again = _retaken(after, origin, seq) if "risky-opportunity" in options else (after, None)
    is_unhurt = option == "none" or (options == ["harm"] and not consequence.harm)
    what = "comes through unhurt" if is_unhurt and option == "harm" else listed(_TOLD[each] for each in options)
    # A wound keeps its own words, but a death leaves none on the sheet.
    is_dead = named_in_body(after.characters, soldier.id, "character").status == "dead"
    said = quoted(text) if is_dead or not ({"harm", "take"} & set(options) and consequence.harm) else None
    story = {
        "beats": ("unhurt",) if is_unhurt else tuple(options[:4]),
        "said": said,
        "who": soldier.called,
        "thread": number,
    }
    summary = sentences(
        f"{soldier.called} {what}.",
        None if option == "harm" else quoted(text),
        f"Attempt {again} is ready to roll." if again else None,
    )
    return told(legion, after, summary, again, **story)


def _marked(
    soldier: Soldier, consequence: Consequence, origin: Origin | None, options: Sequence[Settling], text: str | None
) -> Soldier:
    if "worse-position" in options:
        # A consequence that keeps no position has that position's number as its severity.
        was_controlled = origin.position == "controlled" if origin and origin.position else consequence.severity <= 1
        soldier = replace(soldier, footing="risky" if was_controlled else "desperate")
    if "harm" in options or "take" in options:
        soldier = harmed(soldier, consequence.harm, text or consequence.text or "")
    return corrupted(soldier, consequence.corruption) if "take" in options else soldier


def _retaken(legion: CampaignState, origin: Origin | None, seq: int) -> tuple[CampaignState, int | None]:
    roll = origin.roll if origin else None
    roller = find(legion.characters, roll.character) if roll else None
    if not (roll and roll.terms and roller and roller.status == "active") or legion.attempt_of(roller.id):
        return legion, None
    legion, number = legion.numbering("attempt")
    terms = replace(roll.terms, seq=seq, clock=roll.terms.clock if find(legion.clocks, roll.terms.clock) else None)
    legion = replace(legion, attempts=(*legion.attempts, replace(roll, id=number, terms=terms)))
    return legion.noting(retaken=(*legion.engine.retaken, number)), number


def _faced_by(legion: CampaignState, caller: Caller, number: int) -> tuple[Consequence, Soldier]:
    consequence = named_in_body(legion.consequences, number, "consequence")
    return consequence, legion.played_by(caller, consequence.character)


def _require_unresisted(consequence: Consequence) -> None:
    if consequence.resisted:
        raise Refused("already-resisted", f"Consequence {consequence.id} has been resisted. Use armor, or suffer it.")


def _require_reducible(consequence: Consequence) -> None:
    if not can_be_reduced(consequence):
        raise Refused("nothing-to-reduce", f"Nothing in consequence {consequence.id} can be made lighter. Suffer it.")


def _reduced(legion: CampaignState, consequence: Consequence, by: int) -> CampaignState:
    lesser = replace(
        consequence,
        harm=max(0, consequence.harm - by),
        severity=max(0, consequence.severity - by),
        corruption=max(0, consequence.corruption - by),
        options=tuple(option for option in consequence.options if option not in _GONE_WHEN_REDUCED),
    )
    return replace(legion, consequences=swapped(legion.consequences, lesser))


def _given_back(legion: CampaignState, origin: Origin | None, options: Sequence[Settling]) -> CampaignState:
    if origin and "withdraw" in options:
        return replace(legion.ticking(origin.clock, -origin.ticks), setups=without(legion.setups, origin.setup))
    if origin and "reduced-effect" in options and origin.last_tick_counted:
        return legion.ticking(origin.clock, -1)
    return legion


def _softened(
    before: CampaignState, after: CampaignState, number: int, what: str, **story: Any
) -> Result[CampaignState]:
    text = sentences(what, aftermath(before, after))
    telling = telling_of(before, after, thread=number, **story)
    return Result(
        after, CampaignReport(summary=sentences(text, _left_told(after, number)), brief=text, telling=telling)
    )


def _left_told(legion: CampaignState, number: int) -> str | None:
    consequence = find(legion.consequences, number)
    return consequence_told(legion, consequence) if consequence else None
