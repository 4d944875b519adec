"""The route that MCP hosts call."""

from fastapi import Request, Response
from starlette.types import Receive, Scope, Send

from api.http.bodies import read_body
from api.http.concurrency.fair_queue import FairQueue, get_fair_queue
from api.http.dependencies import UNLIMITED
from api.http.openapi.declarations import LENIENT_QUERY
from api.http.routing import Router
from api.shared.auth import get_client_address, read_bearer_secret

router = Router(dependencies=[UNLIMITED])


class _QueuedResponse(Response):
    """Sends a response in the caller's slot of the fair queue, since the MCP SDK does a call's work as it responds."""

    def __init__(self, response: Response, fair_queue: FairQueue, caller_key: str) -> None:
        super().__init__()
        self._response = response
        self._fair_queue = fair_queue
        self._caller_key = caller_key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._fair_queue.hold_slot(self._caller_key):
            await self._response(scope, receive, send)


@router.post("/mcp", operation_id="mcp", include_in_schema=False, openapi_extra=LENIENT_QUERY)
async def receive_mcp_message(request: Request) -> Response:
    """Hands a message to the MCP adapter, which admits the caller and applies the rate limits itself."""
    content = await read_body(request)
    response: Response = await request.app.state.mcp_handler(request, content)
    caller_key = read_bearer_secret(request)
    if not caller_key:
        caller_key = get_client_address(request)
    return _QueuedResponse(response, get_fair_queue(request), caller_key)
