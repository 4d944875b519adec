"""Decides which web pages may call the server.

A server without API keys is someone's own, and any page that they visit can reach it. It therefore checks the `Host`
and the `Origin` of every request.
"""

from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import SplitResult, urlsplit

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from api.http.problems import build_refusal_response
from api.runtime.settings import Settings
from domain.core.errors import Forbidden

_EXPOSED_HEADERS = (
    "ETag",
    "Location",
    "Retry-After",
    "Content-Disposition",
    "WWW-Authenticate",
    "Idempotent-Replayed",
    "Preference-Applied",
    "X-Request-Id",
)
# Monitors call a container by its name, and learn nothing of any game. Discord signs its requests.
_PATHS_OPEN_AT_ANY_HOST = ("/health", "/metrics", "/discord/interactions")
_FORWARDING_HEADER_PREFIXES = ("forwarded", "x-forwarded-", "x-real-ip")
_WRONG_HOST = (
    "This server has no API keys, so it answers only at an IP address, at localhost and at its public URL. "
    "To use this host name, set DEVILS_DICE_PUBLIC_URL on the server to the URL that you used."
)
_WRONG_ORIGIN = (
    "This server has no API keys, so it refuses requests from web pages on other sites. "
    "To allow this page, add its origin to DEVILS_DICE_CORS_ORIGINS on the server."
)
_NO_FORWARDING = (
    "A web page may not send a forwarding header such as X-Forwarded-For, because that could evade the rate limit. "
    "Leave the header out."
)


class OriginMiddleware(CORSMiddleware):
    """Adds CORS headers, and refuses requests from pages that are not allowed.

    CORS alone only keeps a page from reading a response. This keeps its request from being served, or counted against
    the rate limit.
    """

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._has_api_keys = bool(settings.api_keys)
        self._public_url = _split_url(settings.public_url or "")
        super().__init__(
            app,
            allow_origins=settings.origins,
            allow_methods=["GET", "POST", "PUT", "PATCH", "DELETE"],
            allow_headers=["*"],
            expose_headers=_EXPOSED_HEADERS,
            max_age=7200,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            reason = self._find_reason_to_refuse(scope)
            if reason is not None:
                response = build_refusal_response(Forbidden("forbidden", reason))
                await response(scope, receive, send)
                return
        await super().__call__(scope, receive, send)

    def is_allowed_origin(self, origin: str) -> bool:
        """Allows the listed origins. A server without API keys also allows its public URL and its own machine."""
        if super().is_allowed_origin(origin):
            return True
        if self._has_api_keys:
            return False
        page = _split_url(origin)
        if page.scheme not in ("http", "https"):
            return False
        is_public_url = page.scheme == self._public_url.scheme and page.netloc == self._public_url.netloc
        return is_public_url or _is_loopback(page.hostname)

    def _find_reason_to_refuse(self, scope: Scope) -> str | None:
        """Returns the detail of the 403 that this request should get, or None if it may go on."""
        headers = Headers(scope=scope)
        if _asks_to_send_forwarding_header(headers):
            return _NO_FORWARDING
        if self._has_api_keys:
            return None
        host = headers.get("host", "localhost").lower()
        if scope["path"] not in _PATHS_OPEN_AT_ANY_HOST and not self._is_own_host(host):
            return _WRONG_HOST
        origin = _find_origin(headers)
        if origin is None or _split_url(origin).netloc == host or self.is_allowed_origin(origin):
            return None
        return _WRONG_ORIGIN

    def _is_own_host(self, host: str) -> bool:
        """Says whether a `Host` is this server's own. A stranger may have pointed any other name at this machine."""
        hostname = _split_url(f"//{host}").hostname
        if hostname is None:
            return False
        if hostname in ("localhost", "127.0.0.1", self._public_url.hostname):
            return True
        return _parse_ip_address(hostname) is not None


def _asks_to_send_forwarding_header(headers: Headers) -> bool:
    """Says whether this is a CORS preflight for a header such as `X-Forwarded-For`."""
    requested_headers = headers.get("access-control-request-headers")
    if not requested_headers:
        return False
    return any(name.strip().lower().startswith(_FORWARDING_HEADER_PREFIXES) for name in requested_headers.split(","))


def _find_origin(headers: Headers) -> str | None:
    """Returns the origin of the page that made a request, or None if no page did, or if someone followed a link."""
    origin = headers.get("origin")
    if origin:
        return origin
    # An image or a frame on another site sends no `Origin`, and would count against the rate limit all the same.
    if headers.get("sec-fetch-site") != "cross-site" or headers.get("sec-fetch-dest") == "document":
        return None
    page = _split_url(headers.get("referer", ""))
    return f"{page.scheme}://{page.netloc}"


def _split_url(url: str) -> SplitResult:
    """Splits a URL into lower-case parts. A malformed one is treated as empty."""
    try:
        return urlsplit(url.lower())
    except ValueError:
        return urlsplit("")


def _parse_ip_address(hostname: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(hostname)
    except ValueError:
        return None


def _is_loopback(hostname: str | None) -> bool:
    if hostname is None:
        return False
    if hostname == "localhost":
        return True
    address = _parse_ip_address(hostname)
    return address is not None and address.is_loopback
