"""Keeps `Location` headers right for a server whose public URL has a path, which a proxy strips from each request.

ASGI's `root_path` cannot do this. Under `/dice`, Starlette would strip that prefix a second time from `/dice/3`.
"""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class SubPathMiddleware:
    """Rewrites each `Location` so that it leads to the right place, both through the proxy and without it."""

    def __init__(self, app: ASGIApp, public_url: str) -> None:
        self._app = app
        self._public_url = urlsplit(public_url)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_prefix(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if "location" in headers:
                    headers["location"] = self._rewrite(headers["location"], scope)
            await send(message)

        await self._app(scope, receive, send_with_prefix)

    def _rewrite(self, location: str, scope: Scope) -> str:
        """Takes a location on this server, as a path or as a whole URL, and returns it as this caller should see it."""
        path_and_query = urlsplit(location)._replace(scheme="", netloc="").geturl()
        if not path_and_query.startswith("/"):
            return location
        request_headers = Headers(scope=scope)
        host = request_headers.get("x-forwarded-host", request_headers.get("host", ""))
        if host.lower() == self._public_url.netloc.lower():
            return self._public_url.path + path_and_query
        # The caller came directly, or through a proxy that hides itself. A relative link is right for both.
        depth: int = scope["raw_path"].count(b"/") - 1
        return "../" * depth + "." + path_and_query
