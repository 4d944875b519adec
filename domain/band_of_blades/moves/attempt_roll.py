"""The last step of the order of action: the player rolls an attempt on its terms."""

from collections.abc import Iterator
from dataclasses import field, replace
from typing import Annotated

from domain.band_of_blades.legion.declarations import OfferedBargain, OpenAttempt, Terms
from domain.band_of_blades.legion.numbered import find, named_in_body, named_in_path
from domain.band_of_blades.legion.soldier import Soldier
from domain.band_of_blades.legion.specialists import ON_AN_ACTION, ready_action
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.base import CampaignMove, Now, specialist_use
from domain.band_of_blades.moves.terms import Pushes, SetupSpent, SpecialistUse, Trade, check_one_extra_die, pushing
from domain.band_of_blades.rolls import rolling
from domain.band_of_blades.rolls.before_the_dice import Attempt, Bargain, assess, sources_for, specialist_helps
from domain.band_of_blades.rolls.open_attempts import as_rolled, may_take, require_leader
from domain.band_of_blades.rolls.rolling import Preview
from domain.band_of_blades.rolls.summaries import price_told
from domain.band_of_blades.rolls.warnings import NO_SAFER, bargain_warning
from domain.core import limits
from domain.core.access import Caller
from domain.core.errors import Forbidden, Refused
from domain.core.forms import Fixed, Only
from domain.core.inputs import IDS, Ask
from domain.core.moves import Rolling, meant_seq
from domain.core.offers import LABEL_LENGTH, Offer
from domain.core.rolls import pool_of
from domain.core.turns import Result, Turn, require_meant
from domain.core.wording import capitalised, clip


class RollChoices(Rolling):
    """What the player adds to the terms. The body of the roll itself will do too."""

    example = {"push": ["effect"]}

    attempt: Annotated[int | None, Ask(span=IDS)] = None
    push: Pushes = ()
    trade: Trade = False
    setup: SetupSpent = None
    bargain: Annotated[int | None, Ask("Take a bargain, for +1 die", IDS, about="The id of the offer to take.")] = None
    specialist: SpecialistUse = False
    for_seq: Annotated[
        int | None, meant_seq("The `terms.seq` that you saw. If the terms have changed, the answer is `stale-action`.")
    ] = None

    def check(self) -> None:
        check_one_extra_die(self.bargain, self.push)

    def preview(self, legion: CampaignState, caller: Caller, number: int) -> Preview:
        return rolling.preview(
            legion, caller, self.added_to(legion, caller, named_in_path(legion.attempts, number, "attempt"))
        )

    def added_to(self, legion: CampaignState, caller: Caller, attempt: OpenAttempt) -> Attempt:
        choices = {name: getattr(self, name) for name in ("push", "trade", "setup", "specialist")}
        require_leader(legion, caller, attempt)
        rolled = as_rolled(legion, attempt, **choices)
        require_meant(self.for_seq, attempt.terms.seq if attempt.terms else None)
        if self.bargain is None:
            return rolled
        if (offer := find(attempt.bargains, self.bargain)) is None:
            raise Refused(
                "unknown-bargain", "That bargain is not on offer for this attempt. Its `bargains` lists those that are."
            )
        if not may_take(legion, offer):
            raise Forbidden(
                "house-rule", "It is the game master's turn: a player's offer stands once they have judged after it."
            )
        return replace(
            rolled, bargain=Bargain(price=offer.price, text=offer.text, amount=offer.amount, clock=offer.clock)
        )


class RollAttempt(RollChoices, CampaignMove, id="roll", title="Roll an attempt"):
    """Rolls an attempt on its terms. The entry is the `action-roll`, `teamwork` or `setup` that they make."""

    example = {"attempt": 1, "push": ["die"]}
    form_order = ("push", "bargain", "setup", "specialist")
    advanced = ("trade", "bonus_dice", "bonus_effect")

    attempt: Annotated[int, Ask(span=IDS)] = field()

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        soldiers = {each.id: each for each in now.free}
        for attempt in now.legion.attempts:
            has_room = not attempt.benefit or len(now.setups) < limits.OF_EACH
            if attempt.terms and attempt.character in soldiers and has_room:
                yield cls._offer_for(now, soldiers[attempt.character], attempt, attempt.terms)

    @classmethod
    def _offer_for(cls, now: Now, soldier: Soldier, attempt: OpenAttempt, terms: Terms) -> Offer:
        legion, bargains = now.legion, {each.id: each for each in attempt.bargains if may_take(now.legion, each)}
        plain_roll = as_rolled(legion, attempt)
        helps = specialist_helps(soldier, plain_roll)
        position = assess(legion, plain_roll, "mixed").position
        position_setups = [each.id for each in legion.setups if each.benefit == "position"]
        wasted_setups = dict.fromkeys(position_setups, NO_SAFER) if position == "controlled" else {}
        return cls.offer(
            clip(f"Roll {soldier.called}'s {attempt.action.title()}: {terms.position}, {terms.effect}", LABEL_LENGTH),
            way=attempt.id,
            # The push only keeps level 3 harm from refusing. It adds no die.
            dice=pool_of(sources_for(soldier, attempt.action, as_rolled(legion, attempt, push=("act",)))),
            attempt=Fixed(attempt.id),
            for_seq=Fixed(terms.seq),
            push=pushing(legion, [soldier]),
            bargain=Only(
                {number: _offer_label(legion, each) for number, each in bargains.items()},
                warning=lambda number: bargain_warning([soldier], bargains[number].price, bargains[number].amount),
            ),
            setup=Only(now.setups, warning=wasted_setups.get),
            # A setup makes a desperate position risky, which leaves something to trade.
            trade=position != "desperate" or bool(position_setups),
            specialist=specialist_use([ready_action(soldier)] if helps else [], ON_AN_ACTION),
        )

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        attempt = named_in_body(legion.attempts, self.attempt, "attempt")
        rolled = self.added_to(legion, turn.caller, attempt)
        result = rolling.act(legion, turn, rolled, attempt.benefit)
        stated = {
            name: getattr(rolled, name) for name in ("character", "action", "goal", "position", "effect", "clock")
        }
        understood = {
            name: value for name, value in (stated | {"benefit": attempt.benefit}).items() if value is not None
        }
        kind = "setup" if attempt.benefit else "teamwork" if attempt.members else "action-roll"
        return replace(result, understood=understood, kind=kind)


def _offer_label(legion: CampaignState, offer: OfferedBargain) -> str:
    return capitalised(price_told(legion, offer)) + (f": {offer.text}" if offer.text else "")
