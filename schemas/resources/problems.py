"""Defines the document in which every error is sent."""

from dataclasses import dataclass

from domain.core.errors import Fault, Reading


@dataclass
class Problem:
    """Every error is an RFC 9457 problem document."""

    type: str
    """It is always `about:blank`."""
    title: str
    """This names the HTTP status."""
    status: int
    """This repeats the HTTP status."""
    code: str
    """Codes are stable, but expect new ones."""
    detail: str
    """This says what went wrong and what to do."""
    errors: tuple[Fault, ...]
    """These are a malformed request's faults."""
    dice_needed: dict[str, int] | None
    """On `dice-count`, send this many of each kind, if known."""
    id: str | None = None
    """On `external-id-taken`, this says whose it is."""
    readings: tuple[Reading, ...] | None = None
    """If a file's encoding is unclear, these are two to four ways to read the lines at fault. It is null otherwise."""
