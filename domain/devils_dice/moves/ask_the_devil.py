"""The Devil's move Ask the Devil, which answers a question and changes nothing."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from domain.core.chance.dice import Dice
from domain.core.chance.rolls import Devil
from domain.core.history.log import Telling
from domain.core.play.inputs import Ask
from domain.core.play.moves import ask_for_words
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import add_full_stop, capitalise, clip, join_sentences
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.moves.by_method import MATCH_ADVICE, MoveByMethod, is_yes, roll_devils_dice
from domain.devils_dice.moves.rolling import TWIST_QUESTION
from domain.devils_dice.pending import build_phase_refusal
from domain.devils_dice.situation import SessionSituation
from domain.devils_dice.state import SessionState
from domain.oracles.catalogue import SPARK, YES_FROM, Likelihood, consult, describe_likelihood, describe_rolls

_QUOTED_LENGTH = 400
"""The most characters of a question, or of an answer, that a summary quotes."""
_USUAL_ODDS: Likelihood = "50-50"
_ODDS_LABELS = {odds: describe_likelihood(odds).capitalize() for odds in YES_FROM}


class AskTheDevil(MoveByMethod, id="ask-the-devil", title="Ask the Devil"):
    """When you can't remember, ask: for a yes or a no, for one of two options, or for a spark of an idea. Or just
    decide."""

    fills = ("answer", "devil", "oracle", "envision")
    guidance = "For whatever is out of her hands. If one answer is plainly the most interesting, take that one."
    example = {"question": "Is the door locked?", "odds": "likely"}
    form_order = ("question",)
    method_labels = {
        "yes-no": "yes or no",
        "pick-two": "one of two",
        "spark": "spark an idea",
        "conclusion": "decide for yourself",
    }
    methods_by_input = {"likely": "pick-two", "otherwise": "pick-two", "odds": "yes-no", "answer": "conclusion"}
    optional_inputs = ("odds",)
    methods_without_dice = ("conclusion",)
    phrases = {
        "ask": [
            "I ask the Devil. {said}",
            "I put it to the Devil. {said}",
            "I can't recall, but the Devil can. {said}",
            "The Devil rattles his dice. {said}",
            "One more question across the table. {said}",
            "The Devil is only too glad to remind me. {said}",
        ],
        "ask:match": [
            "And there is a twist in it.",
            "He seems to find that one very funny.",
            "It goes further than I think.",
        ],
    }

    method: Annotated[Literal["yes-no", "pick-two", "spark", "conclusion"], Ask()] = "yes-no"
    """With `yes-no`, the dice answer at the `odds`, and with `pick-two` they choose between `likely` and `otherwise`. A
    `spark` rolls four prompts for an idea. A `conclusion` logs your own `answer`, with no roll."""
    question: Annotated[
        str | None,
        ask_for_words(
            "Your question",
            blank=True,
            about="The entry and the journal quote this question. It does not affect the answer.",
        ),
    ] = None
    odds: Annotated[
        Likelihood | None,
        Ask(
            "The odds of a yes",
            labels=_ODDS_LABELS,
            suggests=_USUAL_ODDS,
            about="This says how likely a yes is, and is `50-50` by default. Only the method `yes-no` takes it.",
        ),
    ] = None
    answer: Annotated[
        str | None,
        ask_for_words(
            "The answer",
            about="Say what you have decided is true. The method `conclusion` requires it, and the others refuse it.",
        ),
    ] = None

    @classmethod
    def list_offers(cls, situation: SessionSituation) -> Iterator[Offer]:
        if _may_ask(situation.session):
            yield from cls.offer_each_method()

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        if not _may_ask(session):
            raise build_phase_refusal(session)
        if self.answer:
            return Result(session, self._build_report("You already know", self.answer))
        if self.likely and self.otherwise:
            return Result(session, self._pick_one_of_two(turn.dice, self.likely, self.otherwise))
        if self.method == "spark":
            return Result(session, self._strike_spark(turn.dice))
        odds = self.odds or _USUAL_ODDS
        return Result(session, self._answer_yes_or_no(turn.dice, odds), understood={"odds": odds})

    def _answer_yes_or_no(self, dice: Dice, odds: Likelihood) -> SessionReport:
        devil = roll_devils_dice(dice)
        answer = "yes" if is_yes(devil, odds) else "no"
        lead = f"At {describe_likelihood(odds)} odds he rolls {devil.value}"
        return replace(self._build_report(lead, capitalise(answer), devil), answer=answer)

    def _pick_one_of_two(self, dice: Dice, likely: str, otherwise: str) -> SessionReport:
        devil = roll_devils_dice(dice)
        if is_yes(devil, "likely"):
            return self._build_report(f"He rolls {devil.value} and picks the likely one", likely, devil)
        return self._build_report(f"He rolls {devil.value} and picks the long shot", otherwise, devil)

    def _strike_spark(self, dice: Dice) -> SessionReport:
        roll = consult(SPARK, dice)
        report = self._build_report(f"He strikes a spark ({describe_rolls(roll)})", roll.text)
        return replace(report, answer=None, oracle=roll)

    def _build_report(self, lead: str, answer: str, devil: Devil | None = None) -> SessionReport:
        """Builds the account of an answer. `lead` says how the answer was reached."""
        if self.question:
            opening = f"Ask the Devil: “{clip(self.question, _QUOTED_LENGTH)}”"
            exchange = f"“{self.question}” {add_full_stop(answer)}"
        else:
            opening = "Ask the Devil."
            exchange = add_full_stop(answer)

        beats: tuple[str, ...] = ("ask",)
        advice = None
        twist_question = None
        if devil and devil.match:
            beats += ("ask:match",)
            advice = MATCH_ADVICE
            twist_question = TWIST_QUESTION

        if self.question:
            telling = Telling(heading="Ask the Devil", said=exchange, beats=beats)
        else:
            # With no question, an answer means nothing to a reader of the story, which leaves a toll out.
            telling = Telling(heading="Ask the Devil", toll=exchange)

        return SessionReport(
            summary=join_sentences(opening, f"{lead}: {add_full_stop(clip(answer, _QUOTED_LENGTH))}", advice),
            brief=join_sentences("Ask the Devil:", exchange, advice),
            answer=answer,
            devil=devil,
            envision=twist_question,
            telling=telling,
        )


def _may_ask(session: SessionState) -> bool:
    return session.phase not in ("prologue", "ended")
