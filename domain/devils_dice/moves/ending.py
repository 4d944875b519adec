"""Why she made the deal. The action roll that follows is her one shot at getting out of it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from domain.core.log import Telling
from domain.core.moves import words
from domain.core.offers import Offer
from domain.core.turns import Result, Turn
from domain.core.wording import clip, stopped
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.moves.base import Now, SessionMove
from domain.devils_dice.pending import may_end, pending_in, refusal
from domain.devils_dice.state import Ending, SessionState


class EndingRequest(SessionMove, id="ending", title="Begin the ending", path="/ending", operation="beginEnding"):
    """Says why she made the deal. One action move then decides whether she gets out with her soul."""

    example = {"reason": "It was my sister's name on the contract, and I crossed it out."}

    reason: Annotated[str, words("Why you made the deal")]

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if may_end(now.session, now.pending):
            yield cls.offer("End the story: say why you made the deal")

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        if not may_end(session, pending_in(session)):
            raise refusal(session)
        session = replace(session, phase="escape", ending=Ending(self.reason, None)).noting(bargain=None)
        summary = (
            f"Now you remember why you made the deal: {stopped(clip(self.reason, 700))} "
            "The Devil has stopped smiling. You get one move to get out of here with your soul."
        )
        telling = Telling(heading="Why you made the deal", said=stopped(self.reason), beats=("confession",))
        return Result(
            session,
            SessionReport(summary=summary, brief=f"Why you made the deal: {stopped(self.reason)}", telling=telling),
        )
