"""The route to which Discord sends its interactions."""

from typing import Any

from fastapi import BackgroundTasks, Request, Response
from fastapi.responses import JSONResponse

from api.http.bodies import read_body
from api.http.dependencies import UNLIMITED
from api.http.openapi.declarations import LENIENT_QUERY, declare_parameter, declare_problems
from api.http.routing import Router
from domain.core.errors import NotFound

_SIGNATURE_HEADER = "X-Signature-Ed25519"
_TIMESTAMP_HEADER = "X-Signature-Timestamp"
_OPENAPI_EXTRA = {
    "parameters": [
        declare_parameter("header", _SIGNATURE_HEADER, "This is Discord's signature, in hexadecimal."),
        declare_parameter("header", _TIMESTAMP_HEADER, "The signature covers this and the body."),
    ],
    "requestBody": {
        "content": {"application/json": {"schema": {"type": "object"}, "examples": {"example": {"value": {"type": 1}}}}}
    },
    **LENIENT_QUERY,
}

router = Router(dependencies=[UNLIMITED])


@router.post(
    "/discord/interactions",
    operation_id="answerDiscord",
    summary="Answer Discord",
    response_model=dict[str, Any],
    response_description="The answer is an interaction response, as Discord defines it.",
    responses=declare_problems(401, 404, 422),
    openapi_extra=_OPENAPI_EXTRA,
)
async def receive_interaction(request: Request, background_tasks: BackgroundTasks) -> Response:
    """Discord calls this to reach the built-in bot. It is off unless DEVILS_DICE_DISCORD_PUBLIC_KEY is set."""
    discord_handler = request.app.state.discord_handler
    if discord_handler is None:
        raise NotFound("not-found", "The Discord bot is off. Set DEVILS_DICE_DISCORD_PUBLIC_KEY to turn it on.")
    signature = request.headers.get(_SIGNATURE_HEADER, "")
    timestamp = request.headers.get(_TIMESTAMP_HEADER, "")
    content = await read_body(request)
    reply, follow_up = await discord_handler(content, signature, timestamp)
    if follow_up is not None:
        background_tasks.add_task(follow_up)
    return JSONResponse(reply)
