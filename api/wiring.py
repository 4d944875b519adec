"""Connects the command line and the server to the other adapters, and hands those the list of games.

Storage, MCP and Discord are imported only when they are used, which keeps every other command quick to start.
"""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from api.games import GAMES
from domain.ports import Services
from schemas.game_types import GameTypes

if TYPE_CHECKING:
    from sqlalchemy import URL

    from api.storage.database import Database


def open_database(url: "URL", connections: int | None = None, games: GameTypes = GAMES) -> "Database":
    """Opens a database that stores these kinds of game."""
    from api.runtime.settings import USUAL_POOL_SIZE
    from api.storage.database import open_repository

    if connections is None:
        connections = USUAL_POOL_SIZE
    rules_by_kind = {game_type.noun: game_type.rules for game_type in games}
    return open_repository(url, rules_by_kind, connections)


async def serve_mcp(load_services: Callable[[], Awaitable[Services]]) -> None:
    """Serves MCP on standard input and output. It asks for the services only when a request needs the database."""
    from api.mcp.stdio import serve_on_stdio

    await serve_on_stdio(load_services, GAMES)


def register_slash_commands(api_url: str, application_id: str, bot_token: str, guild_id: str | None) -> list[str]:
    """Registers the games' slash commands with Discord, and returns their names."""
    from api.discord.register import register

    return register(GAMES, api_url, application_id, bot_token, guild_id)
