"""Consequences: opening one, softening it, handing it over and suffering it."""

from dataclasses import replace
from typing import Any, Literal

from domain.access import Caller
from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.legion import MOST_CONSEQUENCES, Consequence, Legion, Origin, Position, Suffering
from domain.band_of_blades.numbered import find, named_in_body, swapped, without
from domain.band_of_blades.soldier import AttributeName, Soldier, corrupted, harmed, stressed
from domain.band_of_blades.telling import aftermath, consequence_told, quoted, roll_told, telling_of, told
from domain.errors import Forbidden, Refused, game_full
from domain.game import Result, Turn
from domain.rolls import Outcome, Roll, Source, faces_told, roll_pool
from domain.wording import listed, sentences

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


def has_room_for_consequence(legion: Legion) -> bool:
    return len(legion.consequences) < MOST_CONSEQUENCES


def require_room_for_consequence(legion: Legion) -> None:
    if not has_room_for_consequence(legion):
        raise game_full(f"{MOST_CONSEQUENCES} consequences are open. Settle one first")


def opening(legion: Legion, consequence: Consequence, origin: Origin | None = None) -> tuple[Legion, Consequence]:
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


def inflict(
    legion: Legion, character: int, harm: int, corruption: int, severity: int, text: str | None
) -> Result[Legion]:
    legion.active(character)
    require_room_for_consequence(legion)
    after, opened = opening(legion, Consequence(0, character, ("take",), harm, severity, corruption, False, text))
    story = {"said": quoted(text), "toll": f"It threatens {legion.active(character).called}.", "thread": opened.id}
    return told(legion, after, sentences(quoted(text), consequence_told(after, opened)), opened.id, **story)


def resist(legion: Legion, turn: Turn, number: int, attribute: AttributeName, bonus: int, by: int) -> Result[Legion]:
    if by > 1 and turn.caller.role != "owner":
        raise Forbidden("forbidden", "Only the game master may reduce a consequence by more than 1.")
    consequence, soldier = _faced_by(legion, turn.caller, number)
    _require_unresisted(consequence)
    sources = [Source(attribute, soldier.attribute(attribute)), *([Source("bonus dice", bonus)] if bonus else [])]
    roll = roll_pool(sources, turn.dice)
    stress, cost = resistance_cost(roll)
    after = _reduced(legion, replace(consequence, resisted=True), by)
    after = after.with_soldier(stressed(soldier, stress, legion.trauma_on))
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
    if roll.outcome == "critical":
        return -1, "A critical: it costs no stress, and clears 1."
    return 6 - roll.kept, f"6 less {roll.kept}: {6 - roll.kept} stress."


def use_armor(legion: Legion, caller: Caller, number: int) -> Result[Legion]:
    consequence, soldier = _faced_by(legion, caller, number)
    if not soldier.armor:
        raise Refused("no-armor", f"{soldier.called} has no armor left. Resist it, or suffer it.")
    after = _reduced(legion, consequence, 1).with_soldier(replace(soldier, armor=soldier.armor - 1))
    return _softened(
        legion, after, number, f"{soldier.called}'s armor takes some of it.", beats=("armor",), who=soldier.called
    )


def protect(legion: Legion, caller: Caller, number: int, character: int) -> Result[Legion]:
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
    legion: Legion, caller: Caller, number: int, option: Settling, text: str | None, clock: int | None
) -> Result[Legion]:
    if caller.role != "owner" and option not in PLAYERS_MAY:
        raise Forbidden("forbidden", f"“{option}” is the game master's to grant. Ask them, or pick from `next`.")
    consequence, soldier = _faced_by(legion, caller, number)
    if option not in (offered := settlings_for(caller, consequence)):
        raise Refused("option-not-offered", f"Consequence {number} offers {listed(offered, 'or') or 'you nothing'}.")
    legion.require_clock(clock)
    after = _given_back(legion, find(legion.engine.origins, number), option).closing(number)
    if option in ("complication", "take"):
        after = after.ticking(clock, consequence.severity)
    if option in ("harm", "take"):
        wounded = harmed(soldier, consequence.harm, text or consequence.text or "")
        after = after.with_soldier(corrupted(wounded, consequence.corruption if option == "take" else 0))
    what = "comes through unhurt" if option == "harm" and not consequence.harm else _TOLD[option]
    words = None if option == "harm" else quoted(text)
    is_unhurt = option == "none" or (option == "harm" and not consequence.harm)
    # A wound keeps its own words, but a death leaves none on the sheet.
    is_fatal = named_in_body(after.characters, soldier.id, "character").status == "dead"
    said = quoted(text) if is_fatal or option not in ("harm", "take") or not consequence.harm else None
    story = {"beats": ("unhurt" if is_unhurt else option,), "said": said, "who": soldier.called, "thread": number}
    return told(legion, after, sentences(f"{soldier.called} {what}.", words), None, **story)


def _faced_by(legion: Legion, caller: Caller, number: int) -> tuple[Consequence, Soldier]:
    consequence = named_in_body(legion.consequences, number, "consequence")
    return consequence, legion.played_by(caller, consequence.character)


def _require_unresisted(consequence: Consequence) -> None:
    if consequence.resisted:
        raise Refused("already-resisted", f"Consequence {consequence.id} has been resisted. Use armor, or suffer it.")


def _reduced(legion: Legion, consequence: Consequence, by: int) -> Legion:
    lesser = replace(
        consequence,
        harm=max(0, consequence.harm - by),
        severity=max(0, consequence.severity - by),
        corruption=max(0, consequence.corruption - by),
        options=tuple(option for option in consequence.options if option not in _GONE_WHEN_REDUCED),
    )
    return replace(legion, consequences=swapped(legion.consequences, lesser))


def _given_back(legion: Legion, origin: Origin | None, option: Settling) -> Legion:
    if origin and option == "withdraw":
        return replace(legion.ticking(origin.clock, -origin.ticks), setups=without(legion.setups, origin.setup))
    if origin and option == "reduced-effect" and origin.last_tick_counted:
        return legion.ticking(origin.clock, -1)
    return legion


def _softened(before: Legion, after: Legion, number: int, what: str, **story: Any) -> Result[Legion]:
    text = sentences(what, aftermath(before, after))
    telling = telling_of(before, after, thread=number, **story)
    return Result(
        after, CampaignReport(summary=sentences(text, _left_told(after, number)), brief=text, telling=telling)
    )


def _left_told(legion: Legion, number: int) -> str | None:
    consequence = find(legion.consequences, number)
    return consequence_told(legion, consequence) if consequence else None
