"""The move that begins the ending. The action roll after it is her one chance to get out of the deal."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from domain.core.history.log import Telling
from domain.core.play.inputs import Ask
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import add_full_stop, clip
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.moves.base import SessionMove
from domain.devils_dice.pending import Pending, build_refusal, find_pending
from domain.devils_dice.situation import SessionSituation
from domain.devils_dice.state import Ending, SessionState


class EndingRequest(SessionMove, id="ending", title="Begin the ending", path="/ending", operation="beginEnding"):
    """Begins the ending: say why Kassandra made her deal. One action move then decides whether she keeps her soul."""

    conflicts = ["pending"]
    example = {"reason": "It was my sister's name on the contract, and I crossed it out."}
    phrases = {
        "confession": [
            "Now I remember why I made the deal. {said} The Devil has stopped smiling.",
        ],
    }
    limits_from = Ending

    reason: Annotated[str, Ask("Why you made the deal", typed=True)]

    @classmethod
    def list_offers(cls, situation: SessionSituation) -> Iterator[Offer]:
        if _may_begin_ending(situation.session, situation.pending):
            yield cls.offer("End the story: say why you made the deal")

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        if not _may_begin_ending(session, find_pending(session)):
            raise build_refusal(session)
        ending = Ending(reason=self.reason, outcome=None)
        session = replace(session, phase="escape", ending=ending).with_engine(bargain=None)
        report = SessionReport(
            summary=(
                f"Now you remember why you made the deal: {add_full_stop(clip(self.reason, 700))} "
                "The Devil has stopped smiling. You get one move to get out of here with your soul."
            ),
            brief=f"Why you made the deal: {add_full_stop(self.reason)}",
            telling=Telling(heading="Why you made the deal", said=add_full_stop(self.reason), beats=("confession",)),
        )
        return Result(session, report)


def _may_begin_ending(session: SessionState, pending: Pending | None) -> bool:
    return session.phase in ("play", "reckoning") and pending is None
