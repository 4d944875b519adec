"""Puts the routes together, in the order in which they are tried.

There is a module for each resource, and none of them imports another. A route function's docstring is published as its
description in OpenAPI, so it is written for the API's users. `api/http/openapi/groups.py` says where in the
reference each one is shown.
"""

from functools import cache

from fastapi import APIRouter
from fastapi.routing import APIRoute
from starlette.routing import BaseRoute

from api.http.routes import (
    commands,
    discord,
    dossier,
    downloads,
    erasing,
    events,
    games,
    history,
    mcp,
    new_games,
    oracles,
    service,
    short,
    tables,
    tokens,
    vtt_exports,
    web,
    webhooks,
)
from api.http.routing import HasRoutes
from domain.core.play.moves import DeclarationError
from schemas.game_types import GameTypes


@cache
def build_routes(game_types: GameTypes) -> list[BaseRoute]:
    """Makes every route of a server that referees these games.

    FastAPI tries routes in order, so short lists of busy ones come first.
    """
    routers: list[APIRouter] = [
        oracles.router,
        short.build_action_router(game_types),
        short.build_lobby_router(game_types),
        short.read_router,
        commands.build_play_router(game_types),
        new_games.build_start_router(game_types),
        commands.build_other_router(game_types),
        games.build_listing_router(game_types),
        games.router.build_router(game_types),
    ]
    for game_type in game_types:
        if isinstance(game_type, HasRoutes):
            routers.append(game_type.load_router())
    routers += [
        history.router.build_router(game_types),
        downloads.router.build_router(game_types),
        dossier.router.build_router(game_types),
        erasing.router.build_router(game_types),
        events.router.build_router(game_types),
        tables.router.build_router(game_types),
        tokens.router.build_router(game_types),
        new_games.build_import_router(game_types),
        webhooks.router,
        mcp.router,
        discord.router,
        vtt_exports.router,
        service.router,
        web.router,
        web.qr_router,
    ]
    routes = []
    for router in routers:
        routes.extend(router.routes)
    _require_distinct_operation_ids(routes)
    return routes


def _require_distinct_operation_ids(routes: list[BaseRoute]) -> None:
    """Refuses two routes with one operation id, as two games' moves with one id would have."""
    paths_by_operation: dict[str, str] = {}
    for route in routes:
        if not isinstance(route, APIRoute) or route.operation_id is None:
            continue
        if route.operation_id in paths_by_operation:
            raise DeclarationError(
                f"{paths_by_operation[route.operation_id]} and {route.path} both have the operation id "
                f"{route.operation_id}. Give the newer move an `operation=`, or the newer game another `kind`."
            )
        paths_by_operation[route.operation_id] = route.path
