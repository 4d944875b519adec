"""Each step of the order of action. Only the roll is part of the story, so the others have no `brief`."""

from dataclasses import replace
from typing import Any

from domain.band_of_blades import rolling
from domain.band_of_blades.attempt import Attempt, Bargain, Effort, assess, sources_for
from domain.band_of_blades.declared import MOST_OFFERS, Against, Benefit, OfferedBargain, OpenAttempt, TeamMember, Terms
from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.numbered import find, named_in_body, named_in_path
from domain.band_of_blades.soldier import ActionName
from domain.band_of_blades.state import CampaignState
from domain.band_of_blades.telling import price_told, quoted, working
from domain.band_of_blades.warnings import bargain_warning
from domain.core.access import Caller
from domain.core.errors import Forbidden, Refused
from domain.core.game import Result, Turn, require_meant
from domain.core.wording import listed, sentences


def declare(
    legion: CampaignState, caller: Caller, character: int, action: ActionName, goal: str, benefit: Benefit | None
) -> Result[CampaignState]:
    soldier = legion.played_by(caller, character)
    if earlier := legion.attempt_of(character):
        raise Refused(
            "already-declared", f"{soldier.called} has declared already. {whose_turn(legion, earlier)} Or `drop` it."
        )
    rolling.require_free_to_roll(legion, soldier)
    legion, number = legion.numbering("attempt")
    attempt = OpenAttempt(id=number, character=character, action=action, goal=goal, benefit=benefit)
    what = (
        f"{soldier.called} will {action.title()}{f', as a setup for {benefit}' if benefit else ''}: {quoted(goal, 600)}"
    )
    footing = f"They are on {soldier.footing} footing." if soldier.footing else None
    return _step(replace(legion, attempts=(*legion.attempts, attempt)), attempt, sentences(what, footing), number)


def judge(legion: CampaignState, number: int, terms: Terms) -> Result[CampaignState]:
    attempt = named_in_body(legion.attempts, number, "attempt")
    legion.require_clock(terms.clock)
    attempt = replace(attempt, terms=terms, bargains=tuple(replace(each, allowed=True) for each in attempt.bargains))
    legion = legion.with_attempt(attempt).noting(
        retaken=tuple(each for each in legion.engine.retaken if each != number)
    )
    what = f"{_named(legion, attempt)} is {terms.position}, for {terms.effect} effect."
    return _step(legion, attempt, sentences(what, working(assess(legion, as_rolled(legion, attempt), "mixed"))))


def offer_bargain(legion: CampaignState, caller: Caller, number: int, bargain: Bargain) -> Result[CampaignState]:
    attempt = named_in_body(legion.attempts, number, "attempt")
    legion.require_clock(bargain.clock)
    if len(attempt.bargains) >= MOST_OFFERS:
        raise Refused("enough-offers", f"That attempt has {MOST_OFFERS} offers already. {whose_turn(legion, attempt)}")
    legion, offered = legion.numbering("bargain")
    offer = OfferedBargain(id=offered, **vars(bargain), allowed=legion.house_rules.allows(caller, "terms"))
    attempt = replace(attempt, bargains=(*attempt.bargains, offer))
    what = sentences(
        f"A devil's bargain for {_named(legion, attempt)}: +1 die, for {price_told(legion, bargain)}.",
        quoted(bargain.text),
        bargain_warning([legion.active(attempt.character)], bargain.price, bargain.amount),
        None if offer.allowed else "It can be taken once the game master has judged after it.",
    )
    return _step(legion.with_attempt(attempt), attempt, what, offered)


def join(legion: CampaignState, turn: Turn, number: int, member: TeamMember) -> Result[CampaignState]:
    """Joining again changes the push."""
    soldier = legion.played_by(turn.caller, member.character)
    attempt = named_in_body(legion.attempts, number, "attempt")
    if attempt.benefit:
        raise Refused("not-teamwork", f"{_named(legion, attempt)} is a setup, which is rolled alone. `assist` instead.")
    if attempt.character == soldier.id:
        raise Refused("same-character", f"{soldier.called} leads that attempt, and so rolls already.")
    sources_for(soldier, attempt.action, Effort(character=soldier.id, push=member.push))
    members = {each.character: each for each in (*attempt.members, member)}
    attempt = replace(
        attempt, members=tuple(members.values()), terms=attempt.terms and replace(attempt.terms, seq=turn.seq)
    )
    pushing = f", pushing for {listed(member.push)}" if member.push else ""
    return _step(legion.with_attempt(attempt), attempt, f"{soldier.called} joins {_named(legion, attempt)}{pushing}.")


def drop(legion: CampaignState, caller: Caller, number: int, character: int | None) -> Result[CampaignState]:
    attempt = named_in_body(legion.attempts, number, "attempt")
    if character in (None, attempt.character):
        _require_leader(legion, caller, attempt)
        summary = f"{_named(legion, attempt)} is called off. Nothing is paid."
        return Result(legion.ending_attempt_of(attempt.character), CampaignReport(summary=summary))
    if not caller.acts_for(character or 0):
        _require_leader(legion, caller, attempt)
    soldier = named_in_body(legion.characters, character or 0, "character")
    members = tuple(each for each in attempt.members if each.character != character)
    if members == attempt.members:
        raise Refused("not-a-member", f"{soldier.called} has not joined that attempt.")
    attempt = replace(attempt, members=members)
    return _step(legion.with_attempt(attempt), attempt, f"{soldier.called} drops out of {_named(legion, attempt)}.")


def roll(legion: CampaignState, turn: Turn, number: int, for_seq: int | None, **choices: Any) -> Result[CampaignState]:
    attempt = named_in_body(legion.attempts, number, "attempt")
    rolled = _ready(legion, turn.caller, attempt, for_seq, **choices)
    result = rolling.act(legion, turn, rolled, attempt.benefit)
    stated = {name: getattr(rolled, name) for name in ("character", "action", "goal", "position", "effect", "clock")}
    understood = {name: value for name, value in (stated | {"benefit": attempt.benefit}).items() if value is not None}
    kind = "setup" if attempt.benefit else "teamwork" if attempt.members else "action-roll"
    return replace(result, understood=understood, kind=kind)


def preview(legion: CampaignState, caller: Caller, number: int, for_seq: int | None, **choices: Any) -> rolling.Preview:
    attempt = named_in_path(legion.attempts, number, "attempt")
    return rolling.preview(legion, caller, _ready(legion, caller, attempt, for_seq, **choices))


def as_rolled(legion: CampaignState, attempt: OpenAttempt, **choices: Any) -> Attempt:
    """The direct roll that these terms make."""
    if attempt.terms is None:
        raise Refused("not-judged", f"That attempt has no terms yet. {whose_turn(legion, attempt)}")
    against = attempt.terms.against or Against()
    return Attempt(
        **{name: value for name, value in vars(attempt.terms).items() if name not in ("against", "seq")},
        **choices,
        character=attempt.character,
        action=attempt.action,
        goal=attempt.goal,
        their_threat=against.threat,
        their_scale=against.scale,
        members=tuple(Effort(character=each.character, push=each.push) for each in attempt.members),
        members_agreed=True,
        is_setup=attempt.benefit is not None,
        is_retaken=attempt.id in legion.engine.retaken,
    )


def may_take(legion: CampaignState, offer: OfferedBargain) -> bool:
    return offer.allowed or legion.house_rules.terms == "players"


def whose_turn(legion: CampaignState, attempt: OpenAttempt) -> str:
    return (
        f"It is {legion.active(attempt.character).called}'s turn, to roll."
        if attempt.terms
        else "It is the game master's turn, to judge."
    )


def _ready(
    legion: CampaignState,
    caller: Caller,
    attempt: OpenAttempt,
    for_seq: int | None,
    bargain: int | None = None,
    **choices: Any,
) -> Attempt:
    _require_leader(legion, caller, attempt)
    rolled = as_rolled(legion, attempt, **choices)
    require_meant(for_seq, attempt.terms.seq if attempt.terms else None)
    if bargain is None:
        return rolled
    if (offer := find(attempt.bargains, bargain)) is None:
        raise Refused("unknown-bargain", f"There is no offer {bargain} on that attempt. Its `bargains` lists them.")
    if not may_take(legion, offer):
        raise Forbidden(
            "house-rule", "It is the game master's turn: a player's offer stands once they have judged after it."
        )
    return replace(rolled, bargain=Bargain(price=offer.price, text=offer.text, amount=offer.amount, clock=offer.clock))


def _require_leader(legion: CampaignState, caller: Caller, attempt: OpenAttempt) -> None:
    if not caller.acts_for(attempt.character):
        raise Forbidden("forbidden", f"That is {_named(legion, attempt)}, and not yours. {whose_turn(legion, attempt)}")


def _named(legion: CampaignState, attempt: OpenAttempt) -> str:
    return f"{legion.active(attempt.character).called}'s {attempt.action.title()}"


def _step(
    legion: CampaignState, attempt: OpenAttempt, what: str, created_id: int | None = None
) -> Result[CampaignState]:
    return Result(legion, CampaignReport(summary=sentences(what, whose_turn(legion, attempt)), created_id=created_id))
