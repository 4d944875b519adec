"""Rolls without a campaign: the same sums and the same working, applied to nobody."""

from dataclasses import replace
from typing import Annotated

from domain.band_of_blades.legion.declarations import EffectLevel, Position
from domain.band_of_blades.legion.soldier import Soldier, recruit
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.support import FortuneRoll
from domain.band_of_blades.rolls.before_the_dice import FORTUNE_SPAN, Attempt, assess
from domain.band_of_blades.rolls.consequences import OPTIONS
from domain.band_of_blades.rolls.resisting import resistance_cost
from domain.band_of_blades.rolls.summaries import working
from domain.core.access import ANYONE
from domain.core.dice import Dice
from domain.core.inputs import Ask, Inputs
from domain.core.limits import get_limit
from domain.core.moves import words
from domain.core.rolls import OUTCOME_NAMES, Source, dice_told, roll_pool
from domain.core.turns import Turn
from domain.core.wording import listed, sentences, spoken


class _Quick(Inputs):
    dice: Annotated[int, Ask("How many dice; 0 keeps the lower of two", FORTUNE_SPAN)]


class QuickAction(_Quick):
    position: Annotated[Position, Ask("Risky by default")] = "risky"
    effect: Annotated[EffectLevel, Ask("Standard by default")] = "standard"
    threat: Annotated[int, Ask("Your threat; 1 by default", limit=get_limit(Soldier, "threat"))] = 1
    their_threat: Annotated[int | None, Ask("The threat that you face", limit=get_limit(Soldier, "threat"))] = None
    scale: Annotated[int | None, Ask("Your scale; 1 by default", limit=get_limit(Soldier, "scale"))] = None
    their_scale: Annotated[int | None, Ask("The scale that you face", limit=get_limit(Soldier, "scale"))] = None
    potency: Annotated[bool, Ask("+1 effect")] = False

    def told(self, dice: Dice) -> str:
        attempt = Attempt(character=1, action="skirmish", **self.given(but=("dice", "threat")))
        legion = CampaignState(characters=(replace(recruit(attempt.character, ""), threat=self.threat),))
        roll = roll_pool([Source("pool", self.dice)], dice)
        assessment = assess(legion, attempt, roll.outcome)
        options = OPTIONS[assessment.position].get(roll.outcome, ())
        return sentences(
            f"Action roll, {dice_told(roll)}. A {OUTCOME_NAMES[roll.outcome]}.",
            working(assessment, with_effect=roll.outcome != "failure"),
            f"The consequence: {listed(map(spoken, options), 'or')}." if options else None,
        )


class QuickResistance(_Quick):
    def told(self, dice: Dice) -> str:
        roll = roll_pool([Source("pool", self.dice)], dice)
        return f"Resistance roll, {dice_told(roll)}. {resistance_cost(roll)[1]} The consequence is reduced."


class QuickFortune(_Quick):
    question: Annotated[str | None, words("What is at stake", blank=True)] = None

    def told(self, dice: Dice) -> str:
        return (
            FortuneRoll(pool=self.dice, question=self.question)
            .play(CampaignState(), Turn(1, dice, ANYONE))
            .report.summary
        )
