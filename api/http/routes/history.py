"""A game's past: its log, its journal and its export."""

from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import StreamingResponse

from api.exporting import export_of
from api.http.answers import PRIVATE, attachment, streamed_page
from api.http.dependencies import Limit, Player, Spectator
from api.http.openapi_parts import json_of, text_of
from api.http.routing import EveryGameRouter
from domain import limits
from domain.journal import journal_of, slices

router = EveryGameRouter()
After = Annotated[int, Query(ge=0, le=limits.LARGEST_ID, description="Only entries after this seq.")]


@router.get("/{id}/log", operation_id="get{Noun}Log", summary="Read the log", responses=json_of("{Noun}Log"))
async def log(visitor: Spectator, after: After = 0, limit: Limit = 100) -> Response:
    """Entries, oldest first, withdrawn ones included. `next_cursor` is the next `after`, or null."""
    game = await visitor.game()
    through = min(after + limit, game.version)
    return streamed_page(
        slices(visitor.house, game, after, through), lambda: through if through < game.version else None
    )


@router.get(
    "/{id}/journal", operation_id="get{Noun}Journal", summary="Read the journal", responses=text_of("text/markdown")
)
async def journal(visitor: Spectator) -> Response:
    """The story so far as Markdown, without withdrawn entries."""
    game = await visitor.game()
    headers = PRIVATE | attachment(game.title or game.rules.name, "md", inline=True)
    return Response(await journal_of(visitor.house, game), 200, headers, "text/markdown")


@router.get("/{id}/export", operation_id="export{Noun}", summary="Export the game", responses=json_of("{Noun}Export"))
async def export(visitor: Player) -> Response:
    """One JSON file that imports into any server of this release or a later one."""
    game = await visitor.game()
    headers = PRIVATE | attachment(game.title or f"{game.rules.kind} {game.id}", "json")
    return StreamingResponse(export_of(visitor.house, game), 200, headers, "application/json")
