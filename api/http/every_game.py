"""Lets a route be declared once, and served for every kind of game under that game's own path."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from inspect import isfunction
from typing import Any, NotRequired, TypedDict, TypeVar, Unpack

from fastapi import Response

from api.http.openapi.declarations import JsonObject, Responses
from api.http.routing import Router
from schemas.game_types import GameType, GameTypes

Endpoint = Callable[..., Awaitable[Response]]
E = TypeVar("E", bound=Endpoint)


class RouteOptions(TypedDict):
    """These are the options of FastAPI's decorators that such a route may use."""

    operation_id: str
    """It must hold `{Noun}`, which stands for the game's noun with a capital letter."""
    summary: str
    """It may hold `{noun}`."""
    description: NotRequired[str]
    status_code: NotRequired[int]
    response_model: NotRequired[type | Callable[[GameType[Any]], object]]
    """Where the answer's class is the game's own, this is a function of the game."""
    response_class: NotRequired[type[Response]]
    response_description: NotRequired[str]
    responses: NotRequired[Responses | Callable[[GameType[Any]], Responses]]
    openapi_extra: NotRequired[JsonObject]


@dataclass(frozen=True, kw_only=True)
class _Declaration:
    """Records one use of a decorator, until the games are known."""

    method: str
    path: str
    endpoint: Endpoint
    options: RouteOptions


class EveryGameRouter:
    """Collects routes as a FastAPI router does. Their paths go under a game's `base`."""

    def __init__(self) -> None:
        self._declarations: list[_Declaration] = []

    def get(self, path: str, **options: Unpack[RouteOptions]) -> Callable[[E], E]:
        return self._declare("GET", path, options)

    def post(self, path: str, **options: Unpack[RouteOptions]) -> Callable[[E], E]:
        return self._declare("POST", path, options)

    def put(self, path: str, **options: Unpack[RouteOptions]) -> Callable[[E], E]:
        return self._declare("PUT", path, options)

    def patch(self, path: str, **options: Unpack[RouteOptions]) -> Callable[[E], E]:
        return self._declare("PATCH", path, options)

    def delete(self, path: str, **options: Unpack[RouteOptions]) -> Callable[[E], E]:
        return self._declare("DELETE", path, options)

    def build_router(self, games: GameTypes) -> Router:
        """Makes a FastAPI route from each declaration for each game."""
        router = Router()
        for declaration in self._declarations:
            for game_type in games:
                _add_route(router, declaration, game_type)
        return router

    def _declare(self, method: str, path: str, options: RouteOptions) -> Callable[[E], E]:
        def decorate(endpoint: E) -> E:
            self._declarations.append(_Declaration(method=method, path=path, endpoint=endpoint, options=options))
            return endpoint

        return decorate


def _add_route(router: Router, declaration: _Declaration, game_type: GameType[Any]) -> None:
    """Adds one game's copy of a declared route."""
    options: dict[str, Any] = dict(declaration.options)
    for name in ("operation_id", "summary"):
        options[name] = game_type.fill_in(options[name])
    for name in ("response_model", "responses"):
        if isfunction(options.get(name)):
            options[name] = options[name](game_type)
    path = game_type.base + declaration.path
    router.add_api_route(path, declaration.endpoint, methods=[declaration.method], **options)
