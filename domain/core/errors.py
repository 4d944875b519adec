"""Defines the exceptions that turn a request down. Each has a stable code, and a detail that says what to do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    """A fault is one thing that is wrong with a request or a file."""

    pointer: str
    """This JSON Pointer, such as `#/rank`, says where."""
    detail: str
    """This says what is wrong there."""


@dataclass(frozen=True)
class Reading:
    """A reading shows what a line of a file says in one character encoding."""

    charset: str
    """To choose this reading, send the file again with this as the `charset` of its `Content-Type`."""
    text: str
    """The lines at fault read like this in that encoding. Show it to a person, so that they can pick the right one."""


class Refusal(Exception):
    """This is the base class of every error that is reported to the caller. The subclass decides the HTTP status."""

    def __init__(self, code: str, reason: str, faults: Sequence[Fault] = (), *, api_advice: str = "") -> None:
        """Takes apart, as `api_advice`, any advice that needs a header, a route or a field of the full HTTP API."""
        super().__init__(code, reason, faults)
        self.code = code
        self.reason = reason
        """This is the part of the detail that holds however the caller has come."""
        self.detail = reason
        if api_advice:
            self.detail = f"{reason} {api_advice}"
        self.faults = faults


class InvalidRequest(Refusal):
    """The request itself is wrong."""


class RuleConflict(Refusal):
    """The request is well formed, but the rules do not allow it in the game's present state."""


class Unauthenticated(Refusal):
    """The request has no credential, or an unknown one."""


class Forbidden(Refusal):
    """The caller's role does not allow the request."""


class NotFound(Refusal):
    """The thing does not exist, or the caller may not know that it does."""


class VersionMismatch(Refusal):
    """The game is not at the version that the caller required."""


class Unavailable(Refusal):
    """The stored games cannot be reached at the moment."""


class WrongDiceCount(InvalidRequest):
    """The caller entered more or fewer dice than the roll takes. `needed` says how many of each kind it takes."""

    def __init__(self, detail: str, needed: Mapping[str, int]) -> None:
        super().__init__("dice-count", detail, [Fault(pointer="#/dice", detail=detail)])
        self.needed = needed


class UnclearEncoding(InvalidRequest):
    """The character encoding of a file cannot be worked out. `readings` lists those that the caller can choose from."""

    def __init__(self, code: str, detail: str, faults: Sequence[Fault], readings: tuple[Reading, ...] = ()) -> None:
        super().__init__(code, detail, faults)
        self.readings = readings


class ExternalIdTaken(RuleConflict):
    """The external id is already in use. `holder` is the id of what has it, if that is known."""

    def __init__(self, detail: str, holder: str | None = None) -> None:
        super().__init__("external-id-taken", detail)
        self.holder = holder


def make_field_error(field: str, detail: str, code: str = "invalid-request") -> InvalidRequest:
    """Makes the error for one wrong field of a request. An empty `field` stands for the whole body."""
    pointer = "#"
    if field:
        pointer = f"#/{field}"
    return InvalidRequest(code, detail, [Fault(pointer=pointer, detail=detail)])


def make_game_full_error(what: str, *, api_advice: str = "") -> RuleConflict:
    """Makes the error for a game that has reached one of its limits. `what` says which."""
    return RuleConflict("game-full", f"This game is full: {what}.", api_advice=api_advice)


def make_unknown_card_error(number: int) -> RuleConflict:
    """Makes the error for a card that does not exist, or that the caller may not see."""
    return RuleConflict("unknown-card", f"There is no card {number}.", api_advice="The game's dossier lists its cards.")


def make_no_such_game_error() -> NotFound:
    """Makes the error for a game that does not exist, or at which the caller has no seat."""
    return NotFound(
        "not-found", "There is no such game, or you do not have access to it. Check the game's `id` and the token."
    )


def make_unavailable_error() -> Unavailable:
    """Makes the error for a database that cannot serve the request."""
    return Unavailable(
        "unavailable",
        "The database is down, full or locked. Try again shortly.",
        api_advice="If you sent an `Idempotency-Key`, it is safe to retry with the same key.",
    )
