"""The Devil's own two moves: Pay the Price and Ask the Devil."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, ClassVar, Literal

from domain.core.copies import changed
from domain.core.dice import Dice
from domain.core.forms import Fixed, Only
from domain.core.inputs import Ask, WrongInput
from domain.core.log import Telling
from domain.core.moves import Rolling, words
from domain.core.offers import Offer
from domain.core.rolls import Devil, devil_at
from domain.core.turns import Result, Turn
from domain.core.wording import clip, sentences, stopped
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.moves.base import Now, SessionMove
from domain.devils_dice.moves.rolling import twist_question
from domain.devils_dice.pending import may_ask, may_pay, out_of_phase, pending_in, prompt_after, refusal
from domain.devils_dice.state import ChoiceKind, OpenChoice, SessionState
from domain.oracles.catalogue import SPARK, YES_FROM, Likelihood, consult, likelihood_told, rolls_told
from domain.oracles.price import Price, roll_price

_QUOTED = 400
_ODDS = {odds: likelihood_told(odds).capitalize() for odds in YES_FROM}


class _ByMethod(Rolling, SessionMove):
    """A move that can be made in several ways, each with inputs of its own."""

    on_the_menu = "devil"
    ways: ClassVar[Mapping[str, str]]
    """Each method's label."""
    method_of: ClassVar[Mapping[str, str]]
    """The method that each input belongs to."""

    method: Annotated[str, Ask(typed=False)]
    likely: Annotated[
        str | None, words("The likely one", about="For `pick-two`, and required there: the likely one.")
    ] = None
    otherwise: Annotated[
        str | None, words("The other one", about="For `pick-two`, and required there: the other one.")
    ] = None

    def check(self) -> None:
        for name, method in self.method_of.items():
            given = getattr(self, name) is not None
            if given and method != self.method:
                raise WrongInput(
                    name, why=f"belongs to another way of making this move. Leave it out, or send the method `{method}`"
                )
            if not given and method == self.method and name != "odds":
                raise WrongInput(
                    name, why=f"is required for this way of making the move. Send it with the method `{method}`"
                )

    @classmethod
    @cache
    def each_way(cls) -> list[Offer]:
        return [
            cls.offer(
                f"{cls.spec.title}: {label}",
                {name: own == way and Only(required=name != "odds") for name, own in cls.method_of.items()},
                way=way,
                rolls=way not in ("obvious", "conclusion"),
                method=Fixed(way),
            )
            for way, label in cls.ways.items()
        ]


class PayThePrice(_ByMethod, id="pay-the-price", title="Pay the Price"):
    """Something goes wrong. Name it, let the Devil pick between two, or roll for it. Then say what it costs."""

    guidance = "Decide what happens in the story first. If it should show on the sheet, 2 points is the usual cost."
    example = {"method": "table"}
    ways = {"table": "roll for it", "obvious": "name it", "pick-two": "one of two"}
    method_of = {"likely": "pick-two", "otherwise": "pick-two", "outcome": "obvious"}

    method: Annotated[Literal["table", "obvious", "pick-two"], Ask()] = "table"
    outcome: Annotated[
        str | None, words("What goes wrong", about="For `obvious`, and required there: what goes wrong.")
    ] = None

    @classmethod
    def offers(cls, now: Now) -> list[Offer]:
        return cls.each_way() if may_pay(now.session, now.pending) else []

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        if not may_pay(session, pending_in(session)):
            raise refusal(session)
        if self.outcome:
            return _pay(session, turn, "named-price", _named_price(self.outcome, "Pay the Price"))
        if self.likely and self.otherwise:
            return _pay_one_of_two(session, turn, self.likely, self.otherwise)
        prices, roll = roll_price(turn.dice)
        lead = "Pay the Price, rolled again" if session.engine.choice else "Pay the Price"
        summary = f"{lead} ({clip(rolls_told(roll), 80)}): {roll.text}"
        report = SessionReport(summary=summary, brief=f"Pay the Price: {roll.text}", price=prices)
        return _pay(session, turn, "rolled-price", report)


class AskTheDevil(_ByMethod, id="ask-the-devil", title="Ask the Devil"):
    """When you can't remember, ask: for a yes or a no, for one of two options, or for a spark of an idea. Or just
    decide."""

    guidance = "For whatever is out of her hands. If one answer is plainly the most interesting, take that one."
    example = {"question": "Is the door locked?", "odds": "likely"}
    form_order = ("question",)
    ways = {
        "yes-no": "yes or no",
        "pick-two": "one of two",
        "spark": "spark an idea",
        "conclusion": "decide for yourself",
    }
    method_of = {"likely": "pick-two", "otherwise": "pick-two", "odds": "yes-no", "answer": "conclusion"}

    method: Annotated[Literal["yes-no", "pick-two", "spark", "conclusion"], Ask()] = "yes-no"
    question: Annotated[str | None, words("Your question", blank=True)] = None
    odds: Annotated[
        Likelihood | None,
        Ask(
            "The odds of a yes",
            labels=_ODDS,
            suggests="50-50",
            about="For `yes-no`: the odds of a yes, `50-50` by default.",
        ),
    ] = None
    answer: Annotated[
        str | None, words("The answer", about="For `conclusion`, and required there: what she decides.")
    ] = None

    @classmethod
    def offers(cls, now: Now) -> list[Offer]:
        return cls.each_way() if may_ask(now.session) else []

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        if not may_ask(session):
            raise out_of_phase(session)
        if self.answer:
            return Result(session, _answered(self.question, "You already know", self.answer))
        if self.likely and self.otherwise:
            return Result(session, self._one_of_two(turn.dice, self.likely, self.otherwise))
        if self.method == "spark":
            return Result(session, self._spark(turn.dice))
        odds = self.odds or "50-50"
        return Result(session, self._yes_or_no(turn.dice, odds), {"odds": odds})

    def _yes_or_no(self, dice: Dice, odds: Likelihood) -> SessionReport:
        devil, yes = _yes(dice, odds)
        how = f"At {likelihood_told(odds)} odds he rolls {devil.value}"
        return changed(_answered(self.question, how, "Yes" if yes else "No", devil), answer="yes" if yes else "no")

    def _one_of_two(self, dice: Dice, likely: str, otherwise: str) -> SessionReport:
        devil, yes = _yes(dice, "likely")
        how = f"He rolls {devil.value} and picks the {'likely one' if yes else 'long shot'}"
        return _answered(self.question, how, likely if yes else otherwise, devil)

    def _spark(self, dice: Dice) -> SessionReport:
        roll = consult(SPARK, dice)
        report = _answered(self.question, f"He strikes a spark ({rolls_told(roll)})", roll.text)
        return changed(report, answer=None, oracle=roll)


def _pay_one_of_two(session: SessionState, turn: Turn, likely: str, otherwise: str) -> Result[SessionState]:
    devil, yes = _yes(turn.dice, "likely")
    report = _named_price(likely if yes else otherwise, f"Pay the Price, the Devil's pick ({devil.value})")
    return _pay(
        session,
        turn,
        "named-price",
        changed(report, summary=sentences(report.summary, _twist(devil)), devil=devil, envision=twist_question(devil)),
    )


def _pay(session: SessionState, turn: Turn, cost: ChoiceKind, report: SessionReport) -> Result[SessionState]:
    brief = f"No, not that. {report.brief}" if session.engine.choice else report.brief
    prices = [f"{stopped(price.text)}{' Worse than that, even.' * price.worse}" for price in report.price or ()]
    again = "No, not that." if session.engine.choice else None
    telling = Telling(heading="Pay the Price", said=sentences(again, *prices), thread=turn.seq)
    session = session.noting(choice=OpenChoice(cost, turn.seq, None), debt=None, bargain=None)
    summary = sentences(report.summary, prompt_after(session))
    return Result(session, changed(report, summary=summary, brief=brief, telling=telling))


def _yes(dice: Dice, odds: Likelihood) -> tuple[Devil, bool]:
    devil = devil_at(dice.roll(100))
    return devil, devil.value >= YES_FROM[odds]


def _named_price(outcome: str, lead: str) -> SessionReport:
    return SessionReport(
        summary=f"{lead}: {stopped(clip(outcome, 2 * _QUOTED - 100))}",
        brief=f"Pay the Price: {stopped(outcome)}",
        price=(Price(None, outcome, False),),
    )


def _answered(question: str | None, how: str, answer: str, devil: Devil | None = None) -> SessionReport:
    asked = f"Ask the Devil: “{clip(question, _QUOTED)}”" if question else "Ask the Devil."
    return SessionReport(
        summary=sentences(asked, f"{how}: {stopped(clip(answer, _QUOTED))}", _twist(devil)),
        brief=sentences("Ask the Devil:", question and f"“{question}”", stopped(answer), _twist(devil)),
        answer=answer,
        devil=devil,
        envision=twist_question(devil),
        telling=_telling(question, stopped(answer), is_match=bool(_twist(devil))),
    )


def _telling(question: str | None, answer: str, *, is_match: bool) -> Telling:
    if not question:
        # With no question, an answer means nothing to a reader of the story.
        return Telling(heading="Ask the Devil", toll=answer)
    beats = ("ask", "ask:match") if is_match else ("ask",)
    return Telling(heading="Ask the Devil", said=f"“{question}” {answer}", beats=beats)


def _twist(devil: Devil | None) -> str | None:
    return "His dice match: take it to an extreme, or give it a twist." if devil and devil.match else None
