"""Which web pages may call. A server without API keys is someone's own, and any page they visit can reach it."""

from ipaddress import ip_address
from typing import Any
from urllib.parse import SplitResult, urlsplit

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from api.http.problems import refused
from api.runtime.settings import Settings
from domain.core.errors import Forbidden

_EXPOSED = (
    "ETag",
    "Location",
    "Retry-After",
    "Content-Disposition",
    "WWW-Authenticate",
    "Idempotent-Replayed",
    "X-Request-Id",
)
# Monitors call a container by its name, and learn nothing of any game. Discord signs its requests.
_AT_ANY_HOST = ("/health", "/metrics", "/discord/interactions")
_FORWARDING = ("forwarded", "x-forwarded-", "x-real-ip")
_WRONG_HOST = (
    "This server has no API keys, so it answers only at an IP address, at localhost and at DEVILS_DICE_PUBLIC_URL. "
    "Set that to the address that you used."
)
_WRONG_ORIGIN = "This server has no API keys, so a page elsewhere must be listed in DEVILS_DICE_CORS_ORIGINS."
_NO_FORWARDING = "A page may not send a forwarding header: it would choose which address its requests count against."


class Origins(CORSMiddleware):
    """CORS only keeps a page from reading an answer. This keeps it from being served, or counted."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._is_guarded = not settings.api_keys
        self._listed = settings.origins
        self._public = _parts(settings.public_url or "")
        options: dict[str, Any] = {"allow_methods": ["GET", "POST", "PUT", "PATCH", "DELETE"], "allow_headers": ["*"]}
        super().__init__(app, allow_origins=self._listed, expose_headers=_EXPOSED, max_age=7200, **options)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        objection = self._objection(scope) if scope["type"] == "http" else None
        if objection:
            await refused(Forbidden("forbidden", objection))(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)

    def is_allowed_origin(self, origin: str) -> bool:
        if super().is_allowed_origin(origin):
            return True
        page = _parts(origin)
        is_public = (page.scheme, page.netloc) == (self._public.scheme, self._public.netloc)
        return self._is_guarded and page.scheme in ("http", "https") and (is_public or _is_loopback(page.hostname))

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        asked = headers.get("access-control-request-headers")
        if asked and any(name.strip().lower().startswith(_FORWARDING) for name in asked.split(",")):
            return _NO_FORWARDING
        if not self._is_guarded:
            return None
        host = headers.get("host", "localhost").lower()
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        if path not in _AT_ANY_HOST and not self._is_ours(_parts(f"//{host}").hostname):
            return _WRONG_HOST
        origin = _origin_of(headers)
        if origin is None or _parts(origin).netloc == host or self.is_allowed_origin(origin):
            return None
        return _WRONG_ORIGIN

    def _is_ours(self, name: str | None) -> bool:
        """Any other name may be one that a stranger has pointed at this machine."""
        return name is not None and (
            name in ("localhost", "127.0.0.1", self._public.hostname) or _address(name) is not None
        )


def _origin_of(headers: Headers) -> str | None:
    """An image or a frame on another site sends no `Origin`, and would count against the rate limit all the same."""
    if origin := headers.get("origin"):
        return origin
    if headers.get("sec-fetch-site") != "cross-site" or headers.get("sec-fetch-dest") == "document":
        return None
    page = _parts(headers.get("referer", ""))
    return f"{page.scheme}://{page.netloc}"


def _parts(url: str) -> SplitResult:
    try:
        return urlsplit(url.lower())
    except ValueError:
        return urlsplit("")


def _address(name: str) -> Any:
    try:
        return ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str | None) -> bool:
    address = _address(name or "")
    return name == "localhost" or bool(address is not None and address.is_loopback)
