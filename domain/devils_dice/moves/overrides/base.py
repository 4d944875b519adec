"""The parts that the overrides share."""

from domain.core.history.log import Telling
from domain.core.play.turns import Result
from domain.core.text.wording import join_sentences
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.moves.base import SessionMove
from domain.devils_dice.pending import build_phase_refusal, find_prompt
from domain.devils_dice.state import SessionState


class SessionEdit(SessionMove, method="PATCH", logged_as="edit", listed="also"):
    """A move that sets fields of the state by hand."""


def require_unfinished(session: SessionState) -> None:
    """Refuses to change a story that has ended."""
    if session.phase == "ended":
        raise build_phase_refusal(session)


def finish_override(
    before: SessionState, after: SessionState, brief: str | None, telling: Telling | None = None
) -> Result[SessionState]:
    """Builds the result of an override. `brief` says what changed, and is None if nothing did.

    Any change closes the Devil's Bargain. Without a `telling`, the change is in the full journal but not in the story.
    """
    if after != before:
        after = after.with_engine(bargain=None)
    if brief is None:
        return Result(after, SessionReport(summary=join_sentences("Nothing changes.", find_prompt(after))))
    if telling is None:
        telling = Telling(toll=brief)
    return Result(after, SessionReport(summary=join_sentences(brief, find_prompt(after)), brief=brief, telling=telling))
