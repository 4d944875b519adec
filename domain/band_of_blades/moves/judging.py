"""Holds the steps of the order of action that shape an attempt's roll: judging its terms, and offering it a bargain.

Only the roll is part of the story, so these steps have no `brief` and no phrases.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from domain.band_of_blades.forms.choices import (
    label_attempt,
    label_attempts,
    list_bargain_prices,
)
from domain.band_of_blades.forms.roll_inputs import (
    ADVANCED_ROLL_INPUTS,
    AttemptInput,
    BargainRequest,
    BonusDiceInput,
    BonusEffectInput,
    ClockInput,
    EffectInput,
    Opposition,
    PositionInput,
    PotencyInput,
    ScaleInput,
    ask_for_ignored_harm,
)
from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.declarations import (
    MOST_OFFERS,
    Against,
    OfferedBargain,
    OpenAttempt,
    Terms,
)
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.base import CampaignMove
from domain.band_of_blades.reports.results import make_sentence
from domain.band_of_blades.rolls.assessing import assess
from domain.band_of_blades.rolls.open_attempts import (
    build_step_result,
    name_attempt,
    plan_attempt,
    say_whose_turn,
    set_unjudged_bargains,
)
from domain.band_of_blades.rolls.summaries import describe_price, describe_working
from domain.band_of_blades.rolls.warnings import warn_of_bargain
from domain.core.errors import RuleConflict
from domain.core.play.forms import Fixed
from domain.core.play.inputs import Ask
from domain.core.play.offers import LABEL_LENGTH, Offer
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import clip, join_sentences


class Judge(CampaignMove, id="judge", title="Judge an attempt", needs="owner"):
    """Sets an attempt's terms, such as its position and effect. Judging again replaces all of the terms."""

    conflicts = ["unknown-attempt", "nothing-to-trade", "unknown-clock", "unknown-setup", "not-active"]
    example = {"attempt": 1, "position": "risky", "effect": "standard", "against": {"threat": 2}}
    form_order = ("attempt", "position", "effect", "clock", "against", "potency")
    advanced = ADVANCED_ROLL_INPUTS
    phrases = {}

    attempt: AttemptInput
    position: PositionInput = "risky"
    effect: EffectInput = "standard"
    against: Annotated[
        Opposition | None,
        Ask(about="Rate the opposition, to have its threat and scale change the effect and the harm."),
    ] = None
    scale: ScaleInput = None
    potency: PotencyInput = False
    bonus_dice: BonusDiceInput = 0
    bonus_effect: BonusEffectInput = 0
    ignore_harm: Annotated[
        tuple[int, ...], ask_for_ignored_harm("The leader's wounds at these levels do not hinder this roll.")
    ] = ()
    clock: ClockInput = None

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        legion = situation.legion
        if not legion.attempts:
            return
        unjudged_first = sorted(legion.attempts, key=lambda attempt: attempt.terms is not None)
        yield cls.offer(
            "Judge: set position and effect",
            attempt=label_attempts(legion, unjudged_first),
            clock=situation.clock_choice,
        )
        for attempt in legion.attempts:
            if attempt.terms is not None:
                yield cls._offer_to_judge_again(situation, attempt, attempt.terms)

    @classmethod
    def _offer_to_judge_again(cls, situation: CampaignSituation, attempt: OpenAttempt, terms: Terms) -> Offer:
        """Builds an offer whose form starts on the present terms.

        Its body holds them too, so that whatever is not sent stays as it is.
        """
        label = clip(f"Judge again: {label_attempt(situation.legion, attempt)}", LABEL_LENGTH)
        offer = cls.offer(label, way=attempt.id, attempt=Fixed(attempt.id), clock=situation.clock_choice)
        against = _list_opposition(terms)
        present_values: dict[str, Any] = {
            "position": terms.position,
            "effect": terms.effect,
            "against": against,
            "scale": terms.scale,
            "potency": terms.potency,
            "bonus_dice": terms.bonus_dice,
            "bonus_effect": terms.bonus_effect,
            "ignore_harm": list(terms.ignore_harm),
            "clock": terms.clock,
        }
        body = dict(offer.body)
        body.update({name: value for name, value in present_values.items() if value})

        for name, value in against.items():
            present_values[f"against.{name}"] = value
        form = []
        for form_field in offer.inputs:
            if form_field.multiple:
                # A form cannot start a list on several values.
                form.append(form_field)
            else:
                form.append(replace(form_field, default=present_values.get(form_field.name)))
        return replace(offer, body=body, inputs=tuple(form))

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        attempt = legion.get_attempt(self.attempt)
        legion.require_clock(self.clock)
        # Judging an attempt allows every bargain that it has been offered so far.
        bargains = tuple(replace(bargain, allowed=True) for bargain in attempt.bargains)
        still_unjudged = set(legion.engine.unjudged) - {bargain.id for bargain in bargains}
        attempt = replace(attempt, terms=self._build_terms(turn.seq), bargains=bargains)
        after = legion.update_attempt(attempt)
        after = after.forget_retaken(attempt.id)
        after = set_unjudged_bargains(after, still_unjudged)

        assessment = assess(after, plan_attempt(after, attempt), "mixed")
        judgement = f"{name_attempt(after, attempt)} is {self.position}, for {self.effect} effect."
        return build_step_result(after, attempt, join_sentences(judgement, describe_working(assessment)))

    def _build_terms(self, seq: int) -> Terms:
        against = None
        if self.against is not None:
            against = Against(threat=self.against.threat, scale=self.against.scale)
        return Terms(
            position=self.position,
            effect=self.effect,
            against=against,
            scale=self.scale,
            potency=self.potency,
            bonus_dice=self.bonus_dice,
            bonus_effect=self.bonus_effect,
            ignore_harm=self.ignore_harm,
            clock=self.clock,
            seq=seq,
        )


class OfferBargain(BargainRequest, CampaignMove, id="offer-bargain", title="Offer a devil's bargain"):
    """Offers +1 die on an attempt, for a price that is paid whatever the roll. Any player may offer one."""

    conflicts = ["unknown-attempt", "enough-offers", "unknown-clock", "not-active"]
    fills = ("created_id",)
    example = {"attempt": 1, "price": "gain-corruption", "text": "You breathe the fog"}
    form_order = ("attempt",)
    phrases = {}

    attempt: AttemptInput

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        legion = situation.legion
        attempts = [attempt for attempt in legion.attempts if len(attempt.bargains) < MOST_OFFERS]
        if attempts:
            yield cls.offer(
                attempt=label_attempts(legion, attempts),
                price=list_bargain_prices(legion),
                clock=situation.clock_choice,
            )

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        attempt = legion.get_attempt(self.attempt)
        legion.require_clock(self.clock)
        if len(attempt.bargains) >= MOST_OFFERS:
            raise RuleConflict(
                "enough-offers",
                f"That attempt already has {MOST_OFFERS} offers, which is the limit. {say_whose_turn(legion, attempt)}",
            )
        after, bargain_id = legion.take_id("bargain")
        bargain = OfferedBargain(
            id=bargain_id,
            price=self.price,
            text=self.text,
            amount=self.amount,
            clock=self.clock,
            allowed=legion.house_rules.allows(turn.caller, "terms"),
        )
        attempt = replace(attempt, bargains=(*attempt.bargains, bargain))
        after = after.update_attempt(attempt)
        if turn.caller.role != "owner":
            after = set_unjudged_bargains(after, [*after.engine.unjudged, bargain_id])

        leader = legion.get_active_soldier(attempt.character)
        summary = join_sentences(
            f"A devil's bargain for {name_attempt(legion, attempt)}: +1 die, for {describe_price(legion, bargain)}.",
            make_sentence(bargain.text),
            warn_of_bargain([leader], bargain.price, bargain.amount),
        )
        if not bargain.allowed:
            summary += " It can be taken once the game master has judged after it."
        return build_step_result(after, attempt, summary, created_id=bargain_id)


def _list_opposition(terms: Terms) -> dict[str, int]:
    """Returns those parts of the opposition that the terms give, by name."""
    if terms.against is None:
        return {}
    parts = {"threat": terms.against.threat, "scale": terms.against.scale}
    return {name: value for name, value in parts.items() if value is not None}
