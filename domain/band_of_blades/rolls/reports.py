"""What an action roll says of itself."""

from collections.abc import Sequence

from domain.band_of_blades.entry import Assessment, CampaignReport, MemberRoll
from domain.band_of_blades.legion.declarations import Benefit
from domain.band_of_blades.legion.soldier import Soldier
from domain.band_of_blades.legion.state import CampaignState, Consequence, Setup
from domain.band_of_blades.phrases import upshot
from domain.band_of_blades.rolls.before_the_dice import Attempt, Bargain
from domain.band_of_blades.rolls.summaries import (
    aftermath,
    consequence_told,
    price_told,
    quoted,
    roll_told,
    telling_of,
    working,
)
from domain.core.rolls import OUTCOME_NAMES, Roll, faces_told
from domain.core.wording import clip, listed, sentences, stopped


def setup_told(setup: Setup | None, benefit: Benefit | None) -> str | None:
    if setup:
        return f"Setup {setup.id} is ready: {'a safer position' if benefit == 'position' else '+1 effect'} for a roll."
    return "The setup comes to nothing." if benefit else None


def report_roll(
    before: CampaignState,
    after: CampaignState,
    attempt: Attempt,
    rolls: Sequence[Roll],
    best: Roll,
    assessment: Assessment,
    gain: str | None,
    consequence: Consequence | None,
) -> CampaignReport:
    team = [before.active(effort.character) for effort in (attempt, *attempt.members)]
    action, outcome, bargain = attempt.action.title(), OUTCOME_NAMES[best.outcome], attempt.bargain
    lead = f"{team[0].called} {'leads' if attempt.members else 'rolls'} {action}"
    opener = f"{lead} {roll_told(best)}"
    if attempt.members:
        each = "; ".join(f"{soldier.called} {faces_told(roll)}" for soldier, roll in zip(team, rolls, strict=True))
        opener = f"{lead} ({clip(each, 200)}). The best is a {outcome}."
    price = _price_told(before, bargain) if bargain else None
    hanging = consequence_told(after, consequence) if consequence else None
    costs = aftermath(before, after)
    with_whom = f", with {listed(soldier.called for soldier in team[1:])}" if attempt.members else ""
    return CampaignReport(
        summary=sentences(
            opener, working(assessment, with_effect=best.outcome != "failure"), gain, hanging, costs, price
        ),
        brief=sentences(
            f"{lead}{with_whom}:",
            attempt.goal and stopped(attempt.goal),
            f"{assessment.position.title()}, and a {outcome} ({faces_told(best)}).",
            gain,
            price,
            costs,
        ),
        roll=best,
        rolls=_by_member(team, rolls) if attempt.members else None,
        assessment=assessment,
        telling=telling_of(
            before,
            after,
            heading=f"{lead}{with_whom} ({assessment.position})",
            said=f"“{stopped(attempt.goal)}”" if attempt.goal and attempt.goal.strip() else None,
            beats=(attempt.action, best.outcome),
            who=clip(listed(soldier.called for soldier in team), 200),
            toll=sentences(gain, price, costs) or None,
            upshot=sentences(quoted(bargain.text if bargain else None), *upshot(before, after)) or None,
            thread=consequence.id if consequence else None,
        ),
    )


def _price_told(legion: CampaignState, bargain: Bargain) -> str:
    words = f" ({clip(bargain.text, 100)})" if bargain.text else ""
    return f"The bargain's price: {price_told(legion, bargain)}{words}."


def _by_member(team: Sequence[Soldier], rolls: Sequence[Roll]) -> tuple[MemberRoll, ...]:
    return tuple(MemberRoll(**vars(roll), character=soldier.id) for soldier, roll in zip(team, rolls, strict=True))
