"""The route class that holds the gate, and the routers that use it."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, Protocol, runtime_checkable

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.routing import APIRoute
from fastapi.sse import EventSourceResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.answers import cacheable
from api.http.aside import caller_of
from api.http.bodies import JsonRequest, read_body
from api.http.dependencies import Access
from api.http.openapi_parts import refer_to_shapes
from api.http.turns import Turns
from api.shared.auth import Asking, Gate, Level, bearer_in
from domain.core.wording import listed
from schemas.game_types import GameTypes
from schemas.jsontext import fault_at, invalid

_TOKEN_IN_QUERY = ("listener", "reader")


class GatedRoute(APIRoute):
    """Asks the gate before the body is read, which a dependency cannot: FastAPI parses the body first.

    It takes its level from the `Access` among the route's dependencies, so no route can be left open by accident.
    """

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        self.shapes: list[type] = []
        """The classes whose schemas the OpenAPI document must have for this route."""
        options["responses"] = refer_to_shapes(options.get("responses"), self.shapes)
        options["openapi_extra"] = refer_to_shapes(options.get("openapi_extra"), self.shapes)
        super().__init__(path, endpoint, **options)
        levels = [each.call.level for each in self.dependant.dependencies if isinstance(each.call, Access)]
        if len(levels) != 1:
            raise TypeError(f"{path} must say, once, who may call it: see api.http.dependencies")
        self.level: Level = levels[0]
        self.base = "/" + path.removeprefix("/").partition("/")[0]
        """The first step of the path. If it is a game's `base`, the route serves only that kind of game."""
        names = [
            name
            for each in self.dependant.query_params
            for name in getattr(each.field_info.annotation, "model_fields", [each.alias])
        ]
        names += ["token"] if self.level in _TOKEN_IN_QUERY else []
        self._query_names = {_squeezed(name): name for name in names}
        self.openapi_extra: dict[str, Any] = {**(self.openapi_extra or {}), "x-level": self.level}
        is_command = "GET" not in (self.methods or ())
        self._refuses_unknown_names: bool = self.openapi_extra.pop("x-strict-query", is_command)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def gated(request: Request) -> Response:
            await self._admit(request)
            if request.scope["query_string"]:
                self._refuse_misspellings(request)
            if self.body_field:
                request = JsonRequest(request, await read_body(request))
            if "id" in request.path_params and request.state.caller:
                response = await _handle_in_turn(handle, request)
            else:
                response = await handle(request)
            return cacheable(request, response) if self.openapi_extra.get("x-etag") == "content" else response

        return gated

    async def _admit(self, request: Request) -> None:
        gate: Gate = request.app.state.gate
        bearer, game_id = bearer_in(request), request.path_params.get("id", "")
        in_query = request.query_params.get("token") if self.level in _TOKEN_IN_QUERY and not bearer else None
        asking = Asking(self.level, request, bearer or in_query, bool(in_query), game_id, self._find_noun(request))
        request.state.caller = await gate.admit(asking)
        is_exempt = self.level == "unlimited" or gate.is_key(bearer)
        request.state.count_bytes = (lambda _: None) if is_exempt else partial(gate.limits.count_bytes, asking.address)
        if game_id:
            request.scope["game"] = game_id

    def _find_noun(self, request: Request) -> str | None:
        """Returns the kind of game that this route serves, or None if it serves any kind."""
        games: GameTypes = request.app.state.games
        if self.base in games.by_base:
            return games.by_base[self.base].noun
        return None

    def _refuse_misspellings(self, request: Request) -> None:
        """If it were ignored, a filter such as `externalId` would find everything, and `dry_run` would delete."""
        for name in (each for each in request.query_params if not each.startswith("_")):
            if (meant := self._query_names.get(_squeezed(name), name)) != name:
                raise invalid([fault_at((name,), f"is not a parameter. Write it as “{meant}”")])
            if self._refuses_unknown_names and _squeezed(name) not in self._query_names:
                known = listed(self._query_names.values()) or "none"
                raise invalid([fault_at((name,), f"is not a parameter. This route takes {known}")])


async def _handle_in_turn(handle: Callable[[Request], Awaitable[Response]], request: Request) -> Response:
    """One caller's requests to a game take turns, and so do the slices of their answers."""
    turns: Turns = request.app.state.turns
    caller = caller_of(request)
    async with turns.take(caller):
        response = await handle(request)
    # A stream of events spends its life waiting, and takes turns only to read.
    if isinstance(response, StreamingResponse) and not isinstance(response, EventSourceResponse):
        response.body_iterator = turns.take_for_each(caller, response.body_iterator)
    return response


def _squeezed(name: str) -> str:
    return name.lower().replace("-", "").replace("_", "")


class Router(APIRouter):
    def __init__(self, **options: Any) -> None:
        super().__init__(route_class=GatedRoute, default_response_class=Response, **options)


@runtime_checkable
class HasRoutes(Protocol):
    """A `GameType` with routes of its own, besides those that every game gets."""

    def load_router(self) -> Router: ...


class HeadAsGet:
    """Routes HEAD as GET, which keeps it out of OpenAPI. Uvicorn leaves the body off."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "HEAD":
            await self._app(scope, receive, send)
            return

        async def as_head(message: Message) -> None:
            scope["method"] = "HEAD"
            await send(message)

        scope["method"], scope["is_head"] = "GET", True
        await self._app(scope, receive, as_head)
