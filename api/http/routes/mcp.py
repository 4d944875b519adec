"""Where MCP hosts call."""

import asyncio
from importlib import import_module

from fastapi import Request, Response

from api.auth import Attempt, Gate, acts_as, address_of, bearer_in
from api.http.bodies import read_body
from api.http.dependencies import UNLIMITED
from api.http.routing import Router
from domain.core.errors import Malformed
from schemas.jsontext import parse_object

router = Router(dependencies=[UNLIMITED])


@router.post("/mcp", operation_id="mcp", include_in_schema=False)
async def mcp(request: Request) -> Response:
    """A tool's call meets the gate inside the tool, where its `token` argument is known and a refusal can be read."""
    gate: Gate = request.app.state.gate
    content, bearer = await read_body(request), bearer_in(request)
    token = _token_of_call(content)
    if token is None and not (acts_as(request) and gate.is_key(bearer)):
        await gate.admit(Attempt("anyone", request, bearer))
    if not gate.is_key(bearer) and not gate.is_key(token):
        gate.limits.count_bytes(address_of(request), len(content))
    # In a thread, since the first import takes most of a second.
    adapter = await asyncio.to_thread(import_module, "api.mcp")
    response: Response = adapter.answer_over_http(request, content)
    return response


def _token_of_call(content: bytes) -> str | None:
    """None unless it calls a tool, and empty if it does so without a token."""
    try:
        message = parse_object(content)
        arguments = message["params"].get("arguments") or {}
        return str(arguments.get("token", "")) if message["method"] == "tools/call" else None
    except (Malformed, KeyError, AttributeError):
        return None
