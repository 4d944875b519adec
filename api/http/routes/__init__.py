"""A module for each resource. None imports another."""

from api.http.routes import (
    campaigns,
    commands,
    discord,
    events,
    exports,
    founding,
    games,
    history,
    oracles,
    service,
    sessions,
    tables,
    tokens,
    web,
)

# FastAPI tries routes in order, and /docs lists them so.
ROUTERS = [
    founding.router,
    commands.router,
    oracles.router,
    games.router,
    sessions.router,
    campaigns.router,
    history.router,
    events.router,
    tables.router,
    tokens.router,
    founding.imports,
    discord.router,
    exports.router,
    service.router,
    web.router,
]
