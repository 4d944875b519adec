"""Where MCP hosts call."""

from fastapi import Request, Response

from api.http.bodies import read_body
from api.http.dependencies import UNLIMITED
from api.http.routing import Router

router = Router(dependencies=[UNLIMITED])


@router.post("/mcp", operation_id="mcp", include_in_schema=False)
async def mcp(request: Request) -> Response:
    response: Response = await request.app.state.answer_mcp(request, await read_body(request))
    return response
