"""Finding a request's route by lookup. FastAPI's router tries each of over a hundred patterns in turn."""

from dataclasses import dataclass, field
from typing import Any

from fastapi import FastAPI
from fastapi.routing import APIRoute
from starlette.types import Receive, Scope, Send

_ANY = "{}"


@dataclass
class _Branch:
    steps: dict[str, "_Branch"] = field(default_factory=dict)
    routes: dict[str, tuple[APIRoute, list[str]]] = field(default_factory=dict)
    """By method: the route that ends here, and the names of its path's parameters."""


class Dispatcher:
    """What it does not know (the docs, the static files, a 404 or a 405) goes on to FastAPI's router."""

    def __init__(self, service: FastAPI) -> None:
        self._fallback = service.build_middleware_stack()
        self._root = _Branch()
        for route in service.routes:
            if isinstance(route, APIRoute) and route.include_in_schema:
                branch = self._root
                for step in route.path.split("/"):
                    branch = branch.steps.setdefault(_ANY if step.startswith("{") else step, _Branch())
                branch.routes |= dict.fromkeys(route.methods or (), (route, list(route.param_convertors)))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = self._find(scope) if scope["type"] == "http" else None
        await (found.app if found else self._fallback)(scope, receive, send)

    def _find(self, scope: Scope) -> APIRoute | None:
        branch, values = self._root, []
        for step in scope["path"].split("/"):
            following: Any = branch.steps.get(step) if step != _ANY else None
            if following is None:
                following = branch.steps.get(_ANY) if step else None
                values.append(step)
            if following is None:
                return None
            branch = following
        # Uvicorn leaves the body off an answer to HEAD. A stream's would never end.
        method = "GET" if scope["method"] == "HEAD" and step != "events" else scope["method"]
        if method not in branch.routes:
            return None
        route, names = branch.routes[method]
        scope["route"], scope["path_params"] = route, dict(zip(names, values, strict=True))
        return route
