"""The application: its parts, put together."""

import asyncio
import gc
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from types import FrameType
from typing import Any

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline

from api.http.aside import Aside
from api.http.dispatch import Dispatcher
from api.http.gate import Gate
from api.http.observing import Observer
from api.http.openapi import DESCRIPTION, document_of
from api.http.problems import answer_errors_as_problems
from api.http.routes import add_routes, web
from api.http.routing import Routes
from api.http.watcher import Watcher
from api.settings import Settings
from api.storage.database import location_of, open_repository
from api.version import VERSION
from api.world import RealWorld
from domain import lifecycle
from domain.errors import Unavailable
from domain.ports import House

_EXPOSED = ["ETag", "Location", "Retry-After", "Content-Disposition", "WWW-Authenticate"]


def create_app(settings: Settings | None = None) -> FastAPI:
    """The database must have been migrated: `devils-dice serve` does that before it starts any worker."""
    settings = settings or Settings()
    app = FastAPIOffline(
        title="Devil's Dice",
        version=VERSION,
        description=DESCRIPTION,
        license_info={"name": "MIT (the code; the games are their authors')", "identifier": "MIT"},
        lifespan=partial(_running, settings),
        # Its spans would hold paths and queries, and so tokens; and it looks for a provider on every request.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        swagger_ui_parameters={"persistAuthorization": True, "validatorUrl": None, "defaultModelsExpandDepth": 0},
    )
    routes = Routes(app, Gate(settings))
    add_routes(routes, settings)
    web.add(app)
    answer_errors_as_problems(app)
    app.openapi = partial(document_of, app, routes.shapes)  # type: ignore[method-assign]
    app.middleware_stack = CORSMiddleware(
        Observer(Dispatcher(app), settings.access_log),
        allow_origins=settings.cors_origins,
        allow_methods=["GET", "POST", "PUT", "PATCH", "DELETE"],
        allow_headers=["*"],
        expose_headers=[*_EXPOSED, "Idempotent-Replayed", "X-Request-Id"],
        max_age=7200,
    )
    return app


@asynccontextmanager
async def _running(settings: Settings, app: FastAPI) -> AsyncIterator[None]:
    repository = open_repository(location_of(settings.database_url))
    app.state.watcher = watcher = Watcher(repository)
    app.state.house = house = House(repository, RealWorld(), watcher.ring)
    app.state.aside = aside = Aside()
    _on_shutdown_signal(watcher.close)
    chores = [asyncio.create_task(watcher.watch_other_processes()), asyncio.create_task(_sweep_hourly(house))]
    # What exists by now lasts for ever, and the collector would walk it all, again and again, in the middle of play.
    gc.freeze()
    gc.set_threshold(10_000)
    yield
    for chore in chores:
        chore.cancel()
    aside.close()
    await repository.close()


async def _sweep_hourly(house: House) -> None:
    while True:
        with suppress(Unavailable):
            await lifecycle.sweep(house)
        await asyncio.sleep(lifecycle.ABANDONED_AFTER.total_seconds())


def _on_shutdown_signal(action: Callable[[], None]) -> None:
    """Uvicorn waits for open connections before it ends the lifespan, so streams must hear of it sooner."""
    loop = asyncio.get_running_loop()

    def handle(uvicorns: Any, number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        uvicorns(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        if threading.current_thread() is threading.main_thread() and callable(signal.getsignal(number)):
            signal.signal(number, partial(handle, signal.getsignal(number)))
