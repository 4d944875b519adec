"""Where Discord sends its interactions."""

from fastapi import BackgroundTasks, Request, Response
from fastapi.responses import JSONResponse

from api.http.bodies import read_body
from api.http.dependencies import UNLIMITED
from api.http.openapi_parts import LENIENT_QUERY, parameter, problems
from api.http.routing import Router
from domain.core.errors import NotFound

_SIGNATURE, _TIMESTAMP = "X-Signature-Ed25519", "X-Signature-Timestamp"
_AN_OBJECT = {"schema": {"type": "object"}}
_DESCRIBED = {
    "parameters": [parameter("header", _SIGNATURE, "Hex."), parameter("header", _TIMESTAMP, "Signed with the body.")],
    "requestBody": {"content": {"application/json": _AN_OBJECT | {"examples": {"example": {"value": {"type": 1}}}}}},
    "responses": {"200": {"description": "An interaction response.", "content": {"application/json": _AN_OBJECT}}},
    **problems(401, 404, 422),
    **LENIENT_QUERY,
}


router = Router(tags=["Integrations"], dependencies=[UNLIMITED])


@router.post("/discord/interactions", operation_id="answerDiscord", summary="Answer Discord", openapi_extra=_DESCRIBED)
async def interactions(request: Request, afterwards: BackgroundTasks) -> Response:
    """The built-in bot, for Discord to call. It is off unless DEVILS_DICE_DISCORD_PUBLIC_KEY is set."""
    if request.app.state.answer_discord is None:
        raise NotFound("not-found", "The Discord bot is off. Set DEVILS_DICE_DISCORD_PUBLIC_KEY to turn it on.")
    signed = request.headers.get(_SIGNATURE, ""), request.headers.get(_TIMESTAMP, "")
    reply, finish = await request.app.state.answer_discord(await read_body(request), *signed)
    if finish:
        afterwards.add_task(finish)
    return JSONResponse(reply)
