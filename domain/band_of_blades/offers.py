"""What each person at the table may do now. Each choice holds only what can work."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from domain.band_of_blades import inputs
from domain.band_of_blades.attempt import AMOUNT_SPAN, EFFECTS, FORTUNE_SPAN, POSITIONS
from domain.band_of_blades.consequences import (
    BY_SPAN,
    has_room_for_consequence,
    may_resist,
    may_use_armor,
    settlings_for,
    ticks_a_clock,
)
from domain.band_of_blades.inputs import clock_input, last, named, who, words
from domain.band_of_blades.march import horses_to_spend
from domain.band_of_blades.mission_offers import mission_moves
from domain.band_of_blades.order_offers import other_steps, rolls_of_attempts
from domain.band_of_blades.rolling import is_swamped
from domain.band_of_blades.soldier import ACTIONS, ATTRIBUTES, PLAYBOOKS, RATING_SPAN, SPANS, Soldier
from domain.band_of_blades.specialists import GRIT_DICE, ON_AN_ACTION, ready_action
from domain.band_of_blades.state import SEGMENT_SPAN, WEIGHT_SPAN, CampaignState, Consequence
from domain.band_of_blades.support import FLASHBACK_SPAN
from domain.band_of_blades.telling import weights_told
from domain.band_of_blades.warnings import amount_warning, bargain_warning, stress_warning, suffering_warning
from domain.core import limits
from domain.core.access import Caller
from domain.core.offers import LABEL_LENGTH, Input, Offer, choice_input, integer_input, text_input
from domain.core.wording import clip

BY_FORTUNE = "fortune"

_ACTION_OR_LUCK = choice_input("action", "Action", named([*ACTIONS, BY_FORTUNE]), required=True)
_ATTRIBUTE = choice_input("attribute", "Attribute", named(list(ATTRIBUTES)), required=True)
_FRAMING = (
    words("goal", "Goal"),
    choice_input("position", "Position", named(list(POSITIONS)), default="risky"),
    choice_input("effect", "Effect", named(list(EFFECTS)), default="standard"),
    *inputs.AGAINST,
)
_FORTUNE = (integer_input("pool", "Dice", FORTUNE_SPAN, required=True), words("question", "Question"))
_AMOUNTS = {amount: str(amount) for amount in AMOUNT_SPAN}
_STRESSES = {stress: str(stress) for stress in FLASHBACK_SPAN}
_PASS_TIME = Offer("pass-time", "Pass time: +1 time, +1 pressure")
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
        choice_input("playbook", "Playbook", named(list(PLAYBOOKS))),
        *(integer_input(f"actions.{action}", action.title(), RATING_SPAN) for action in ACTIONS),
        *(integer_input(name, name.title(), SPANS[name]) for name in ("threat", "scale", "armor")),
    ),
)
_ADD_CLOCK = Offer(
    "add-clock", "Add a clock", {}, (_NAME, integer_input("segments", "Segments", SEGMENT_SPAN, default=6))
)


def offers_in(legion: CampaignState, caller: Caller) -> list[Offer]:
    active = [soldier for soldier in legion.characters if soldier.status == "active"]
    mine = [soldier for soldier in active if caller.acts_for(soldier.id)]
    free = [soldier for soldier in mine if not is_swamped(legion, soldier.id) and has_room_for_consequence(legion)]
    is_master, sets_terms = caller.role == "owner", legion.house_rules.allows(caller, "terms")
    answers = list(_answers(legion, caller, mine))
    moves = [
        *(_rolls(legion, mine, free) if sets_terms else ()),
        *_support(legion, active, mine),
        Offer(
            "fortune-roll",
            "Fortune roll",
            {},
            (*_FORTUNE, *clock_input(legion.clocks if sets_terms else (), "clock", "Clock to tick")),
        ),
        *(_running(legion, active) if is_master else ()),
    ]
    steps, rolls = other_steps(legion, caller, mine, free), rolls_of_attempts(legion, free)
    missions, adding = mission_moves(legion, caller, active, mine), list(_adding(legion)) if is_master else []
    first = [] if active else [each for each in adding if each is _ADD_CHARACTER]
    return [*first, *answers, *rolls, *steps, *moves, *missions, *adding[len(first) :]]


def _which(legion: CampaignState, consequences: Sequence[Consequence]) -> Input:
    labels = {each.id: _consequence_label(legion, each) for each in consequences}
    return choice_input("consequence", "Consequence", labels, required=True)


def _consequence_label(legion: CampaignState, consequence: Consequence) -> str:
    return f"{legion.active(consequence.character).called}, no. {consequence.id}: {weights_told(consequence)}"


def _answers(legion: CampaignState, caller: Caller, mine: Sequence[Soldier]) -> Iterator[Offer]:
    faced = [each for each in legion.consequences if caller.acts_for(each.character)]
    for consequence in [each for each in faced if settlings_for(caller, each)]:
        yield _suffering(legion, caller, consequence)
    if unresisted := [each for each in faced if may_resist(legion, each)]:
        bonus = [inputs.BONUS_DICE] if legion.house_rules.allows(caller, "terms") else []
        by = [integer_input("by", "Reduce it by", BY_SPAN, default=1)] if caller.role == "owner" else []
        ready = (ready_action(legion.active(each.character)) for each in unresisted)
        grit = inputs.specialist_input(ready, {"grit": f"+{GRIT_DICE} dice"})
        yield Offer("resist", "Resist", {}, (_which(legion, unresisted), _ATTRIBUTE, *grit, *bonus, *by))
    if armored := [each for each in faced if may_use_armor(legion, each)]:
        yield Offer("use-armor", "Use armor", {}, (_which(legion, armored),))
    exposed = [each for each in legion.consequences if not each.resisted and _anyone_but(mine, each.character)]
    if exposed:
        protectors = [soldier for soldier in mine if any(each.character != soldier.id for each in exposed)]
        protector = who(last(protectors, exposed[0].character), label="Protector")
        yield Offer("protect", "Protect someone", {}, (_which(legion, exposed), protector))


def _suffering(legion: CampaignState, caller: Caller, consequence: Consequence) -> Offer:
    warnings = {each: suffering_warning(legion, consequence, each) for each in settlings_for(caller, consequence)}
    option = choice_input("option", "What happens", named(list(warnings)), required=True, warning=warnings.get)
    fields = [
        option,
        words("text", "In a few words"),
        *clock_input(
            legion.clocks if ticks_a_clock(consequence, warnings) else (), "clock", "Clock that a complication ticks"
        ),
    ]
    if caller.role == "owner" and len(consequence.options) > 1:
        fields.append(choice_input("also", "And also", named(consequence.options), multiple=True, warning=warnings.get))
    label = clip(f"Suffer: {_consequence_label(legion, consequence)}", LABEL_LENGTH)
    warning = next(filter(None, warnings.values()), None)
    return Offer(f"suffer:{consequence.id}", label, {"consequence": consequence.id}, tuple(fields), warning=warning)


def _rolls(legion: CampaignState, mine: Sequence[Soldier], free: Sequence[Soldier]) -> Iterator[Offer]:
    ticks, extras = clock_input(legion.clocks, "clock", "Clock to tick"), _extras(legion, free)
    if free:
        yield Offer("action-roll", "Action roll", {}, (who(free), inputs.ACTION, *ticks, *extras))
    if free and (others := [soldier for soldier in mine if _anyone_but(free, soldier.id)]):
        members = replace(who(last(others, free[0].id), "members.character", "The rest of the team"), multiple=True)
        yield Offer("teamwork", "Teamwork", {}, (who(free, label="Leader"), members, inputs.ACTION, *ticks, *extras))
    if mine and len(legion.setups) < limits.OF_EACH:
        luck = integer_input("fortune", "Dice, where the action is Fortune", FORTUNE_SPAN, required=not free)
        by_action = (who(free), inputs.BENEFIT, _ACTION_OR_LUCK, luck, *extras)
        yield Offer("setup", "Set someone up", {}, by_action if free else (who(mine), inputs.BENEFIT, luck))


def _extras(legion: CampaignState, rollers: Sequence[Soldier]) -> list[Input]:
    warning = partial(bargain_warning, rollers)
    return [
        *_FRAMING,
        inputs.push_input(legion, rollers),
        *inputs.setup_input(legion),
        *inputs.specialist_input(map(ready_action, rollers), ON_AN_ACTION),
        inputs.POTENCY,
        inputs.TRADE,
        *inputs.EDGES,
        choice_input("bargain.price", "Devil's bargain, for +1 die", inputs.prices_in(legion), warning=warning),
        words("bargain.text", "The bargain, in a few words"),
        choice_input(
            "bargain.amount",
            "The bargain's harm, corruption or ticks",
            _AMOUNTS,
            warning=partial(amount_warning, rollers),
        ),
        *clock_input(legion.clocks, "bargain.clock", "The bargain's troublesome clock"),
    ]


def _support(legion: CampaignState, active: Sequence[Soldier], mine: Sequence[Soldier]) -> Iterator[Offer]:
    if targets := [soldier for soldier in active if soldier.assisted_by is None and _anyone_but(mine, soldier.id)]:
        helpers = [soldier for soldier in mine if _anyone_but(targets, soldier.id)]
        strains = {each.id: stress_warning(legion, [each], 1) for each in helpers}
        fields = (
            who(helpers, label="Helper", warning=strains.get),
            who(last(targets, helpers[0].id), "target", "Helped"),
        )
        warning = stress_warning(legion, helpers, 1) if all(strains.values()) else None
        yield Offer("assist", "Assist, for 1 stress", {}, fields, warning=warning)
    if mine:
        stress = choice_input(
            "stress", "Stress", _STRESSES, required=True, warning=partial(stress_warning, legion, mine)
        )
        yield Offer("flashback", "Flashback", {}, (who(mine), stress, words("text", "What happened", required=True)))


def _running(legion: CampaignState, active: Sequence[Soldier]) -> Iterator[Offer]:
    if active and has_room_for_consequence(legion):
        yield Offer("inflict", "Inflict a consequence", {}, (who(active), *_WEIGHTS, words("text", "What it is")))
    yield _PASS_TIME
    most = horses_to_spend(legion)
    horses = integer_input("horses", "Horses spent, for -1 die each", range(most + 1), default=0)
    yield Offer("advance", "Advance the Legion", {}, (horses,) if most else (), legion.tracks.pressure)


def _adding(legion: CampaignState) -> Iterator[Offer]:
    if len(legion.characters) < limits.OF_EACH:
        yield _ADD_CHARACTER
    if len(legion.clocks) < limits.OF_EACH:
        yield _ADD_CLOCK


def _anyone_but(soldiers: Sequence[Soldier], character: int) -> bool:
    return any(soldier.id != character for soldier in soldiers)
