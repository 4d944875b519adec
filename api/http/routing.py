"""The route class that admits each caller, and the router that uses it."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, Protocol, runtime_checkable

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.routing import APIRoute
from fastapi.sse import EventSourceResponse
from pydantic import BaseModel
from starlette.routing import Match
from starlette.types import Scope

from api.http.bodies import JsonRequest, read_body
from api.http.concurrency.fair_queue import get_caller_key, get_fair_queue
from api.http.dependencies import Access
from api.http.openapi import common_parts
from api.http.openapi.common_parts import LEVELS_WITH_QUERY_TOKEN
from api.http.responses import make_cacheable
from api.shared.auth import AccessRequest, Gate, Level, read_bearer_secret
from domain.core.text.wording import format_list
from schemas.game_types import GameTypes
from schemas.requests.faults import make_fault, make_invalid_error


class GatedRoute(APIRoute):
    """Admits the caller before the body is read. A dependency cannot do that, since FastAPI parses the body first.

    It takes its level from the `Access` among the route's dependencies. The routes that play moves give theirs as
    `x-level` in their `openapi_extra`, since solving a dependency takes a twentieth of a move's time. A route must have
    exactly one level, so that none can be left open by accident.
    """

    def __init__(self, path: str, endpoint: Callable[..., object], **options: Any) -> None:
        super().__init__(path, endpoint, **options)
        extensions = dict(self.openapi_extra or {})
        self.level = self._find_level(extensions.pop("x-level", None))
        self.base = "/" + path.removeprefix("/").partition("/")[0]
        """The first segment of the path. If it is a game's `base`, the route serves only that kind of game."""
        self._path_end = path.rpartition("}")[2]
        self._query_names = {_normalise_name(name): name for name in self._list_query_names()}

        facts = common_parts.RouteFacts(
            level=self.level,
            method=min(self.methods or ["GET"]),
            path=path,
            etag=extensions.pop("x-etag", None),
            may_be_minimal=extensions.pop("x-minimal", False),
            is_conditional=extensions.pop("x-conditional", False),
            is_repeatable=extensions.pop("x-repeatable", False),
        )
        self._has_strict_query: bool = extensions.pop("x-strict-query", facts.method != "GET")
        self._is_cacheable = facts.etag == "content"
        self.openapi_extra = extensions
        self._declare_common_parts(facts)

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        """Rules out most paths at a glance, since each request is offered to up to two hundred routes in turn."""
        path = scope["path"]
        if path.endswith(self._path_end) and self.base in path:
            return super().matches(scope)
        return Match.NONE, {}

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        """Wraps FastAPI's handler, which binds the parameters and calls the route function."""
        call_route = super().get_route_handler()

        async def handle_request(request: Request) -> Response:
            await self._admit(request)
            if request.scope["query_string"]:
                self._check_query_names(request)
            if self.body_field:
                content = await read_body(request)
                request = JsonRequest(request, content)
            if "id" in request.path_params and request.state.caller:
                response = await _call_in_fair_queue(call_route, request)
            else:
                response = await call_route(request)
            if self._is_cacheable:
                return make_cacheable(request, response)
            return response

        return handle_request

    def _declare_common_parts(self, facts: common_parts.RouteFacts) -> None:
        """Adds to what the route has declared for OpenAPI the parts that it has in common with others."""
        self.description = f"{self.description}\n\n{common_parts.describe_credential(facts)}".strip()
        self.openapi_extra = common_parts.declare_request(facts) | (self.openapi_extra or {})
        responses = common_parts.declare_responses(facts)
        for status, response in self.responses.items():
            responses[status] = responses.get(status, {}) | response
        self.responses = responses

    def _find_level(self, declared_level: Level | None) -> Level:
        """Returns the one level that the route has declared, or that its `Access` dependency has."""
        levels: list[Level] = []
        if declared_level:
            levels.append(declared_level)
        for dependency in self.dependant.dependencies:
            if isinstance(dependency.call, Access):
                levels.append(dependency.call.level)
        if len(levels) != 1:
            raise TypeError(f"{self.path} must say, once, who may call it: see api.http.dependencies")
        return levels[0]

    def _list_query_names(self) -> list[str]:
        """Lists the query parameters that the route takes, whether one by one or as the fields of a model."""
        names: list[str] = []
        for parameter in self.dependant.query_params:
            annotation = parameter.field_info.annotation
            if isinstance(annotation, type) and issubclass(annotation, BaseModel):
                names.extend(annotation.model_fields)
            else:
                names.append(parameter.alias)
        if self.level in LEVELS_WITH_QUERY_TOKEN:
            names.append("token")
        return names

    async def _admit(self, request: Request) -> None:
        """Asks the gate to admit the request, and sets `caller` and `count_bytes` on `request.state`."""
        gate: Gate = request.app.state.gate
        game_id = request.path_params.get("id", "")
        bearer = read_bearer_secret(request)
        secret = bearer or None
        is_in_query = False
        if secret is None and self.level in LEVELS_WITH_QUERY_TOKEN:
            secret = request.query_params.get("token")
            is_in_query = bool(secret)
        admission = AccessRequest(
            level=self.level,
            request=request,
            secret=secret,
            in_query=is_in_query,
            game_id=game_id,
            noun=self._find_noun(request),
        )
        request.state.caller = await gate.admit(admission)
        if self.level == "unlimited" or gate.is_key(bearer):
            request.state.count_bytes = _ignore_bytes
        else:
            request.state.count_bytes = partial(gate.limits.count_bytes, admission.address)
        if game_id:
            # The access log reads this. Before the caller was admitted, the id could have been any text at all.
            request.scope["game"] = game_id

    def _find_noun(self, request: Request) -> str | None:
        """Returns the kind of game that this route serves, or None if it serves any kind."""
        games: GameTypes = request.app.state.games
        if self.base in games.by_base:
            return games.by_base[self.base].noun
        return None

    def _check_query_names(self, request: Request) -> None:
        """Refuses a misspelt query parameter, and on a strict route any unknown one. It allows any that begins with _.

        If they were ignored, a filter such as `externalId` would find everything, and `dry_run` would delete.
        """
        for name in request.query_params:
            if name.startswith("_"):
                continue
            correct_name = self._query_names.get(_normalise_name(name))
            if correct_name is None:
                if self._has_strict_query:
                    raise make_invalid_error(
                        [make_fault((name,), f"is not a parameter. This route takes {self._describe_query()}")]
                    )
            elif correct_name != name:
                raise make_invalid_error([make_fault((name,), f"is not a parameter. Write it as “{correct_name}”")])

    def _describe_query(self) -> str:
        if not self._query_names:
            return "none"
        return format_list(self._query_names.values())


class Router(APIRouter):
    """Collects routes as FastAPI's router does, and makes each one a `GatedRoute`."""

    def __init__(self, **options: Any) -> None:
        super().__init__(route_class=GatedRoute, **options)


@runtime_checkable
class HasRoutes(Protocol):
    """A `GameType` has this method if it has routes of its own, besides those that every game gets."""

    def load_router(self) -> Router: ...


async def _call_in_fair_queue(call_route: Callable[[Request], Awaitable[Response]], request: Request) -> Response:
    """Queues a request behind the caller's others to the same game, and does so again for each slice of a download."""
    fair_queue = get_fair_queue(request)
    caller_key = get_caller_key(request)
    async with fair_queue.hold_slot(caller_key):
        response = await call_route(request)
    # An event stream spends its life waiting, and queues by itself whenever it reads the log.
    if isinstance(response, StreamingResponse) and not isinstance(response, EventSourceResponse):
        response.body_iterator = fair_queue.iterate(caller_key, response.body_iterator)
    return response


def _normalise_name(name: str) -> str:
    """Gives `externalId`, `external-id` and `external_id` the same spelling."""
    return name.lower().replace("-", "").replace("_", "")


def _ignore_bytes(size: int) -> None:
    """Stands in for the rate limit on bytes, for a request that is exempt from it."""
