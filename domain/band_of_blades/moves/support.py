"""The moves that risk no consequence: assisting, flashbacks and fortune rolls."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.legion.clocks import tick_clock
from domain.band_of_blades.legion.soldier import stressed
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.legion.tracks import TICKS
from domain.band_of_blades.moves.base import (
    CampaignMove,
    Character,
    Now,
    Pool,
    anyone_but,
    last,
    list_able,
    require_able,
    who,
)
from domain.band_of_blades.rolls.summaries import aftermath, quoted, telling_of, told
from domain.band_of_blades.rolls.warnings import stress_warning, warn_of_full_clock
from domain.core.errors import Refused
from domain.core.forms import Only
from domain.core.inputs import IDS, Ask, WrongInput
from domain.core.moves import MaybeSecret, Rolling, words
from domain.core.offers import Offer
from domain.core.rolls import OUTCOME_NAMES, Outcome, Source, dice_told, faces_told, roll_pool
from domain.core.turns import Result, Turn
from domain.core.wording import clip, sentences, stopped

_STRESSES = range(3)
_FORTUNES: dict[Outcome, str] = {
    "failure": "it goes badly",
    "mixed": "it goes partly your way",
    "success": "it goes well",
    "critical": "it could hardly go better",
}


class Assist(CampaignMove, id="assist", title="Assist"):
    """1 stress now, for +1 die on the target's next action, teamwork or setup roll."""

    example = {"character": 2, "target": 1}

    character: Annotated[int, Ask("Helper", IDS)]
    target: Annotated[int, Ask("Who is helped", IDS)]

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        able = list_able(now.mine)
        targets = [each for each in now.active if each.assisted_by is None and anyone_but(able, each.id)]
        if targets:
            helpers = [each for each in able if anyone_but(targets, each.id)]
            strains = {each.id: stress_warning(now.legion, [each], 1) for each in helpers}
            yield cls.offer(
                "Assist, for 1 stress",
                warning=stress_warning(now.legion, helpers, 1) if all(strains.values()) else None,
                character=Only(who(helpers), warning=strains.get),
                target=who(last(targets, helpers[0].id)),
            )

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        helper, helped = legion.played_by(turn.caller, self.character), legion.active(self.target)
        if helper is helped:
            raise Refused(
                "same-character", f"{helper.called} cannot assist themselves. Name someone else as the target."
            )
        require_able(helper, "assist")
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


class Flashback(CampaignMove, id="flashback", title="Flash back"):
    """Pays stress to have seen this coming. Any roll follows as a move of its own."""

    example = {"character": 1, "stress": 1, "text": "I cut the bridge ropes halfway through last night."}

    character: Character
    stress: Annotated[int, Ask("Stress", _STRESSES)]
    text: Annotated[str, words("What happened")]

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if now.mine:
            stress = Only(list(_STRESSES), warning=partial(stress_warning, now.legion, now.mine))
            yield cls.offer("Flashback", character=who(now.mine), stress=stress)

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        soldier = legion.played_by(turn.caller, self.character)
        after = legion.with_soldier(stressed(soldier, self.stress, legion.trauma_on))
        lead, cost = f"{soldier.called} flashes back:", aftermath(legion, after)
        report = CampaignReport(
            summary=sentences(lead, quoted(self.text, 700), cost),
            brief=sentences(lead, stopped(self.text), cost),
            telling=telling_of(
                legion, after, heading=lead[:-1], said=stopped(self.text), beats=("flashback",), who=soldier.called
            ),
        )
        return Result(after, report)


class FortuneRoll(MaybeSecret, Rolling, CampaignMove, id="fortune-roll", title="Make a fortune roll"):
    """A roll with no consequence."""

    example = {"pool": 2, "question": "Does the wall hold?"}

    pool: Pool
    question: Annotated[str | None, words("Question", blank=True)] = None
    clock: Annotated[int | None, Ask("Clock to tick", IDS, about="It gains 1, 2, 3 or 5 ticks.")] = None

    def check(self) -> None:
        super().check()
        if self.secret and self.clock:
            raise WrongInput(
                "clock", why="would give a secret roll away, since everyone sees it tick. Keep one of the two"
            )

    def house_rules_needed(self) -> tuple[str, ...]:
        return (*super().house_rules_needed(), *(["terms"] if self.clock else []))

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        yield cls.offer("Fortune roll", clock=now.sets_terms and now.clocks_to_tick)

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        legion.require_clock(self.clock)
        roll = roll_pool([Source("fortune", self.pool)], turn.dice)
        after = tick_clock(legion, self.clock, TICKS[roll.outcome])
        outcome = f"A {OUTCOME_NAMES[roll.outcome]}"
        summary = sentences(
            f"Fortune roll, {dice_told(roll)}.",
            self.question and f"“{clip(self.question, 700)}”",
            f"{outcome}: {_FORTUNES[roll.outcome]}.",
            aftermath(legion, after),
        )
        brief = sentences(
            "Fortune:",
            self.question and f"“{self.question}”",
            f"{outcome} ({faces_told(roll)}).",
            aftermath(legion, after),
        )
        beats = ("fortune", f"fortune:{roll.outcome}") if self.question else ()
        telling = telling_of(legion, after, heading="Fortune", said=self.question and f"“{self.question}”", beats=beats)
        advice = warn_of_full_clock(legion, self.clock)
        return Result(after, CampaignReport(summary=summary, brief=brief, advice=advice, roll=roll, telling=telling))
