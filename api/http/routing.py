"""The route class that holds the gate, and the routers that use it."""

import json
import re
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.routing import APIRoute
from fastapi.sse import EventSourceResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.answers import cacheable
from api.http.aside import caller_of
from api.http.bodies import JsonRequest, read_body
from api.http.dependencies import Access
from api.http.turns import Turns
from api.shared.auth import Asking, Gate, Level, bearer_in
from domain.core.wording import listed
from schemas.game_types import GameType
from schemas.games import GAME_TYPES
from schemas.jsontext import fault_at, invalid

_LISTS = re.compile(r"list\w+|get\w+Log|search")
_CALLED_BY_OTHER_PROTOCOLS = ("/mcp", "/discord/interactions")
_TOKEN_IN_QUERY = ("listener", "reader")


class GatedRoute(APIRoute):
    """Asks the gate before the body is read, which a dependency cannot: FastAPI parses the body first.

    It takes its level from the `Access` among the route's dependencies, so no route can be left open by accident.
    """

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        super().__init__(path, endpoint, **options)
        levels = [each.call.level for each in self.dependant.dependencies if isinstance(each.call, Access)]
        if len(levels) != 1:
            raise TypeError(f"{path} must say, once, who may call it: see api.http.dependencies")
        self.level: Level = levels[0]
        self.nouns = tuple(noun for noun, kind in GAME_TYPES.items() if path.startswith(kind.base)) or tuple(GAME_TYPES)
        names = [
            name
            for each in self.dependant.query_params
            for name in getattr(each.field_info.annotation, "model_fields", [each.alias])
        ]
        names += ["token"] if self.level in _TOKEN_IN_QUERY else []
        is_list = bool(_LISTS.fullmatch(self.operation_id or ""))
        is_command = "GET" not in (self.methods or ()) and path not in _CALLED_BY_OTHER_PROTOCOLS
        self._refuses_unknown_names = is_list or is_command
        self._query_names = {_squeezed(name): name for name in names}
        self.openapi_extra: dict[str, Any] = {**(self.openapi_extra or {}), "x-level": self.level}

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
        asking = Asking(self.level, request, bearer or in_query, bool(in_query), game_id, self.nouns)
        request.state.caller = await gate.admit(asking)
        is_exempt = self.level == "unlimited" or gate.is_key(bearer)
        request.state.count_bytes = (lambda _: None) if is_exempt else partial(gate.limits.count_bytes, asking.address)
        if game_id:
            request.scope["game"] = game_id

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


class EveryGameRouter(Router):
    """Adds each route under `/sessions` and under `/campaigns`, filling in `{noun}`, `{Noun}` and `{Game}`."""

    def add_api_route(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        options["tags"] = options.get("tags") or ["{Noun} records"]
        said = json.dumps(
            {name: options.get(name) for name in ("operation_id", "summary", "tags", "responses", "openapi_extra")}
        )
        for noun, kind in GAME_TYPES.items():
            filled = json.loads(
                said.replace("{noun}", noun).replace("{Noun}", noun.title()).replace("{Game}", kind.tag)
            )
            super().add_api_route(kind.base + path, endpoint, **options | filled)


def type_in(request: Request) -> GameType[Any]:
    """The kind of game that a route of an `EveryGameRouter` is serving."""
    (noun,) = request.scope["route"].nouns
    return GAME_TYPES[noun]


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
