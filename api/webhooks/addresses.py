"""Where a webhook may point, so that an API key is no way into the server's own network."""

import asyncio
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from schemas.jsontext import fault_at, invalid

_LOOKUP_SECONDS = 5
_IETF, _GLOBAL_UNICAST = ip_network("192.0.0.0/24"), ip_network("2000::/3")
_HOW = "DEVILS_DICE_WEBHOOKS_PRIVATE=true lifts this"


class Unreachable(Exception):
    """Its message says why, of the URL."""


def is_public(address: IPv4Address | IPv6Address) -> bool:
    """`is_global` alone passes multicast, and IPv6 forms that wrap a private IPv4 address."""
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and address not in _IETF
    if address.ipv4_mapped:
        return is_public(address.ipv4_mapped)
    return address.is_global and address in _GLOBAL_UNICAST and not address.sixtofour


async def addresses_of(text: str, allows_private: bool) -> list[str]:
    """Every address that the URL leads to, each of them checked."""
    try:
        url = httpx.URL(text)
        if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 1) < 2**16:
            raise httpx.InvalidURL(text)
        if url.scheme == "http" and not allows_private:
            raise Unreachable(f"must be HTTPS. {_HOW}")
        async with asyncio.timeout(_LOOKUP_SECONDS):
            found = await asyncio.get_running_loop().getaddrinfo(url.raw_host.decode(), None, type=socket.SOCK_STREAM)
    except (httpx.InvalidURL, ValueError):
        raise Unreachable("must be a whole URL, such as https://bot.example/dice") from None
    except OSError:
        raise Unreachable("names a host that cannot be found") from None
    addresses = [str(each[4][0]) for each in found]
    if not allows_private and not all(is_public(ip_address(each)) for each in addresses):
        raise Unreachable(f"must lead to a public address. {_HOW}")
    return addresses


async def check_url(url: str, allows_private: bool) -> None:
    try:
        await addresses_of(url, allows_private)
    except Unreachable as error:
        raise invalid([fault_at(("url",), str(error))]) from None
