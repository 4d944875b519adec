"""Finding a request's route by lookup. FastAPI's router tries each of over a hundred patterns in turn."""

from dataclasses import dataclass, field

from fastapi import FastAPI
from fastapi.routing import APIRoute
from starlette.types import Receive, Scope, Send

_ANY = "{}"


@dataclass
class _Branch:
    steps: dict[str, "_Branch"] = field(default_factory=dict)
    routes: dict[str, tuple[APIRoute, list[str]]] = field(default_factory=dict)
    """By method: the route that ends here, and the names of its path's parameters."""

    def follow(self, steps: list[str], values: list[str]) -> "_Branch | None":
        """Where the steps lead, by a fixed word if that gets there. The parameters on the way go into `values`."""
        if not steps:
            return self
        step, rest = steps[0], steps[1:]
        if step != _ANY and step in self.steps and (end := self.steps[step].follow(rest, values)):
            return end
        if step and _ANY in self.steps and (end := self.steps[_ANY].follow(rest, values)):
            values.insert(0, step)
            return end
        return None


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
                branch.routes |= dict.fromkeys(_methods_of(route), (route, list(route.param_convertors)))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = self._find(scope) if scope["type"] == "http" else None
        await (found.app if found else self._fallback)(scope, receive, send)

    def _find(self, scope: Scope) -> APIRoute | None:
        values: list[str] = []
        branch = self._root.follow(scope["path"].split("/"), values)
        if branch is None or scope["method"] not in branch.routes:
            return None
        route, names = branch.routes[scope["method"]]
        scope["route"], scope["path_params"] = route, dict(zip(names, values, strict=True))
        return route


def _methods_of(route: APIRoute) -> set[str]:
    """Uvicorn leaves the body off an answer to HEAD. A stream's would never end."""
    methods = set(route.methods or ())
    is_stream = "text/event-stream" in route.responses.get(200, {}).get("content", ())
    return methods | {"HEAD"} if "GET" in methods and not is_stream else methods
