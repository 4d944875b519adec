"""Uploading the slash commands."""

import time

import httpx

from api.discord.definitions import define_commands
from api.discord.webhook import USER_AGENT, retry_after
from api.runtime.errors import SetupError
from schemas.game_types import GameTypes

_TRIES = 5
_LONGEST_WAIT = 120
_ONLY_GLOBAL = ("contexts", "integration_types")


def register(games: GameTypes, api_url: str, application_id: str, bot_token: str, guild_id: str | None) -> list[str]:
    """Replaces every command in that scope, and returns the names."""
    if guild_id == "":
        # A shell variable that was never set must not replace the commands of every server.
        raise SetupError(
            "--guild-id is empty. Give a server's id, or leave it out to register the commands everywhere."
        )
    scope = f"/guilds/{guild_id}" if guild_id else ""
    url = f"{api_url.rstrip('/')}/applications/{application_id}{scope}/commands"
    commands = define_commands(games)
    if guild_id:
        for command in commands:
            for key in _ONLY_GLOBAL:
                del command[key]
    headers = {"Authorization": f"Bot {bot_token.strip()}", "User-Agent": USER_AGENT}
    for tries_left in reversed(range(_TRIES)):
        try:
            response = httpx.put(url, json=commands, headers=headers, timeout=30)
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise SetupError(f"Cannot reach Discord at {api_url} ({type(error).__name__}).") from None
        if response.is_success:
            return [each["name"] for each in commands]
        if response.status_code != 429 or not tries_left or retry_after(response) > _LONGEST_WAIT:
            break
        time.sleep(retry_after(response))
    raise SetupError(_refusal(response))


def _refusal(response: httpx.Response) -> str:
    if response.status_code == 429:
        return f"Discord is limiting this application. Try again in {retry_after(response):.0f} seconds."
    hint = " Check the bot token and the application's id." if response.status_code in (401, 403, 404) else ""
    return f"Discord refused the commands with {response.status_code}: {response.text[:500]}{hint}"
