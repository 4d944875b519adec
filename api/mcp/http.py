"""Serves MCP over Streamable HTTP. It keeps nothing between requests, so any replica can answer."""

from fastapi import Request, Response
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.types import Message, Receive, Scope, Send

from api.mcp.credentials import reword_denial
from api.mcp.server import build_server
from api.runtime.settings import Settings
from api.shared.auth import LEVELS_FOR_KEYS, AccessRequest, Gate, Level, acts_as, get_client_address, read_bearer_secret
from domain.core.access import Caller
from domain.core.errors import Forbidden, InvalidRequest, Unauthenticated
from domain.ports import Services
from schemas.requests.json_parsing import parse_object, refuse_tangled_request


class _SdkResponse(Response):
    """Hands the request over to the SDK, which is an ASGI application and writes the response itself."""

    def __init__(self, manager: StreamableHTTPSessionManager, content: bytes) -> None:
        super().__init__()
        self._manager = manager
        self._unread_messages: list[Message] = [{"type": "http.request", "body": content}]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def receive_with_body() -> Message:
            # The body has already been read from the connection, so the SDK is given that copy first.
            if self._unread_messages:
                return self._unread_messages.pop()
            return await receive()

        async with self._manager.run():
            await self._manager.handle_request(scope, receive_with_body, send)


async def answer_over_http(request: Request, content: bytes) -> Response:
    """Answers one MCP message.

    A tool call is admitted inside the tool, where its `token` argument is known and the model can read a refusal.
    """
    state = request.app.state
    gate: Gate = state.gate
    refuse_tangled_request(content)
    await _apply_rate_limits(gate, request, content)

    async def admit(level: Level, game_id: str = "", token: object = None) -> Caller | None:
        secret = _choose_secret(gate, level, read_bearer_secret(request), token)
        access = AccessRequest(level=level, request=request, secret=secret, game_id=game_id)
        try:
            return await gate.admit(access)
        except (Unauthenticated, Forbidden) as refusal:
            raise reword_denial(refusal, access, server_has_keys=bool(state.settings.api_keys)) from None

    async def load_services() -> Services:
        services: Services = state.services
        return services

    server = build_server(load_services, state.games, admit, uses_tokens=True)
    security = _build_security_settings(state.settings)
    manager = StreamableHTTPSessionManager(server, json_response=True, stateless=True, security_settings=security)
    return _SdkResponse(manager, content)


def _choose_secret(gate: Gate, level: Level, bearer: str | None, token: object) -> str | None:
    """Chooses between the Authorization header and the `token` argument, which usually wins."""
    if not isinstance(token, str) or not token or not token.isascii():
        return bearer
    if bearer and level in LEVELS_FOR_KEYS:
        # A model may pass its game's token to every tool, and then only the host's header can be an API key.
        return bearer
    if level == "sequel" and gate.is_key(bearer):
        return bearer
    return token


def _build_security_settings(settings: Settings) -> TransportSecuritySettings:
    # On a server without API keys, every route has had its Host and Origin checked already.
    must_check_origin = bool(settings.api_keys) and "*" not in settings.origins
    return TransportSecuritySettings(
        validate_host=False, validate_origin=must_check_origin, allowed_origins=settings.origins
    )


async def _apply_rate_limits(gate: Gate, request: Request, content: bytes) -> None:
    """Refuses an unknown bearer, and counts the message and its size. A tool call is counted when it is admitted."""
    bearer = read_bearer_secret(request)
    token = _read_token_argument(content)
    if bearer and not await gate.knows(bearer):
        gate.limits.count_request(get_client_address(request))
        raise Unauthenticated(
            "unauthorized",
            "That token or key is not known, and may have been revoked. "
            "Send another, or leave the Authorization header out.",
        )

    is_tool_call = token is not None
    is_key_acting_as_seat = acts_as(request) and gate.is_key(bearer)
    if not is_tool_call and not is_key_acting_as_seat:
        await gate.admit(AccessRequest(level="anyone", request=request, secret=bearer))
    if not gate.is_key(bearer) and not gate.is_key(token):
        gate.limits.count_bytes(get_client_address(request), len(content))


def _read_token_argument(content: bytes) -> str | None:
    """Returns a tool call's `token` argument, which is empty if it has none. Returns None for any other message."""
    try:
        message = parse_object(content)
        if message["method"] != "tools/call":
            return None
        arguments = message["params"].get("arguments")
        if not arguments:
            return ""
        return str(arguments.get("token", ""))
    except (InvalidRequest, KeyError, AttributeError):
        return None
