"""The route that erases people's words from a game."""

from typing import Annotated, Any

from fastapi import Query, Request, Response

from api.http.concurrency.shutdown import get_shutdown
from api.http.dependencies import IdempotencyKey, IfMatch, Player, build_preconditions
from api.http.every_game import EveryGameRouter
from api.http.openapi.declarations import declare_json_union
from api.http.responses import build_json_response
from domain.journal.erasing.previewing import ErasurePreview
from domain.services.erasure import requesting
from domain.services.erasure.requesting import Erasure
from schemas.requests.bodies import build_move, get_body_model

ErasureBody: Any = get_body_model(Erasure)

router = EveryGameRouter()


@router.post(
    "/{id}/erase",
    operation_id="erase{Noun}Words",
    summary="Erase words",
    description=Erasure.get_description(),
    responses=lambda shapes: declare_json_union(shapes.answer, ErasurePreview),
)
async def erase_words(
    request: Request,
    visitor: Player,
    body: ErasureBody,
    dry_run: Annotated[bool, Query(description="Answer with what would go, and change nothing.")] = False,
    idempotency_key: IdempotencyKey = None,
    if_match: IfMatch = None,
) -> Response:
    erasure = build_move(Erasure, body)
    shutdown = get_shutdown(request)
    if dry_run:
        async with shutdown.interruptible():
            preview = await requesting.preview(visitor.services, visitor.game_id, visitor.caller, erasure)
        return build_json_response(preview)
    preconditions = build_preconditions(idempotency_key, if_match)
    async with shutdown.interruptible(outcome="an erasure that has begun is finished when it starts again"):
        played = await requesting.erase(visitor.services, visitor.game_id, visitor.caller, erasure, preconditions)
    return visitor.build_response(played)
