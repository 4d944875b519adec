"""Routes that give a game as one document: its recap, its journal or its export."""

from functools import partial
from typing import Annotated, Literal

from fastapi import Query, Request, Response
from fastapi.responses import StreamingResponse

from api.http.dependencies import Player, Reader, Spectator
from api.http.every_game import EveryGameRouter
from api.http.openapi.declarations import VERSIONED, declare_text
from api.http.responses import PRIVATE_HEADERS, build_download_headers, build_version_headers
from api.http.workers.dispatch import SMALL_JOB_BYTES, run_in_worker
from api.shared import journal_page
from api.shared.auth import read_bearer_secret
from api.shared.exporting import stream_export, stream_journal_text
from domain.core.errors import Unauthenticated
from domain.journal.writing.narrator import Prose, Style
from domain.services.queries.games import load_game_and_recap
from domain.services.story.journal import stream_journal_blocks
from schemas.requests.fields import Typed

router = EveryGameRouter()


@router.get(
    "/{id}/recap",
    operation_id="get{Noun}Recap",
    summary="Read the recap",
    response_class=Response,
    responses=declare_text("text/markdown", description="The recap is Markdown."),
    openapi_extra=VERSIONED,
)
async def get_recap(visitor: Spectator) -> Response:
    """Sums up the sheet, the open cards, the last moves and what must happen next, in at most 6,000 characters of
    Markdown."""
    game, text = await load_game_and_recap(visitor.services, visitor.game_id, visitor.caller)
    return Response(text, headers=build_version_headers(game.version), media_type="text/markdown")


@router.get(
    "/{id}/journal",
    operation_id="get{Noun}Journal",
    summary="Read the journal",
    response_class=Response,
    responses=declare_text("text/markdown", "text/html", description="The journal is Markdown, or a web page."),
)
async def get_journal(
    request: Request,
    visitor: Reader,
    style: Annotated[Typed[Style], Query(description="`story` has no dice or bookkeeping.")] = "full",
    format: Annotated[Typed[Literal["markdown", "html"]], Query(description="`html` is a page to share.")] = "markdown",
    prose: Annotated[Typed[Prose], Query(description="`markdown` keeps the players' own markup.")] = "text",
) -> Response:
    """Returns the story so far, as one document, without undone plays or secrets."""
    if format != "html" and not read_bearer_secret(request) and visitor.caller.role != "reader":
        raise Unauthenticated(
            "unauthorized",
            "A spectator's token works in ?token= only with format=html. Send it in the Authorization header instead.",
        )
    game = await visitor.load_game()
    blocks = stream_journal_blocks(visitor.services, game, style, prose)
    title = game.title
    if not title:
        title = game.rules.name
    if format == "html":
        run_job = partial(run_in_worker, request, size=SMALL_JOB_BYTES)
        page = journal_page.stream_journal_page(title, blocks, run_job)
        download_headers = build_download_headers(title, "html", disposition="inline")
        headers = {**PRIVATE_HEADERS, **journal_page.HEADERS, **download_headers}
        return StreamingResponse(page, headers=headers, media_type="text/html")
    headers = {**PRIVATE_HEADERS, **build_download_headers(title, "md", disposition="inline")}
    return StreamingResponse(stream_journal_text(blocks), headers=headers, media_type="text/markdown")


@router.get(
    "/{id}/export",
    operation_id="export{Noun}",
    summary="Export the game",
    response_model=lambda game: game.shapes.export,
)
async def export_game(visitor: Player) -> Response:
    """Returns a JSON file that any server of this release or a later one can import. Only an owner's export has
    secrets."""
    game = await visitor.load_game()
    filename = game.title
    if not filename:
        filename = f"{game.rules.kind} {game.id}"
    headers = {**PRIVATE_HEADERS, **build_download_headers(filename, "json")}
    parts = stream_export(visitor.services, visitor.games.get_type_of(game), game, visitor.caller)
    return StreamingResponse(parts, headers=headers, media_type="application/json")
