"""Words refusals for a model, which has six tools and their arguments, and no headers or routes."""

from domain.core.errors import ExternalIdTaken, Refusal
from domain.core.text.wording import join_sentences

_ADVICE_BY_CODE = {
    "unavailable": "Before you repeat an `act`, use `look` to see whether it went through.",
    "unknown-card": "`search` finds cards.",
    "unknown-passage": "`search` finds entries, and gives each one's `seq`.",
    "unknown-seat": "Leave `to` out, or ask the game's owner for the seat's id.",
    "no-seat": "Ask the game's owner for one.",
}
"""This takes the place of the advice that a caller of the full API would get."""


def explain_refusal(refusal: Refusal) -> str:
    """Says why a call was refused, and what the tools can do about it."""
    if isinstance(refusal, ExternalIdTaken):
        return _explain_taken_id(refusal.holder)
    return join_sentences(refusal.reason, _ADVICE_BY_CODE.get(refusal.code))


def format_refusal(refusal: Refusal) -> str:
    """Writes a refusal with its code."""
    return f"Refused ({refusal.code}): {explain_refusal(refusal)}"


def _explain_taken_id(holder: str | None) -> str:
    if holder is None:
        return "Another game has that `external_id`. Find it with `list_games`, or choose another."
    return f"The game {holder} has that `external_id`. Pick it up with `look`, or choose another."
