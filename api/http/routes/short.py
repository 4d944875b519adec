"""The short way: six small operations that play any game."""

from typing import Annotated, Any

from fastapi import Path, Query, Response

from api.http.answers import PRIVATE, command_headers, json_answer
from api.http.dependencies import (
    AppServices,
    IdempotencyKey,
    IfMatch,
    KeyHolder,
    Newcomer,
    Player,
    Spectator,
    preconditions_of,
)
from api.http.openapi_parts import STRICT_QUERY, json_of, problems
from api.http.routing import Router
from api.shared import short_way
from schemas.game_types import GameTypes
from schemas.short.answers import Acted, Explained, Found, GameList, Look, Started
from schemas.short.requests import Act, SearchQuery, build_game_query, build_game_request

acting = Router(prefix="/games", tags=["The short way"])
reading = Router(prefix="/games", tags=["The short way"])
ActionId = Annotated[str, Path(max_length=100, description="An id from `next` or `also`.", examples=["face-danger"])]


@acting.post("/{id}/actions/{action}", operation_id="act", summary="Take an action", responses=json_of(Acted))
async def act(
    visitor: Player, action: ActionId, body: Act, key: IdempotencyKey = None, tags: IfMatch = None
) -> Response:
    """Runs one action. A refusal changes nothing, and says what would work."""
    played, answer = await short_way.act(
        visitor.services, visitor.game_id, visitor.caller, action, body, preconditions_of(key, tags)
    )
    return json_answer(answer, headers=command_headers(played))


def build_lobby_router(games: GameTypes) -> Router:
    """Makes the two operations that are outside any one game. Their `game` must be one of these games."""
    lobby = Router(prefix="/games", tags=["The short way"])
    RequestBody: Any = build_game_request(games)
    ListQuery: Any = build_game_query(games)

    @lobby.post("", operation_id="newGame", summary="Start a game", status_code=201, responses=json_of(Started, 201))
    async def new_game(key: Newcomer, services: AppServices, body: RequestBody) -> Response:
        started = await short_way.new_game(services, games, key, body)
        headers = {"Location": f"/games/{started['id']}", "ETag": f'"{started["version"]}"', **PRIVATE}
        return json_answer(started, 201, headers)

    @lobby.get(
        "",
        operation_id="listGames",
        summary="List an API key's games",
        responses=json_of(GameList),
        openapi_extra=STRICT_QUERY,
    )
    async def list_games(key: KeyHolder, services: AppServices, query: Annotated[ListQuery, Query()]) -> Response:
        return json_answer(await short_way.list_games(services, games, key, query))

    return lobby


@reading.get("/{id}", operation_id="look", summary="See where a game stands", responses=json_of(Look))
async def look(visitor: Spectator) -> Response:
    return json_answer(await short_way.look(visitor.services, visitor.game_id, visitor.caller))


@reading.get(
    "/{id}/actions/{action}",
    operation_id="explain",
    summary="See an action's inputs and odds",
    responses=json_of(Explained),
    openapi_extra=problems(409),
)
async def explain(visitor: Spectator, action: ActionId) -> Response:
    return json_answer(await short_way.explain(visitor.services, visitor.game_id, visitor.caller, action))


@reading.get(
    "/{id}/search",
    operation_id="search",
    summary="Search the dossier and the log",
    responses=json_of(Found),
    openapi_extra=STRICT_QUERY,
)
async def search(visitor: Spectator, query: Annotated[SearchQuery, Query()]) -> Response:
    return json_answer(await short_way.search(visitor.services, visitor.game_id, visitor.caller, query))
