"""Why she made the deal, and her one shot at getting out of it."""

from dataclasses import replace

from domain.core.game import Result
from domain.core.log import Telling
from domain.core.rolls import Outcome, Roll
from domain.core.wording import capitalised, clip, stopped
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.envisioning import twist_question
from domain.devils_dice.pending import may_end, pending_in, refusal
from domain.devils_dice.rolling import report_roll, retold
from domain.devils_dice.state import ActionMove, Ending, Fate, SessionState

FATES: dict[Outcome, Fate] = {
    "critical": "soul-regained",
    "success": "soul-regained",
    "mixed": "regained-at-a-cost",
    "failure": "soul-lost",
}
FATES_TOLD: dict[Fate, str] = {
    "soul-regained": "you walk out of the Crossroads with your soul, and leave the Devil the bill.",
    "regained-at-a-cost": "you get out with your soul, but he keeps something, and one day you'll find out what.",
    "soul-lost": "the door won't open. The Devil folds your contract into his pocket and orders another coffee.",
}


def confess(session: SessionState, reason: str) -> Result[SessionState]:
    if not may_end(session, pending_in(session)):
        raise refusal(session)
    session = replace(session, phase="escape", ending=Ending(reason, None)).noting(bargain=None)
    summary = (
        f"Now you remember why you made the deal: {stopped(clip(reason, 700))} "
        "The Devil has stopped smiling. You get one move to get out of here with your soul."
    )
    telling = Telling(heading="Why you made the deal", said=stopped(reason), beats=("confession",))
    return Result(
        session, SessionReport(summary=summary, brief=f"Why you made the deal: {stopped(reason)}", telling=telling)
    )


def escape(session: SessionState, move: ActionMove, roll: Roll, subject: str) -> Result[SessionState]:
    fate = FATES[roll.outcome]
    ending = replace(session.ending, outcome=fate) if session.ending else None
    session = replace(session, phase="ended", foe=None, ending=ending).noting(streak=None)
    report = report_roll(session, move, roll, FATES_TOLD[fate], subject=subject)
    report = retold(report, said=capitalised(FATES_TOLD[fate]), beats=())
    return Result(session, replace(report, summary=f"{report.summary} The end.", envision=twist_question(roll.devil)))
