"""The moves that risk no consequence: assisting, flashbacks and fortune rolls."""

from dataclasses import replace

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.soldier import stressed
from domain.band_of_blades.state import CampaignState
from domain.band_of_blades.telling import aftermath, quoted, telling_of, told
from domain.core.access import Caller
from domain.core.errors import Refused
from domain.core.game import Result, Turn
from domain.core.rolls import OUTCOME_NAMES, Outcome, Source, dice_told, faces_told, roll_pool
from domain.core.wording import clip, sentences, stopped

FLASHBACK_SPAN = range(3)
TICKS: dict[Outcome, int] = {"failure": 1, "mixed": 2, "success": 3, "critical": 5}
_FORTUNES: dict[Outcome, str] = {
    "failure": "it goes badly",
    "mixed": "it goes partly your way",
    "success": "it goes well",
    "critical": "it could hardly go better",
}


def assist(legion: CampaignState, caller: Caller, character: int, target: int) -> Result[CampaignState]:
    helper, helped = legion.played_by(caller, character), legion.active(target)
    if helper is helped:
        raise Refused("same-character", f"{helper.called} cannot assist themselves. Name someone else as the target.")
    if helped.assisted_by is not None:
        raise Refused("already-assisted", f"{helped.called} already has a helper, and one at a time is the limit.")
    after = legion.with_soldier(replace(helped, assisted_by=helper.id)).with_soldier(
        stressed(helper, 1, legion.trauma_on)
    )
    return told(
        legion,
        after,
        f"{helper.called} assists {helped.called}, for +1 die on their next roll.",
        said=f"{helper.called} lent {helped.called} a hand.",
    )


def flash_back(legion: CampaignState, caller: Caller, character: int, stress: int, text: str) -> Result[CampaignState]:
    soldier = legion.played_by(caller, character)
    after = legion.with_soldier(stressed(soldier, stress, legion.trauma_on))
    lead, cost = f"{soldier.called} flashes back:", aftermath(legion, after)
    report = CampaignReport(
        summary=sentences(lead, quoted(text, 700), cost),
        brief=sentences(lead, stopped(text), cost),
        telling=telling_of(
            legion, after, heading=lead[:-1], said=stopped(text), beats=("flashback",), who=soldier.called
        ),
    )
    return Result(after, report)


def roll_fortune(
    legion: CampaignState, turn: Turn, pool: int, question: str | None, clock: int | None = None
) -> Result[CampaignState]:
    legion.require_clock(clock)
    roll = roll_pool([Source("fortune", pool)], turn.dice)
    after = legion.ticking(clock, TICKS[roll.outcome])
    outcome = f"A {OUTCOME_NAMES[roll.outcome]}"
    summary = sentences(
        f"Fortune roll, {dice_told(roll)}.",
        question and f"“{clip(question, 700)}”",
        f"{outcome}: {_FORTUNES[roll.outcome]}.",
        aftermath(legion, after),
    )
    brief = sentences(
        "Fortune:", question and f"“{question}”", f"{outcome} ({faces_told(roll)}).", aftermath(legion, after)
    )
    beats = ("fortune", f"fortune:{roll.outcome}") if question else ()
    telling = telling_of(legion, after, heading="Fortune", said=question and f"“{question}”", beats=beats)
    return Result(after, CampaignReport(summary=summary, brief=brief, roll=roll, telling=telling))
