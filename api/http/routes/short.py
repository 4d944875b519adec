"""Routes for the short way, which is six small operations that can play any game.

They are on three routers, so that the busiest can be tried first.
"""

from typing import Annotated, Any

from fastapi import Path, Query, Request, Response

from api.http.dependencies import (
    AppServices,
    GameCreator,
    GameId,
    KeyHolder,
    Spectator,
    Visitor,
)
from api.http.openapi.declarations import REPEATABLE, STRICT_QUERY, declare_conflicts, declare_problems
from api.http.preconditions import read_preconditions
from api.http.responses import build_command_response, build_json_response, build_version_headers
from api.http.routing import Router
from api.shared import short_search, short_way
from api.shared.auth import AccessRequest, Gate, read_bearer_secret
from domain.services.actions import get_all_moves
from schemas.game_types import GameTypes
from schemas.short.answers import Acted, Explained, Found, GameList, Look, Started
from schemas.short.requests import Act, SearchQuery, build_game_query, build_game_request

read_router = Router(prefix="/games")
ActionId = Annotated[
    str, Path(max_length=100, description="Give an id from `next` or `also`.", examples=["face-danger"])
]


async def act(request: Request, id: GameId, action: ActionId, body: Act) -> Response:
    """Runs one action. A refusal changes nothing, and says what would work."""
    visitor = Visitor(request, id)
    preconditions = read_preconditions(visitor.headers)
    played, answer = await short_way.act(visitor.services, visitor.game_id, visitor.caller, action, body, preconditions)
    return build_command_response(answer, played)


def build_action_router(games: GameTypes) -> Router:
    """Makes the operation that takes an action. It can meet any conflict that a move of these games can."""
    codes = ["not-listed"]
    for game_type in games:
        for move_class in get_all_moves(game_type.rules).values():
            codes.extend(move_class.list_conflicts())
    action_router = Router(prefix="/games")
    action_router.add_api_route(
        "/{id}/actions/{action}",
        act,
        methods=["POST"],
        operation_id="act",
        summary="Take an action",
        response_model=Acted,
        responses=declare_conflicts(codes),
        openapi_extra={**REPEATABLE, "x-level": "player"},
    )
    return action_router


def build_lobby_router(games: GameTypes) -> Router:
    """Makes the two operations that are outside any one game. Their `game` must be one of these games."""
    lobby_router = Router(prefix="/games")
    RequestBody: Any = build_game_request(games)
    ListQuery: Any = build_game_query(games)

    @lobby_router.post(
        "",
        operation_id="newGame",
        summary="Start a game",
        status_code=201,
        response_model=Started,
        responses=declare_conflicts(["external-id-taken", "wrong-phase"]) | declare_problems(404),
    )
    async def new_game(request: Request, api_key: GameCreator, services: AppServices, body: RequestBody) -> Response:
        """Starts a game, and gives its id and its token. A sequel needs the first game's owner."""
        if body.continues is not None:
            gate: Gate = request.app.state.gate
            secret = read_bearer_secret(request)
            await gate.admit(AccessRequest(level="sequel", request=request, secret=secret, game_id=body.continues))
        started = await short_way.new_game(services, games, api_key, body)
        headers = {"Location": f"/games/{started['id']}", **build_version_headers(started["version"])}
        return build_json_response(started, status=201, headers=headers)

    @lobby_router.get(
        "",
        operation_id="listGames",
        summary="List an API key's games",
        response_model=GameList,
        openapi_extra=STRICT_QUERY,
    )
    async def list_games(api_key: KeyHolder, services: AppServices, query: Annotated[ListQuery, Query()]) -> Response:
        """Lists the key's games of every kind, oldest first."""
        answer = await short_way.list_games(services, games, api_key, query)
        return build_json_response(answer)

    return lobby_router


@read_router.get("/{id}", operation_id="look", summary="See where a game stands", response_model=Look)
async def look(visitor: Spectator) -> Response:
    """Gives a recap, the sheet and the open actions."""
    answer = await short_way.look(visitor.services, visitor.game_id, visitor.caller)
    return build_json_response(answer)


@read_router.get(
    "/{id}/actions/{action}",
    operation_id="explain",
    summary="See an action's inputs and odds",
    response_model=Explained,
    responses=declare_conflicts(["not-listed", "game-full"]),
)
async def explain(visitor: Spectator, action: ActionId) -> Response:
    """Describes an open action. It changes nothing."""
    answer = await short_way.explain(visitor.services, visitor.game_id, visitor.caller, action)
    return build_json_response(answer)


@read_router.get(
    "/{id}/search",
    operation_id="search",
    summary="Search the dossier and the log",
    response_model=Found,
    openapi_extra=STRICT_QUERY,
)
async def search(visitor: Spectator, query: Annotated[SearchQuery, Query()]) -> Response:
    """Finds cards and past entries, or lists the cards."""
    answer = await short_search.search(visitor.services, visitor.game_id, visitor.caller, query)
    return build_json_response(answer)
