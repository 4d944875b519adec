"""The six operations of the short way, for HTTP and for MCP. Whoever calls them has settled access."""

import json
from collections.abc import AsyncIterable
from dataclasses import replace
from typing import Any, TypeVar

from domain import lifecycle
from domain.access import Caller, digest_of
from domain.errors import malformed
from domain.game import Game
from domain.housekeeping import refusal_to_reverse
from domain.journal.recap import recap_of
from domain.play import Guard, Played, load, play_chosen, retry_key
from domain.ports import House, Records, Retry
from domain.services import dossier
from domain.services.reading import passages_found
from schemas import short

T = TypeVar("T")
_MOST_FOUND = 10


async def new_game(house: House, key: Caller | None, request: short.GameRequest) -> short.Started:
    founded = await lifecycle.start(
        house, request.opening(), lifecycle.Founder(key=key, external_id=request.external_id)
    )
    game, entry = founded.played.game, founded.played.entry
    turn = short.turn_of(game, Caller(entry.actor.id, "owner"))
    return {"id": game.id, "token": founded.token, "summary": entry.summary, **turn}


async def list_games(house: House, key: Caller, query: short.GameQuery) -> short.GameList:
    games = await house.repository.read(
        lambda records: records.games.listed(str(key.key_name), query.filter(), query.after, query.limit + 1)
    )
    cursor = games[query.limit - 1].id if len(games) > query.limit else None
    return short.GameList([short.listed_game(game) for game in games[: query.limit]], cursor)


async def look(house: House, game_id: str, caller: Caller) -> short.Look:
    def read(records: Records) -> tuple[Game[Any], str]:
        game = load(records, game_id)
        return game, recap_of(records, game, caller)

    game, recap = await house.repository.read(read)
    return {"recap": recap, **await _turn(house, game, caller)}


async def explain(house: House, game_id: str, caller: Caller, action: str) -> short.Explained:
    return await house.repository.read(lambda records: short.explained(records, load(records, game_id), caller, action))


async def act(
    house: House, game_id: str, caller: Caller, action: str, request: short.Act, guard: Guard
) -> tuple[Played[Any], short.Acted]:
    if request.version is not None:
        agrees = guard.versions is None or request.version in guard.versions
        guard = replace(guard, versions=[request.version] if agrees else [])
    played = await play_chosen(
        house,
        game_id,
        caller,
        lambda records, game: short.command_for(records, game, caller, action, request),
        guard,
        _retry_of(caller, action, request, guard.idempotency_key),
    )
    return played, short.acted(played.entry, await _turn(house, played.game, caller))


async def search(house: House, game_id: str, caller: Caller, query: short.SearchQuery) -> short.Found:
    q, number = query.q or "", query.card
    if not q and number is None:
        raise malformed("q", "Send “q”, a word to look for, or “card”, a card's id.")
    game = await house.repository.read(lambda records: load(records, game_id))
    if number is None:
        cards = await _first_of(dossier.cards_for(house, game, caller, q=q, newest_first=True))
    else:
        cards = [await house.repository.read(lambda records: dossier.card_for(records, game_id, caller, number))]
    entries = await _first_of(passages_found(house, game, caller, range(game.version, 0, -1), _MOST_FOUND, q, number))
    return {
        "cards": [short.card_shown(card, q if number is None else None) for card in cards],
        "entries": [short.entry_shown(told, q) for told in entries],
    }


async def _turn(house: House, game: Game[Any], caller: Caller) -> short.Turn:
    def someone_elses(records: Records) -> list[str]:
        return [name for name, seq in latest.items() if seq and refusal_to_reverse(records, game, caller, seq)]

    latest = {"undo": game.last_play, "redo": game.redo_seq}
    is_in_doubt = caller.role == "player"
    return short.turn_of(game, caller, but=await house.repository.read(someone_elses) if is_in_doubt else ())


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
