"""Why she made the deal, and her one shot at getting out of it."""

from dataclasses import replace

from domain.devils_dice._envisioning import twist_question
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.pending import may_end, pending_in, refusal
from domain.devils_dice.rolling import report_roll, retold
from domain.devils_dice.story import ActionMove, Ending, Fate, Story
from domain.game import Result
from domain.log import Telling
from domain.rolls import Outcome, Roll
from domain.wording import capitalised, clip, stopped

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


def confess(story: Story, reason: str) -> Result[Story]:
    if not may_end(story, pending_in(story)):
        raise refusal(story)
    story = replace(story, phase="escape", ending=Ending(reason, None)).noting(bargain=None)
    summary = (
        f"Now you remember why you made the deal: {stopped(clip(reason, 700))} "
        "The Devil has stopped smiling. You get one move to get out of here with your soul."
    )
    telling = Telling(heading="Why you made the deal", said=stopped(reason), beats=("confession",))
    return Result(
        story, SessionReport(summary=summary, brief=f"Why you made the deal: {stopped(reason)}", telling=telling)
    )


def escape(story: Story, move: ActionMove, roll: Roll, subject: str) -> Result[Story]:
    fate = FATES[roll.outcome]
    ending = replace(story.ending, outcome=fate) if story.ending else None
    story = replace(story, phase="ended", foe=None, ending=ending).noting(streak=None)
    report = report_roll(story, move, roll, FATES_TOLD[fate], subject=subject)
    report = retold(report, said=capitalised(FATES_TOLD[fate]), beats=())
    return Result(story, replace(report, summary=f"{report.summary} The end.", envision=twist_question(roll.devil)))
