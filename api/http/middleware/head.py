"""Answers HEAD requests."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send


class HeadAsGetMiddleware:
    """Routes HEAD as GET, which keeps it out of OpenAPI. A route can tell the two apart by `scope["is_head"]`."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "HEAD":
            await self._app(scope, receive, send)
            return

        async def send_as_head(message: Message) -> None:
            # Uvicorn reads the method from this same scope, and leaves the body off.
            scope["method"] = "HEAD"
            await send(message)

        scope["method"] = "GET"
        scope["is_head"] = True
        await self._app(scope, receive, send_as_head)
