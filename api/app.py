"""Builds the FastAPI application, and starts and stops the parts that it needs while it runs."""

import asyncio
import gc
import logging
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from importlib import import_module
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi_offline import FastAPIOffline
from starlette.routing import Route

from api.games import GAMES
from api.http.concurrency.fair_queue import FairQueue
from api.http.concurrency.shutdown import Shutdown, call_on_shutdown_signal
from api.http.concurrency.uploads import ImportLimiter, UploadBudget
from api.http.middleware.head import HeadAsGetMiddleware
from api.http.middleware.observability import ObservabilityMiddleware
from api.http.middleware.origins import OriginMiddleware
from api.http.middleware.stalled_downloads import StalledDownloadMiddleware
from api.http.middleware.sub_path import SubPathMiddleware
from api.http.openapi.document import build_document
from api.http.openapi.introduction import write_introduction
from api.http.problems import add_error_handlers
from api.http.routes import build_routes, web, webhooks
from api.http.streams.open_streams import OpenStreams
from api.http.workers.dispatch import JobDispatcher
from api.runtime.settings import Settings
from api.runtime.system import RealSystem
from api.runtime.version import VERSION
from api.shared.auth import Gate
from api.shared.health import WriteProbe
from api.storage.database import Database, parse_database_url
from api.wiring import open_database
from domain.core.errors import Unavailable
from domain.ports import Services
from domain.services.hosting import lifecycle
from schemas.game_types import GameTypes


def create_app(settings: Settings | None = None, games: GameTypes = GAMES) -> FastAPI:
    """Builds the application that referees these games.

    The database must have been migrated: `devils-dice serve` does that before it starts any worker.
    """
    if settings is None:
        settings = Settings()
    app = FastAPIOffline(
        title="Devil's Dice",
        version=VERSION,
        description=write_introduction(games),
        license_info={"name": "MIT (the code; the games are their authors')", "identifier": "MIT"},
        # These pages are served by our own routes, whose addresses are relative and so work under a sub-path.
        docs_url=None,
        redoc_url=None,
        lifespan=_lifespan,
        # Spans would hold paths and queries, and so tokens. Telemetry also looks for a provider on every request.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.settings = settings
    app.state.games = games
    app.openapi = partial(build_document, app)  # type: ignore[method-assign]
    _add_routes(app, games)
    add_error_handlers(app)
    # A request passes through these from the last to the first.
    app.add_middleware(HeadAsGetMiddleware)
    if settings.public_url and urlsplit(settings.public_url).path:
        app.add_middleware(SubPathMiddleware, public_url=settings.public_url)
    app.add_middleware(StalledDownloadMiddleware)
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(ObservabilityMiddleware, access_log=settings.access_log)
    app.add_middleware(OriginMiddleware, settings=settings)
    return app


def _add_routes(app: FastAPI, games: GameTypes) -> None:
    # FastAPI's own route would build the OpenAPI document on the event loop, and stall every game for seconds.
    for route in list(app.routes):
        if isinstance(route, Route) and route.path == app.openapi_url:
            app.router.routes.remove(route)
    # Our routes need no prefix, and `include_router` would build each one a second time and match it twice.
    app.router.routes.extend(build_routes(games))
    app.webhooks.include_router(webhooks.outgoing_router)
    app.mount("/play", web.STATIC_FILES)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    """Opens the database, puts what the routes share on `app.state`, and runs the background tasks."""
    settings: Settings = app.state.settings
    games: GameTypes = app.state.games
    database = open_database(parse_database_url(settings.database_url), settings.pool_size, games)
    listeners = OpenStreams(database, games)
    webhook_wakeup = asyncio.Event()

    def announce_change(game_id: str) -> None:
        listeners.wake(game_id)
        webhook_wakeup.set()

    services = Services(repository=database, system=RealSystem(), announce_change=announce_change)
    shutdown = Shutdown()
    job_dispatcher = JobDispatcher(shutdown)

    app.state.services = services
    app.state.gate = Gate(settings, database, games)
    app.state.listeners = listeners
    app.state.shutdown = shutdown
    app.state.job_dispatcher = job_dispatcher
    app.state.upload_budget = UploadBudget()
    app.state.import_limiter = ImportLimiter()
    app.state.fair_queue = FairQueue()
    app.state.write_probe = WriteProbe(services, games.first.rules)
    # The HTTP adapter may not import the other adapters, so its routes are handed these.
    app.state.mcp_handler = _handle_mcp
    app.state.discord_handler = _load_discord_handler(services, games, settings)

    call_on_shutdown_signal(listeners.close)
    call_on_shutdown_signal(shutdown.begin)
    background_tasks = [
        asyncio.create_task(listeners.watch_other_processes()),
        asyncio.create_task(_sweep_hourly(services)),
    ]
    # Only an API key can have webhooks.
    if settings.api_keys:
        background_tasks.append(_start_webhooks(app, database, webhook_wakeup))
    _tune_interpreter()

    yield

    for task in background_tasks:
        task.cancel()
    job_dispatcher.close()
    await database.close()


# Webhooks, Discord and MCP are each imported only where they are used, which keeps every other start quick.


def _start_webhooks(app: FastAPI, database: Database, wakeup: asyncio.Event) -> asyncio.Task[None]:
    """Gives the routes their check of a webhook's URL, and starts the task that delivers webhooks."""
    from api.webhooks.addresses import check_url
    from api.webhooks.sender import Sender

    settings: Settings = app.state.settings
    app.state.check_webhook_url = partial(check_url, allows_private=settings.webhooks_private)
    key_names = set(settings.api_keys.values())
    sender = Sender(database, app.state.games, key_names, settings.webhooks_private)
    return asyncio.create_task(sender.run(wakeup))


def _load_discord_handler(
    services: Services, games: GameTypes, settings: Settings
) -> Callable[[bytes, str, str], Awaitable[object]] | None:
    """Returns the function that answers a body, a signature and a timestamp, or None if the bot is off."""
    if not settings.discord_public_key:
        return None
    from api.discord.chat import load_chats
    from api.discord.endpoint import answer_discord

    return partial(answer_discord, services, load_chats(games), settings)


async def _handle_mcp(request: Request, content: bytes) -> Response:
    # The import is done in a thread, since the first one takes most of a second.
    adapter = await asyncio.to_thread(import_module, "api.mcp.http")
    response: Response = await adapter.answer_over_http(request, content)
    return response


def _tune_interpreter() -> None:
    """Sets the garbage collector and thread switching up for a server that has finished starting."""
    # The objects that exist by this point last for ever, and the collector would walk them all again and again.
    gc.freeze()
    gc.set_threshold(10_000)
    # While another thread is busy, the event loop waits this long after each of its system calls.
    sys.setswitchinterval(0.001)


async def _sweep_hourly(services: Services) -> None:
    """Cleans up, at the start and then every hour, the work that a crash left unfinished."""
    while True:
        try:
            await lifecycle.sweep(services)
        except Unavailable:
            pass
        except Exception:
            logging.getLogger("devils_dice").exception("The sweep failed, and will be tried again in an hour.")
        await asyncio.sleep(lifecycle.ABANDONED_AFTER.total_seconds())
