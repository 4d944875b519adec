"""Erasing words."""

from typing import Annotated, Any

from fastapi import Query, Request, Response

from api.http.answers import json_answer
from api.http.dependencies import IdempotencyKey, IfMatch, Player, preconditions_of
from api.http.every_game import EveryGameRouter
from api.http.openapi_parts import json_of_either
from domain.journal.erasing.previewing import ErasurePreview
from domain.services import erasing
from domain.services.erasing import Erasure
from schemas.bodies import body_of, build_move

ErasureBody: Any = body_of(Erasure)

router = EveryGameRouter()


@router.post(
    "/{id}/erase",
    operation_id="erase{Noun}Words",
    summary="Erase words",
    description=Erasure.description(),
    responses=lambda shapes: json_of_either(shapes.answer, ErasurePreview),
)
async def erase(
    request: Request,
    visitor: Player,
    body: ErasureBody,
    dry_run: Annotated[bool, Query(description="Answer with what would go, and change nothing.")] = False,
    key: IdempotencyKey = None,
    tags: IfMatch = None,
) -> Response:
    asked = build_move(Erasure, body)
    shutdown = request.app.state.shutdown
    if dry_run:
        async with shutdown.cuts_short():
            return json_answer(await erasing.preview(visitor.services, visitor.game_id, visitor.caller, asked))
    async with shutdown.cuts_short("an erasure that has begun is finished when it starts again"):
        played = await erasing.erase(
            visitor.services, visitor.game_id, visitor.caller, asked, preconditions_of(key, tags)
        )
    return visitor.respond(played)
