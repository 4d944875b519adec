"""Holds the last step of the order of action, in which the player rolls an attempt on its terms."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, field, replace
from typing import Annotated

from domain.band_of_blades.forms.choices import build_push_choice, build_specialist_choice
from domain.band_of_blades.forms.roll_inputs import (
    PushInput,
    SetupInput,
    SpecialistInput,
    TradeInput,
    check_one_extra_die,
)
from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.declarations import OpenAttempt
from domain.band_of_blades.legion.numbered import find_by_id, get_item_in_path
from domain.band_of_blades.legion.soldier import Soldier
from domain.band_of_blades.legion.specialists import ACTION_ROLL_BONUSES, get_ready_action
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.base import CampaignMove
from domain.band_of_blades.rolls.action_rolls import ROLL_CONFLICTS, has_room_for_setup, make_action_roll
from domain.band_of_blades.rolls.assessing import assess
from domain.band_of_blades.rolls.before_the_dice import Bargain, RollPlan, would_specialist_help
from domain.band_of_blades.rolls.open_attempts import get_terms, may_take_bargain, plan_attempt, require_leader
from domain.band_of_blades.rolls.phrases import ACTION_ROLL_PHRASES
from domain.band_of_blades.rolls.pools import build_pool
from domain.band_of_blades.rolls.rolling import Preview, compute_bare_stakes, preview_action_roll, warn_of_death
from domain.band_of_blades.rolls.summaries import describe_price
from domain.band_of_blades.rolls.warnings import USELESS_SETUP_WARNING, warn_of_bargain
from domain.core.access import Caller
from domain.core.chance.rolls import sum_pool
from domain.core.errors import Forbidden, RuleConflict
from domain.core.play.forms import Fixed, Narrowing, Only
from domain.core.play.inputs import IDS, Ask
from domain.core.play.moves import Rolling, ask_for_seq
from domain.core.play.offers import LABEL_LENGTH, Offer
from domain.core.play.turns import Result, TurnContext, require_current_seq
from domain.core.text.wording import capitalise, clip


class RollChoices(Rolling):
    """The player adds these choices to an attempt's terms. A preview also accepts the whole body of the roll."""

    conflicts = ["not-judged", "stale-action", "unknown-bargain", *ROLL_CONFLICTS]
    example = {"push": ["effect"]}

    attempt: Annotated[int | None, Ask(span=IDS)] = None
    """A preview ignores this, since its path names the attempt. It is taken so that a roll's body can be sent
    unchanged."""
    push: PushInput = ()
    trade: TradeInput = False
    setup: SetupInput = None
    bargain: Annotated[
        int | None,
        Ask(
            "Take a bargain, for +1 die",
            IDS,
            about="Send the id of one of the attempt's `bargains` to take it. The roll gains a die, and pays the "
            "price whatever the outcome.",
        ),
    ] = None
    specialist: SpecialistInput = False
    for_seq: Annotated[
        int | None,
        ask_for_seq(
            "Send the `terms.seq` that you saw. If the attempt has been judged or joined since, the answer is "
            "409 `stale-action`."
        ),
    ] = None

    def check(self) -> None:
        check_one_extra_die(self.push, takes_bargain=self.bargain is not None)

    def preview(self, legion: CampaignState, caller: Caller, number: int) -> Preview:
        """Returns the preview of rolling the attempt whose id is `number` with these choices."""
        attempt = get_item_in_path(legion.attempts, number, "attempt")
        return preview_action_roll(legion, caller, self.plan_roll(legion, caller, attempt))

    def plan_roll(self, legion: CampaignState, caller: Caller, attempt: OpenAttempt) -> RollPlan:
        """Returns the roll that an attempt's terms and these choices make, or refuses if the caller may not make it."""
        require_leader(legion, caller, attempt)
        require_current_seq(self.for_seq, get_terms(legion, attempt).seq)
        bargain = None
        if self.bargain is not None:
            bargain = _take_bargain(legion, attempt, self.bargain)
        return replace(
            plan_attempt(legion, attempt),
            push=self.push,
            trade=self.trade,
            setup=self.setup,
            specialist=self.specialist,
            bargain=bargain,
        )


class RollAttempt(RollChoices, CampaignMove, id="roll", title="Roll an attempt"):
    """Rolls an attempt that has been judged. The log records it as an `action-roll`, `teamwork` or `setup`."""

    conflicts = ["unknown-attempt"]
    has_own_kind = False
    example = {"attempt": 1, "push": ["die"]}
    form_order = ("push", "bargain", "setup", "specialist")
    advanced = ("trade",)
    phrases = ACTION_ROLL_PHRASES

    # `field()` makes it required. Without that, it would inherit the default of None.
    attempt: Annotated[int, Ask(span=IDS)] = field()
    """Send the id of one of the campaign's open `attempts`. The game master must have judged it."""

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        for attempt in situation.legion.attempts:
            leader = find_by_id(situation.rollers, attempt.character)
            if leader is None or attempt.terms is None:
                continue
            if attempt.benefit is None or has_room_for_setup(situation.legion):
                yield cls._build_offer(situation, leader, attempt)

    @classmethod
    def _build_offer(cls, situation: CampaignSituation, leader: Soldier, attempt: OpenAttempt) -> Offer:
        legion = situation.legion
        terms = get_terms(legion, attempt)
        plan = plan_attempt(legion, attempt)
        # The push to act only keeps level 3 harm from refusing the pool. It adds no die.
        pool = sum_pool(build_pool(leader, attempt.action, replace(plan, push=("act",))))
        position = assess(legion, plan, "mixed").position
        position_setup_ids = [setup.id for setup in legion.setups if setup.benefit == "position"]
        setup_warnings = {}
        if position == "controlled":
            setup_warnings = dict.fromkeys(position_setup_ids, USELESS_SETUP_WARNING)
        specialist: Narrowing = False
        if would_specialist_help(leader, plan):
            specialist = build_specialist_choice([get_ready_action(leader)], ACTION_ROLL_BONUSES)
        return cls.offer(
            clip(
                f"Roll {leader.short_name}'s {attempt.action.title()}: {terms.position}, {terms.effect}", LABEL_LENGTH
            ),
            way=attempt.id,
            dice=pool,
            warning=warn_of_death(legion, plan),
            attempt=Fixed(attempt.id),
            for_seq=Fixed(terms.seq),
            push=build_push_choice(legion, [leader]),
            bargain=_build_bargain_choice(legion, leader, attempt),
            setup=Only(situation.setup_labels, warning=setup_warnings.get),
            # A setup makes a desperate position risky, which leaves something to trade.
            trade=position != "desperate" or bool(position_setup_ids),
            specialist=specialist,
        )

    @classmethod
    def compute_stakes(cls, offer: Offer, legion: CampaignState) -> Mapping[str, float]:
        attempt = legion.get_attempt(offer.body["attempt"])
        stakes = compute_bare_stakes(legion, plan_attempt(legion, attempt))
        return {name: chance for name, chance in asdict(stakes).items() if chance is not None}

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        attempt = legion.get_attempt(self.attempt)
        plan = self.plan_roll(legion, turn.caller, attempt)
        result = make_action_roll(legion, turn, plan)
        return replace(result, understood=_list_terms_to_log(plan), kind=_choose_entry_kind(plan))


def _take_bargain(legion: CampaignState, attempt: OpenAttempt, bargain_id: int) -> Bargain:
    """Returns one of the bargains that an attempt has been offered, or refuses if it cannot be taken."""
    offer = find_by_id(attempt.bargains, bargain_id)
    if offer is None:
        raise RuleConflict(
            "unknown-bargain", "That bargain is not on offer for this attempt. Use an id from the attempt's `bargains`."
        )
    if not may_take_bargain(legion, offer):
        raise Forbidden(
            "house-rule",
            "A player offered that bargain, so the game master must approve it. Ask them to judge the attempt again.",
        )
    return Bargain(price=offer.price, text=offer.text, amount=offer.amount, clock=offer.clock)


def _build_bargain_choice(legion: CampaignState, leader: Soldier, attempt: OpenAttempt) -> Only:
    labels = {}
    warnings = {}
    for offer in attempt.bargains:
        if not may_take_bargain(legion, offer):
            continue
        labels[offer.id] = capitalise(describe_price(legion, offer))
        if offer.text:
            labels[offer.id] += f": {offer.text}"
        warnings[offer.id] = warn_of_bargain([leader], offer.price, offer.amount)
    return Only(labels, warning=warnings.get)


def _list_terms_to_log(plan: RollPlan) -> dict[str, object]:
    """Returns the terms that the entry's `request` gains, so that it reads like that of a direct roll."""
    terms = {
        "character": plan.character,
        "action": plan.action,
        "goal": plan.goal,
        "position": plan.position,
        "effect": plan.effect,
        "clock": plan.clock,
        "benefit": plan.benefit,
    }
    return {name: value for name, value in terms.items() if value is not None}


def _choose_entry_kind(plan: RollPlan) -> str:
    if plan.benefit is not None:
        return "setup"
    if plan.members:
        return "teamwork"
    return "action-roll"
