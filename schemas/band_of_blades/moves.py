"""The bodies of a campaign's other moves."""

from typing import Annotated, ClassVar, Self

from pydantic import model_validator

from domain.band_of_blades import consequences, march, support
from domain.band_of_blades.consequences import BY_SPAN, Settling
from domain.band_of_blades.soldier import AttributeName
from domain.band_of_blades.state import WEIGHT_SPAN, CampaignState, Suffering
from domain.core.access import Role
from domain.core.game import Result, Turn
from schemas.band_of_blades.rolls import ActionRoll, BonusAmount, FortunePool, SetupRoll, Teamwork
from schemas.commands import MaybeSecret, Play, Rolling
from schemas.fields import WHOLE, Distinct, Flag, Id, Remark, Sentence, Typed, among, example, reject

Weight = Annotated[int, among(WEIGHT_SPAN), WHOLE]


class Assist(Play[CampaignState]):
    """1 stress now, for +1 die on the target's next action, teamwork or setup roll."""

    model_config = example(character=2, target=1)
    character: Id
    target: Id

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return support.assist(state, turn.caller, self.character, self.target)


class Flashback(Play[CampaignState]):
    """Pays stress to have seen this coming. Any roll follows as a move of its own."""

    model_config = example(character=1, stress=1, text="I cut the bridge ropes halfway through last night.")
    character: Id
    stress: Annotated[int, among(support.FLASHBACK_SPAN), WHOLE]
    text: Sentence

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return support.flash_back(state, turn.caller, self.character, self.stress, self.text)


class FortuneRoll(MaybeSecret, Rolling, Play[CampaignState]):
    """A roll with no consequence."""

    model_config = example(pool=2, question="Does the wall hold?")
    pool: FortunePool
    question: Remark | None = None
    clock: Id | None = None
    """It gains 1, 2, 3 or 5 ticks."""

    @model_validator(mode="after")
    def _ticks_in_the_open(self) -> Self:
        if self.secret and self.clock:
            reject("clock", "would give a secret roll away, since everyone sees it tick. Send one of the two")
        return self

    def house_rules_needed(self) -> tuple[str, ...]:
        return (*super().house_rules_needed(), *(["terms"] if self.clock else []))

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return support.roll_fortune(state, turn, self.pool, self.question, self.clock)


class Resist(Rolling, Play[CampaignState]):
    """Reduces a consequence, for stress of 6 less the kept die. A critical costs none, and clears 1."""

    model_config = example(consequence=1, attribute="prowess")
    consequence: Id
    attribute: Typed[AttributeName]
    bonus_dice: BonusAmount = 0
    specialist: Flag = False
    """Marks a use of Grit, for +2 dice."""
    by: Annotated[int, among(BY_SPAN), WHOLE] = 1
    """How much to reduce it by. Only the game master may go above 1."""

    def house_rules_needed(self) -> tuple[str, ...]:
        return (*super().house_rules_needed(), *(["terms"] if self.bonus_dice else []))

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return consequences.resist(
            state, turn, self.consequence, self.attribute, self.bonus_dice, self.by, grit=self.specialist
        )


class UseArmor(Play[CampaignState]):
    """Spends 1 armor to reduce a consequence by 1. It stacks, also with resisting."""

    model_config = example(consequence=1)
    consequence: Id

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return consequences.use_armor(state, turn.caller, self.consequence)


class Protect(Play[CampaignState]):
    """Takes over someone's consequence, before it has been resisted."""

    model_config = example(consequence=1, character=2)
    consequence: Id
    character: Id
    """The protector."""

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return consequences.protect(state, turn.caller, self.consequence, self.character)


class Suffer(Play[CampaignState]):
    """Applies a consequence and closes it. A player may pick only `harm`, `take`, `withdraw` or `risky-opportunity`."""

    model_config = example(consequence=1, option="take", text="Cracked rib")
    consequence: Id
    option: Typed[Settling]
    """One of its `options`, or the game master's `none`."""
    text: Remark | None = None
    clock: Id | None = None
    """The clock that `complication` or `take` ticks by the severity."""
    also: Distinct[Typed[Suffering]] | None = None
    """More of its `options`, which are the game master's to add."""

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return consequences.suffer(
            state, turn.caller, self.consequence, self.option, self.text, self.clock, self.also or (), turn.seq
        )


class Inflict(Play[CampaignState]):
    """Opens a consequence without a roll."""

    model_config = example(character=1, harm=2, corruption=1, text="A hex out of the fog")
    needs: ClassVar[Role] = "owner"
    character: Id
    harm: Weight = 0
    corruption: Weight = 0
    severity: Weight = 0
    text: Remark | None = None

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return consequences.inflict(state, self.character, self.harm, self.corruption, self.severity, self.text)


class PassTime(Play[CampaignState]):
    """+1 time and +1 pressure."""

    model_config = example()
    needs: ClassVar[Role] = "owner"

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return march.pass_time(state)


class Advance(Rolling, Play[CampaignState]):
    """Rolls pressure less horses for the time that the march takes. Pressure becomes 0, and stored horses are spent."""

    model_config = example(horses=1)
    needs: ClassVar[Role] = "owner"
    horses: Annotated[int, among(march.HORSE_SPAN), WHOLE] = 0

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return march.advance(state, turn, self.horses)


Assist.route("assist", "Assist")
Flashback.route("flashback", "Flash back")
FortuneRoll.route("fortune-roll", "Make a fortune roll")
Resist.route("resist", "Resist a consequence")
UseArmor.route("use-armor", "Use armor")
Protect.route("protect", "Protect someone")
Suffer.route("suffer", "Suffer a consequence")
Inflict.route("inflict", "Inflict a consequence")
PassTime.route("pass-time", "Pass time")
Advance.route("advance", "Advance the Legion")

MOVE_BODIES: tuple[type[Play[CampaignState]], ...] = (
    ActionRoll, Teamwork, SetupRoll, Assist, Flashback, FortuneRoll, Resist, UseArmor, Protect, Suffer, Inflict,
    PassTime, Advance,
)  # fmt: skip
