"""Every error, as an RFC 9457 problem document."""

from collections.abc import Mapping
from difflib import get_close_matches
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException

from domain import errors
from domain.errors import Refusal
from schemas.answers import Problem
from schemas.codec import dumped

MEDIA_TYPE = "application/problem+json"


class TooLarge(Refusal):
    pass


class WrongMediaType(Refusal):
    pass


class RateLimited(Refusal):
    seconds = 60


_STATUSES: dict[type[Refusal], int] = {
    errors.Unidentified: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Refused: 409,
    errors.Stale: 412,
    TooLarge: 413,
    WrongMediaType: 415,
    errors.Malformed: 422,
    RateLimited: 429,
    errors.Unavailable: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "2"}}


def problem(status: int, refusal: Refusal, headers: Mapping[str, str] | None = None) -> Response:
    needed = dict(refusal.needed) if isinstance(refusal, errors.WrongDiceCount) else None
    title = HTTPStatus(status).phrase
    document = Problem("about:blank", title, status, refusal.code, refusal.detail, tuple(refusal.faults), needed)
    return Response(dumped(document), status, {"Cache-Control": "no-store", **(headers or {})}, MEDIA_TYPE)


def refused(refusal: Refusal) -> Response:
    status = next(_STATUSES[kind] for kind in type(refusal).__mro__ if kind in _STATUSES)
    waiting = {"Retry-After": str(refusal.seconds)} if isinstance(refusal, RateLimited) else None
    return problem(status, refusal, waiting or _HEADERS.get(status))


def answer_errors_as_problems(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        path, routes = request.url.path, [route for route in app.routes if isinstance(route, APIRoute)]
        if error.status_code != 405:
            return problem(404, Refusal("not-found", _no_route(path, routes)))
        matching = [route for route in routes if route.path_regex.match(path)]
        methods = {method for route in matching if route.path == matching[0].path for method in route.methods or ()}
        allowed = ", ".join(sorted(methods)) or "GET"
        detail = f"This path does not take {request.method}. It takes {allowed}."
        return problem(405, Refusal("method-not-allowed", detail), {"Allow": allowed})


def _no_route(path: str, routes: list[APIRoute]) -> str:
    steps = path[:200].rstrip("/").split("/")
    if len(steps) > 2 and any(route.path == f"/{steps[1]}/{{id}}" for route in routes):
        steps[2] = "{id}"
    nearest = get_close_matches("/".join(steps), [route.path for route in routes], n=1, cutoff=0.8)
    hint = f" The nearest is {nearest[0]}." if nearest else ""
    return f"There is no such route.{hint} /docs lists them all."
