"""MCP over Streamable HTTP. It keeps nothing between requests, so any replica can answer."""

from typing import Any

from fastapi import Request, Response
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.types import Message, Receive, Scope, Send

from api.mcp.server import server_for
from api.shared.auth import Asking, Gate, Level, acts_as, address_of, bearer_in
from domain.core.access import Caller
from domain.core.errors import Malformed, Unidentified
from schemas.jsontext import parse_object, refuse_tangled_request


class _FromTheSdk(Response):
    """The SDK is an ASGI application, and answers for itself."""

    def __init__(self, manager: StreamableHTTPSessionManager, content: bytes) -> None:
        super().__init__()
        self._manager = manager
        self._unread: list[Message] = [{"type": "http.request", "body": content}]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def again() -> Message:
            return self._unread.pop() if self._unread else await receive()

        async with self._manager.run():
            await self._manager.handle_request(scope, again, send)


async def answer_over_http(request: Request, content: bytes) -> Response:
    """A tool's call meets the gate inside the tool, where its `token` argument is known and a refusal can be read."""
    gate: Gate = request.app.state.gate
    settings = request.app.state.settings
    refuse_tangled_request(content)
    await _count(gate, request, content)

    async def admit(level: Level, game_id: str, token: Any) -> Caller | None:
        bearer, argument = bearer_in(request), token if isinstance(token, str) and token.isascii() else None
        # A model may pass its game's token to every tool, but only the host's header can be an API key then.
        secret = (bearer or argument) if level in ("creator", "key") else (argument or bearer)
        try:
            return await gate.admit(Asking(level, request, secret, game_id=game_id))
        except Unidentified as refusal:
            raise Unidentified(refusal.code, f"{refusal.detail} The `token` argument does as well.") from None

    # Without keys, every route has had its Host and Origin checked already.
    is_limited = bool(settings.api_keys) and "*" not in settings.origins
    security = TransportSecuritySettings(
        validate_host=False, validate_origin=is_limited, allowed_origins=settings.origins
    )
    server = server_for(request.app.state.services, request.app.state.games, admit, uses_tokens=True)
    manager = StreamableHTTPSessionManager(server, json_response=True, stateless=True, security_settings=security)
    return _FromTheSdk(manager, content)


def _token_of_call(content: bytes) -> str | None:
    """None unless it calls a tool, and empty if it does so without a token."""
    try:
        message = parse_object(content)
        arguments = message["params"].get("arguments") or {}
        return str(arguments.get("token", "")) if message["method"] == "tools/call" else None
    except (Malformed, KeyError, AttributeError):
        return None


async def _count(gate: Gate, request: Request, content: bytes) -> None:
    bearer, token = bearer_in(request), _token_of_call(content)
    if bearer and not await gate.knows(bearer):
        gate.limits.count_request(address_of(request))
        raise Unidentified("unauthorized", "That bearer is not known: it may have been revoked. Send another, or none.")
    if token is None and not (acts_as(request) and gate.is_key(bearer)):
        await gate.admit(Asking("anyone", request, bearer))
    if not gate.is_key(bearer) and not gate.is_key(token):
        gate.limits.count_bytes(address_of(request), len(content))
