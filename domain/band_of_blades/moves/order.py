"""The order of action: a player declares, the game master judges, others offer and join, and the player rolls.

Only the roll is part of the story, so the other steps have no `brief`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.legion.declarations import (
    MOST_OFFERS,
    Against,
    Benefit,
    OfferedBargain,
    OpenAttempt,
    TeamMember,
    Terms,
)
from domain.band_of_blades.legion.numbered import named_in_body
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.base import Action, CampaignMove, Character, Now, anyone_but, called, last, who
from domain.band_of_blades.moves.terms import (
    BENEFITS,
    SELDOM,
    BargainRequest,
    BonusDice,
    BonusEffect,
    Opposition,
    OwnScale,
    Potency,
    Reach,
    Stance,
    ignored_harm,
    members_push,
    prices_in,
    pushing,
)
from domain.band_of_blades.rolls import rolling
from domain.band_of_blades.rolls.before_the_dice import Effort, assess, sources_for
from domain.band_of_blades.rolls.open_attempts import (
    as_rolled,
    attempt_named,
    note_unjudged,
    require_leader,
    whose_turn,
)
from domain.band_of_blades.rolls.summaries import price_told, quoted, working
from domain.band_of_blades.rolls.warnings import bargain_warning
from domain.core.errors import Refused
from domain.core.forms import Fixed, Only
from domain.core.inputs import IDS, Ask
from domain.core.moves import words
from domain.core.offers import LABEL_LENGTH, Offer
from domain.core.turns import Result, Turn
from domain.core.wording import clip, listed, sentences

_Attempt = Annotated[int, Ask("Attempt", IDS)]


class Declare(CampaignMove, id="declare", title="Declare an action"):
    """Says what a character is after, and with which action. The game master then judges it."""

    example = {"character": 2, "action": "skirmish", "goal": "Hold the gate"}

    character: Character
    action: Action
    goal: Annotated[str, words("Goal")]
    benefit: Annotated[Benefit | None, Ask("As a setup, for", labels=BENEFITS, about="Makes it a setup.")] = None

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if undeclared := [each for each in now.free if not now.legion.attempt_of(each.id)]:
            yield cls.offer(character=who(undeclared))

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        soldier = legion.played_by(turn.caller, self.character)
        if earlier := legion.attempt_of(self.character):
            raise Refused(
                "already-declared",
                f"{soldier.called} has declared already. {whose_turn(legion, earlier)} Or drop that attempt.",
            )
        rolling.require_free_to_roll(legion, soldier)
        legion, number = legion.numbering("attempt")
        attempt = OpenAttempt(
            id=number, character=self.character, action=self.action, goal=self.goal, benefit=self.benefit
        )
        purpose = f", as a setup for {self.benefit}" if self.benefit else ""
        what = f"{soldier.called} will {self.action.title()}{purpose}: {quoted(self.goal, 600)}"
        footing = f"They are on {soldier.footing} footing." if soldier.footing else None
        return _step(replace(legion, attempts=(*legion.attempts, attempt)), attempt, sentences(what, footing), number)


class Judge(CampaignMove, id="judge", title="Judge an attempt", needs="owner"):
    """Sets an attempt's terms. Judging again replaces them all."""

    example = {"attempt": 1, "position": "risky", "effect": "standard", "against": {"threat": 2}}
    form_order = ("attempt", "position", "effect", "clock", "against", "potency")
    advanced = SELDOM

    attempt: _Attempt
    position: Stance = "risky"
    effect: Reach = "standard"
    against: Annotated[Opposition | None, Ask()] = None
    scale: OwnScale = None
    potency: Potency = False
    bonus_dice: BonusDice = 0
    bonus_effect: BonusEffect = 0
    ignore_harm: Annotated[
        tuple[int, ...], ignored_harm("The levels of the leader's harm that do not bear on this roll.")
    ] = ()
    clock: Annotated[int | None, Ask("Clock to tick", IDS, about="The clock that takes the ticks.")] = None

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if waiting_first := sorted(now.legion.attempts, key=lambda each: each.terms is not None):
            yield cls.offer(
                "Judge: set position and effect", attempt=_which(now, waiting_first), clock=now.clocks_to_tick
            )
            yield from (cls._again(now, each, each.terms) for each in now.legion.attempts if each.terms)

    @classmethod
    def _again(cls, now: Now, attempt: OpenAttempt, terms: Terms) -> Offer:
        """The present terms are in its body too, so that whatever is not sent stays as it is."""
        against = {name: value for name, value in vars(terms.against or Against()).items() if value is not None}
        present = vars(terms) | {
            "seq": None,
            "against": against or None,
            "ignore_harm": list(terms.ignore_harm) or None,
        }
        flat: dict[str, Any] = present | {f"against.{name}": value for name, value in against.items()}
        label = clip(f"Judge again: {_label(now.legion, attempt)}", LABEL_LENGTH)
        offer = cls.offer(label, way=attempt.id, attempt=Fixed(attempt.id), clock=now.clocks_to_tick)
        return replace(
            offer,
            body=offer.body | {name: value for name, value in present.items() if value},
            inputs=tuple(
                each if each.multiple else replace(each, default=flat.get(each.name)) for each in offer.inputs
            ),
        )

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        against = Against(self.against.threat, self.against.scale) if self.against else None
        terms = Terms(**self.given(but=("note", "about", "attempt", "against")), against=against, seq=turn.seq)
        attempt = named_in_body(legion.attempts, self.attempt, "attempt")
        legion.require_clock(terms.clock)
        attempt = replace(
            attempt, terms=terms, bargains=tuple(replace(each, allowed=True) for each in attempt.bargains)
        )
        legion = legion.with_attempt(attempt).noting(
            retaken=tuple(each for each in legion.engine.retaken if each != self.attempt)
        )
        legion = note_unjudged(legion, set(legion.engine.unjudged) - {each.id for each in attempt.bargains})
        what = f"{attempt_named(legion, attempt)} is {terms.position}, for {terms.effect} effect."
        return _step(legion, attempt, sentences(what, working(assess(legion, as_rolled(legion, attempt), "mixed"))))


class OfferBargain(BargainRequest, CampaignMove, id="offer-bargain", title="Offer a devil's bargain"):
    """Offers +1 die on an attempt, for a price that is paid whatever the roll. Anyone at the table may."""

    example = {"attempt": 1, "price": "gain-corruption", "text": "You breathe the fog"}
    form_order = ("attempt",)

    attempt: _Attempt

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if open_to_offers := [each for each in now.legion.attempts if len(each.bargains) < MOST_OFFERS]:
            yield cls.offer(attempt=_which(now, open_to_offers), price=prices_in(now.legion), clock=now.clocks_to_tick)

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        bargain = self.as_bargain()
        attempt = named_in_body(legion.attempts, self.attempt, "attempt")
        legion.require_clock(bargain.clock)
        if len(attempt.bargains) >= MOST_OFFERS:
            raise Refused(
                "enough-offers", f"That attempt has {MOST_OFFERS} offers already. {whose_turn(legion, attempt)}"
            )
        legion, offered = legion.numbering("bargain")
        offer = OfferedBargain(id=offered, **vars(bargain), allowed=legion.house_rules.allows(turn.caller, "terms"))
        attempt = replace(attempt, bargains=(*attempt.bargains, offer))
        what = sentences(
            f"A devil's bargain for {attempt_named(legion, attempt)}: +1 die, for {price_told(legion, bargain)}.",
            quoted(bargain.text),
            bargain_warning([legion.active(attempt.character)], bargain.price, bargain.amount),
            None if offer.allowed else "It can be taken once the game master has judged after it.",
        )
        legion = legion.with_attempt(attempt)
        if turn.caller.role != "owner":
            legion = note_unjudged(legion, [*legion.engine.unjudged, offered])
        return _step(legion, attempt, what, offered)


class Join(CampaignMove, id="join", title="Join an attempt"):
    """Makes an attempt teamwork. Each member answers for their own push, and joining again changes it."""

    example = {"attempt": 1, "character": 2}

    attempt: _Attempt
    character: Character
    push: Annotated[tuple[Literal["die", "act"], ...], members_push("2 stress each, paid at the roll.")] = ()

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if teams := [each for each in now.legion.attempts if not each.benefit and anyone_but(now.mine, each.character)]:
            joiners = last(
                [one for one in now.mine if any(each.character != one.id for each in teams)], teams[0].character
            )
            push = pushing(now.legion, joiners, ("die", "act"))
            yield cls.offer("Join as a team", attempt=_which(now, teams), character=who(joiners), push=push)

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        member = TeamMember(self.character, self.push)
        soldier = legion.played_by(turn.caller, member.character)
        attempt = named_in_body(legion.attempts, self.attempt, "attempt")
        if attempt.benefit:
            raise Refused(
                "not-teamwork", f"{attempt_named(legion, attempt)} is a setup, which is rolled alone. Assist instead."
            )
        if attempt.character == soldier.id:
            raise Refused("same-character", f"{soldier.called} leads that attempt, and so rolls already.")
        sources_for(soldier, attempt.action, Effort(character=soldier.id, push=member.push))
        members = {each.character: each for each in (*attempt.members, member)}
        attempt = replace(
            attempt, members=tuple(members.values()), terms=attempt.terms and replace(attempt.terms, seq=turn.seq)
        )
        pushing = f", pushing for {listed(member.push)}" if member.push else ""
        return _step(
            legion.with_attempt(attempt), attempt, f"{soldier.called} joins {attempt_named(legion, attempt)}{pushing}."
        )


class Drop(CampaignMove, id="drop", title="Drop an attempt"):
    """Calls an attempt off, or takes one member out of it. Nothing is paid."""

    example = {"attempt": 1}

    attempt: _Attempt
    character: Annotated[int | None, Ask("Only this member", IDS, about="The member to take out.")] = None

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        legion, caller = now.legion, now.caller
        led = [each for each in legion.attempts if caller.acts_for(each.character)]
        droppable = [
            (each, one.character)
            for each in legion.attempts
            for one in each.members
            if each in led or caller.acts_for(one.character)
        ]
        if among := [*led, *(attempt for attempt, _ in droppable)]:
            members = Only(who(legion.active(number) for _, number in droppable), required=not led)
            yield cls.offer("Drop an attempt, or drop out", attempt=_which(now, among), character=members)

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        attempt = named_in_body(legion.attempts, self.attempt, "attempt")
        if self.character in (None, attempt.character):
            require_leader(legion, turn.caller, attempt)
            summary = f"{attempt_named(legion, attempt)} is called off. Nothing is paid."
            return Result(legion.ending_attempt_of(attempt.character), CampaignReport(summary=summary))
        if not turn.caller.acts_for(self.character or 0):
            require_leader(legion, turn.caller, attempt)
        soldier = named_in_body(legion.characters, self.character or 0, "character")
        members = tuple(each for each in attempt.members if each.character != self.character)
        if members == attempt.members:
            raise Refused("not-a-member", f"{soldier.called} has not joined that attempt.")
        attempt = replace(attempt, members=members)
        return _step(
            legion.with_attempt(attempt), attempt, f"{soldier.called} drops out of {attempt_named(legion, attempt)}."
        )


def _which(now: Now, among: Iterable[OpenAttempt]) -> dict[int, str]:
    return {each.id: _label(now.legion, each) for each in among}


def _label(legion: CampaignState, attempt: OpenAttempt) -> str:
    goal = f": {attempt.goal}" if attempt.goal else ""
    return f"{clip(called(legion.active(attempt.character)), 64)}, {attempt.action.title()}{goal}"


def _step(
    legion: CampaignState, attempt: OpenAttempt, what: str, created_id: int | None = None
) -> Result[CampaignState]:
    return Result(legion, CampaignReport(summary=sentences(what, whose_turn(legion, attempt)), created_id=created_id))
