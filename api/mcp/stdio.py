"""Serves MCP on standard input and output, for a desktop host. Its user has the database, so it takes no token."""

from typing import TYPE_CHECKING

from mcp.server.stdio import stdio_server

from api.mcp.access import LoadServices
from api.mcp.server import build_server
from domain.core.access import Caller, make_key_caller
from domain.core.errors import NotFound
from domain.services.queries.games import find_kind_if_owned
from schemas.game_types import GameTypes

if TYPE_CHECKING:
    from api.shared.auth import Level

_LOCAL_KEY_NAME = "local"
"""Games that are started here belong to an API key of this name, and no other game can be opened."""
_LEVELS_OUTSIDE_A_GAME = ("anyone", "creator", "key")


async def serve_on_stdio(load_services: LoadServices, games: GameTypes) -> None:
    """Answers the host's messages until it closes standard input."""

    async def admit(level: "Level", game_id: str = "", token: object = None) -> Caller:
        if level not in _LEVELS_OUTSIDE_A_GAME:
            services = await load_services()
            kind = await find_kind_if_owned(services.repository, _LOCAL_KEY_NAME, game_id, games.by_noun)
            if kind is None:
                raise NotFound("not-found", "There is no game with that id here. `list_games` lists them.")
        return make_key_caller(_LOCAL_KEY_NAME)

    server = build_server(load_services, games, admit, uses_tokens=False)
    async with stdio_server() as (read_stream, write_stream):
        await server.run(read_stream, write_stream, server.create_initialization_options())
