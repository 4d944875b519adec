"""The Devil's Bargain, which improves the action that she has just rolled."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from domain.core.chance.rolls import OUTCOME_NAMES, OUTCOMES, Outcome, Roll
from domain.core.errors import RuleConflict
from domain.core.history.log import Telling
from domain.core.play.forms import Fixed
from domain.core.play.moves import ask_for_seq
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext, require_current_seq
from domain.core.text.wording import join_sentences
from domain.devils_dice.character import describe_rating_changes
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.moves.actions.base import ACTIONS_BY_ID, FIGHT_IS_OVER, describe_bonus
from domain.devils_dice.moves.base import SessionMove
from domain.devils_dice.moves.rolling import describe_twist
from domain.devils_dice.pending import build_refusal, find_prompt, warn_of_crisis
from domain.devils_dice.situation import SessionSituation
from domain.devils_dice.state import OpenBargain, SessionState


class DevilsBargain(SessionMove, id="devils-bargain", title="Devil's Bargain"):
    """Take 1 resonance, and the action you just rolled comes out one step better. Once for each roll."""

    conflicts = ["no-bargain", "stale-action", "pending"]
    fills = ("roll", "envision")
    menu_kind = "devil"
    phrases = {
        "bargain": [
            "Or so it would have gone. The Devil smiles, and I remember it differently.",
            "No. I nod to the Devil, and he deals that moment again.",
            "The Devil names his price, and the memory changes under me.",
            "I could live with that, but the Devil has a better version for sale.",
            "A little more of me goes on his tab, and it happens another way.",
        ],
    }

    for_seq: Annotated[
        int | None,
        ask_for_seq(
            "Send the seq of the roll that you mean to improve. If the offer is no longer for that roll, the "
            "answer is 409 `stale-action`."
        ),
    ] = None

    @classmethod
    def list_offers(cls, situation: SessionSituation) -> Iterator[Offer]:
        bargain = situation.session.engine.bargain
        if bargain is None:
            return
        better_outcome = _improve(bargain.roll.outcome)
        if better_outcome == "critical":
            gain = "a critical, for the story only"
        else:
            gain = f"a {OUTCOME_NAMES[better_outcome]}"
        yield cls.offer(
            f"Devil's Bargain: make it {gain} (+1 Resonance)",
            warning=warn_of_crisis(situation.session, {"resonance": 1}),
            for_seq=Fixed(bargain.seq),
        )

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        bargain = session.engine.bargain
        require_current_seq(self.for_seq, bargain.seq if bargain else None)
        if session.phase != "play":
            raise build_refusal(session)
        if bargain is None:
            raise RuleConflict(
                "no-bargain",
                "You can take a Devil's Bargain only straight after an action roll that was not a critical, and "
                "only once for each roll.",
            )

        action = ACTIONS_BY_ID[bargain.move]
        roll = replace(bargain.roll, outcome=_improve(bargain.roll.outcome))
        after = session.with_more_resonance(1).with_engine(bargain=None)
        after = action.apply_outcome(after, turn, roll.outcome, to_end_fight=bargain.to_end_fight)
        return Result(after, _build_report(session, after, bargain, roll, turn))


def _improve(outcome: Outcome) -> Outcome:
    """Returns the outcome that is one step better."""
    return OUTCOMES[OUTCOMES.index(outcome) + 1]


def _build_report(
    before: SessionState, after: SessionState, bargain: OpenBargain, roll: Roll, turn: TurnContext
) -> SessionReport:
    """Builds the account of a bargain, given the improved roll."""
    action = ACTIONS_BY_ID[bargain.move]
    toll = describe_rating_changes(before.kassandra, after.kassandra)
    improvement = f"Devil's Bargain: he smiles, and {action.spec.title} becomes a {OUTCOME_NAMES[roll.outcome]}"
    brief = join_sentences(f"{improvement}: {action.meanings[roll.outcome]}", toll)

    summary = brief
    beats = ("bargain", *action.list_beats_for(roll.outcome))
    got_away = bargain.to_end_fight and before.foe is not None and after.foe is None
    if got_away:
        summary = join_sentences(summary, FIGHT_IS_OVER)
        beats += ("end-fight",)

    foe_name = None
    if before.foe and bargain.move == "get-bloody":
        foe_name = before.foe.name

    return SessionReport(
        summary=join_sentences(summary, describe_bonus(after), describe_twist(roll), find_prompt(after)),
        brief=brief,
        roll=roll,
        envision=action.choose_question(roll),
        telling=Telling(heading="Devil's Bargain", beats=beats, who=foe_name, toll=toll, thread=turn.seq),
    )
