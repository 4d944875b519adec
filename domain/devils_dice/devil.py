"""The Devil's own two moves: Pay the Price and Ask the Devil."""

from domain.copies import changed
from domain.devils_dice._envisioning import twist_question
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.pending import may_ask, may_pay, out_of_phase, pending_in, prompt_after, refusal
from domain.devils_dice.story import ChoiceKind, OpenChoice, Story
from domain.dice import Dice
from domain.game import Result, Turn
from domain.log import Telling
from domain.oracles.catalogue import SPARK, YES_FROM, Likelihood, consult, likelihood_told, rolls_told
from domain.oracles.price import Price, roll_price
from domain.rolls import Devil, devil_at
from domain.wording import clip, sentences, stopped

_QUOTED = 400


def pay_by_table(story: Story, turn: Turn) -> Result[Story]:
    prices, roll = roll_price(turn.dice)
    lead = "Pay the Price, rolled again" if story.engine.choice else "Pay the Price"
    summary = f"{lead} ({clip(rolls_told(roll), 80)}): {roll.text}"
    report = SessionReport(summary=summary, brief=f"Pay the Price: {roll.text}", price=prices)
    return _pay(story, turn, "rolled-price", report)


def pay_the_obvious(story: Story, turn: Turn, outcome: str) -> Result[Story]:
    return _pay(story, turn, "named-price", _named_price(outcome, "Pay the Price"))


def pay_one_of_two(story: Story, turn: Turn, likely: str, otherwise: str) -> Result[Story]:
    devil, yes = _yes(turn.dice, "likely")
    report = _named_price(likely if yes else otherwise, f"Pay the Price, the Devil's pick ({devil.value})")
    return _pay(
        story,
        turn,
        "named-price",
        changed(report, summary=sentences(report.summary, _twist(devil)), devil=devil, envision=twist_question(devil)),
    )


def ask_yes_or_no(story: Story, turn: Turn, question: str | None, odds: Likelihood) -> Result[Story]:
    devil, yes = _yes(turn.dice, odds)
    how = f"At {likelihood_told(odds)} odds he rolls {devil.value}"
    report = _answered(question, how, "Yes" if yes else "No", devil)
    return _ask(story, changed(report, answer="yes" if yes else "no"))


def ask_one_of_two(story: Story, turn: Turn, question: str | None, likely: str, otherwise: str) -> Result[Story]:
    devil, yes = _yes(turn.dice, "likely")
    how = f"He rolls {devil.value} and picks the {'likely one' if yes else 'long shot'}"
    return _ask(story, _answered(question, how, likely if yes else otherwise, devil))


def ask_for_a_spark(story: Story, turn: Turn, question: str | None) -> Result[Story]:
    roll = consult(SPARK, turn.dice)
    report = _answered(question, f"He strikes a spark ({rolls_told(roll)})", roll.text)
    return _ask(story, changed(report, answer=None, oracle=roll))


def draw_conclusion(story: Story, question: str | None, answer: str) -> Result[Story]:
    return _ask(story, _answered(question, "You already know", answer))


def _pay(story: Story, turn: Turn, cost: ChoiceKind, report: SessionReport) -> Result[Story]:
    if not may_pay(story, pending_in(story)):
        raise refusal(story)
    brief = f"No, not that. {report.brief}" if story.engine.choice else report.brief
    prices = [f"{stopped(price.text)}{' Worse than that, even.' * price.worse}" for price in report.price or ()]
    again = "No, not that." if story.engine.choice else None
    telling = Telling(heading="Pay the Price", said=sentences(again, *prices), thread=turn.seq)
    story = story.noting(choice=OpenChoice(cost, turn.seq, None), debt=None, bargain=None)
    summary = sentences(report.summary, prompt_after(story))
    return Result(story, changed(report, summary=summary, brief=brief, telling=telling))


def _ask(story: Story, report: SessionReport) -> Result[Story]:
    if not may_ask(story):
        raise out_of_phase(story)
    return Result(story, report)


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
