"""The short way: six small operations that play either game."""

from typing import Annotated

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
from api.http.openapi_parts import json_of, problems
from api.http.routing import Router
from api.shared import short_way
from schemas.short.answers import Acted, Explained, Found, GameList, Look, Started
from schemas.short.requests import Act, GameQuery, GameRequest, SearchQuery

router = Router(prefix="/games", tags=["The short way"])
ActionId = Annotated[str, Path(max_length=100, description="An id from `next` or `also`.", examples=["face-danger"])]


@router.post("/{id}/actions/{action}", operation_id="act", summary="Take an action", responses=json_of(Acted))
async def act(
    visitor: Player, action: ActionId, body: Act, key: IdempotencyKey = None, tags: IfMatch = None
) -> Response:
    """Runs one action. A refusal changes nothing, and says what would work."""
    played, answer = await short_way.act(
        visitor.services, visitor.game_id, visitor.caller, action, body, preconditions_of(key, tags)
    )
    return json_answer(answer, headers=command_headers(played))


@router.post("", operation_id="newGame", summary="Start a game", status_code=201, responses=json_of(Started, 201))
async def new_game(key: Newcomer, services: AppServices, body: GameRequest) -> Response:
    started = await short_way.new_game(services, key, body)
    return json_answer(
        started, 201, {"Location": f"/games/{started['id']}", "ETag": f'"{started["version"]}"', **PRIVATE}
    )


@router.get("", operation_id="listGames", summary="List an API key's games", responses=json_of(GameList))
async def list_games(key: KeyHolder, services: AppServices, query: Annotated[GameQuery, Query()]) -> Response:
    return json_answer(await short_way.list_games(services, key, query))


@router.get("/{id}", operation_id="look", summary="See where a game stands", responses=json_of(Look))
async def look(visitor: Spectator) -> Response:
    return json_answer(await short_way.look(visitor.services, visitor.game_id, visitor.caller))


@router.get(
    "/{id}/actions/{action}",
    operation_id="explain",
    summary="See an action's inputs and odds",
    responses=json_of(Explained),
    openapi_extra=problems(409),
)
async def explain(visitor: Spectator, action: ActionId) -> Response:
    return json_answer(await short_way.explain(visitor.services, visitor.game_id, visitor.caller, action))


@router.get("/{id}/search", operation_id="search", summary="Search the dossier and the log", responses=json_of(Found))
async def search(visitor: Spectator, query: Annotated[SearchQuery, Query()]) -> Response:
    return json_answer(await short_way.search(visitor.services, visitor.game_id, visitor.caller, query))
