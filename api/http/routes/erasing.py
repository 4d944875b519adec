"""Erasing words."""

from fastapi import Response

from api.http.answers import command_answer
from api.http.dependencies import IdempotencyKey, IfMatch, Player, preconditions_of
from api.http.openapi_parts import json_of
from api.http.routing import EveryGameRouter
from domain.services import erasing
from schemas.words import Erasure

router = EveryGameRouter()


@router.post(
    "/{id}/erase",
    operation_id="erase{Noun}Words",
    summary="Erase words",
    description=Erasure.__doc__,
    responses=json_of("{Noun}Answer"),
)
async def erase(visitor: Player, body: Erasure, key: IdempotencyKey = None, tags: IfMatch = None) -> Response:
    services, caller = visitor.services, visitor.caller
    played = await erasing.erase(
        services, visitor.game_id, caller, body.wanted(), body.command, preconditions_of(key, tags)
    )
    return command_answer(played, caller)
