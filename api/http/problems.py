"""Turns every error into an RFC 9457 problem document."""

from collections.abc import Mapping
from difflib import get_close_matches
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import StreamingResponse
from fastapi.routing import iter_route_contexts
from starlette.exceptions import HTTPException
from starlette.routing import compile_path

from api.http.bodies import TooLarge, TooSlow, WrongMediaType
from api.http.openapi.declarations import PROBLEM_MEDIA_TYPE
from api.http.routing import GatedRoute
from api.runtime.errors import RateLimited
from api.shared import journal_page
from domain.core import errors
from domain.core.errors import Refusal
from schemas.codec import encode
from schemas.requests.faults import convert_errors, make_invalid_error
from schemas.resources.problems import Problem

_STATUS_BY_ERROR: dict[type[Refusal], int] = {
    errors.Unauthenticated: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    TooSlow: 408,
    errors.RuleConflict: 409,
    errors.VersionMismatch: 412,
    TooLarge: 413,
    WrongMediaType: 415,
    errors.InvalidRequest: 422,
    RateLimited: 429,
    errors.Unavailable: 503,
}
_HEADERS_BY_STATUS = {
    401: {"WWW-Authenticate": "Bearer"},
    408: {"Connection": "close"},
    503: {"Retry-After": "2"},
}
_NO_STORE_HEADERS = {"Cache-Control": "no-store"}
_MAX_COMPARED_PATH_LENGTH = 200


def add_error_handlers(app: FastAPI) -> None:
    """Has the application answer our own errors, and those of FastAPI and Starlette, with problem documents."""
    app.exception_handler(Refusal)(_handle_refusal)
    app.exception_handler(RequestValidationError)(_handle_validation_error)
    app.exception_handler(HTTPException)(_handle_http_exception)


def build_refusal_response(refusal: Refusal) -> Response:
    """Builds the response to a refusal, whose class decides the status and the headers."""
    status = _find_status(refusal)
    headers = _HEADERS_BY_STATUS.get(status)
    if isinstance(refusal, RateLimited):
        headers = {"Retry-After": str(refusal.seconds)}
    return build_problem_response(status, refusal, headers)


def build_problem_response(status: int, refusal: Refusal, headers: Mapping[str, str] | None = None) -> Response:
    """Builds a problem document with the given status, from a refusal's code, detail and faults."""
    problem = Problem(
        type="about:blank",
        title=HTTPStatus(status).phrase,
        status=status,
        code=refusal.code,
        detail=refusal.detail,
        errors=tuple(refusal.faults),
        dice_needed=None,
    )
    if isinstance(refusal, errors.WrongDiceCount):
        problem.dice_needed = dict(refusal.needed)
    if isinstance(refusal, errors.ExternalIdTaken):
        problem.id = refusal.holder
    if isinstance(refusal, errors.UnclearEncoding):
        problem.readings = refusal.readings
    all_headers = dict(_NO_STORE_HEADERS)
    if headers is not None:
        all_headers.update(headers)
    return Response(encode(problem), status_code=status, headers=all_headers, media_type=PROBLEM_MEDIA_TYPE)


def _find_status(refusal: Refusal) -> int:
    """Returns the status for the refusal's class, or for its nearest base class that has one."""
    for error_class in type(refusal).__mro__:
        if error_class in _STATUS_BY_ERROR:
            return _STATUS_BY_ERROR[error_class]
    raise TypeError(f"{type(refusal).__name__} has no HTTP status.")


async def _handle_refusal(request: Request, refusal: Refusal) -> Response:
    """Answers with a problem document, or with a page if someone has followed a dead link to a journal."""
    response = build_refusal_response(refusal)
    status = response.status_code
    if status not in (401, 403, 404) or not _is_journal_link_in_browser(request):
        return response
    headers = {**journal_page.HEADERS, **_NO_STORE_HEADERS, **_HEADERS_BY_STATUS.get(status, {})}
    return StreamingResponse(
        journal_page.stream_dead_link_page(), status_code=status, headers=headers, media_type="text/html"
    )


def _is_journal_link_in_browser(request: Request) -> bool:
    route = request.scope.get("route")
    is_open_to_readers = isinstance(route, GatedRoute) and route.level == "reader"
    return is_open_to_readers and "text/html" in request.headers.get("accept", "")


async def _handle_validation_error(_: Request, error: RequestValidationError) -> Response:
    # FastAPI begins each location with "body", "query" and so on, which our pointers leave out.
    field_errors = ({**field_error, "loc": tuple(field_error["loc"][1:])} for field_error in error.errors())
    return build_refusal_response(make_invalid_error(convert_errors(field_errors)))


async def _handle_http_exception(request: Request, error: HTTPException) -> Response:
    """Answers an error that Starlette raised, such as an unknown path or method, with advice on what would work."""
    status = HTTPStatus(error.status_code)
    if status == HTTPStatus.METHOD_NOT_ALLOWED:
        allowed = ", ".join(_list_allowed_methods(request.app, request.url.path))
        refusal = Refusal("method-not-allowed", f"This path does not accept that HTTP method. It accepts {allowed}.")
        return build_problem_response(status, refusal, {"Allow": allowed})
    detail = str(error.detail)
    has_default_detail = error.detail == status.phrase
    if status == HTTPStatus.NOT_FOUND and has_default_detail:
        detail = _describe_unknown_path(request.app, request.url.path)
    code = status.phrase.lower().replace(" ", "-")
    return build_problem_response(status, Refusal(code, detail), error.headers)


def _index_methods_by_template(app: FastAPI) -> dict[str, set[str]]:
    """Returns the methods of each path template, such as `/games/{id}`."""
    methods_by_template: dict[str, set[str]] = {}
    for route in iter_route_contexts(app.routes):
        if route.path and route.methods:
            methods = methods_by_template.setdefault(route.path, set())
            methods.update(route.methods)
    return methods_by_template


def _list_allowed_methods(app: FastAPI, path: str) -> list[str]:
    """Lists the methods of the most specific template that matches a path."""
    methods_by_template = _index_methods_by_template(app)
    matching_templates = []
    for template in methods_by_template:
        pattern, _, _ = compile_path(template)
        if pattern.match(path):
            matching_templates.append(template)
    if not matching_templates:
        # The static files have no template.
        return ["GET"]
    most_specific = min(matching_templates, key=lambda template: template.count("{"))
    return sorted(methods_by_template[most_specific])


def _describe_unknown_path(app: FastAPI, path: str) -> str:
    """Says that there is no such route, and suggests one that is spelt much like it."""
    templates = _index_methods_by_template(app)
    segments = path[:_MAX_COMPARED_PATH_LENGTH].rstrip("/").split("/")
    # A game's id is long, and would make the path look unlike every template.
    if len(segments) > 2 and f"/{segments[1]}/{{id}}" in templates:
        segments[2] = "{id}"
    close_matches = get_close_matches("/".join(segments), templates, n=1, cutoff=0.8)
    if close_matches:
        return f"There is no such route. The nearest is {close_matches[0]}. /docs lists them all."
    return "There is no such route. /docs lists them all."
