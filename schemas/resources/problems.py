"""Defines the document in which every error is sent."""

from dataclasses import dataclass

from domain.core.errors import Fault, Reading


@dataclass
class Problem:
    """Every error is an RFC 9457 problem document."""

    type: str
    title: str
    status: int
    code: str
    """Codes are stable, but expect new ones."""
    detail: str
    """Says what went wrong and what to do."""
    errors: tuple[Fault, ...]
    """Lists a malformed request's faulty fields."""
    dice_needed: dict[str, int] | None
    """On `dice-count`, says how many of each entered kind to send, if known."""
    id: str | None = None
    """On `external-id-taken`, says whose it is."""
    readings: tuple[Reading, ...] | None = None
    """If a file's encoding is unclear, these are the two ways to read the line at fault."""
