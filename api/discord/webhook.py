"""Finishing a deferred reply, through the interaction's own webhook."""

import asyncio
import json
import logging
from contextlib import suppress
from functools import cache
from ssl import SSLContext
from typing import Any
from urllib.parse import quote

import httpx

from api.discord.interaction import Interaction
from api.discord.replies import Reply, is_private, is_update, message
from api.runtime.version import VERSION

# Discord requires a URL here, and the project has no home page.
USER_AGENT = f"DiscordBot (https://devils-dice.example, {VERSION})"
_ORIGINAL = "/messages/@original"
_WAITS = (0.25, 1.0, 3.0, 8.0)
_LONGEST_WAIT = 60.0
_WAIT_FOR_THE_DEFERRAL = 1.0
_log = logging.getLogger(__name__)
# httpx logs each URL, and these hold the interaction's token.
logging.getLogger("httpx").setLevel(logging.WARNING)


async def deliver(api_url: str, interaction: Interaction, deferral: Reply, reply: Reply) -> None:
    """Puts the reply where its deferral promised it, unless it has turned out to be a private explanation."""
    application = quote(interaction.application_id, safe="")
    token = quote(interaction.token, safe="")
    url = f"{api_url.rstrip('/')}/webhooks/{application}/{token}"
    trust = await asyncio.to_thread(_trust)
    async with httpx.AsyncClient(headers={"User-Agent": USER_AGENT}, timeout=30, verify=trust) as client:
        if is_update(deferral) and not is_update(reply):
            # The message that was clicked stays as it is, just as when the explanation comes in time.
            await _send(client, "POST", url, _private_follow_up(reply))
        elif is_private(deferral) or not is_private(reply):
            await _send(client, "PATCH", url + _ORIGINAL, _edit(reply))
        # Until the public deferral has been filled, a follow-up would fill it, and lose its own privacy.
        elif await _send(client, "PATCH", url + _ORIGINAL, _edit(message("Answered privately."))):
            await _send(client, "POST", url, _private_follow_up(reply))
            await _send(client, "DELETE", url + _ORIGINAL, {})


def _private_follow_up(reply: Reply) -> dict[str, Any]:
    return {"json": reply["data"] | message(reply["data"]["content"], private=True)["data"]}


@cache
def _trust() -> SSLContext:
    return httpx.create_ssl_context()


def _edit(reply: Reply) -> dict[str, Any]:
    data = {name: part for name, part in reply["data"].items() if name != "flags"}
    if "file" not in reply:
        return {"json": data}
    data["attachments"] = [{"id": 0, "filename": reply["file"][0]}]
    return {"data": {"payload_json": json.dumps(data)}, "files": {"files[0]": reply["file"]}}


async def _send(client: httpx.AsyncClient, method: str, url: str, body: dict[str, Any]) -> bool:
    waits = list(_WAITS)
    has_had_404 = False
    while True:
        least_wait = 0.0
        try:
            response = await client.request(method, url, **body)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            failure = type(error).__name__
        else:
            if response.is_success:
                return True
            failure = str(response.status_code)
            if response.status_code == 404 and not has_had_404:
                # This may have overtaken the deferral. Discord restricts those who keep calling a missing webhook.
                has_had_404 = True
                least_wait = _WAIT_FOR_THE_DEFERRAL
            elif response.status_code == 429 or response.is_server_error:
                least_wait = retry_after(response, 0.0)
            else:
                break
        if not waits:
            break
        await asyncio.sleep(min(max(waits.pop(0), least_wait), _LONGEST_WAIT))
    _log.warning("Discord did not take a deferred reply (%s).", failure)
    return False


def retry_after(response: httpx.Response, otherwise: float = 1.0) -> float:
    with suppress(ValueError, KeyError, TypeError):
        return max(0.0, float(response.json()["retry_after"]))
    with suppress(ValueError, KeyError):
        return max(0.0, float(response.headers["retry-after"]))
    return otherwise
