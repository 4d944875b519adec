"""The move that answers an open choice, whichever move opened it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from domain.core import limits
from domain.core.errors import RuleConflict, make_field_error
from domain.core.history.log import Telling
from domain.core.play.forms import Fixed, Narrowing, Only
from domain.core.play.inputs import Ask
from domain.core.play.moves import ask_for_seq
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext, require_current_seq
from domain.core.text.wording import format_list, join_sentences, list_ids
from domain.devils_dice.catalogue import CHOICES
from domain.devils_dice.character import MAX_STAT, MENDED_BY, Attribute, describe_rating_changes
from domain.devils_dice.choices import USUAL_PRICE, ChoiceOption, build_cost
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.moves.base import SessionMove
from domain.devils_dice.pending import find_prompt, warn_of_crisis
from domain.devils_dice.situation import SessionSituation
from domain.devils_dice.state import Debt, OpenChoice, SessionState

_AMOUNTS = range(1, 4)


class ChoiceRequest(SessionMove, id="choice", title="Make the open choice", path="/choice", operation="makeChoice"):
    """Picks one option of the choice that the last move asked for."""

    conflicts = ["no-choice", "option-not-offered", "stale-action"]
    example = {"option": "lose-health"}
    # These tell the costs that many choices share. Any other option's phrases are on the move that offers it.
    phrases = {
        "lose-health": [
            "I get hurt.",
            "I pay for it in pain.",
            "I am the worse for wear.",
            "My body keeps the receipt.",
        ],
        "lose-soul": [
            "It shakes me.",
            "It takes some of my nerve.",
            "I like people a little less after that.",
            "Something in me goes quiet.",
        ],
        "lose-gear": [
            "It costs me some of my kit.",
            "My pockets are lighter for it.",
            "I have less to work with now.",
        ],
        "lose-vices": [
            "It eats into my vices.",
            "I have fewer comforts left.",
            "My bad habits go on short rations.",
        ],
        "gain-resonance": [
            "Something from the other side gets into me.",
            "The strangeness in my blood gets louder.",
            "I am a little less of this world.",
            "The veil wears a little thinner.",
        ],
    }

    option: Annotated[
        str,
        Ask(
            "Option",
            length=limits.NAME,
            typed=False,
            reads_as="slug",
            about="Send the `id` of one of the session's `pending.options`.",
        ),
    ]
    amount: Annotated[
        int | None,
        Ask(
            "By how much",
            _AMOUNTS,
            suggests=USUAL_PRICE,
            about="The cost takes this many points of the attribute, or 2 by default. Only the choice after Pay the "
            "Price takes it.",
        ),
    ] = None
    for_seq: Annotated[
        int | None,
        ask_for_seq(
            "Send the seq of the entry that opened the choice. If that choice is no longer open, the answer "
            "is 409 `stale-action`."
        ),
    ] = None

    @classmethod
    def list_offers(cls, situation: SessionSituation) -> Iterator[Offer]:
        """Yields one offer for each option of the open choice."""
        session = situation.session
        open_choice = session.engine.choice
        if open_choice is None:
            return
        choice = CHOICES[open_choice.kind]
        for option in choice.list_options(session, open_choice, USUAL_PRICE):
            amount: Narrowing = False
            if choice.takes_amount and option.cost_attribute:
                amount = Only(list(_AMOUNTS), warning=partial(_warn_of_cost, session, option.cost_attribute))
            yield cls.offer(
                option.label,
                way=option.id,
                warning=_warn_of_option(session, option),
                option=Fixed(option.id),
                for_seq=Fixed(open_choice.seq),
                amount=amount,
            )

    @classmethod
    def adapt_for_replay(cls, request: Mapping[str, Any], session: SessionState) -> Mapping[str, Any] | None:
        """Repeats the request only while a choice is open, and only if it does not name another."""
        open_choice = session.engine.choice
        if open_choice and request.get("for_seq") in (None, open_choice.seq):
            return request
        return None

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        open_choice = session.engine.choice
        require_current_seq(self.for_seq, open_choice.seq if open_choice else None)
        if open_choice is None:
            raise RuleConflict("no-choice", "No choice is open. See `next` for what can be done.")
        choice = CHOICES[open_choice.kind]
        if self.amount is not None and not choice.takes_amount:
            raise make_field_error(
                "amount", "You cannot set an amount for this choice, because the move sets it. Leave the amount out."
            )
        amount = self.amount or USUAL_PRICE
        option = self._pick_option(choice.list_options(session, open_choice, amount))
        after = _apply_option(session, open_choice, option)

        toll = describe_rating_changes(session.kassandra, after.kassandra)
        brief = join_sentences(option.summary, toll)
        report = SessionReport(
            summary=join_sentences(brief, find_prompt(after)),
            brief=brief,
            telling=Telling(beats=(option.beat,), toll=toll, thread=open_choice.seq),
        )
        if choice.takes_amount and option.cost_attribute:
            return Result(after, report, understood={"amount": amount})
        return Result(after, report)

    def _pick_option(self, options: list[ChoiceOption]) -> ChoiceOption:
        """Returns the option that the request names, which must be one of these."""
        for option in options:
            if option.id == self.option:
                return option
        offered = list_ids([option.id for option in options], "or")
        raise RuleConflict("option-not-offered", f"That option is not on offer. Choose {offered}.")


def _apply_option(session: SessionState, open_choice: OpenChoice, option: ChoiceOption) -> SessionState:
    """Changes her attributes and closes the choice. The roll behind it can then no longer be bargained over."""
    for attribute, shift in option.shifts.items():
        if attribute == "resonance":
            session = session.with_more_resonance(shift)
        else:
            rating = session.kassandra[attribute] + shift
            session = replace(session, character=session.kassandra.with_rating(attribute, rating))
    debt = None
    if option.promises_contract and open_choice.attribute:
        debt = Debt(move="sign-a-contract", contact=MENDED_BY[open_choice.attribute])
    return session.with_engine(choice=None, bargain=None, debt=debt)


def _warn_of_option(session: SessionState, option: ChoiceOption) -> str | None:
    """Returns a warning if the option would bring on a crisis, or would raise only stats that are already full."""
    crisis_warning = warn_of_crisis(session, option.shifts)
    if crisis_warning:
        return crisis_warning
    if not option.shifts or "resonance" in option.shifts:
        return None
    if all(shift > 0 and session.kassandra[stat] == MAX_STAT for stat, shift in option.shifts.items()):
        return f"Your {format_list(option.shifts)} can go no higher, so this raises nothing."
    return None


def _warn_of_cost(session: SessionState, attribute: Attribute, points: int) -> str | None:
    return warn_of_crisis(session, build_cost(attribute, points).shifts)
