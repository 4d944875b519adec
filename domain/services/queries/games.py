"""Finds games, and reads one as it stands."""

import re
from collections.abc import Collection
from typing import NamedTuple

from domain.core.access import Caller, Token, make_token_caller
from domain.core.errors import NotFound, make_no_such_game_error
from domain.core.game import AnyGame
from domain.core.history.log import Entry
from domain.journal.story.excerpts import load_entry_for_caller
from domain.journal.writing.recap import write_recap
from domain.ports import GameFilter, GameSummary, Repository, Services, UnitOfWork
from domain.services.preconditions import make_retry_key

_GAME_ID = re.compile(r"[0-9a-f]{1,64}")


class Visit(NamedTuple):
    """Holds what one of an integration's users finds under an external id, such as a channel's."""

    game: AnyGame | None
    seat: Token | None = None
    already: Entry | None = None
    """The entry that their request made, if the request has been sent before."""


def get_game(uow: UnitOfWork, game_id: str, *, lock: bool = False) -> AnyGame:
    """Loads a game inside a transaction that is already open, or raises `NotFound`."""
    game = uow.games.get(game_id, lock=lock)
    if game is None:
        raise make_no_such_game_error()
    return game


async def load_game(services: Services, game_id: str) -> AnyGame:
    """Loads a game, or raises `NotFound`."""
    return await services.repository.read(lambda uow: get_game(uow, game_id))


async def load_game_and_recap(services: Services, game_id: str, caller: Caller) -> tuple[AnyGame, str]:
    """Loads a game, and writes the caller's recap of it at the same version."""

    def read(uow: UnitOfWork) -> tuple[AnyGame, str]:
        game = get_game(uow, game_id)
        return game, write_recap(uow, game, caller)

    return await services.repository.read(read)


async def load_entry(services: Services, game_id: str, caller: Caller, seq: int) -> Entry:
    """Loads one entry as the caller sees it, or raises `NotFound`."""

    def read(uow: UnitOfWork) -> Entry | None:
        game = get_game(uow, game_id)
        return load_entry_for_caller(uow, game, caller, seq)

    entry = await services.repository.read(read)
    if entry is None:
        raise NotFound("not-found", f"There is no entry {seq}. Entries are numbered from 1 to the game's `version`.")
    return entry


async def find_seq_made(services: Services, game_id: str, caller: Caller, idempotency_key: str) -> int | None:
    """Returns the seq of the entry that this caller made with this key, if there is one."""
    key = make_retry_key(caller, idempotency_key)
    first_use = await services.repository.read(lambda uow: uow.log.find_earlier_use(game_id, key))
    if first_use is None:
        return None
    return first_use.seq


async def look_up_visit(services: Services, key: Caller, external_id: str, person: str, idempotency_key: str) -> Visit:
    """Looks up, in one read, an API key's game, a person's seat at it, and what their request has already done."""

    def read(uow: UnitOfWork) -> Visit:
        game = uow.games.find(str(key.key_name), external_id)
        if game is None:
            return Visit(game=None)
        seat = uow.tokens.find_seat(game.id, person)
        # The request may have been played by the API key itself, or from the person's seat.
        entry = _find_entry_made(uow, game, key, idempotency_key)
        if entry is None and seat:
            entry = _find_entry_made(uow, game, make_token_caller(seat), idempotency_key)
        return Visit(game=game, seat=seat, already=entry)

    return await services.repository.read(read)


async def find(services: Services, key_name: str, external_id: str) -> AnyGame | None:
    """Loads the game to which an API key has given this external id, if there is one."""
    return await services.repository.read(lambda uow: uow.games.find(key_name, external_id))


async def list_game_summaries(
    services: Services, key_name: str, wanted: GameFilter, after: str, most: int
) -> list[GameSummary]:
    """Summarises a page of an API key's games. The page begins after the game whose id is `after`."""
    return await services.repository.read(lambda uow: uow.games.list_summaries(key_name, wanted, after, most))


async def list_owned_games(
    services: Services, key_name: str, kind: str, external_id: str | None, after: str, most: int
) -> list[AnyGame]:
    """Loads a page of an API key's games of one kind or, given an external id, only the game that has it."""
    if external_id is None:
        return await services.repository.read(lambda uow: uow.games.list_owned(key_name, kind, after, most))
    game = await find(services, key_name, external_id)
    if game is None or game.rules.kind != kind:
        return []
    return [game]


async def find_kind_if_owned(repository: Repository, key_name: str, game_id: str, kinds: Collection[str]) -> str | None:
    """Returns a game's kind, if this API key owns the game and its kind is one of these. Otherwise returns None."""

    def read(uow: UnitOfWork) -> str | None:
        for kind in kinds:
            if uow.games.find_key_name(kind, game_id) == key_name:
                return kind
        return None

    if not _GAME_ID.fullmatch(game_id):
        return None
    return await repository.look_up(read)


def _find_entry_made(uow: UnitOfWork, game: AnyGame, caller: Caller, idempotency_key: str) -> Entry | None:
    """Loads the entry that this caller made with this idempotency key, if there is one."""
    first_use = uow.log.find_earlier_use(game.id, make_retry_key(caller, idempotency_key))
    if first_use is None:
        return None
    return load_entry_for_caller(uow, game, caller, first_use.seq)
