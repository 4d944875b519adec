"""Delivers a deferred reply through the webhook that Discord opens for each interaction."""

import asyncio
import json
import logging
from contextlib import suppress
from functools import cache
from ssl import SSLContext
from urllib.parse import quote

import httpx

from api.discord.wire.interaction import Interaction
from api.discord.wire.replies import EPHEMERAL, FILE_KEY, JsonObject, Reply, build_message, is_private, is_update
from api.runtime.version import VERSION

# Discord requires a URL here, and the project has no home page.
USER_AGENT = f"DiscordBot (https://devils-dice.example, {VERSION})"

_RETRY_DELAYS_SECONDS = (0.25, 1.0, 3.0, 8.0)
_MAX_DELAY_SECONDS = 60.0
_DELAY_AFTER_404_SECONDS = 1.0

_logger = logging.getLogger(__name__)
# httpx logs each URL, and these hold the interaction's token.
logging.getLogger("httpx").setLevel(logging.WARNING)


async def deliver_reply(api_url: str, interaction: Interaction, deferral: Reply, reply: Reply) -> None:
    """Puts the reply where its deferral promised it, unless it has turned out to be a private explanation."""
    application_id = quote(interaction.application_id, safe="")
    token = quote(interaction.token, safe="")
    url = f"{api_url.rstrip('/')}/webhooks/{application_id}/{token}"
    ssl_context = await asyncio.to_thread(_load_ssl_context)

    async with httpx.AsyncClient(headers={"User-Agent": USER_AGENT}, timeout=30, verify=ssl_context) as client:
        webhook = _InteractionWebhook(client, url)
        if is_update(deferral) and not is_update(reply):
            # The message that was clicked stays as it is, just as when the explanation comes in time.
            await webhook.follow_up_privately(reply)
        elif is_private(deferral) or not is_private(reply):
            await webhook.edit_original(reply)
        else:
            # Until the public deferral has been filled, a follow-up would fill it, and lose its own privacy.
            is_filled = await webhook.edit_original(build_message("Answered privately."))
            if is_filled:
                await webhook.follow_up_privately(reply)
                await webhook.delete_original()


def read_retry_after(response: httpx.Response, *, default: float) -> float:
    """Returns the number of seconds that Discord asks the bot to wait, in the body or else in a header."""
    with suppress(ValueError, KeyError, TypeError):
        return max(0.0, float(response.json()["retry_after"]))
    with suppress(ValueError, KeyError):
        return max(0.0, float(response.headers["retry-after"]))
    return default


@cache
def _load_ssl_context() -> SSLContext:
    return httpx.create_ssl_context()


class _InteractionWebhook:
    """Makes calls to one interaction's webhook. The "original" is the message that the deferral stands for."""

    def __init__(self, client: httpx.AsyncClient, url: str) -> None:
        self._client = client
        self._url = url
        self._original_url = f"{url}/messages/@original"

    async def edit_original(self, reply: Reply) -> bool:
        """Puts a reply in place of the original, and says whether Discord accepted it."""
        message = dict(reply["data"])
        message.pop("flags", None)
        if FILE_KEY not in reply:
            return await self._send("PATCH", self._original_url, body=message)

        file = reply[FILE_KEY]
        filename, _content, _media_type = file
        message["attachments"] = [{"id": 0, "filename": filename}]
        form = {"payload_json": json.dumps(message)}
        return await self._send("PATCH", self._original_url, form=form, files={"files[0]": file})

    async def delete_original(self) -> None:
        await self._send("DELETE", self._original_url)

    async def follow_up_privately(self, reply: Reply) -> None:
        """Sends a reply as a further message, which only the user sees."""
        message = dict(reply["data"])
        message["flags"] = EPHEMERAL
        await self._send("POST", self._url, body=message)

    async def _send(
        self,
        method: str,
        url: str,
        *,
        body: JsonObject | None = None,
        form: dict[str, str] | None = None,
        files: dict[str, tuple[str, bytes, str]] | None = None,
    ) -> bool:
        """Sends a request, repeats it after a failure that may pass, and says whether it succeeded."""
        delays = list(_RETRY_DELAYS_SECONDS)
        has_had_404 = False
        while True:
            min_delay = 0.0
            try:
                response = await self._client.request(method, url, json=body, data=form, files=files)
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                failure = type(error).__name__
            else:
                if response.is_success:
                    return True
                failure = str(response.status_code)
                if response.status_code == 404 and not has_had_404:
                    # This call may have overtaken the deferral. It is repeated only once, since Discord restricts
                    # those who keep calling a missing webhook.
                    has_had_404 = True
                    min_delay = _DELAY_AFTER_404_SECONDS
                elif response.status_code == 429 or response.is_server_error:
                    min_delay = read_retry_after(response, default=0.0)
                else:
                    break
            if not delays:
                break
            delay = max(delays.pop(0), min_delay)
            await asyncio.sleep(min(delay, _MAX_DELAY_SECONDS))
        _logger.warning("Discord did not take a deferred reply (%s).", failure)
        return False
