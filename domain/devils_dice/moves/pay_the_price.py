"""The Devil's move Pay the Price, which says what goes wrong and then asks what it costs."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from domain.core.chance.dice import Dice
from domain.core.history.log import Telling
from domain.core.play.inputs import Ask
from domain.core.play.moves import ask_for_words
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import add_full_stop, clip, join_sentences
from domain.devils_dice.catalogue import WhenOwed
from domain.devils_dice.choices import Choice, ChoiceOption, build_cost
from domain.devils_dice.entry import REROLL_OPENER, SessionReport
from domain.devils_dice.moves.by_method import MATCH_ADVICE, MoveByMethod, is_yes, roll_devils_dice
from domain.devils_dice.moves.rolling import TWIST_QUESTION
from domain.devils_dice.pending import Pending, build_refusal, find_pending, find_prompt
from domain.devils_dice.situation import SessionSituation
from domain.devils_dice.state import OpenChoice, SessionState
from domain.oracles.catalogue import describe_rolls
from domain.oracles.price import Price, roll_price

WORSE = "Worse than that, even."
"""The sentence that follows a price which the table has made worse."""

_COSTS = (
    ChoiceOption(
        id="no-cost",
        label="No cost beyond the story",
        summary="It costs you nothing that shows on the sheet.",
        has_phrases=False,
    ),
    build_cost("health"),
    build_cost("soul"),
    build_cost("gear"),
    build_cost("vices"),
    build_cost("resonance"),
)
_ROLLED_PRICE = Choice(
    kind="rolled-price",
    prompt="Choose what that costs you, if anything, or roll again if it doesn't fit the scene.",
    options=_COSTS,
    takes_amount=True,
)
_NAMED_PRICE = Choice(
    kind="named-price",
    prompt="Choose what that costs you, if anything.",
    options=_COSTS,
    takes_amount=True,
)


class PayThePrice(MoveByMethod, id="pay-the-price", title="Pay the Price"):
    """Something goes wrong. Name it, let the Devil pick between two, or roll for it. Then say what it costs."""

    conflicts = ["pending"]
    fills = ("price", "devil", "envision")
    guidance = "Decide what happens in the story first. If it should show on the sheet, 2 points is the usual cost."
    example = {"method": "table"}
    method_labels = {"table": "roll for it", "obvious": "name it", "pick-two": "one of two"}
    methods_by_input = {"likely": "pick-two", "otherwise": "pick-two", "outcome": "obvious"}
    methods_without_dice = ("obvious",)
    choices = (_ROLLED_PRICE, _NAMED_PRICE)
    when_owed = WhenOwed(prompt="Now Pay the Price.")
    # It has no beats, because the story tells the price itself.
    phrases = {}

    method: Annotated[Literal["table", "obvious", "pick-two"], Ask()] = "table"
    """With `table`, the server rolls what goes wrong. With `obvious`, you name it in `outcome`. With `pick-two`, the
    dice choose between `likely` and `otherwise`."""
    outcome: Annotated[
        str | None,
        ask_for_words(
            "What goes wrong", about="Say what goes wrong. The method `obvious` requires it, and the others refuse it."
        ),
    ] = None

    @classmethod
    def list_offers(cls, situation: SessionSituation) -> Iterator[Offer]:
        if cls._is_open(situation.session, situation.pending):
            yield from cls.offer_each_method()

    @classmethod
    def _is_open(cls, session: SessionState, pending: Pending | None) -> bool:
        """Says whether a price may be paid. She may pay one that she owes, volunteer one, or replace a rolled one."""
        if session.engine.choice:
            return session.engine.choice.kind == _ROLLED_PRICE.kind
        if pending:
            return pending.move == cls.spec.id
        return session.phase == "play"

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        if not self._is_open(session, find_pending(session)):
            raise build_refusal(session)
        is_replacement = session.engine.choice is not None

        if self.outcome:
            choice = _NAMED_PRICE
            report = _report_named_price("Pay the Price", self.outcome)
        elif self.likely and self.otherwise:
            choice = _NAMED_PRICE
            report = _pick_one_of_two(turn.dice, self.likely, self.otherwise)
        else:
            choice = _ROLLED_PRICE
            report = _roll_on_table(turn.dice, is_replacement=is_replacement)

        open_choice = OpenChoice(kind=choice.kind, seq=turn.seq, attribute=None)
        session = session.with_engine(choice=open_choice, debt=None, bargain=None)

        opener = REROLL_OPENER if is_replacement else None
        said = join_sentences(opener, _describe_prices(report.price or ()))
        report = replace(
            report,
            summary=join_sentences(report.summary, find_prompt(session)),
            brief=join_sentences(opener, report.brief),
            telling=Telling(heading="Pay the Price", said=said, thread=turn.seq),
        )
        return Result(session, report)


def _report_named_price(lead: str, outcome: str) -> SessionReport:
    """Builds the account of a price in the player's own words. `lead` begins its summary."""
    return SessionReport(
        summary=f"{lead}: {add_full_stop(clip(outcome, 700))}",
        brief=f"Pay the Price: {add_full_stop(outcome)}",
        price=(Price(row=None, text=outcome, worse=False),),
    )


def _pick_one_of_two(dice: Dice, likely: str, otherwise: str) -> SessionReport:
    devil = roll_devils_dice(dice)
    outcome = likely if is_yes(devil, "likely") else otherwise
    report = _report_named_price(f"Pay the Price, the Devil's pick ({devil.value})", outcome)
    if devil.match:
        return replace(
            report, devil=devil, summary=join_sentences(report.summary, MATCH_ADVICE), envision=TWIST_QUESTION
        )
    return replace(report, devil=devil)


def _roll_on_table(dice: Dice, *, is_replacement: bool) -> SessionReport:
    prices, roll = roll_price(dice)
    lead = "Pay the Price"
    if is_replacement:
        lead += ", rolled again"
    return SessionReport(
        summary=f"{lead} ({clip(describe_rolls(roll), 80)}): {roll.text}",
        brief=f"Pay the Price: {roll.text}",
        price=prices,
    )


def _describe_prices(prices: tuple[Price, ...]) -> str:
    parts = []
    for price in prices:
        parts.append(add_full_stop(price.text))
        if price.worse:
            parts.append(WORSE)
    return join_sentences(*parts)
