"""The bodies of an action roll, of teamwork and of a setup."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from domain.band_of_blades import rolling
from domain.band_of_blades.attempt import AMOUNT_SPAN, BONUS_SPAN, FORTUNE_SPAN, Attempt, Bargain, Effort
from domain.band_of_blades.declared import BargainPrice, Benefit, EffectLevel, Position, Push
from domain.band_of_blades.offers import BY_FORTUNE
from domain.band_of_blades.soldier import SPANS, ActionName
from domain.band_of_blades.state import CampaignState
from domain.core import limits
from domain.core.access import Caller
from domain.core.game import Result, Turn
from schemas.commands import Play, Rolling
from schemas.fields import WHOLE, Body, Distinct, Flag, Id, Remark, Typed, among, between, example, reject

BonusAmount = Annotated[int, among(BONUS_SPAN), WHOLE]
FortunePool = Annotated[int, among(FORTUNE_SPAN), WHOLE]
Threat = Annotated[int, among(SPANS["threat"]), WHOLE]
Scale = Annotated[int, among(SPANS["scale"]), WHOLE]
HarmLevel = Annotated[int, between(1, 3), WHOLE]


class Opposition(Body):
    """What they are up against. A part that is left out makes no gap."""

    threat: Threat | None = None
    scale: Scale | None = None


class BargainRequest(Body):
    """+1 die, for a price that is paid whatever the roll."""

    price: Typed[BargainPrice]
    text: Remark | None = None
    amount: Annotated[int, among(AMOUNT_SPAN), WHOLE] = 1
    """The harm, corruption or ticks, for the prices that have one."""
    clock: Id | None = None
    """Required by `troublesome-clock`."""

    @model_validator(mode="after")
    def _names_its_clock(self) -> Self:
        if self.price == "troublesome-clock" and self.clock is None:
            reject("clock", "is required by the price “troublesome-clock”")
        return self


class Contribution(Body):
    character: Id
    bonus_dice: BonusAmount = 0
    ignore_harm: Distinct[HarmLevel] = ()
    """The levels of harm that do not bear on this roll."""


class Member(Contribution):
    """Someone else of yours, who rolls beside the leader."""

    push: Distinct[Typed[Literal["die", "act"]]] = ()
    """2 stress each."""


class Framing(Contribution, Rolling, Play[CampaignState]):
    governed_by: ClassVar[tuple[str, ...]] = ("terms",)
    goal: Remark | None = None
    position: Typed[Position] = "risky"
    effect: Typed[EffectLevel] = "standard"
    against: Opposition | None = None
    scale: Scale | None = None
    """The character's own scale, this once."""
    potency: Flag = False
    push: Distinct[Typed[Push]] = ()
    """2 stress each."""
    bargain: BargainRequest | None = None
    trade: Flag = False
    """One step worse in position, for +1 effect."""
    setup: Id | None = None
    """The setup to spend."""
    specialist: Flag = False
    """Marks a use of the roller's Aim, Anchor or Doctor, and applies it."""
    bonus_effect: BonusAmount = 0
    clock: Id | None = None
    """The clock that takes the ticks. A setup ticks none."""

    @model_validator(mode="after")
    def _one_extra_die(self) -> Self:
        if self.bargain and "die" in self.push:
            reject("push", "cannot buy a die on a roll that takes a bargain. Keep one of the two")
        return self

    def attempt(self, **more: Any) -> Attempt:
        return Attempt(
            **self.given(but=("note", "about", "dice", "against", "bargain", "members", "benefit", "fortune")),
            their_threat=self.against.threat if self.against else None,
            their_scale=self.against.scale if self.against else None,
            bargain=Bargain(**self.bargain.given()) if self.bargain else None,
            **more,
        )


class ActionRoll(Framing):
    """Rolls an action. A failure or a mixed success opens a consequence."""

    model_config = example(character=1, action="skirmish", goal="Hold the gate", against={"threat": 2})
    action: Typed[ActionName]

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return rolling.act(state, turn, self.attempt())


class Teamwork(ActionRoll):
    """Everyone rolls, and the best result counts, with +1 effect. The leader takes 1 stress for each failure."""

    model_config = example(character=1, action="scout", members=[{"character": 2}])
    members: Annotated[tuple[Member, ...], Field(min_length=1, max_length=limits.OF_EACH, fail_fast=True)]

    @model_validator(mode="after")
    def _each_once(self) -> Self:
        if len({member.character for member in self.members}) < len(self.members):
            reject("members", "must not name a character twice")
        return self

    def attempt(self, **more: Any) -> Attempt:
        return super().attempt(members=tuple(Effort(**member.given()) for member in self.members))


class SetupRoll(Framing):
    """Rolls an action, or fortune, to give a later roll a safer position or +1 effect."""

    model_config = example(character=2, action="shoot", benefit="position")
    benefit: Typed[Benefit]
    action: Typed[Literal[ActionName, "fortune"]] | None = None
    """Leave it out, or say `fortune`, for a fortune roll."""
    fortune: FortunePool | None = None
    """The dice of a fortune roll. 1, where `action` is `fortune` and this is left out."""

    @model_validator(mode="after")
    def _action_or_fortune(self) -> Self:
        if self.action is None and self.fortune is None:
            reject("action", "is required, unless “fortune” gives the dice of a fortune roll")
        if not self._by_fortune and self.fortune is not None:
            reject("fortune", "replaces the action. Send one of the two")
        for name in (
            "push",
            "bargain",
            "trade",
            "setup",
            "bonus_dice",
            "against",
            "potency",
            "ignore_harm",
            "specialist",
        ):
            if self._by_fortune and getattr(self, name):
                reject(name, "belongs to an action roll. Leave it out of a fortune roll")
        return self

    @property
    def _by_fortune(self) -> bool:
        return self.action in (None, BY_FORTUNE)

    @property
    def _luck(self) -> int:
        return 1 if self.fortune is None else self.fortune

    def preview(self, state: CampaignState, caller: Caller) -> rolling.Preview:
        if self._by_fortune:
            return rolling.preview_fortune(state, caller, self.character, self._luck)
        return rolling.preview(state, caller, self.attempt(is_setup=True))

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        if self._by_fortune:
            return rolling.set_up_by_fortune(state, turn, self.character, self.benefit, self._luck, self.clock)
        return rolling.act(state, turn, self.attempt(is_setup=True), self.benefit)


ActionRoll.route("action-roll", "Make an action roll")
Teamwork.route("teamwork", "Roll as a team")
SetupRoll.route("setup", "Set someone up")
