"""Where Discord sends its interactions."""

from fastapi import Response
from fastapi.responses import JSONResponse

from api.discord.bot import reply_to
from api.discord.interaction import Interaction
from api.discord.signature import is_signed
from api.http.calls import Call
from api.http.describing import parameter
from api.http.routing import Routes
from domain.errors import NotFound, Unidentified
from schemas.jsontext import parse_as

_SIGNATURE, _TIMESTAMP = "X-Signature-Ed25519", "X-Signature-Timestamp"
_AN_OBJECT = {"schema": {"type": "object"}}
_DESCRIBED = {
    "parameters": [parameter("header", _SIGNATURE, "Hex."), parameter("header", _TIMESTAMP, "Signed with the body.")],
    "requestBody": {"content": {"application/json": _AN_OBJECT | {"examples": {"example": {"value": {"type": 1}}}}}},
    "responses": {"200": {"description": "An interaction response.", "content": {"application/json": _AN_OBJECT}}},
    "problems": [401, 404, 422, 429],
}


def add(routes: Routes, public_key: str | None) -> None:
    @routes.add("POST", "/discord/interactions", "answerDiscord", "Answer Discord", needs="nothing", extra=_DESCRIBED)
    async def interactions(call: Call) -> Response:
        """The built-in bot, for Discord to call. It is off unless DEVILS_DICE_DISCORD_PUBLIC_KEY is set."""
        if public_key is None:
            raise NotFound("not-found", "The Discord bot is off. Set DEVILS_DICE_DISCORD_PUBLIC_KEY to turn it on.")
        if not is_signed(public_key, call.headers.get(_SIGNATURE, ""), call.headers.get(_TIMESTAMP, ""), call.content):
            routes.gate.count(call)
            raise Unidentified("unauthorized", f"{_SIGNATURE} is missing, or is not Discord's for this request.")
        return JSONResponse(await reply_to(call.house, parse_as(Interaction, call.content)))
