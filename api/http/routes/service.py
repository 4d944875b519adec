"""For whoever runs the server, and for clients that read OpenAPI."""

import threading
from functools import cache
from importlib.resources import files
from string import Template

from fastapi import FastAPI, Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from api.http.answers import json_answer
from api.http.dependencies import UNLIMITED, AppServices
from api.http.observing import metrics_text
from api.http.openapi import short_document_of
from api.http.openapi_parts import json_of, problems, text_of
from api.http.routing import Router
from api.runtime.version import VERSION
from domain.core.wording import listed
from domain.services.health import try_a_read
from schemas.answers import Health
from schemas.codec import dumped
from schemas.game_types import GameTypes

router = Router(tags=["Service"], dependencies=[UNLIMITED])
_building = threading.Lock()
_LLMS = Template(files("api.http").joinpath("llms.txt").read_text("utf-8"))


@router.get(
    "/health",
    operation_id="getHealth",
    summary="Check readiness",
    responses=json_of(Health),
    openapi_extra=problems(503),
)
async def health(request: Request, services: AppServices) -> Response:
    """Ready only if the database answers. `writable` says whether it takes writes too."""
    await try_a_read(services)
    return json_answer(Health("ok", VERSION, await request.app.state.write_probe.succeeds()))


@router.get("/metrics", operation_id="getMetrics", summary="Read the metrics", responses=text_of("text/plain"))
async def metrics() -> Response:
    """Prometheus text, with no ids in it."""
    return Response(metrics_text(), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@router.get("/openapi.json", include_in_schema=False)
def openapi(request: Request) -> Response:
    return _served(request, short=False)


@router.get("/openapi/short.json", include_in_schema=False)
def short_openapi(request: Request) -> Response:
    return _served(request, short=True)


@router.get("/llms.txt", include_in_schema=False)
async def llms(request: Request) -> Response:
    games: GameTypes = request.app.state.games
    bodies = [f'`{{"game": "{game_type.slug}"}}`' for game_type in games]
    return PlainTextResponse(_LLMS.substitute(base=_address_of(request), bodies=listed(bodies, "or")))


@router.get("/", include_in_schema=False)
async def home(request: Request) -> Response:
    return RedirectResponse(request.scope.get("root_path", "") + "/docs")


def _served(request: Request, *, short: bool) -> Response:
    with _building:
        document = _document(request.app, short)
    servers = dumped([{"url": _address_of(request)}])
    return Response(b'{"servers":%b,%b' % (servers, document[1:]), media_type="application/json")


def _address_of(request: Request) -> str:
    return str(request.app.state.settings.public_url or request.base_url).rstrip("/")


@cache
def _document(app: FastAPI, short: bool) -> bytes:
    document = short_document_of(app.openapi(), app.state.games) if short else app.openapi()
    return dumped({name: part for name, part in document.items() if name != "servers"})
