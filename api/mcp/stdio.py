"""MCP on standard input and output, for a desktop host. Its user has the database, so it takes no token."""

from typing import Any

from mcp.server.stdio import stdio_server

from api.mcp.server import server_for
from api.shared.auth import Level
from domain.core.access import Caller, key_holder
from domain.core.errors import NotFound
from domain.ports import Services
from domain.services.games import kind_owned
from schemas.game_types import GameTypes

KEY_NAME = "local"


async def serve_on_stdio(services: Services, games: GameTypes) -> None:
    async def admit(level: Level, game_id: str, _: Any) -> Caller:
        if level not in ("anyone", "creator", "key") and not await kind_owned(
            services.repository, KEY_NAME, game_id, games.by_noun
        ):
            raise NotFound("not-found", "There is no game with that id here. `list_games` lists them.")
        return key_holder(KEY_NAME)

    server = server_for(services, games, admit, uses_tokens=False)
    async with stdio_server() as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())
