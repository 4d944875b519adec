"""The Devil's own two moves: Pay the Price and Ask the Devil."""

from domain.core.copies import changed
from domain.core.dice import Dice
from domain.core.game import Result, Turn
from domain.core.log import Telling
from domain.core.rolls import Devil, devil_at
from domain.core.wording import clip, sentences, stopped
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.envisioning import twist_question
from domain.devils_dice.pending import may_ask, may_pay, out_of_phase, pending_in, prompt_after, refusal
from domain.devils_dice.state import ChoiceKind, OpenChoice, SessionState
from domain.oracles.catalogue import SPARK, YES_FROM, Likelihood, consult, likelihood_told, rolls_told
from domain.oracles.price import Price, roll_price

_QUOTED = 400


def pay_by_table(session: SessionState, turn: Turn) -> Result[SessionState]:
    prices, roll = roll_price(turn.dice)
    lead = "Pay the Price, rolled again" if session.engine.choice else "Pay the Price"
    summary = f"{lead} ({clip(rolls_told(roll), 80)}): {roll.text}"
    report = SessionReport(summary=summary, brief=f"Pay the Price: {roll.text}", price=prices)
    return _pay(session, turn, "rolled-price", report)


def pay_the_obvious(session: SessionState, turn: Turn, outcome: str) -> Result[SessionState]:
    return _pay(session, turn, "named-price", _named_price(outcome, "Pay the Price"))


def pay_one_of_two(session: SessionState, turn: Turn, likely: str, otherwise: str) -> Result[SessionState]:
    devil, yes = _yes(turn.dice, "likely")
    report = _named_price(likely if yes else otherwise, f"Pay the Price, the Devil's pick ({devil.value})")
    return _pay(
        session,
        turn,
        "named-price",
        changed(report, summary=sentences(report.summary, _twist(devil)), devil=devil, envision=twist_question(devil)),
    )


def ask_yes_or_no(session: SessionState, turn: Turn, question: str | None, odds: Likelihood) -> Result[SessionState]:
    devil, yes = _yes(turn.dice, odds)
    how = f"At {likelihood_told(odds)} odds he rolls {devil.value}"
    report = _answered(question, how, "Yes" if yes else "No", devil)
    return _ask(session, changed(report, answer="yes" if yes else "no"))


def ask_one_of_two(
    session: SessionState, turn: Turn, question: str | None, likely: str, otherwise: str
) -> Result[SessionState]:
    devil, yes = _yes(turn.dice, "likely")
    how = f"He rolls {devil.value} and picks the {'likely one' if yes else 'long shot'}"
    return _ask(session, _answered(question, how, likely if yes else otherwise, devil))


def ask_for_a_spark(session: SessionState, turn: Turn, question: str | None) -> Result[SessionState]:
    roll = consult(SPARK, turn.dice)
    report = _answered(question, f"He strikes a spark ({rolls_told(roll)})", roll.text)
    return _ask(session, changed(report, answer=None, oracle=roll))


def draw_conclusion(session: SessionState, question: str | None, answer: str) -> Result[SessionState]:
    return _ask(session, _answered(question, "You already know", answer))


def _pay(session: SessionState, turn: Turn, cost: ChoiceKind, report: SessionReport) -> Result[SessionState]:
    if not may_pay(session, pending_in(session)):
        raise refusal(session)
    brief = f"No, not that. {report.brief}" if session.engine.choice else report.brief
    prices = [f"{stopped(price.text)}{' Worse than that, even.' * price.worse}" for price in report.price or ()]
    again = "No, not that." if session.engine.choice else None
    telling = Telling(heading="Pay the Price", said=sentences(again, *prices), thread=turn.seq)
    session = session.noting(choice=OpenChoice(cost, turn.seq, None), debt=None, bargain=None)
    summary = sentences(report.summary, prompt_after(session))
    return Result(session, changed(report, summary=summary, brief=brief, telling=telling))


def _ask(session: SessionState, report: SessionReport) -> Result[SessionState]:
    if not may_ask(session):
        raise out_of_phase(session)
    return Result(session, report)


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
