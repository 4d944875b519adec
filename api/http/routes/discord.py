"""Where Discord sends its interactions."""

from fastapi import BackgroundTasks, Request, Response
from fastapi.responses import JSONResponse

from api.discord.deadline import answer_in_time
from api.discord.interaction import Asked, Interaction
from api.discord.signature import is_fresh, is_signed
from api.http.bodies import read_body
from api.http.dependencies import UNLIMITED, AppServices
from api.http.openapi_parts import parameter, problems
from api.http.routing import Router
from domain.core.errors import NotFound, Unidentified
from schemas.jsontext import parse_as

_SIGNATURE, _TIMESTAMP = "X-Signature-Ed25519", "X-Signature-Timestamp"
_AN_OBJECT = {"schema": {"type": "object"}}
_DESCRIBED = {
    "parameters": [parameter("header", _SIGNATURE, "Hex."), parameter("header", _TIMESTAMP, "Signed with the body.")],
    "requestBody": {"content": {"application/json": _AN_OBJECT | {"examples": {"example": {"value": {"type": 1}}}}}},
    "responses": {"200": {"description": "An interaction response.", "content": {"application/json": _AN_OBJECT}}},
    **problems(401, 404, 422),
}


router = Router(tags=["Integrations"], dependencies=[UNLIMITED])


@router.post("/discord/interactions", operation_id="answerDiscord", summary="Answer Discord", openapi_extra=_DESCRIBED)
async def interactions(request: Request, services: AppServices, afterwards: BackgroundTasks) -> Response:
    """The built-in bot, for Discord to call. It is off unless DEVILS_DICE_DISCORD_PUBLIC_KEY is set."""
    content, public_key = await read_body(request), request.app.state.settings.discord_public_key
    if public_key is None:
        raise NotFound("not-found", "The Discord bot is off. Set DEVILS_DICE_DISCORD_PUBLIC_KEY to turn it on.")
    if not is_signed(public_key, request.headers.get(_SIGNATURE, ""), request.headers.get(_TIMESTAMP, ""), content):
        raise Unidentified("unauthorized", f"{_SIGNATURE} is missing, or is not Discord's for this request.")
    interaction = parse_as(Interaction, content)
    if interaction.type != Asked.PING and not is_fresh(request.headers[_TIMESTAMP]):
        raise Unidentified("unauthorized", f"{_TIMESTAMP} is more than five minutes from this server's clock.")
    reply, finish = await answer_in_time(services, interaction, request.app.state.settings.discord_api_url)
    if finish:
        afterwards.add_task(finish)
    return JSONResponse(reply)
