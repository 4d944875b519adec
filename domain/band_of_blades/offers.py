"""What each person at the table may do now. Each move is listed once, and each choice holds only what can work."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from domain import limits
from domain.access import Caller
from domain.band_of_blades._warnings import bargain_warning, stress_warning, suffering_warning
from domain.band_of_blades.attempt import (
    AMOUNT_SPAN,
    BONUS_SPAN,
    EFFECTS,
    FORTUNE_SPAN,
    POSITIONS,
    PUSH_STRESS,
    BargainPrice,
)
from domain.band_of_blades.consequences import BY_SPAN, has_room_for_consequence, settlings_for
from domain.band_of_blades.legion import SEGMENT_SPAN, WEIGHT_SPAN, Consequence, Legion
from domain.band_of_blades.march import HORSE_SPAN
from domain.band_of_blades.rolling import is_swamped
from domain.band_of_blades.soldier import ACTIONS, ATTRIBUTES, HARM_SLOTS, RATING_SPAN, SPANS, Soldier
from domain.band_of_blades.support import FLASHBACK_SPAN
from domain.band_of_blades.telling import weights_told
from domain.offers import LABEL_LENGTH, Input, Offer, choice_input, integer_input, text_input
from domain.wording import clip, spoken

MOST_SUFFERINGS = 10
BY_FORTUNE = "fortune"


def _named(slugs: Sequence[str]) -> dict[str, str]:
    return {slug: spoken(slug).capitalize() for slug in slugs}


def _words(name: str, label: str, *, required: bool = False) -> Input:
    return text_input(name, label, limits.SENTENCE, required=required)


_ACTION = choice_input("action", "Action", _named(ACTIONS), required=True)
_ACTION_OR_LUCK = choice_input("action", "Action", _named([*ACTIONS, BY_FORTUNE]), required=True)
_BONUS_DICE = integer_input("bonus_dice", "Bonus dice", BONUS_SPAN, default=0)
_PUSHES = {"die": "+1 die", "effect": "+1 effect", "act": "Act despite level 3 harm"}
_FRAMING = (
    _words("goal", "Goal"),
    choice_input("position", "Position", _named(list(POSITIONS)), default="risky"),
    choice_input("effect", "Effect", _named(list(EFFECTS)), default="standard"),
    integer_input("against.threat", "Their threat", SPANS["threat"]),
    integer_input("against.scale", "Their scale", SPANS["scale"]),
)
_EDGES = (
    Input("potency", "Potency: +1 effect", "boolean", default=False),
    Input("trade", "Trade a worse position for +1 effect", "boolean", default=False),
    integer_input("scale", "Own scale, this once", SPANS["scale"]),
    _BONUS_DICE,
    integer_input("bonus_effect", "Bonus effect", BONUS_SPAN, default=0),
    choice_input("ignore_harm", "Harm that does not matter here", {n: f"Level {n}" for n in HARM_SLOTS}, multiple=True),
)
_BENEFIT = choice_input("benefit", "Benefit", {"position": "A safer position", "effect": "+1 effect"}, required=True)
_FORTUNE = Offer(
    "fortune-roll",
    "Fortune roll",
    {},
    (integer_input("pool", "Dice", FORTUNE_SPAN, required=True), _words("question", "Question")),
)
_PASS_TIME = Offer("pass-time", "Pass time: +1 time, +1 pressure")
_HORSES = integer_input("horses", "Horses spent, for -1 die each", HORSE_SPAN, default=0)
_WEIGHTS = tuple(
    integer_input(name, name.title(), WEIGHT_SPAN, default=0) for name in ("harm", "corruption", "severity")
)
_NAME = text_input("name", "Name", limits.NAME, required=True)
_ADD_CHARACTER = Offer(
    "add-character",
    "Add a character",
    {},
    (
        _NAME,
        *(integer_input(f"actions.{action}", action.title(), RATING_SPAN) for action in ACTIONS),
        *(integer_input(name, name.title(), SPANS[name]) for name in ("threat", "scale", "armor")),
    ),
)
_ADD_CLOCK = Offer(
    "add-clock", "Add a clock", {}, (_NAME, integer_input("segments", "Segments", SEGMENT_SPAN, default=6))
)


def offers_in(legion: Legion, caller: Caller) -> list[Offer]:
    active = [soldier for soldier in legion.characters if soldier.status == "active"]
    mine = [soldier for soldier in active if caller.acts_for(soldier.id)]
    adding = list(_adding(legion)) if caller.role == "owner" else []
    first = [] if active else [each for each in adding if each is _ADD_CHARACTER]
    return [
        *first,
        *_answers(legion, caller, mine),
        *_rolls(legion, active, mine),
        *_support(legion, active, mine),
        _FORTUNE,
        *(_running(legion, active) if caller.role == "owner" else ()),
        *adding[len(first) :],
    ]


def _adding(legion: Legion) -> Iterator[Offer]:
    if len(legion.characters) < limits.OF_EACH:
        yield _ADD_CHARACTER
    if len(legion.clocks) < limits.OF_EACH:
        yield _ADD_CLOCK


def _who(soldiers: Sequence[Soldier], name: str = "character", label: str = "Character", **more: Any) -> Input:
    return choice_input(name, label, {soldier.id: soldier.name for soldier in soldiers}, required=True, **more)


def _which(legion: Legion, consequences: Sequence[Consequence]) -> Input:
    labels = {each.id: _consequence_label(legion, each) for each in consequences}
    return choice_input("consequence", "Consequence", labels, required=True)


def _consequence_label(legion: Legion, consequence: Consequence) -> str:
    return f"{legion.active(consequence.character).called}, no. {consequence.id}: {weights_told(consequence)}"


def _clock(legion: Legion, name: str, label: str) -> list[Input]:
    clocks = {clock.id: f"{clip(clock.name, 60)} ({clock.filled}/{clock.segments})" for clock in legion.clocks}
    return [choice_input(name, label, clocks)] if clocks else []


def _answers(legion: Legion, caller: Caller, mine: Sequence[Soldier]) -> Iterator[Offer]:
    faced = [each for each in legion.consequences if caller.acts_for(each.character)]
    for consequence in [each for each in faced if settlings_for(caller, each)][:MOST_SUFFERINGS]:
        settlings, warning = settlings_for(caller, consequence), partial(suffering_warning, legion, consequence)
        options = choice_input("option", "What happens", _named(settlings), required=True, warning=warning)
        inputs = (options, _words("text", "In a few words"), *_clock(legion, "clock", "Clock that its severity ticks"))
        label = clip(f"Suffer: {_consequence_label(legion, consequence)}", LABEL_LENGTH)
        yield Offer(
            f"suffer:{consequence.id}",
            label,
            {"consequence": consequence.id},
            inputs,
            warning=next(filter(None, map(warning, settlings)), None),
        )
    if unresisted := [each for each in faced if not each.resisted]:
        attribute = choice_input("attribute", "Attribute", _named(list(ATTRIBUTES)), required=True)
        by = [integer_input("by", "Reduce it by", BY_SPAN, default=1)] if caller.role == "owner" else []
        yield Offer("resist", "Resist", {}, (_which(legion, unresisted), attribute, _BONUS_DICE, *by))
    if armored := [each for each in faced if legion.active(each.character).armor]:
        yield Offer("use-armor", "Use armor", {}, (_which(legion, armored),))
    exposed = [each for each in legion.consequences if not each.resisted and _anyone_but(mine, each.character)]
    if exposed:
        protectors = [soldier for soldier in mine if any(each.character != soldier.id for each in exposed)]
        protectors = _last(protectors, legion.active(exposed[0].character))
        yield Offer("protect", "Protect someone", {}, (_which(legion, exposed), _who(protectors, label="Protector")))


def _rolls(legion: Legion, active: Sequence[Soldier], mine: Sequence[Soldier]) -> Iterator[Offer]:
    free = [soldier for soldier in mine if not is_swamped(legion, soldier.id) and has_room_for_consequence(legion)]
    ticks, extras = _clock(legion, "clock", "Clock to tick"), _extras(legion, free)
    if free:
        yield Offer("action-roll", "Action roll", {}, (_who(free), _ACTION, *ticks, *extras))
    if free and (others := [soldier for soldier in active if _anyone_but(free, soldier.id)]):
        members = replace(_who(_last(others, free[0]), "members.character", "The rest of the team"), multiple=True)
        yield Offer("teamwork", "Teamwork", {}, (_who(free, label="Leader"), members, _ACTION, *ticks, *extras))
    if mine and len(legion.setups) < limits.OF_EACH:
        luck = integer_input("fortune", "Dice, where the action is Fortune", FORTUNE_SPAN, required=not free)
        by_action = (_who(free), _BENEFIT, _ACTION_OR_LUCK, luck, *extras)
        yield Offer("setup", "Set someone up", {}, by_action if free else (_who(mine), _BENEFIT, luck))


def _extras(legion: Legion, rollers: Sequence[Soldier]) -> list[Input]:
    setups = {setup.id: f"Setup {setup.id}: {setup.benefit}" for setup in legion.setups}
    prices = [price for price in get_args(BargainPrice) if legion.clocks or price != "troublesome-clock"]
    strain = stress_warning(legion, rollers, PUSH_STRESS)
    return [
        *_FRAMING,
        choice_input("push", "Push, for 2 stress each", _PUSHES, multiple=True, warning=lambda _: strain),
        *([choice_input("setup", "Setup to spend", setups)] if setups else []),
        *_EDGES,
        choice_input(
            "bargain.price", "Devil's bargain, for +1 die", _named(prices), warning=partial(bargain_warning, rollers)
        ),
        _words("bargain.text", "The bargain, in a few words"),
        integer_input("bargain.amount", "The bargain's harm, corruption or ticks", AMOUNT_SPAN),
        *_clock(legion, "bargain.clock", "The bargain's troublesome clock"),
    ]


def _support(legion: Legion, active: Sequence[Soldier], mine: Sequence[Soldier]) -> Iterator[Offer]:
    if targets := [soldier for soldier in active if soldier.assisted_by is None and _anyone_but(mine, soldier.id)]:
        helpers = [soldier for soldier in mine if _anyone_but(targets, soldier.id)]
        targets = _last(targets, helpers[0])
        strains = {each.id: stress_warning(legion, [each], 1) for each in helpers}
        helper = _who(helpers, label="Helper", warning=strains.get)
        warning = stress_warning(legion, helpers, 1) if all(strains.values()) else None
        yield Offer("assist", "Assist, for 1 stress", {}, (helper, _who(targets, "target", "Helped")), warning=warning)
    if mine:
        cost = integer_input("stress", "Stress", FLASHBACK_SPAN, required=True)
        yield Offer("flashback", "Flashback", {}, (_who(mine), cost, _words("text", "What happened", required=True)))


def _running(legion: Legion, active: Sequence[Soldier]) -> Iterator[Offer]:
    if active and has_room_for_consequence(legion):
        yield Offer("inflict", "Inflict a consequence", {}, (_who(active), *_WEIGHTS, _words("text", "What it is")))
    yield _PASS_TIME
    yield Offer("advance", "Advance the Legion", {}, (_HORSES,), legion.tracks.pressure)


def _last(soldiers: Sequence[Soldier], clashing: Soldier) -> list[Soldier]:
    """With the one that the form's other choice starts on at the end, so that its first values work together."""
    return sorted(soldiers, key=lambda soldier: soldier is clashing)


def _anyone_but(soldiers: Sequence[Soldier], character: int) -> bool:
    return any(soldier.id != character for soldier in soldiers)
