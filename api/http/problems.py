"""Every error, as an RFC 9457 problem document."""

from collections.abc import Mapping
from difflib import get_close_matches
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import StreamingResponse
from fastapi.routing import iter_route_contexts
from starlette.exceptions import HTTPException
from starlette.routing import compile_path

from api.runtime.errors import RateLimited
from api.shared import journal_page
from domain.core import errors
from domain.core.errors import Refusal
from schemas.answers import Problem
from schemas.codec import dumped
from schemas.jsontext import faults_of, invalid

MEDIA_TYPE = "application/problem+json"


class TooLarge(Refusal):
    pass


class TooSlow(Refusal):
    pass


class WrongMediaType(Refusal):
    pass


_STATUSES: dict[type[Refusal], int] = {
    errors.Unidentified: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    TooSlow: 408,
    errors.Refused: 409,
    errors.Stale: 412,
    TooLarge: 413,
    WrongMediaType: 415,
    errors.Malformed: 422,
    RateLimited: 429,
    errors.Unavailable: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 408: {"Connection": "close"}, 503: {"Retry-After": "2"}}


def problem(status: int, refusal: Refusal, headers: Mapping[str, str] | None = None) -> Response:
    needed = dict(refusal.needed) if isinstance(refusal, errors.WrongDiceCount) else None
    holder = refusal.holder if isinstance(refusal, errors.ExternalIdTaken) else None
    readings = refusal.readings if isinstance(refusal, errors.UnclearEncoding) else None
    title = HTTPStatus(status).phrase
    document = Problem(
        "about:blank", title, status, refusal.code, refusal.detail, tuple(refusal.faults), needed, holder, readings
    )
    return Response(dumped(document), status, {"Cache-Control": "no-store", **(headers or {})}, MEDIA_TYPE)


def refused(refusal: Refusal) -> Response:
    status = next(_STATUSES[kind] for kind in type(refusal).__mro__ if kind in _STATUSES)
    waiting = {"Retry-After": str(refusal.seconds)} if isinstance(refusal, RateLimited) else None
    return problem(status, refusal, waiting or _HEADERS.get(status))


def answer_errors_as_problems(app: FastAPI) -> None:
    app.exception_handler(Refusal)(_answer_refusal)
    app.exception_handler(RequestValidationError)(_answer_invalid)
    app.exception_handler(HTTPException)(_answer_http_error)


async def _answer_refusal(request: Request, refusal: Refusal) -> Response:
    answer = refused(refusal)
    is_a_shared_link = getattr(request.scope.get("route"), "level", None) == "reader"
    if is_a_shared_link and "text/html" in request.headers.get("accept", "") and answer.status_code in (401, 403, 404):
        headers = journal_page.HEADERS | {"Cache-Control": "no-store"} | _HEADERS.get(answer.status_code, {})
        return StreamingResponse(journal_page.dead_link(), answer.status_code, headers, "text/html")
    return answer


async def _answer_invalid(_: Request, error: RequestValidationError) -> Response:
    # FastAPI begins each location with "body", "query" and so on.
    return refused(invalid(faults_of({**each, "loc": tuple(each["loc"][1:])} for each in error.errors())))


async def _answer_http_error(request: Request, error: HTTPException) -> Response:
    status, path = HTTPStatus(error.status_code), request.url.path
    if status == 405:
        allowed = ", ".join(_methods_at(path, request.app)) or "GET"
        detail = f"This path does not take that method. It takes {allowed}."
        return problem(405, Refusal("method-not-allowed", detail), {"Allow": allowed})
    detail = _no_route(path, request.app) if (status, error.detail) == (404, status.phrase) else str(error.detail)
    return problem(status, Refusal(status.phrase.lower().replace(" ", "-"), detail), error.headers)


def _routes(app: FastAPI) -> dict[str, set[str]]:
    routes: dict[str, set[str]] = {}
    for route in iter_route_contexts(app.routes):
        if route.path and route.methods:
            routes.setdefault(route.path, set()).update(route.methods)
    return routes


def _methods_at(path: str, app: FastAPI) -> list[str]:
    routes = _routes(app)
    matching = [each for each in routes if compile_path(each)[0].match(path)]
    return sorted(routes[min(matching, key=lambda each: each.count("{"))]) if matching else []


def _no_route(path: str, app: FastAPI) -> str:
    steps, routes = path[:200].rstrip("/").split("/"), _routes(app)
    if len(steps) > 2 and f"/{steps[1]}/{{id}}" in routes:
        steps[2] = "{id}"
    nearest = get_close_matches("/".join(steps), routes, n=1, cutoff=0.8)
    hint = f" The nearest is {nearest[0]}." if nearest else ""
    return f"There is no such route.{hint} /docs lists them all."
