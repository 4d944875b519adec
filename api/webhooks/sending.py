"""One signed attempt at one delivery."""

import asyncio
import hmac
import time
from base64 import b64decode, b64encode
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import cache
from ssl import SSLContext, SSLError

import httpx

from api.runtime.version import VERSION
from api.webhooks.addresses import Unreachable, addresses_of
from domain.core.webhooks import Failure

ATTEMPT_SECONDS = 15
_CONNECT_SECONDS = 5
_PREFIX = "whsec_"


def signed(secret: str, message_id: str, moment: int, body: bytes) -> dict[str, str]:
    digest = hmac.digest(b64decode(secret.removeprefix(_PREFIX)), f"{message_id}.{moment}.".encode() + body, "sha256")
    signature = f"v1,{b64encode(digest).decode()}"
    return {"webhook-id": message_id, "webhook-timestamp": str(moment), "webhook-signature": signature}


async def send(url: str, secret: str, message_id: str, body: bytes, allows_private: bool) -> Failure | None:
    headers = signed(secret, message_id, int(time.time()), body)
    try:
        async with asyncio.timeout(ATTEMPT_SECONDS):
            answer = await _post(httpx.URL(url), await addresses_of(url, allows_private), headers, body)
    except Unreachable as error:
        return Failure(f"The URL {error}.")
    except TimeoutError:
        return Failure(f"The receiver did not answer within {ATTEMPT_SECONDS} seconds.")
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        return Failure(_unreached(error))
    except AttributeError:
        # Under uvloop, anyio raises this for a connection that is reset as soon as it is made.
        return Failure("The receiver could not be reached (it closed the connection).")
    if answer.is_success:
        return None
    redirect = " Redirects are not followed." if 300 <= answer.status_code < 400 else ""
    why = f"The receiver answered {answer.status_code}.{redirect}"
    asked_wait = seconds_to_wait(answer.headers.get("retry-after", "").strip(), time.time())
    return Failure(why, answer.status_code == 410, asked_wait)


def _unreached(error: BaseException) -> str:
    cause: BaseException | None = error
    while cause and not isinstance(cause, SSLError):
        cause = cause.__cause__ or cause.__context__
    if cause is None:
        return f"The receiver could not be reached ({type(error).__name__})."
    reason = getattr(cause, "verify_message", None) or getattr(cause, "reason", None) or type(cause).__name__
    return f"The TLS connection failed, over its certificate or its protocol: {str(reason).rstrip('.')}."


def seconds_to_wait(retry_after: str, now: float) -> float:
    """The header holds seconds, or a date. A date that names no zone, as in the asctime form, is in GMT."""
    if retry_after.isascii() and retry_after.isdigit():
        return float(retry_after)
    try:
        moment = parsedate_to_datetime(retry_after)
        if moment.tzinfo is None:
            moment = moment.replace(tzinfo=UTC)
        return max(0, moment.timestamp() - now)
    except (ValueError, OverflowError):
        return 0


async def _post(url: httpx.URL, addresses: list[str], headers: dict[str, str], body: bytes) -> httpx.Response:
    """It connects to the very address that was checked. The certificate is still checked against the name."""
    about = {"Host": url.netloc.decode(), "Content-Type": "application/json", "User-Agent": f"devils-dice/{VERSION}"}
    name = {"sni_hostname": url.raw_host.decode()}
    # A fresh client each time: a shared one would lend one name's connection to another at the same address.
    timeout = httpx.Timeout(None, connect=_CONNECT_SECONDS)
    async with httpx.AsyncClient(verify=_trust(), trust_env=False, timeout=timeout) as client:

        async def post(address: str) -> httpx.Response:
            pinned = url.copy_with(host=address)
            async with client.stream("POST", pinned, content=body, headers=headers | about, extensions=name) as answer:
                return answer

        for address in addresses[:-1]:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await post(address)
        return await post(addresses[-1])


@cache
def _trust() -> SSLContext:
    return httpx.create_ssl_context()
