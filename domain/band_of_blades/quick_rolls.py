"""Rolls without a campaign, for a chat. The sums and the working are the same, but they apply to nobody."""

from dataclasses import replace
from typing import Annotated

from domain.band_of_blades.forms.roll_inputs import FORTUNE_POOLS
from domain.band_of_blades.legion.declarations import EffectLevel, Position
from domain.band_of_blades.legion.soldier import Soldier, make_recruit
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.fortune import FortuneRoll
from domain.band_of_blades.rolls.assessing import assess
from domain.band_of_blades.rolls.before_the_dice import RollPlan
from domain.band_of_blades.rolls.consequences import CONSEQUENCE_OPTIONS
from domain.band_of_blades.rolls.resisting import describe_resistance_cost
from domain.band_of_blades.rolls.summaries import describe_working
from domain.core.access import ANYONE
from domain.core.chance.dice import Dice
from domain.core.chance.rolls import OUTCOME_NAMES, Source, describe_dice, roll_pool
from domain.core.limits import get_limit
from domain.core.play.inputs import Ask, Inputs
from domain.core.play.moves import ask_for_words
from domain.core.play.turns import TurnContext
from domain.core.text.wording import format_list, join_sentences, unslugify

_THREAT = get_limit(Soldier, "threat")
_SCALE = get_limit(Soldier, "scale")


class QuickRoll(Inputs):
    """A roll whose pool is given as a number."""

    dice: Annotated[int, Ask("How many dice; 0 keeps the lower of two", FORTUNE_POOLS)]

    def roll_and_describe(self, dice: Dice) -> str:
        """Makes the roll with these dice, and returns its summary."""
        raise NotImplementedError


class QuickAction(QuickRoll):
    """An action roll, which is assessed for a stand-in soldier with a blank sheet."""

    position: Annotated[Position, Ask("Risky by default")] = "risky"
    effect: Annotated[EffectLevel, Ask("Standard by default")] = "standard"
    threat: Annotated[int, Ask("Your threat; 1 by default", limit=_THREAT)] = 1
    their_threat: Annotated[int | None, Ask("The threat that you face", limit=_THREAT)] = None
    scale: Annotated[int | None, Ask("Your scale; 1 by default", limit=_SCALE)] = None
    their_scale: Annotated[int | None, Ask("The scale that you face", limit=_SCALE)] = None
    potency: Annotated[bool, Ask("+1 effect")] = False

    def roll_and_describe(self, dice: Dice) -> str:
        stand_in = replace(make_recruit(1, ""), threat=self.threat)
        # Any action would do, since the pool is given.
        plan = RollPlan(
            character=stand_in.id,
            action="skirmish",
            position=self.position,
            effect=self.effect,
            their_threat=self.their_threat,
            scale=self.scale,
            their_scale=self.their_scale,
            potency=self.potency,
        )
        roll = roll_pool([Source(reason="pool", dice=self.dice)], dice)
        assessment = assess(CampaignState(characters=(stand_in,)), plan, roll.outcome)
        parts = [
            f"Action roll, {describe_dice(roll)}. A {OUTCOME_NAMES[roll.outcome]}.",
            describe_working(assessment, with_effect=roll.outcome != "failure"),
        ]
        options = CONSEQUENCE_OPTIONS[assessment.position].get(roll.outcome)
        if options:
            parts.append(f"The consequence: {format_list([unslugify(option) for option in options], 'or')}.")
        return join_sentences(*parts)


class QuickResistance(QuickRoll):
    """A resistance roll, which says what it would cost."""

    def roll_and_describe(self, dice: Dice) -> str:
        roll = roll_pool([Source(reason="pool", dice=self.dice)], dice)
        return f"Resistance roll, {describe_dice(roll)}. {describe_resistance_cost(roll)} The consequence is reduced."


class QuickFortune(QuickRoll):
    """A fortune roll, which is played in an empty campaign."""

    question: Annotated[str | None, ask_for_words("What is at stake", blank=True)] = None

    def roll_and_describe(self, dice: Dice) -> str:
        move = FortuneRoll(pool=self.dice, question=self.question)
        result = move.play(CampaignState(), TurnContext(seq=1, dice=dice, caller=ANYONE))
        return result.report.summary
