"""An attempt that has been declared: whose turn it is, and the roll that its terms make."""

from typing import Any

from domain.band_of_blades.attempt import Attempt, Effort
from domain.band_of_blades.declared import Against, OfferedBargain, OpenAttempt
from domain.band_of_blades.state import CampaignState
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
    return offer.allowed or legion.house_rules.terms == "players"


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
