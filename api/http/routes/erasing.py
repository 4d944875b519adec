"""The route that erases people's words from a game."""

from typing import Annotated, Any

from fastapi import Query, Request, Response

from api.http.concurrency.shutdown import get_shutdown
from api.http.dependencies import Player
from api.http.every_game import EveryGameRouter
from api.http.openapi.declarations import COMMAND, declare_conflicts
from api.http.preconditions import read_preconditions
from api.http.responses import build_json_response
from domain.journal.erasing.previewing import ErasurePreview
from domain.services.erasure import requesting
from domain.services.erasure.requesting import Erasure
from schemas.answers import get_answer_models
from schemas.requests.bodies import build_move, get_body_model

ErasureBody: Any = get_body_model(Erasure)

router = EveryGameRouter()


@router.post(
    "/{id}/erase",
    operation_id="erase{Noun}Words",
    summary="Erase words",
    description=Erasure.get_description(),
    response_model=lambda game: get_answer_models(game).command | ErasurePreview,
    response_description="The answer is that of any command, or with `dry_run` a preview of what would go.",
    responses=declare_conflicts(["unknown-entry", "unknown-actor", "unknown-card", "not-erased", "game-full"]),
    openapi_extra=COMMAND,
)
async def erase_words(
    request: Request,
    visitor: Player,
    body: ErasureBody,
    dry_run: Annotated[bool, Query(description="Answer with what would go, and change nothing.")] = False,
) -> Response:
    erasure = build_move(Erasure, body)
    shutdown = get_shutdown(request)
    if dry_run:
        async with shutdown.interruptible():
            preview = await requesting.preview(visitor.services, visitor.game_id, visitor.caller, erasure)
        return build_json_response(preview)
    preconditions = read_preconditions(visitor.headers)
    async with shutdown.interruptible(outcome="an erasure that has begun is finished when it starts again"):
        played = await requesting.erase(visitor.services, visitor.game_id, visitor.caller, erasure, preconditions)
    return visitor.build_response(played)
