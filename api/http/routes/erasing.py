"""Erasing words."""

from typing import Any

from fastapi import Response

from api.http.answers import command_answer
from api.http.dependencies import IdempotencyKey, IfMatch, Player, preconditions_of
from api.http.openapi_parts import json_of
from api.http.routing import EveryGameRouter
from domain.services import erasing
from domain.services.erasing import Erasure
from schemas.bodies import body_of, filled

ErasureBody: Any = body_of(Erasure)

router = EveryGameRouter()


@router.post(
    "/{id}/erase",
    operation_id="erase{Noun}Words",
    summary="Erase words",
    description=Erasure.description(),
    responses=json_of("{Noun}Answer"),
)
async def erase(visitor: Player, body: ErasureBody, key: IdempotencyKey = None, tags: IfMatch = None) -> Response:
    services, caller = visitor.services, visitor.caller
    played = await erasing.erase(services, visitor.game_id, caller, filled(Erasure, body), preconditions_of(key, tags))
    return command_answer(played, caller)
