"""The application: its parts, put together."""

import asyncio
import gc
import logging
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from importlib import import_module
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi_offline import FastAPIOffline

from api.games import GAMES
from api.http.aside import Aside
from api.http.imports import Imports
from api.http.listeners import Listeners
from api.http.observing import Observer
from api.http.openapi import document_of, write_introduction
from api.http.origins import Origins
from api.http.problems import answer_errors_as_problems
from api.http.routes import build_routes, list_tags, web, webhooks
from api.http.routing import HeadAsGet
from api.http.shutdown import Shutdown, on_shutdown_signal
from api.http.turns import Turns
from api.http.unread import UnreadLimit
from api.runtime.settings import Settings
from api.runtime.system import RealSystem
from api.runtime.version import VERSION
from api.shared.auth import Gate
from api.shared.health import WriteProbe
from api.storage.database import location_of
from api.wiring import open_database
from domain.core.errors import Unavailable
from domain.ports import Services
from domain.services import lifecycle
from schemas.game_types import GameTypes


def create_app(settings: Settings | None = None, games: GameTypes = GAMES) -> FastAPI:
    """Builds the application that referees these games.

    The database must have been migrated: `devils-dice serve` does that before it starts any worker.
    """
    settings = settings or Settings()
    app = FastAPIOffline(
        title="Devil's Dice",
        version=VERSION,
        description=write_introduction(games),
        license_info={"name": "MIT (the code; the games are their authors')", "identifier": "MIT"},
        openapi_tags=[{"name": tag} for tag in list_tags(games)],
        lifespan=_running,
        # Its spans would hold paths and queries, and so tokens; and it looks for a provider on every request.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        swagger_ui_parameters={"persistAuthorization": True, "validatorUrl": None, "defaultModelsExpandDepth": 0},
    )
    app.state.settings = settings
    app.state.games = games
    # FastAPI's own route would build the document on the event loop, and stall every game for seconds.
    app.router.routes[:] = [route for route in app.routes if getattr(route, "path", None) != app.openapi_url]
    # They have no prefix to add. `include_router` would build each route a second time, and match it twice.
    app.router.routes.extend(build_routes(games))
    app.webhooks.include_router(webhooks.events)
    app.mount("/play", web.FILES)
    answer_errors_as_problems(app)
    app.openapi = partial(document_of, app)  # type: ignore[method-assign]
    app.add_middleware(HeadAsGet)
    app.add_middleware(UnreadLimit)
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(Observer, access_log=settings.access_log)
    app.add_middleware(Origins, settings=settings)
    return app


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    state = app.state
    settings: Settings = state.settings
    games: GameTypes = state.games
    database = open_database(location_of(settings.database_url), settings.pool_size, games)
    state.listeners = listeners = Listeners(database, games)
    woken = asyncio.Event()

    def wake(game_id: str) -> None:
        listeners.wake(game_id)
        woken.set()

    state.services = services = Services(database, RealSystem(), wake)
    state.gate = Gate(settings, database, games)
    state.shutdown = Shutdown()
    state.aside = Aside(state.shutdown)
    state.imports = Imports()
    state.turns = Turns()
    state.answer_mcp = _answer_mcp
    state.answer_discord = _discord_of(services, games, settings)
    state.write_probe = WriteProbe(services, games.first.rules)
    on_shutdown_signal(listeners.close)
    on_shutdown_signal(state.shutdown.begin)
    chores = [asyncio.create_task(each) for each in (listeners.watch_other_processes(), _sweep_hourly(services))]
    if settings.api_keys:
        from api.webhooks.addresses import check_url
        from api.webhooks.sender import Sender

        state.check_webhook_url = partial(check_url, allows_private=settings.webhooks_private)
        sender = Sender(database, games, set(settings.api_keys.values()), settings.webhooks_private)
        chores.append(asyncio.create_task(sender.run(woken)))
    _settle()
    yield
    for chore in chores:
        chore.cancel()
    state.aside.close()
    await database.close()


def _discord_of(services: Services, games: GameTypes, settings: Settings) -> Callable[..., Awaitable[Any]] | None:
    """Like webhooks and MCP, it is imported only where it is used, which spares every other start."""
    if not settings.discord_public_key:
        return None
    from api.discord.endpoint import answer_discord
    from api.discord.seat import load_chats

    return partial(answer_discord, services, load_chats(games), settings)


async def _answer_mcp(request: Request, content: bytes) -> Response:
    # In a thread, since the first import takes most of a second.
    adapter = await asyncio.to_thread(import_module, "api.mcp.http")
    response: Response = await adapter.answer_over_http(request, content)
    return response


def _settle() -> None:
    # What exists by now lasts for ever, and the collector would walk it all, again and again.
    gc.freeze()
    gc.set_threshold(10_000)
    # Beside a busy thread, the event loop waits this long after each of its system calls.
    sys.setswitchinterval(0.001)


async def _sweep_hourly(services: Services) -> None:
    while True:
        try:
            await lifecycle.sweep(services)
        except Unavailable:
            pass
        except Exception:
            logging.getLogger("devils_dice").exception("The sweep failed, and will be tried again in an hour.")
        await asyncio.sleep(lifecycle.ABANDONED_AFTER.total_seconds())
