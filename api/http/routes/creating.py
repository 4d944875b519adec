"""Starting a game, or bringing one in from an export."""

from functools import partial
from typing import Annotated, Any

from fastapi import Query, Request, Response

from api.http.answers import json_answer, versioned
from api.http.aside import aside_of, caller_of
from api.http.bodies import read_body, require_json
from api.http.dependencies import AppServices, Newcomer
from api.http.imports import IMPORT_BYTES, Imports
from api.http.openapi_parts import json_of
from api.http.routing import Router
from domain.core.access import require_key_for_external_id
from domain.services import lifecycle
from schemas.bodies import body_of, build_move
from schemas.export import read_export
from schemas.fields import Name
from schemas.game_types import GameType, GameTypes

ExternalId = Annotated[Name | None, Query(description="Your own name for the game, such as a channel's id.")]


def build_start_router(games: GameTypes) -> Router:
    """Makes the route that starts a game, for each kind of game."""
    router = Router()
    for game_type in games:
        _add_start_route(router, game_type)
    return router


def build_import_router(games: GameTypes) -> Router:
    """Makes the route that imports a game, for each kind of game."""
    router = Router()
    for game_type in games:
        _add_import_route(router, games, game_type)
    return router


def _add_start_route(router: Router, game_type: GameType[Any]) -> None:
    start = game_type.rules.start
    StartBody: Any = body_of(start)

    @router.post(
        game_type.base,
        operation_id=f"create{game_type.noun.title()}",
        summary=start.spec.title,
        description=start.description(),
        tags=[game_type.tag],
        status_code=201,
        responses=json_of(game_type.shapes.created, 201),
    )
    async def create(key: Newcomer, services: AppServices, body: StartBody) -> Response:
        move = build_move(start, body)
        creator = lifecycle.Creator(key=key, external_id=move.external_id)
        created = await lifecycle.start(services, game_type.rules, move, creator)
        return _respond(game_type, created)


def _add_import_route(router: Router, games: GameTypes, game_type: GameType[Any]) -> None:
    @router.post(
        f"{game_type.base}/import",
        operation_id=f"import{game_type.noun.title()}",
        summary=f"Import a {game_type.noun}",
        tags=[game_type.tag],
        status_code=201,
        responses=json_of(game_type.shapes.created, 201),
        openapi_extra={"requestBody": {"content": {"application/json": {"schema": game_type.shapes.export}}}},
    )
    async def import_game(
        request: Request, key: Newcomer, services: AppServices, external_id: ExternalId = None
    ) -> Response:
        """Checks an export, and makes a new game that plays on from the same point with a new seed."""
        if external_id is not None:
            require_key_for_external_id(key.key_name if key else None)
        creator = lifecycle.Creator(key=key, external_id=external_id)
        in_flight: Imports = request.app.state.imports
        aside = aside_of(request)
        caller = caller_of(request)
        with in_flight.admit(caller), aside.room() as hold:
            content = await read_body(request, IMPORT_BYTES, hold)
            require_json(request, content)
            read = partial(read_export, content or b"{}", games, game_type.noun)
            imported = await aside.run(read, caller=caller, size=len(content))
            # The file may be large, and is not needed while the game is stored.
            del content, read
            async with request.app.state.shutdown.cuts_short():
                created = await lifecycle.restore(services, game_type.rules, imported, creator)
                return _respond(game_type, created)


def _respond(game_type: GameType[Any], created: lifecycle.Created[Any]) -> Response:
    game = created.played.game
    headers = {"Location": f"{game_type.base}/{game.id}", **versioned(game)}
    return json_answer(game_type.build_first_answer(created), 201, headers)
