"""Why a request was turned down. Each refusal has a stable code and a detail that says what to do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    """One thing wrong with a request or a file."""

    pointer: str
    """Where, as a JSON Pointer such as `#/rank`."""
    detail: str


@dataclass(frozen=True)
class Reading:
    """One way to read a line of a file."""

    charset: str
    """Send the file again with this as the `charset` of its `Content-Type`, to have it read so."""
    text: str


class Refusal(Exception):
    def __init__(self, code: str, detail: str, faults: Sequence[Fault] = ()) -> None:
        super().__init__(code, detail, faults)
        self.code = code
        self.detail = detail
        self.faults = faults


class Malformed(Refusal):
    """The request itself is wrong."""


class Refused(Refusal):
    """The rules do not allow it now."""


class Unidentified(Refusal):
    """No credential, or an unknown one."""


class Forbidden(Refusal):
    """The caller's role is too low."""


class NotFound(Refusal):
    """No such thing, as far as this caller may know."""


class Stale(Refusal):
    """The game is not at the version that the caller required."""


class Unavailable(Refusal):
    """The games cannot be reached just now."""


class WrongDiceCount(Malformed):
    def __init__(self, detail: str, needed: Mapping[str, int]) -> None:
        super().__init__("dice-count", detail, [Fault("#/dice", detail)])
        self.needed = needed


class UnclearEncoding(Malformed):
    def __init__(self, code: str, detail: str, faults: Sequence[Fault], readings: tuple[Reading, ...] = ()) -> None:
        super().__init__(code, detail, faults)
        self.readings = readings


class ExternalIdTaken(Refused):
    def __init__(self, detail: str, holder: str | None = None) -> None:
        super().__init__("external-id-taken", detail)
        self.holder = holder


def malformed(field: str, detail: str, code: str = "invalid-request") -> Malformed:
    return Malformed(code, detail, [Fault(f"#/{field}" if field else "#", detail)])


def game_full(what: str) -> Refused:
    return Refused("game-full", f"This game is full: {what}.")


def unknown_card(number: int) -> Refused:
    return Refused("unknown-card", f"There is no card {number}. The dossier lists them.")


def no_such_game() -> NotFound:
    return NotFound(
        "not-found", "There is no such game, or you have no seat at it. Check the game's `id` and the token."
    )


def unavailable() -> Unavailable:
    return Unavailable(
        "unavailable",
        "The database is down, full or locked. Try again shortly. With an `Idempotency-Key`, a retry is safe.",
    )
