"""An attempt that has been declared: whose turn it is, and the roll that its terms make."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from domain.band_of_blades.legion.declarations import Against, OfferedBargain, OpenAttempt
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.rolls.before_the_dice import Attempt, Effort
from domain.core.access import Caller
from domain.core.errors import Forbidden, Refused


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
    if legion.house_rules.terms == "players":
        return True
    # An offer that was made before `unjudged` was kept has only its own `allowed`.
    return offer.allowed and offer.id not in legion.engine.unjudged


def show_attempt(legion: CampaignState, attempt: OpenAttempt) -> OpenAttempt:
    """Returns the attempt with each offer's `allowed` as the present house rule has it."""
    if not attempt.bargains:
        return attempt
    return replace(attempt, bargains=tuple(replace(each, allowed=may_take(legion, each)) for each in attempt.bargains))


def note_unjudged(legion: CampaignState, offers: Iterable[int]) -> CampaignState:
    """Notes these offers as the ones that the game master has not judged after, less any that have closed."""
    still_open = {offer.id for attempt in legion.attempts for offer in attempt.bargains}
    return legion.noting(unjudged=tuple(sorted(still_open.intersection(offers))))


def whose_turn(legion: CampaignState, attempt: OpenAttempt) -> str:
    return (
        f"It is {legion.active(attempt.character).called}'s turn, to roll."
        if attempt.terms
        else "It is the game master's turn, to judge."
    )


def require_leader(legion: CampaignState, caller: Caller, attempt: OpenAttempt) -> None:
    if not caller.acts_for(attempt.character):
        raise Forbidden(
            "forbidden", f"That is {attempt_named(legion, attempt)}, and not yours. {whose_turn(legion, attempt)}"
        )


def attempt_named(legion: CampaignState, attempt: OpenAttempt) -> str:
    return f"{legion.active(attempt.character).called}'s {attempt.action.title()}"
