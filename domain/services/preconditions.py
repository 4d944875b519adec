"""Checks the conditions that a caller puts on a command: that it is made only once, and only at a given version."""

from collections.abc import Collection
from dataclasses import dataclass

from domain.core.access import Caller, compute_digest
from domain.core.errors import InvalidRequest, VersionMismatch
from domain.core.game import AnyGame, Game
from domain.core.play.turns import S
from domain.journal.story.excerpts import load_entry_for_caller
from domain.ports import Retry, UnitOfWork
from domain.services.commands import Command
from domain.services.recording import Played


@dataclass(frozen=True)
class Preconditions:
    """Holds the conditions that a caller puts on a command."""

    idempotency_key: str | None = None
    """A key that makes the command safe to send again. A repeat is given the first answer, and changes nothing."""
    versions: Collection[int] | None = None
    """The versions at which the game may be, or None if any will do."""


def require_version(game: AnyGame, preconditions: Preconditions) -> None:
    """Refuses a command if the game is not at a version that its caller expects."""
    if preconditions.versions is None or game.version in preconditions.versions:
        return
    detail = f"The game has changed since you read it, and is now at version {game.version}."
    if not preconditions.versions:
        detail = f"What you sent is not a version. The game is at version {game.version}."
    advice = f'Read the game again. If you still want this change, retry with `If-Match: "{game.version}"`.'
    raise VersionMismatch("stale-version", detail, api_advice=advice)


def make_retry_key(caller: Caller, idempotency_key: str) -> str:
    """Returns the form in which an idempotency key is stored. It differs for each caller, so their keys never clash."""
    return compute_digest(f"{caller.id}\n{idempotency_key}")


def make_retry(caller: Caller, command: Command[S], idempotency_key: str) -> Retry:
    """Makes the record by which this request is recognised if it is sent again."""
    fingerprint = compute_digest(f"{command.kind}\n{command.make_fingerprint()}")
    return Retry(key=make_retry_key(caller, idempotency_key), fingerprint=fingerprint)


def make_optional_retry(caller: Caller, command: Command[S], idempotency_key: str | None) -> Retry | None:
    """Does the same as `make_retry`, but returns None for a request that has no idempotency key."""
    if idempotency_key is None:
        return None
    return make_retry(caller, command, idempotency_key)


def find_earlier_answer(uow: UnitOfWork, game: Game[S], caller: Caller, retry: Retry | None) -> Played[S] | None:
    """Returns the answer to a request that has been made before. It refuses a key that made a different request."""
    if retry is None:
        return None
    first_use = uow.log.find_earlier_use(game.id, retry.key)
    if first_use is None:
        return None
    entry = load_entry_for_caller(uow, game, caller, first_use.seq)
    if entry is None:
        return None
    # An erasure takes a request's fingerprint too, and a late retry must not bring its words back.
    if first_use.fingerprint is not None and first_use.fingerprint != retry.fingerprint:
        raise InvalidRequest(
            "idempotency-key-reused",
            "An earlier version of this request has already gone through. You sent the same `Idempotency-Key` with a "
            f"different request, which made entry {entry.seq}. Use a new `Idempotency-Key` for each new request.",
        )
    return Played(game=game, entry=entry, replayed=True)
