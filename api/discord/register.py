"""Uploads the slash commands to Discord."""

import time

import httpx

from api.discord.definitions import define_commands
from api.discord.wire.replies import JsonObject
from api.discord.wire.webhook import USER_AGENT, read_retry_after
from api.runtime.errors import SetupError
from schemas.game_types import GameTypes

_MAX_RETRIES = 4
_DEFAULT_DELAY_SECONDS = 1.0
_MAX_DELAY_SECONDS = 120


def register(games: GameTypes, api_url: str, application_id: str, bot_token: str, guild_id: str | None) -> list[str]:
    """Replaces the application's commands, in one server or else everywhere, and returns their names."""
    if guild_id == "":
        # A shell variable that was never set must not replace the commands of every server.
        raise SetupError(
            "--guild-id is empty. Give a server's id, or leave it out to register the commands everywhere."
        )
    scope_url = f"{api_url.rstrip('/')}/applications/{application_id}"
    if guild_id is not None:
        scope_url += f"/guilds/{guild_id}"
    commands = define_commands(games, for_one_server=guild_id is not None)

    try:
        response = _upload(f"{scope_url}/commands", bot_token, commands)
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise SetupError(f"Cannot reach Discord at {api_url} ({type(error).__name__}).") from None
    if not response.is_success:
        raise SetupError(_describe_failure(response))
    return [command["name"] for command in commands]


def _upload(url: str, bot_token: str, commands: list[JsonObject]) -> httpx.Response:
    """Sends the commands, waits out any short rate limit, and returns Discord's last response."""
    headers = {"Authorization": f"Bot {bot_token.strip()}", "User-Agent": USER_AGENT}
    retries_left = _MAX_RETRIES
    while True:
        response = httpx.put(url, json=commands, headers=headers, timeout=30)
        if response.status_code != 429 or retries_left == 0:
            return response
        delay = read_retry_after(response, default=_DEFAULT_DELAY_SECONDS)
        if delay > _MAX_DELAY_SECONDS:
            return response
        time.sleep(delay)
        retries_left -= 1


def _describe_failure(response: httpx.Response) -> str:
    if response.status_code == 429:
        delay = read_retry_after(response, default=_DEFAULT_DELAY_SECONDS)
        return f"Discord is rate limiting this application. Try again in {delay:.0f} seconds."
    description = f"Discord refused the commands with {response.status_code}: {response.text[:500]}"
    if response.status_code in (401, 403, 404):
        description += " Check the bot token and the application's id."
    return description
