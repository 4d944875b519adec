"""Holds the fortune roll, which leaves something to chance and risks no consequence."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.forms.roll_inputs import FORTUNE_POOLS
from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.clocks import FORTUNE_TICKS, tick_clock
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.base import CampaignMove
from domain.band_of_blades.reports.changes import describe_changes
from domain.band_of_blades.reports.results import complete_telling
from domain.band_of_blades.rolls.warnings import warn_of_full_clock
from domain.core.chance.rolls import OUTCOME_NAMES, OUTCOMES, Outcome, Source, describe_dice, describe_faces, roll_pool
from domain.core.history.log import Telling
from domain.core.play.inputs import IDS, Ask, WrongInput
from domain.core.play.moves import MaybeSecret, Rolling, ask_for_words
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import clip, join_sentences

_MEANINGS: dict[Outcome, str] = {
    "failure": "it goes badly",
    "mixed": "it goes partly your way",
    "success": "it goes well",
    "critical": "it could hardly go better",
}


class FortuneRoll(MaybeSecret, Rolling, CampaignMove, id="fortune-roll", title="Make a fortune roll"):
    """Rolls dice to see how something turns out. The roll has no consequence."""

    conflicts = ["unknown-clock"]
    fills = ("roll",)
    example = {"pool": 2, "question": "Does the wall hold?"}
    phrases = {
        "fortune": [
            "It was down to chance. {said}",
            "Fortune had to decide. {said}",
        ],
        "fortune:failure": [
            "It went badly.",
            "Fortune was elsewhere.",
        ],
        "fortune:mixed": [
            "It went partly the Legion's way.",
            "It could have been worse.",
        ],
        "fortune:success": [
            "It went well.",
            "Fortune smiled, thinly.",
        ],
        "fortune:critical": [
            "It could hardly have gone better.",
        ],
    }

    pool: Annotated[
        int,
        Ask(
            "Dice",
            FORTUNE_POOLS,
            about="Roll this many dice, and more for something that is more likely to go well. A pool of 0 rolls "
            "two and keeps the lower.",
        ),
    ]
    question: Annotated[
        str | None,
        ask_for_words("Question", blank=True, about="Say what the roll decides. The entry and the journal quote it."),
    ] = None
    clock: Annotated[
        int | None,
        Ask(
            "Clock to tick",
            IDS,
            about="The clock with this id gains 1 tick on a failure, 2 on a mixed success, 3 on a success and 5 on "
            "a critical. A secret roll cannot have one.",
        ),
    ] = None

    @classmethod
    def list_beats(cls) -> Iterable[str]:
        return [f"fortune:{outcome}" for outcome in OUTCOMES]

    def check(self) -> None:
        super().check()
        if self.secret and self.clock:
            raise WrongInput(
                "clock",
                why="cannot be used with a secret roll, because everyone would see it tick. "
                "Leave the clock out, or roll openly",
            )

    def list_house_rules_needed(self) -> tuple[str, ...]:
        needed = super().list_house_rules_needed()
        if self.clock:
            return (*needed, "terms")
        return needed

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        if situation.may_set_terms:
            yield cls.offer("Fortune roll", clock=situation.clock_choice)
        else:
            yield cls.offer("Fortune roll", clock=False)

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        legion.require_clock(self.clock)
        roll = roll_pool([Source(reason="fortune", dice=self.pool)], turn.dice)
        after = tick_clock(legion, self.clock, FORTUNE_TICKS[roll.outcome])

        question = self.question
        short_question = None
        beats: tuple[str, ...] = ()
        if self.question:
            question = f"“{self.question}”"
            short_question = f"“{clip(self.question, 700)}”"
            beats = ("fortune", f"fortune:{roll.outcome}")
        outcome = f"A {OUTCOME_NAMES[roll.outcome]}"
        changes = describe_changes(legion, after)
        summary = join_sentences(
            f"Fortune roll, {describe_dice(roll)}.", short_question, f"{outcome}: {_MEANINGS[roll.outcome]}.", changes
        )
        report = CampaignReport(
            summary=summary,
            brief=join_sentences("Fortune:", question, f"{outcome} ({describe_faces(roll)}).", changes),
            advice=warn_of_full_clock(legion, self.clock),
            roll=roll,
            telling=complete_telling(legion, after, Telling(heading="Fortune", said=question, beats=beats)),
        )
        return Result(after, report)
