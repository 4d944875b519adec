"""Makes one attempt to deliver one signed message to a webhook's receiver."""

import asyncio
import hmac
import time
from base64 import b64decode, b64encode
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import cache
from http import HTTPStatus
from ssl import SSLContext, SSLError

import httpx

from api.runtime.version import VERSION
from api.webhooks.addresses import UnusableUrl, resolve_url
from domain.core.webhooks import Failure

ATTEMPT_SECONDS = 15
"""The longest that one attempt may take, from looking up the host to getting the answer's headers."""
_CONNECT_SECONDS = 5
_SECRET_PREFIX = "whsec_"


async def send(url: str, secret: str, message_id: str, body: bytes, allows_private: bool) -> Failure | None:
    """Posts the message. Returns None if the receiver accepted it, and otherwise what went wrong.

    The URL is checked again for each attempt, since its host may have come to lead somewhere else.
    """
    signature_headers = _sign(secret, message_id, int(time.time()), body)
    try:
        async with asyncio.timeout(ATTEMPT_SECONDS):
            parsed_url = httpx.URL(url)
            addresses = await resolve_url(url, allows_private)
            response = await _post(parsed_url, addresses, signature_headers, body)
    except UnusableUrl as error:
        return Failure(why=f"The URL {error}.")
    except TimeoutError:
        return Failure(why=f"The receiver did not answer within {ATTEMPT_SECONDS} seconds.")
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        return Failure(why=_describe_connection_error(error))
    except AttributeError:
        # Under uvloop, anyio raises this for a connection that is reset as soon as it is made.
        return Failure(why="The receiver could not be reached (it closed the connection).")
    if response.is_success:
        return None
    return _build_failure(response)


def read_retry_after(retry_after: str, now: float) -> float:
    """Returns the wait that a `Retry-After` header asks for, or 0 if the header cannot be read.

    The header holds either seconds or a date. A date that names no time zone, as in the asctime form, is in GMT.
    """
    if retry_after.isascii() and retry_after.isdigit():
        return float(retry_after)
    try:
        moment = parsedate_to_datetime(retry_after)
        if moment.tzinfo is None:
            moment = moment.replace(tzinfo=UTC)
        return max(0, moment.timestamp() - now)
    except (ValueError, OverflowError):
        return 0


def _sign(secret: str, message_id: str, timestamp: int, body: bytes) -> dict[str, str]:
    """Returns the three headers by which a receiver can check that the message came from this server."""
    key = b64decode(secret.removeprefix(_SECRET_PREFIX))
    signed_content = f"{message_id}.{timestamp}.".encode() + body
    signature = b64encode(hmac.digest(key, signed_content, "sha256")).decode()
    return {"webhook-id": message_id, "webhook-timestamp": str(timestamp), "webhook-signature": f"v1,{signature}"}


async def _post(url: httpx.URL, addresses: list[str], signature_headers: dict[str, str], body: bytes) -> httpx.Response:
    """Posts to the first of the addresses that accepts a connection, and returns the response without its body.

    It connects to the very addresses that were checked, and does not look the host up again. The certificate is still
    checked against the host's name.
    """
    headers = {
        **signature_headers,
        "Host": url.netloc.decode(),
        "Content-Type": "application/json",
        "User-Agent": f"devils-dice/{VERSION}",
    }
    extensions = {"sni_hostname": url.raw_host.decode()}
    timeout = httpx.Timeout(None, connect=_CONNECT_SECONDS)

    # Each attempt gets a new client. A shared one would lend one host's connection to another at the same address.
    async with httpx.AsyncClient(verify=_load_ssl_context(), trust_env=False, timeout=timeout) as client:

        async def post_to(address: str) -> httpx.Response:
            pinned_url = url.copy_with(host=address)
            stream = client.stream("POST", pinned_url, content=body, headers=headers, extensions=extensions)
            async with stream as response:
                return response

        for address in addresses[:-1]:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await post_to(address)
        return await post_to(addresses[-1])


@cache
def _load_ssl_context() -> SSLContext:
    return httpx.create_ssl_context()


def _build_failure(response: httpx.Response) -> Failure:
    """Describes a response that is not a success. After a 410, the webhook is not tried again."""
    why = f"The receiver answered {response.status_code}."
    if response.is_redirect:
        why += " Redirects are not followed."
    retry_after = response.headers.get("retry-after", "").strip()
    return Failure(
        why=why,
        is_final=response.status_code == HTTPStatus.GONE,
        asked_wait=read_retry_after(retry_after, time.time()),
    )


def _describe_connection_error(error: BaseException) -> str:
    """Returns a sentence that tells the webhook's owner why no answer came."""
    tls_error = _find_tls_error(error)
    if tls_error is None:
        return f"The receiver could not be reached ({type(error).__name__})."
    reason = _get_tls_reason(tls_error).rstrip(".")
    return f"The TLS connection failed because of a certificate or protocol error: {reason}."


def _find_tls_error(error: BaseException | None) -> SSLError | None:
    """Returns the TLS error among the causes of an exception, if there is one."""
    while error is not None:
        if isinstance(error, SSLError):
            return error
        error = error.__cause__ or error.__context__
    return None


def _get_tls_reason(error: SSLError) -> str:
    """Returns the most exact reason that the error gives. Only an error from OpenSSL itself has these attributes."""
    for attribute in ("verify_message", "reason"):
        reason = getattr(error, attribute, None)
        if reason:
            return str(reason)
    return type(error).__name__
