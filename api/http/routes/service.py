"""Routes about the service itself: its health, its metrics and its documentation."""

import threading
from functools import cache
from importlib.resources import files
from string import Template

from fastapi import FastAPI, Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from api.http.dependencies import UNLIMITED, AppServices
from api.http.metrics import render_metrics
from api.http.openapi.declarations import declare_problems, declare_text
from api.http.openapi.short_document import build_short_document
from api.http.responses import build_json_response, get_base_url
from api.http.routing import Router
from api.runtime.version import VERSION
from api.shared.health import WriteProbe
from domain.core.text.wording import format_list
from domain.services.hosting.health import try_a_read
from schemas.codec import encode
from schemas.game_types import GameTypes
from schemas.resources.health import Health

router = Router(dependencies=[UNLIMITED])
_document_lock = threading.Lock()
"""Building the OpenAPI document changes it in place, so only one thread may do that at a time."""
_LLMS_TEMPLATE = Template(files("api.http").joinpath("llms.txt").read_text("utf-8"))


@router.get(
    "/health",
    operation_id="getHealth",
    summary="Check readiness",
    response_model=Health,
    responses=declare_problems(503),
)
async def get_health(request: Request, services: AppServices) -> Response:
    """Succeeds only if the database answers. `writable` says whether it also accepts writes."""
    await try_a_read(services)
    write_probe: WriteProbe = request.app.state.write_probe
    is_writable = await write_probe.succeeds()
    return build_json_response(Health(status="ok", version=VERSION, writable=is_writable))


@router.get(
    "/metrics",
    operation_id="getMetrics",
    summary="Read the metrics",
    response_class=Response,
    responses=declare_text("text/plain", description="The metrics are in Prometheus's text format."),
)
async def get_metrics() -> Response:
    """Returns counts and timings for Prometheus. They hold no ids of games."""
    return Response(render_metrics(), media_type=CONTENT_TYPE_PLAIN_0_0_4)


# These two are not `async`, so FastAPI runs them in a thread. The first call takes seconds.
@router.get("/openapi.json", include_in_schema=False)
def get_openapi(request: Request) -> Response:
    return _build_document_response(request, is_short=False)


@router.get("/openapi/short.json", include_in_schema=False)
def get_short_openapi(request: Request) -> Response:
    return _build_document_response(request, is_short=True)


@router.get("/llms.txt", include_in_schema=False)
async def get_llms_text(request: Request) -> Response:
    games: GameTypes = request.app.state.games
    bodies = [f'`{{"game": "{game_type.slug}"}}`' for game_type in games]
    text = _LLMS_TEMPLATE.substitute(base=get_base_url(request), bodies=format_list(bodies, "or"))
    return PlainTextResponse(text)


@router.get("/", include_in_schema=False)
async def redirect_to_docs() -> Response:
    return RedirectResponse("/docs")


def _build_document_response(request: Request, *, is_short: bool) -> Response:
    """Responds with an OpenAPI document that names this server as the caller reaches it."""
    with _document_lock:
        document = _serialise_without_servers(request.app, is_short)
    servers = encode([{"url": get_base_url(request)}])
    # The document is large, so `servers` is spliced into its cached bytes.
    content = b'{"servers":%b,%b' % (servers, document.removeprefix(b"{"))
    return Response(content, media_type="application/json")


@cache
def _serialise_without_servers(app: FastAPI, is_short: bool) -> bytes:
    document = app.openapi()
    if is_short:
        document = build_short_document(document, app.state.games)
    return encode({name: part for name, part in document.items() if name != "servers"})
