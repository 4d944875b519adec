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
from api.discord.replies import Reply, is_private, message
from api.version import VERSION

# Discord requires a URL here, and the project has no home page.
USER_AGENT = f"DiscordBot (https://devils-dice.example, {VERSION})"
_ORIGINAL = "/messages/@original"
_WAITS = (0.25, 1.0, 3.0, 8.0)
_LONGEST_WAIT = 60.0
_log = logging.getLogger(__name__)
# httpx logs each URL, and these hold the interaction's token.
logging.getLogger("httpx").setLevel(logging.WARNING)


async def deliver(api_url: str, interaction: Interaction, reply: Reply, *, deferred_privately: bool) -> None:
    application, token = quote(interaction.application_id, safe=""), quote(interaction.token, safe="")
    url = f"{api_url.rstrip('/')}/webhooks/{application}/{token}"
    trust = await asyncio.to_thread(_trust)
    async with httpx.AsyncClient(headers={"User-Agent": USER_AGENT}, timeout=30, verify=trust) as client:
        if deferred_privately or not is_private(reply):
            await _send(client, "PATCH", url + _ORIGINAL, _edit(reply))
        # Until the public deferral has been filled, a follow-up would fill it, and lose its own privacy.
        elif await _send(client, "PATCH", url + _ORIGINAL, _edit(message("Answered privately."))):
            follow_up = reply["data"] | message(reply["data"]["content"], private=True)["data"]
            await _send(client, "POST", url, {"json": follow_up})
            await _send(client, "DELETE", url + _ORIGINAL, {})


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
    for wait in (*_WAITS, None):
        try:
            response = await client.request(method, url, **body)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            failure, asked = type(error).__name__, 0.0
        else:
            if response.is_success:
                return True
            failure, asked = str(response.status_code), retry_after(response, 0.0)
            # A 404 may only mean that this has overtaken the deferral.
            if response.status_code not in (404, 429) and not response.is_server_error:
                break
        if wait is not None:
            await asyncio.sleep(min(max(wait, asked), _LONGEST_WAIT))
    _log.warning("Discord did not take a deferred reply (%s).", failure)
    return False


def retry_after(response: httpx.Response, otherwise: float = 1.0) -> float:
    with suppress(ValueError, KeyError, TypeError):
        return max(0.0, float(response.json()["retry_after"]))
    with suppress(ValueError, KeyError):
        return max(0.0, float(response.headers["retry-after"]))
    return otherwise
