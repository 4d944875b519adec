"""Answering an open choice."""

from dataclasses import replace

from domain.core.errors import Refused, malformed
from domain.core.game import Result, require_meant
from domain.core.log import Telling
from domain.core.wording import listed, sentences
from domain.devils_dice.character import MENDED_BY, ratings_told
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.options import PRICE_CHOICES, USUAL_PRICE, Option, options_of
from domain.devils_dice.pending import prompt_after
from domain.devils_dice.state import Debt, SessionState


def choose(session: SessionState, option_id: str, amount: int | None, for_seq: int | None) -> Result[SessionState]:
    choice = session.engine.choice
    require_meant(for_seq, choice.seq if choice else None)
    if choice is None:
        raise Refused("no-choice", "No choice is open. See `next` for what can be done.")
    if amount is not None and choice.kind not in PRICE_CHOICES:
        raise malformed("amount", "Only a price's cost takes an amount; the move sets this one. Leave it out.")
    options = {option.id: option for option in options_of(session, choice, amount or USUAL_PRICE)}
    if option_id not in options:
        raise Refused("option-not-offered", f"That option is not on offer. Choose {listed(options, 'or')}.")
    option = options[option_id]
    promised = MENDED_BY[choice.attribute] if choice.attribute and option.id == "sign-contract" else None
    after = _shifted(session, option).noting(
        choice=None, bargain=None, debt=Debt("sign-a-contract", promised) if promised else None
    )
    ratings = ratings_told(session.kassandra, after.kassandra)
    told = sentences(option.told, ratings)
    beat = "night-out" if choice.kind == "night-out" else option.id
    telling = Telling(beats=(beat,), toll=ratings or None, thread=choice.seq)
    understood = {"amount": amount or USUAL_PRICE} if choice.kind in PRICE_CHOICES and option.shifts else {}
    return Result(
        after, SessionReport(summary=sentences(told, prompt_after(after)), brief=told, telling=telling), understood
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
