"""The steps of the order of action that are open to one caller."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from domain.band_of_blades import inputs
from domain.band_of_blades.attempt import AMOUNT_SPAN, EFFECTS, POSITIONS, sources_for, specialist_helps
from domain.band_of_blades.declared import MOST_OFFERS, Against, OfferedBargain, OpenAttempt, Terms
from domain.band_of_blades.order import as_rolled, may_take
from domain.band_of_blades.soldier import Soldier
from domain.band_of_blades.specialists import ON_AN_ACTION, ready_action
from domain.band_of_blades.state import CampaignState
from domain.band_of_blades.telling import price_told
from domain.band_of_blades.warnings import bargain_warning
from domain.core import limits
from domain.core.access import Caller
from domain.core.offers import LABEL_LENGTH, Input, Offer, choice_input, integer_input
from domain.core.rolls import pool_of
from domain.core.wording import capitalised, clip

_TERMS = (
    choice_input("position", "Position", inputs.named(list(POSITIONS)), default="risky"),
    choice_input("effect", "Effect", inputs.named(list(EFFECTS)), default="standard"),
)
_DECLARING = (
    inputs.ACTION,
    inputs.words("goal", "Goal", required=True),
    replace(inputs.BENEFIT, label="As a setup, for", required=False),
)
_BARGAIN = (
    inputs.words("text", "The bargain, in a few words"),
    integer_input("amount", "Its harm, corruption or ticks", AMOUNT_SPAN, default=1),
)


def rolls_of_attempts(legion: CampaignState, free: Sequence[Soldier]) -> Iterator[Offer]:
    """`free` are the caller's characters who may roll."""
    soldiers = {each.id: each for each in free}
    for attempt in legion.attempts:
        has_room = not attempt.benefit or len(legion.setups) < limits.OF_EACH
        if attempt.terms and attempt.character in soldiers and has_room:
            soldier, terms = soldiers[attempt.character], attempt.terms
            # The push only keeps level 3 harm from refusing. It adds no die.
            pool = pool_of(sources_for(soldier, attempt.action, as_rolled(legion, attempt, push=("act",))))
            label = clip(
                f"Roll {soldier.called}'s {attempt.action.title()}: {terms.position}, {terms.effect}", LABEL_LENGTH
            )
            helps = specialist_helps(soldier, as_rolled(legion, attempt))
            choices = (
                inputs.push_input(legion, [soldier]),
                *_offers(legion, attempt),
                *inputs.setup_input(legion),
                *inputs.specialist_input([ready_action(soldier)] if helps else [], ON_AN_ACTION),
                inputs.TRADE,
            )
            yield Offer(f"roll:{attempt.id}", label, {"attempt": attempt.id, "for_seq": terms.seq}, choices, pool)


def other_steps(
    legion: CampaignState, caller: Caller, mine: Sequence[Soldier], free: Sequence[Soldier]
) -> Iterator[Offer]:
    attempts = legion.attempts
    labels = {each.id: _label(legion, each) for each in attempts}

    def which(among: Sequence[OpenAttempt]) -> Input:
        return choice_input("attempt", "Attempt", {each.id: labels[each.id] for each in among}, required=True)

    if attempts and caller.role == "owner":
        waiting_first = which(sorted(attempts, key=lambda each: each.terms is not None))
        clock = inputs.clock_input(legion.clocks, "clock", "Clock to tick")
        terms = (*_TERMS, *clock, *inputs.AGAINST, inputs.POTENCY, *inputs.EDGES)
        yield Offer("judge", "Judge: set position and effect", {}, (waiting_first, *terms))
        yield from (_judging_again(each.id, each.terms, labels[each.id], terms) for each in attempts if each.terms)
    if undeclared := [each for each in free if not legion.attempt_of(each.id)]:
        yield Offer("declare", "Declare an action", {}, (inputs.who(undeclared), *_DECLARING))
    if open_to_offers := [each for each in attempts if len(each.bargains) < MOST_OFFERS]:
        price = choice_input("price", "Its price", inputs.prices_in(legion), required=True)
        clock = inputs.clock_input(legion.clocks, "clock", "The troublesome clock")
        yield Offer("offer-bargain", "Offer a devil's bargain", {}, (which(open_to_offers), price, *_BARGAIN, *clock))
    if teams := [each for each in attempts if not each.benefit and any(one.id != each.character for one in mine)]:
        joiners = inputs.last(
            [one for one in mine if any(each.character != one.id for each in teams)], teams[0].character
        )
        yield Offer(
            "join",
            "Join as a team",
            {},
            (which(teams), inputs.who(joiners), inputs.push_input(legion, joiners, ("die", "act"))),
        )
    yield from _dropping(legion, caller, which)


def _judging_again(attempt: int, terms: Terms, label: str, fields: Sequence[Input]) -> Offer:
    """The present terms are in its body too, so that whatever is not sent stays as it is."""
    against = {name: value for name, value in vars(terms.against or Against()).items() if value is not None}
    present = vars(terms) | {"seq": None, "against": against or None, "ignore_harm": list(terms.ignore_harm) or None}
    flat: dict[str, Any] = present | {f"against.{name}": value for name, value in against.items()}
    return Offer(
        f"judge:{attempt}",
        clip(f"Judge again: {label}", LABEL_LENGTH),
        {"attempt": attempt} | {name: value for name, value in present.items() if value},
        tuple(each if each.multiple else replace(each, default=flat.get(each.name)) for each in fields),
    )


def _dropping(
    legion: CampaignState, caller: Caller, which: Callable[[Sequence[OpenAttempt]], Input]
) -> Iterator[Offer]:
    led = [each for each in legion.attempts if caller.acts_for(each.character)]
    droppable = [
        (each, one.character)
        for each in legion.attempts
        for one in each.members
        if each in led or caller.acts_for(one.character)
    ]
    members = [legion.active(number) for number in dict.fromkeys(number for _, number in droppable)]
    if among := list({each.id: each for each in [*led, *(attempt for attempt, _ in droppable)]}.values()):
        only = replace(inputs.who(members, label="Only this member"), required=not led)
        yield Offer("drop", "Drop an attempt, or drop out", {}, (which(among), *([only] if members else [])))


def _label(legion: CampaignState, attempt: OpenAttempt) -> str:
    goal = f": {attempt.goal}" if attempt.goal else ""
    return f"{clip(inputs.called(legion.active(attempt.character)), 64)}, {attempt.action.title()}{goal}"


def _offers(legion: CampaignState, attempt: OpenAttempt) -> list[Input]:
    soldier, offers = (
        legion.active(attempt.character),
        {each.id: each for each in attempt.bargains if may_take(legion, each)},
    )

    def warning(number: int) -> str | None:
        return bargain_warning([soldier], offers[number].price, offers[number].amount)

    labels = {number: _offer_label(legion, each) for number, each in offers.items()}
    return [choice_input("bargain", "Take a bargain, for +1 die", labels, warning=warning)] if offers else []


def _offer_label(legion: CampaignState, offer: OfferedBargain) -> str:
    return capitalised(price_told(legion, offer)) + (f": {offer.text}" if offer.text else "")
