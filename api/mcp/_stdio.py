"""MCP on standard input and output, for a desktop host. Its user has the database, so it takes no token."""

from typing import Any

from mcp.server.stdio import stdio_server

from api.http.gate import Level
from api.mcp._server import server_for
from domain.access import Caller, key_holder
from domain.errors import NotFound
from domain.ports import House
from schemas.games import KINDS

KEY_NAME = "local"


async def serve_on_stdio(house: House) -> None:
    async def admit(level: Level, game_id: str, _: Any) -> Caller:
        if level not in ("anyone", "founder", "key") and not await _is_local(house, game_id):
            raise NotFound("not-found", "There is no game with that id here. `list_games` lists them.")
        return key_holder(KEY_NAME)

    server = server_for(house, admit, uses_tokens=False)
    async with stdio_server() as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())


async def _is_local(house: House, game_id: str) -> bool:
    return game_id.isalnum() and await house.repository.read(
        lambda records: any(records.games.key_of(noun, game_id) == KEY_NAME for noun in KINDS)
    )
