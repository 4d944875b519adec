"""The bodies of the order of action."""

from typing import Any, ClassVar, Literal, Self

from pydantic import model_validator

from domain.band_of_blades import order
from domain.band_of_blades.attempt import Bargain
from domain.band_of_blades.declared import Against, Benefit, EffectLevel, Position, Push, TeamMember, Terms
from domain.band_of_blades.soldier import ActionName
from domain.band_of_blades.state import CampaignState
from domain.core.access import Role
from domain.core.game import Result, Turn
from schemas.band_of_blades.rolls import BargainRequest, BonusAmount, HarmLevel, Opposition, Scale
from schemas.commands import Play, Rolling
from schemas.fields import Distinct, Flag, Id, Sentence, Seq, Typed, example, reject


class Declare(Play[CampaignState]):
    """Says what a character is after, and with which action. The game master then judges it."""

    model_config = example(character=2, action="skirmish", goal="Hold the gate")
    character: Id
    action: Typed[ActionName]
    goal: Sentence
    benefit: Typed[Benefit] | None = None
    """Makes it a setup."""

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return order.declare(state, turn.caller, self.character, self.action, self.goal, self.benefit)


class Judge(Play[CampaignState]):
    """Sets an attempt's terms. Judging again replaces them all."""

    model_config = example(attempt=1, position="risky", effect="standard", against={"threat": 2})
    needs: ClassVar[Role] = "owner"
    attempt: Id
    position: Typed[Position] = "risky"
    effect: Typed[EffectLevel] = "standard"
    against: Opposition | None = None
    scale: Scale | None = None
    """The character's own scale, this once."""
    potency: Flag = False
    bonus_dice: BonusAmount = 0
    bonus_effect: BonusAmount = 0
    ignore_harm: Distinct[HarmLevel] = ()
    """The levels of the leader's harm that do not bear on this roll."""
    clock: Id | None = None
    """The clock that takes the ticks."""

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        against = Against(self.against.threat, self.against.scale) if self.against else None
        terms = Terms(**self.given(but=("note", "about", "attempt", "against")), against=against, seq=turn.seq)
        return order.judge(state, self.attempt, terms)


class OfferBargain(BargainRequest, Play[CampaignState]):
    """Offers +1 die on an attempt, for a price that is paid whatever the roll. Anyone at the table may."""

    model_config = example(attempt=1, price="gain-corruption", text="You breathe the fog")
    attempt: Id

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        bargain = Bargain(price=self.price, text=self.text, amount=self.amount, clock=self.clock)
        return order.offer_bargain(state, turn.caller, self.attempt, bargain)


class Join(Play[CampaignState]):
    """Makes an attempt teamwork. Each member answers for their own push, and joining again changes it."""

    model_config = example(attempt=1, character=2)
    attempt: Id
    character: Id
    push: Distinct[Typed[Literal["die", "act"]]] = ()
    """2 stress each, paid at the roll."""

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return order.join(state, turn, self.attempt, TeamMember(self.character, self.push))


class RollChoices(Rolling):
    """What the player adds to the terms. The body of the roll itself will do too."""

    model_config = example(push=["effect"])
    attempt: Id | None = None
    push: Distinct[Typed[Push]] = ()
    """2 stress each."""
    trade: Flag = False
    """One step worse in position, for +1 effect."""
    setup: Id | None = None
    """The setup to spend."""
    bargain: Id | None = None
    """The id of the offer to take."""
    specialist: Flag = False
    """Marks a use of the roller's Aim, Anchor or Doctor, and applies it."""
    for_seq: Seq | None = None
    """The `terms.seq` that you saw. If the terms have changed, the answer is `stale-action`."""

    @model_validator(mode="after")
    def _one_extra_die(self) -> Self:
        if self.bargain and "die" in self.push:
            reject("push", "cannot buy a die on a roll that takes a bargain. Keep one of the two")
        return self

    def choices(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("push", "trade", "setup", "bargain", "specialist")}


class RollAttempt(RollChoices, Play[CampaignState]):
    """Rolls an attempt on its terms. The entry is the `action-roll`, `teamwork` or `setup` that they make."""

    model_config = example(attempt=1, push=["die"])
    attempt: Id

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return order.roll(state, turn, self.attempt, self.for_seq, **self.choices())


class Drop(Play[CampaignState]):
    """Calls an attempt off, or takes one member out of it. Nothing is paid."""

    model_config = example(attempt=1)
    attempt: Id
    character: Id | None = None
    """The member to take out."""

    def rule(self, state: CampaignState, turn: Turn) -> Result[CampaignState]:
        return order.drop(state, turn.caller, self.attempt, self.character)


Declare.route("declare", "Declare an action")
Judge.route("judge", "Judge an attempt")
OfferBargain.route("offer-bargain", "Offer a devil's bargain")
Join.route("join", "Join an attempt")
RollAttempt.route("roll", "Roll an attempt")
Drop.route("drop", "Drop an attempt")

ORDER_BODIES: tuple[type[Play[CampaignState]], ...] = (Declare, Judge, OfferBargain, Join, RollAttempt, Drop)
