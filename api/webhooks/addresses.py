"""Checks where a webhook's URL leads, so that an API key is not a way into the server's own network."""

import asyncio
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from schemas.requests.faults import make_fault, make_invalid_error

_LOOKUP_SECONDS = 5
_HIGHEST_PORT = 65_535
_IETF_PROTOCOL_NETWORK = ip_network("192.0.0.0/24")
_GLOBAL_UNICAST_NETWORK = ip_network("2000::/3")
_MALFORMED_MESSAGE = "must be a full URL, such as https://bot.example/dice"
_PRIVATE_SETTING_HINT = "To allow this URL, set DEVILS_DICE_WEBHOOKS_PRIVATE=true on the server"


class UnusableUrl(Exception):
    """Nothing may be sent to a URL. The message says why, as the rest of a sentence that starts with "The URL"."""


def is_public(address: IPv4Address | IPv6Address) -> bool:
    """Returns whether the address is that of a single host on the public internet.

    `is_global` alone would pass multicast addresses, and IPv6 forms that wrap a private IPv4 address.
    """
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and address not in _IETF_PROTOCOL_NETWORK
    if address.ipv4_mapped:
        return is_public(address.ipv4_mapped)
    return address.is_global and address in _GLOBAL_UNICAST_NETWORK and not address.sixtofour


async def check_url(url: str, allows_private: bool) -> None:
    """Refuses a request that gives a webhook an unusable URL."""
    try:
        await resolve_url(url, allows_private)
    except UnusableUrl as error:
        raise make_invalid_error([make_fault(("url",), str(error))]) from None


async def resolve_url(text: str, allows_private: bool) -> list[str]:
    """Returns every IP address that the URL leads to. Raises `UnusableUrl` unless all of them are allowed."""
    url = _parse_url(text)
    if url.scheme == "http" and not allows_private:
        raise UnusableUrl(f"must be HTTPS. {_PRIVATE_SETTING_HINT}")
    addresses = await _look_up_host(url)
    if not allows_private and not all(is_public(ip_address(address)) for address in addresses):
        raise UnusableUrl(f"must lead to a public address. {_PRIVATE_SETTING_HINT}")
    return addresses


def _parse_url(text: str) -> httpx.URL:
    """Parses an HTTP or HTTPS URL, which must have a host and may have a port."""
    try:
        url = httpx.URL(text)
        # Reading the host decodes it, which can fail too.
        is_whole = url.scheme in ("http", "https") and url.host != ""
    except (httpx.InvalidURL, ValueError):
        raise UnusableUrl(_MALFORMED_MESSAGE) from None
    if not is_whole:
        raise UnusableUrl(_MALFORMED_MESSAGE)
    if url.port is not None and not 0 <= url.port <= _HIGHEST_PORT:
        raise UnusableUrl(_MALFORMED_MESSAGE)
    return url


async def _look_up_host(url: httpx.URL) -> list[str]:
    """Returns the IP addresses of the URL's host."""
    loop = asyncio.get_running_loop()
    try:
        async with asyncio.timeout(_LOOKUP_SECONDS):
            results = await loop.getaddrinfo(url.raw_host.decode(), None, type=socket.SOCK_STREAM)
    except ValueError:
        raise UnusableUrl(_MALFORMED_MESSAGE) from None
    except OSError:
        # This includes a lookup that timed out.
        raise UnusableUrl("names a host that cannot be found") from None

    addresses = []
    for _family, _type, _protocol, _name, socket_address in results:
        host, *_ = socket_address
        addresses.append(str(host))
    return addresses
