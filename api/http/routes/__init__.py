"""A module for each resource. None imports another."""

from api.http.routes import (
    campaigns,
    commands,
    creating,
    discord,
    dossier,
    erasing,
    events,
    exports,
    games,
    history,
    mcp,
    oracles,
    service,
    sessions,
    short,
    tables,
    tokens,
    web,
    webhooks,
)

# FastAPI tries routes in order, so short lists of busy ones come first.
ROUTERS = [
    creating.router,
    oracles.router,
    short.router,
    commands.router,
    games.router,
    sessions.router,
    campaigns.router,
    history.router,
    dossier.router,
    erasing.router,
    events.router,
    tables.router,
    tokens.router,
    creating.imports,
    webhooks.router,
    mcp.router,
    discord.router,
    exports.router,
    service.router,
    web.router,
    web.codes,
]
TAGS = [
    "Devil's Dice",
    "Session records",
    "Band of Blades",
    "Campaign records",
    "The short way",
    "Oracles and dice",
    "Webhooks",
    "Reference",
]
"""The order of /docs."""
