"""Where MCP hosts call."""

from fastapi import Request, Response
from starlette.types import Receive, Scope, Send

from api.http.bodies import read_body
from api.http.dependencies import UNLIMITED
from api.http.openapi_parts import LENIENT_QUERY
from api.http.routing import Router
from api.http.turns import Turns
from api.shared.auth import address_of, bearer_in

router = Router(dependencies=[UNLIMITED])


class _InTurn(Response):
    """The SDK does a call's work while it answers, so that is what takes the caller's turn."""

    def __init__(self, answer: Response, turns: Turns, caller: str) -> None:
        super().__init__()
        self._answer = answer
        self._turns = turns
        self._caller = caller

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._turns.take(self._caller):
            await self._answer(scope, receive, send)


@router.post("/mcp", operation_id="mcp", include_in_schema=False, openapi_extra=LENIENT_QUERY)
async def mcp(request: Request) -> Response:
    response: Response = await request.app.state.answer_mcp(request, await read_body(request))
    return _InTurn(response, request.app.state.turns, bearer_in(request) or address_of(request))
