"""The six operations of the short way, for HTTP and for MCP. Whoever calls them has settled access."""

import json
from collections.abc import AsyncIterable
from dataclasses import replace
from typing import Any, TypeVar, cast

from domain.core.access import Caller, digest_of
from domain.core.errors import malformed
from domain.core.game import Game
from domain.core.moves import Move
from domain.core.offers import Offer
from domain.ports import Retry, Services
from domain.services import legal, lifecycle
from domain.services.dossier import card_for, cards_for
from domain.services.games import briefly_listed, game_and_recap, game_of
from domain.services.lifecycle import Creator
from domain.services.play import Preconditions, retry_key
from domain.services.reading import passages_found
from domain.services.recording import Played
from schemas.game_types import GameTypes
from schemas.short.actions import explained, move_for
from schemas.short.answers import Acted, Explained, Found, GameList, Look, Started, Turn
from schemas.short.requests import Act, GameQuery, GameRequest, SearchQuery
from schemas.short.showing import acted, card_shown, entry_shown, listed_game, portrait_of, turn_of

T = TypeVar("T")
_MOST_FOUND = 10


async def new_game(services: Services, games: GameTypes, key: Caller | None, request: GameRequest) -> Started:
    game_type = games.by_slug[request.game]
    creator = Creator(key=key, external_id=request.external_id)
    created = await lifecycle.start(services, game_type.rules, request.build_start(game_type), creator)
    game, entry = created.played.game, created.played.entry
    turn = await _turn(services, game, Caller(entry.actor.id, "owner"))
    return cast(Started, {"id": game.id, "token": created.token, "summary": entry.summary, **portrait_of(game), **turn})


async def list_games(services: Services, games: GameTypes, key: Caller, query: GameQuery) -> GameList:
    found = await briefly_listed(services, str(key.key_name), query.build_filter(games), query.after, query.limit + 1)
    cursor = found[query.limit - 1].id if len(found) > query.limit else None
    return GameList([listed_game(games, game) for game in found[: query.limit]], cursor)


async def look(services: Services, game_id: str, caller: Caller) -> Look:
    game, recap = await game_and_recap(services, game_id, caller)
    return cast(Look, {"recap": recap, **portrait_of(game), **await _turn(services, game, caller)})


async def explain(services: Services, game_id: str, caller: Caller, action: str) -> Explained:
    return explained(*await legal.explain(services, game_id, caller, action))


async def act(
    services: Services, game_id: str, caller: Caller, action: str, request: Act, preconditions: Preconditions
) -> tuple[Played[Any], Acted]:
    def fill_in(game: Game[Any], move: type[Move[Any]], offer: Offer) -> Move[Any]:
        if request.dice and request.dice.by_sides():
            game.house_rules.require(caller, "entered_dice")
        return move_for(move, offer, request)

    if request.version is not None:
        agrees = preconditions.versions is None or request.version in preconditions.versions
        preconditions = replace(preconditions, versions=[request.version] if agrees else [])
    retry = _retry_of(caller, action, request, preconditions.idempotency_key)
    played = await legal.act(services, game_id, caller, action, fill_in, preconditions, retry)
    return played, acted(played.entry, await _turn(services, played.game, caller))


async def search(services: Services, game_id: str, caller: Caller, query: SearchQuery) -> Found:
    q, number = query.q or "", query.card
    if not q and number is None:
        raise malformed("q", "Send “q”, a word to look for, or “card”, a card's id.")
    game = await game_of(services, game_id)
    if number is None:
        cards = await _first_of(cards_for(services, game, caller, q=q, newest_first=True))
    else:
        cards = [await card_for(services, game_id, caller, number)]
    entries = await _first_of(
        passages_found(services, game, caller, range(game.version, 0, -1), _MOST_FOUND, q, number)
    )
    return cast(
        Found,
        {
            "cards": [card_shown(card, q if number is None else None) for card in cards],
            "entries": [entry_shown(told, q) for told in entries],
            **(portrait_of(game, q) if q and number is None else {}),
        },
    )


async def _turn(services: Services, game: Game[Any], caller: Caller) -> Turn:
    return turn_of(game, caller, await legal.also_open_to(services, game, caller))


def _retry_of(caller: Caller, action: str, request: Act, key: str | None) -> Retry | None:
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
