"""Rolls that are framed and made at once: an action roll, teamwork and a setup."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache, partial
from typing import Annotated, Any, Literal

from domain.band_of_blades.legion.declarations import Benefit
from domain.band_of_blades.legion.soldier import ActionName
from domain.band_of_blades.legion.specialists import ON_AN_ACTION, ready_action
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.base import Action, CampaignMove, Character, Now, anyone_but, last, specialist_use, who
from domain.band_of_blades.moves.terms import (
    BENEFITS,
    SELDOM,
    BargainRequest,
    BonusDice,
    BonusEffect,
    Opposition,
    OwnScale,
    Potency,
    Pushes,
    Reach,
    SetupSpent,
    SpecialistUse,
    Stance,
    Trade,
    check_one_extra_die,
    ignored_harm,
    members_push,
    prices_in,
    pushing,
)
from domain.band_of_blades.rolls import rolling
from domain.band_of_blades.rolls.before_the_dice import AMOUNT_SPAN, FORTUNE_SPAN, Attempt, Effort
from domain.band_of_blades.rolls.rolling import Preview
from domain.band_of_blades.rolls.warnings import amount_warning, bargain_warning
from domain.core import limits
from domain.core.access import Caller
from domain.core.forms import Narrowing, Only, form_of
from domain.core.inputs import IDS, Ask, Inputs, WrongInput
from domain.core.moves import Rolling, words
from domain.core.offers import Offer
from domain.core.turns import Result, Turn

_OF_AN_ACTION = ("push", "bargain", "trade", "setup", "bonus_dice", "against", "potency", "ignore_harm", "specialist")
_EXTRAS = (
    *("goal", "position", "effect", "against", "push", "setup", "specialist", "potency", "trade"),
    *("scale", "bonus_dice", "bonus_effect", "ignore_harm", "bargain"),
)


class _Contribution(Inputs):
    character: Character
    bonus_dice: BonusDice = 0
    ignore_harm: Annotated[tuple[int, ...], ignored_harm("The levels of harm that do not bear on this roll.")] = ()


class Member(_Contribution):
    """Someone else of yours, who rolls beside the leader."""

    push: Annotated[tuple[Literal["die", "act"], ...], members_push("2 stress each.")] = ()


class _Framing(_Contribution, Rolling, CampaignMove, governed_by=("terms",)):
    goal: Annotated[str | None, words("Goal", blank=True)] = None
    position: Stance = "risky"
    effect: Reach = "standard"
    against: Annotated[Opposition | None, Ask()] = None
    scale: OwnScale = None
    potency: Potency = False
    push: Pushes = ()
    bargain: Annotated[BargainRequest | None, Ask()] = None
    trade: Trade = False
    setup: SetupSpent = None
    specialist: SpecialistUse = False
    bonus_effect: BonusEffect = 0
    clock: Annotated[
        int | None, Ask("Clock to tick", IDS, about="The clock that takes the ticks. A setup ticks none.")
    ] = None

    def check(self) -> None:
        check_one_extra_die(self.bargain, self.push)

    def attempt(self, **more: Any) -> Attempt:
        return Attempt(
            **self.given(but=("note", "about", "dice", "against", "bargain", "members", "benefit", "fortune")),
            their_threat=self.against.threat if self.against else None,
            their_scale=self.against.scale if self.against else None,
            bargain=self.bargain.as_bargain() if self.bargain else None,
            **more,
        )

    def preview(self, legion: CampaignState, caller: Caller) -> Preview:
        return rolling.preview(legion, caller, self.attempt())

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        return rolling.act(legion, turn, self.attempt())


class ActionRoll(_Framing, id="action-roll", title="Make an action roll"):
    """Rolls an action. A failure or a mixed success opens a consequence."""

    example = {"character": 1, "action": "skirmish", "goal": "Hold the gate", "against": {"threat": 2}}
    form_order = ("character", "action", "clock", *_EXTRAS)
    advanced = SELDOM

    action: Action

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if now.free:
            yield cls.offer("Action roll", _framing(now))


class Teamwork(_Framing, id="teamwork", title="Roll as a team"):
    """Everyone rolls, and the best result counts, with +1 effect. The leader takes 1 stress for each failure."""

    example = {"character": 1, "action": "scout", "members": [{"character": 2}]}
    form_order = ("character", "members", "action", "clock", *_EXTRAS)
    advanced = SELDOM

    action: Action
    members: Annotated[tuple[Member, ...], Ask("The rest of the team", count=range(1, limits.OF_EACH + 1))]

    def check(self) -> None:
        super().check()
        if len({member.character for member in self.members}) < len(self.members):
            raise WrongInput("members", why="must not name a character twice")

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if others := [each for each in now.mine if anyone_but(now.free, each.id)]:
            team = {"members.character": who(last(others, now.free[0].id))}
            yield cls.offer("Teamwork", _framing(now) | team, character=Only(who(now.free), "Leader"))

    def attempt(self, **more: Any) -> Attempt:
        return super().attempt(members=tuple(Effort(**member.given()) for member in self.members))


class SetupRoll(_Framing, id="setup", title="Set someone up"):
    """Rolls an action, or fortune, to give a later roll a safer position or +1 effect."""

    example = {"character": 2, "action": "shoot", "benefit": "position"}
    form_order = ("character", "benefit", "action", "fortune", *_EXTRAS)
    advanced = SELDOM

    benefit: Annotated[Benefit, Ask("Benefit", labels=BENEFITS)]
    action: Annotated[
        Literal[ActionName, "fortune"] | None,
        Ask("Action", about="Leave it out, or say `fortune`, for a fortune roll."),
    ] = None
    fortune: Annotated[
        int | None,
        Ask(
            "Dice, where the action is Fortune",
            FORTUNE_SPAN,
            about="The dice of a fortune roll. 1, where `action` is `fortune` and this is left out.",
        ),
    ] = None

    def check(self) -> None:
        super().check()
        if self.action is None and self.fortune is None:
            raise WrongInput("action", why="is required, unless “fortune” gives the dice of a fortune roll")
        if not self._is_by_fortune and self.fortune is not None:
            raise WrongInput("fortune", why="replaces the action. Keep one of the two")
        if self._is_by_fortune and (spare := next((name for name in _OF_AN_ACTION if getattr(self, name)), None)):
            raise WrongInput(spare, why="belongs to an action roll. Leave it out of a fortune roll")

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if not now.mine or len(now.setups) >= limits.OF_EACH:
            return
        if now.free:
            characters = who(now.free)
            for each in now.mine:
                if each.id not in characters:
                    characters[each.id] = f"{each.called} (by fortune only)"
            yield cls.offer(None, _framing(now), character=characters, action=Only(required=True), clock=False)
        else:
            nothing_else = dict.fromkeys(form_of(cls), False)
            yield cls.offer(None, nothing_else, character=who(now.mine), benefit=True, fortune=Only(required=True))

    @classmethod
    def recall(cls, request: Mapping[str, Any], legion: CampaignState) -> Mapping[str, Any]:
        """A form requires an action, which a setup by fortune may have been sent without."""
        return {"action": "fortune", **request}

    def preview(self, legion: CampaignState, caller: Caller) -> Preview:
        if self._is_by_fortune:
            return rolling.preview_fortune(legion, caller, self.character, self._luck)
        return rolling.preview(legion, caller, self.attempt(is_setup=True))

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        if self._is_by_fortune:
            return rolling.set_up_by_fortune(legion, turn, self.character, self.benefit, self._luck, self.clock)
        return rolling.act(legion, turn, self.attempt(is_setup=True), self.benefit)

    @property
    def _is_by_fortune(self) -> bool:
        return self.action in (None, "fortune")

    @property
    def _luck(self) -> int:
        return 1 if self.fortune is None else self.fortune


@lru_cache(maxsize=1)
def _framing(now: Now) -> dict[str, Narrowing]:
    """Cached, warnings and all, since three rolls of one `next` ask for it."""
    legion, rollers = now.legion, now.free
    return {
        "character": who(rollers),
        "clock": now.clocks_to_tick,
        "push": pushing(legion, rollers),
        "setup": now.setups,
        "specialist": specialist_use(map(ready_action, rollers), ON_AN_ACTION),
        "bargain.price": Only(
            prices_in(legion), "Devil's bargain, for +1 die", warning=cache(partial(bargain_warning, rollers))
        ),
        "bargain.amount": Only(
            list(AMOUNT_SPAN),
            "The bargain's harm, corruption or ticks",
            warning=cache(partial(amount_warning, rollers)),
        ),
        "bargain.clock": now.clocks_to_tick._replace(label="The bargain's troublesome clock"),
    }
