"""Where the command line, and the server, get what they need of the other adapters."""

from sqlalchemy import URL

from api.games import GAMES
from api.runtime.settings import USUAL_POOL_SIZE
from api.storage.database import Database, open_repository
from domain.ports import Services
from schemas.game_types import GameTypes


def open_database(url: URL, connections: int = USUAL_POOL_SIZE, games: GameTypes = GAMES) -> Database:
    rules_by_kind = {game_type.noun: game_type.rules for game_type in games}
    return open_repository(url, rules_by_kind, connections)


async def serve_mcp(services: Services) -> None:
    from api.mcp.stdio import serve_on_stdio

    await serve_on_stdio(services, GAMES)


def register_slash_commands(api_url: str, application_id: str, bot_token: str, guild_id: str | None) -> list[str]:
    from api.discord.register import register

    return register(GAMES, api_url, application_id, bot_token, guild_id)
