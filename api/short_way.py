"""The six operations of the short way, for HTTP and for MCP. Whoever calls them has settled access."""

import json
from collections.abc import AsyncIterable
from dataclasses import replace
from typing import Any, TypeVar

from domain.core.access import Caller, digest_of
from domain.core.errors import malformed
from domain.core.game import Game
from domain.journal.recap import recap_of
from domain.ports import Retry, Services, UnitOfWork
from domain.services import dossier, lifecycle
from domain.services.play import Played, Preconditions, load, play_chosen, retry_key
from domain.services.reading import passages_found
from domain.services.undo import refusal_to_reverse
from schemas import short

T = TypeVar("T")
_MOST_FOUND = 10


async def new_game(services: Services, key: Caller | None, request: short.GameRequest) -> short.Started:
    created = await lifecycle.start(
        services, request.opening(), lifecycle.Creator(key=key, external_id=request.external_id)
    )
    game, entry = created.played.game, created.played.entry
    turn = short.turn_of(game, Caller(entry.actor.id, "owner"))
    return {"id": game.id, "token": created.token, "summary": entry.summary, **turn}


async def list_games(services: Services, key: Caller, query: short.GameQuery) -> short.GameList:
    games = await services.repository.read(
        lambda uow: uow.games.listed(str(key.key_name), query.filter(), query.after, query.limit + 1)
    )
    cursor = games[query.limit - 1].id if len(games) > query.limit else None
    return short.GameList([short.listed_game(game) for game in games[: query.limit]], cursor)


async def look(services: Services, game_id: str, caller: Caller) -> short.Look:
    def read(uow: UnitOfWork) -> tuple[Game[Any], str]:
        game = load(uow, game_id)
        return game, recap_of(uow, game, caller)

    game, recap = await services.repository.read(read)
    return {"recap": recap, **await _turn(services, game, caller)}


async def explain(services: Services, game_id: str, caller: Caller, action: str) -> short.Explained:
    return await services.repository.read(lambda uow: short.explained(uow, load(uow, game_id), caller, action))


async def act(
    services: Services, game_id: str, caller: Caller, action: str, request: short.Act, preconditions: Preconditions
) -> tuple[Played[Any], short.Acted]:
    if request.version is not None:
        agrees = preconditions.versions is None or request.version in preconditions.versions
        preconditions = replace(preconditions, versions=[request.version] if agrees else [])
    played = await play_chosen(
        services,
        game_id,
        caller,
        lambda uow, game: short.command_for(uow, game, caller, action, request),
        preconditions,
        _retry_of(caller, action, request, preconditions.idempotency_key),
    )
    return played, short.acted(played.entry, await _turn(services, played.game, caller))


async def search(services: Services, game_id: str, caller: Caller, query: short.SearchQuery) -> short.Found:
    q, number = query.q or "", query.card
    if not q and number is None:
        raise malformed("q", "Send “q”, a word to look for, or “card”, a card's id.")
    game = await services.repository.read(lambda uow: load(uow, game_id))
    if number is None:
        cards = await _first_of(dossier.cards_for(services, game, caller, q=q, newest_first=True))
    else:
        cards = [await services.repository.read(lambda uow: dossier.card_for(uow, game_id, caller, number))]
    entries = await _first_of(
        passages_found(services, game, caller, range(game.version, 0, -1), _MOST_FOUND, q, number)
    )
    return {
        "cards": [short.card_shown(card, q if number is None else None) for card in cards],
        "entries": [short.entry_shown(told, q) for told in entries],
    }


async def _turn(services: Services, game: Game[Any], caller: Caller) -> short.Turn:
    def someone_elses(uow: UnitOfWork) -> list[str]:
        return [name for name, seq in latest.items() if seq and refusal_to_reverse(uow, game, caller, seq)]

    latest = {"undo": game.last_play, "redo": game.redo_seq}
    is_in_doubt = caller.role == "player"
    return short.turn_of(game, caller, but=await services.repository.read(someone_elses) if is_in_doubt else ())


def _retry_of(caller: Caller, action: str, request: short.Act, key: str | None) -> Retry | None:
    """By what was sent, since the action may no longer be listed when it is sent again."""
    if key is None:
        return None
    sent = request.model_dump(mode="json", exclude_none=True, exclude={"version"})
    return Retry(retry_key(caller, key), digest_of(json.dumps([action, sent], sort_keys=True)))


async def _first_of(slices: AsyncIterable[list[T]]) -> list[T]:
    found: list[T] = []
    async for items in slices:
        if len(found := found + items) >= _MOST_FOUND:
            break
    return found[:_MOST_FOUND]
