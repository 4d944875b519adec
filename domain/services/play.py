"""The one path that every command takes, in either game and from any adapter: load, decide, store."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Any

from domain.core import limits
from domain.core.access import Caller, digest_of, require_role
from domain.core.errors import Malformed, Stale, game_full
from domain.core.game import Game
from domain.core.log import Entry
from domain.core.turns import S
from domain.journal.excerpts import entry_for
from domain.ports import Retry, Services, UnitOfWork
from domain.services.commands import Command
from domain.services.erasure_finishing import require_no_erasure, wait_out_erasures
from domain.services.reading import load
from domain.services.recording import Played, take_turn


@dataclass(frozen=True)
class Preconditions:
    """The conditions that a caller puts on a command."""

    idempotency_key: str | None = None
    versions: Collection[int] | None = None


async def play(
    services: Services, game_id: str, caller: Caller, command: Command[S], preconditions: Preconditions
) -> Played[S]:
    require_role(caller, command.needs)
    retry = retry_of(caller, command, preconditions.idempotency_key)
    return await play_chosen(services, game_id, caller, lambda *_: command, preconditions, retry)


async def play_chosen(
    services: Services,
    game_id: str,
    caller: Caller,
    choose: Callable[[UnitOfWork, Game[S]], Command[S]],
    preconditions: Preconditions,
    retry: Retry | None,
) -> Played[S]:
    """For a command that depends on how the game stands: it is chosen once the game is locked."""

    def work(caller: Caller, uow: UnitOfWork) -> Played[S]:
        game: Game[S] = load(uow, game_id, lock=True)
        require_no_erasure(game)
        if retry and (replayed := replay(uow, game, caller, retry)):
            return replayed
        check_preconditions(game, preconditions)
        command = choose(uow, game)
        require_role(caller, command.needs)
        for key in command.governed_by:
            game.house_rules.require(caller, key)
        _check_room(game, command)
        return take_turn(uow, services.system, game, caller, command, retry)

    return await wait_out_erasures(services, game_id, caller, lambda who: services.change(game_id, partial(work, who)))


def retry_key(caller: Caller, key: str) -> str:
    return digest_of(f"{caller.id}\n{key}")


def retry_of(caller: Caller, command: Command[Any], key: str | None) -> Retry | None:
    return None if key is None else make_retry(caller, command, key)


def make_retry(caller: Caller, command: Command[Any], key: str) -> Retry:
    return Retry(retry_key(caller, key), digest_of(f"{command.kind}\n{command.sent()}"))


def made_before(uow: UnitOfWork, game: Game[Any], caller: Caller, key: str) -> Entry | None:
    """The entry that this caller made with this idempotency key."""
    stored = uow.log.retried(game.id, retry_key(caller, key))
    return entry_for(uow, game, caller, stored.seq) if stored else None


def check_preconditions(game: Game[Any], preconditions: Preconditions) -> None:
    if preconditions.versions is not None and game.version not in preconditions.versions:
        raise Stale(
            "stale-version",
            f'The game has moved on since then. Read it again, and send `If-Match: "{game.version}"`.',
        )


def replay(uow: UnitOfWork, game: Game[S], caller: Caller, retry: Retry) -> Played[S] | None:
    """Returns the answer to this request, if it has been made before."""
    stored = uow.log.retried(game.id, retry.key)
    entry = stored and entry_for(uow, game, caller, stored.seq)
    if stored is None or entry is None:
        return None
    # An erasure takes a request's fingerprint too, and a late retry must not bring its words back.
    if stored.fingerprint not in (None, retry.fingerprint):
        raise Malformed(
            "idempotency-key-reused",
            "An earlier version of this has already gone through. "
            f"That `Idempotency-Key` made entry {entry.seq} with another request, so use a new key for each command.",
        )
    return Played(game, entry, replayed=True)


def _check_room(game: Game[Any], command: Command[Any]) -> None:
    if command.when_full == "always" or game.has_room_for():
        return
    if command.when_full == "refused" or game.size >= limits.FULL_GAME_BYTES:
        raise game_full("it has reached 32 MiB. Erase some of its words, or play on in a new one")
