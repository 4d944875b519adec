"""Answering an open choice."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from domain.core import limits
from domain.core.errors import Refused, malformed
from domain.core.forms import Fixed, Only
from domain.core.inputs import Ask
from domain.core.log import Telling
from domain.core.moves import meant_seq
from domain.core.offers import Offer
from domain.core.turns import Result, Turn, require_meant
from domain.core.wording import list_ids, listed, sentences
from domain.devils_dice.character import MENDED_BY, STAT_SPAN, ratings_told
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.moves.base import Now, SessionMove
from domain.devils_dice.options import PRICE_CHOICES, PRICE_SPAN, USUAL_PRICE, Option, options_of
from domain.devils_dice.pending import crisis_warning, prompt_after
from domain.devils_dice.state import Debt, OpenChoice, SessionState


class ChoiceRequest(SessionMove, id="choice", title="Make the open choice", path="/choice", operation="makeChoice"):
    """Answers the open choice."""

    example = {"option": "lose-health"}

    option: Annotated[
        str, Ask("Option", length=limits.NAME, typed=False, reads_as="slug", about="An id from `pending.options`.")
    ]
    amount: Annotated[
        int | None, Ask("By how much", PRICE_SPAN, suggests=USUAL_PRICE, about="For a price's cost only: 2 by default.")
    ] = None
    for_seq: Annotated[int | None, meant_seq("The entry that opened the choice you mean.")] = None

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        session, choice = now.session, now.session.engine.choice
        if choice is None:
            return
        for option in options_of(session, choice):
            warning = partial(_warning_at, session, choice, option.id)
            yield cls.offer(
                option.label,
                way=option.id,
                warning=crisis_warning(session, option.shifts) or _warn_of_no_gain(session, option),
                option=Fixed(option.id),
                for_seq=Fixed(choice.seq),
                amount=choice.kind in PRICE_CHOICES and bool(option.shifts) and Only(list(PRICE_SPAN), warning=warning),
            )

    @classmethod
    def recall(cls, request: Mapping[str, Any], session: SessionState) -> Mapping[str, Any] | None:
        choice = session.engine.choice
        return request if choice and request.get("for_seq") in (None, choice.seq) else None

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        choice = session.engine.choice
        require_meant(self.for_seq, choice.seq if choice else None)
        if choice is None:
            raise Refused("no-choice", "No choice is open. See `next` for what can be done.")
        if self.amount is not None and choice.kind not in PRICE_CHOICES:
            raise malformed("amount", "Only a price's cost takes an amount; the move sets this one. Leave it out.")
        options = {option.id: option for option in options_of(session, choice, self.amount or USUAL_PRICE)}
        if self.option not in options:
            raise Refused("option-not-offered", f"That option is not on offer. Choose {list_ids(options, 'or')}.")
        option = options[self.option]
        promised = MENDED_BY[choice.attribute] if choice.attribute and option.id == "sign-contract" else None
        after = _shifted(session, option).noting(
            choice=None, bargain=None, debt=Debt("sign-a-contract", promised) if promised else None
        )
        ratings = ratings_told(session.kassandra, after.kassandra)
        told = sentences(option.told, ratings)
        beat = "night-out" if choice.kind == "night-out" else option.id
        telling = Telling(beats=(beat,), toll=ratings or None, thread=choice.seq)
        understood = {"amount": self.amount or USUAL_PRICE} if choice.kind in PRICE_CHOICES and option.shifts else {}
        return Result(
            after, SessionReport(summary=sentences(told, prompt_after(after)), brief=told, telling=telling), understood
        )


def _warn_of_no_gain(session: SessionState, option: Option) -> str | None:
    if not option.shifts or "resonance" in option.shifts:
        return None
    if all(shift > 0 and session.kassandra[stat] == STAT_SPAN[-1] for stat, shift in option.shifts.items()):
        return f"Your {listed(option.shifts)} can go no higher, so this raises nothing."
    return None


def _warning_at(session: SessionState, choice: OpenChoice, option: str, amount: int) -> str | None:
    return crisis_warning(
        session, next(each.shifts for each in options_of(session, choice, amount) if each.id == option)
    )


def _shifted(session: SessionState, option: Option) -> SessionState:
    for attribute, shift in option.shifts.items():
        if attribute == "resonance":
            session = session.resonating(shift)
        else:
            session = replace(
                session, character=session.kassandra.rated(attribute, session.kassandra[attribute] + shift)
            )
    return session
