"""Finding games, and reading one as it stands."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from domain.core.access import Caller, Token, holder_of
from domain.core.errors import NotFound
from domain.core.game import Game
from domain.core.log import Entry
from domain.journal.excerpts import entry_for
from domain.journal.recap import recap_of
from domain.ports import GameFilter, Listed, Repository, Services, UnitOfWork
from domain.services.play import made_before, retry_key
from domain.services.reading import load

_GAME_ID = re.compile(r"[0-9a-f]{1,64}")


class Visit(NamedTuple):
    """What one of an API key's users finds under an external id."""

    game: Game[Any] | None
    seat: Token | None = None
    already: Entry | None = None
    """What their request did, if it has come before."""


async def game_of(services: Services, game_id: str) -> Game[Any]:
    return await services.repository.read(lambda uow: load(uow, game_id))


async def game_and_recap(services: Services, game_id: str, caller: Caller) -> tuple[Game[Any], str]:
    def read(uow: UnitOfWork) -> tuple[Game[Any], str]:
        game = load(uow, game_id)
        return game, recap_of(uow, game, caller)

    return await services.repository.read(read)


async def entry_of(services: Services, game_id: str, caller: Caller, seq: int) -> Entry:
    found = await services.repository.read(lambda uow: entry_for(uow, load(uow, game_id), caller, seq))
    if found is None:
        raise NotFound("not-found", f"There is no entry {seq}. The game's `version` is the last one's seq.")
    return found


async def find_seq_made(services: Services, game_id: str, caller: Caller, idempotency_key: str) -> int | None:
    """Returns the seq of the entry that this caller made with this key, if there is one."""
    key = retry_key(caller, idempotency_key)
    stored = await services.repository.read(lambda uow: uow.log.retried(game_id, key))
    return stored.seq if stored else None


async def find(services: Services, key_name: str, external_id: str) -> Game[Any] | None:
    return await services.repository.read(lambda uow: uow.games.find(key_name, external_id))


async def visit(services: Services, key: Caller, external_id: str, person: str, idempotency_key: str) -> Visit:
    def read(uow: UnitOfWork) -> Visit:
        game = uow.games.find(str(key.key_name), external_id)
        if game is None:
            return Visit(None)
        seat = uow.tokens.seat(game.id, person)
        made = (made_before(uow, game, each, idempotency_key) for each in [key, *([holder_of(seat)] if seat else [])])
        return Visit(game, seat, next(filter(None, made), None))

    return await services.repository.read(read)


async def briefly_listed(services: Services, key_name: str, wanted: GameFilter, after: str, most: int) -> list[Listed]:
    return await services.repository.read(lambda uow: uow.games.listed(key_name, wanted, after, most))


async def owned(
    services: Services, key_name: str, kind: str, external_id: str | None, after: str, most: int
) -> list[Game[Any]]:
    if external_id is None:
        return await services.repository.read(lambda uow: uow.games.owned_by(key_name, kind, after, most))
    game = await find(services, key_name, external_id)
    return [game] if game and game.rules.kind == kind else []


async def kind_owned(repository: Repository, key_name: str, game_id: str, kinds: Collection[str]) -> str | None:
    """The kind of this game, if it is the key's."""

    def read(uow: UnitOfWork) -> str | None:
        return next((kind for kind in kinds if uow.games.key_of(kind, game_id) == key_name), None)

    return await repository.look_up(read) if _GAME_ID.fullmatch(game_id) else None
