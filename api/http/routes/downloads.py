"""Routes that give a game as one document: its recap, its journal or its export. One lists the journal's chapters."""

from functools import partial
from typing import Annotated, Literal

from fastapi import Query, Request, Response
from fastapi.responses import StreamingResponse

from api.http.dependencies import Player, Reader, Spectator
from api.http.every_game import EveryGameRouter
from api.http.openapi.declarations import STRICT_QUERY, VERSIONED, declare_text
from api.http.responses import PRIVATE_HEADERS, build_download_headers, build_json_response, build_version_headers
from api.http.workers.dispatch import SMALL_JOB_BYTES, run_in_worker
from api.shared import journal_page
from api.shared.auth import read_bearer_secret
from api.shared.exporting import stream_export, stream_journal_text
from domain.core.errors import Unauthenticated
from domain.journal.writing.narrator import Prose
from domain.services.queries.games import load_game_and_recap
from domain.services.story.chapters import find_part, list_chapters
from domain.services.story.journal import stream_journal_blocks
from schemas.requests.fields import Typed
from schemas.requests.journal import JournalQuery
from schemas.resources.story import ChapterList

router = EveryGameRouter()


class _JournalDownload(JournalQuery):
    """Adds the choices that only a download has."""

    format: Typed[Literal["markdown", "html"]] = "markdown"
    """`html` is a page to share."""
    prose: Typed[Prose] = "text"
    """`markdown` keeps the players' own markup."""


@router.get(
    "/{id}/recap",
    operation_id="get{Noun}Recap",
    summary="Read the recap",
    response_class=Response,
    responses=declare_text("text/markdown", description="The recap is Markdown."),
    openapi_extra=VERSIONED,
)
async def get_recap(visitor: Spectator) -> Response:
    """Sums up the sheet, the pinned and the latest cards, the last moves and what must happen next, in at most 6,000
    characters of Markdown."""
    game, text = await load_game_and_recap(visitor.services, visitor.game_id, visitor.caller)
    return Response(text, headers=build_version_headers(game.version), media_type="text/markdown")


@router.get(
    "/{id}/journal",
    operation_id="get{Noun}Journal",
    summary="Read the journal",
    response_class=Response,
    responses=declare_text("text/markdown", "text/html", description="The journal is Markdown, or a web page."),
)
async def get_journal(request: Request, visitor: Reader, query: Annotated[_JournalDownload, Query()]) -> Response:
    """Returns the story so far, or a part of it, as one document without undone plays or secrets. A part has no opening
    sheet, and its cast is only whoever appears in it."""
    if query.format != "html" and not read_bearer_secret(request) and visitor.caller.role != "reader":
        raise Unauthenticated(
            "unauthorized",
            "A spectator's token works in ?token= only with format=html. Send it in the Authorization header instead.",
        )
    game = await visitor.load_game()
    part = await find_part(visitor.services, game, query.build_part_request())
    blocks = stream_journal_blocks(visitor.services, game, query.style, query.prose, part)
    title = game.title
    if not title:
        title = game.rules.name
    if query.chapter is not None:
        title = f"{title}, chapter {query.chapter}"
    if query.format == "html":
        run_job = partial(run_in_worker, request, size=SMALL_JOB_BYTES)
        page = journal_page.stream_journal_page(title, blocks, run_job)
        download_headers = build_download_headers(title, "html", disposition="inline")
        headers = {**PRIVATE_HEADERS, **journal_page.HEADERS, **download_headers}
        return StreamingResponse(page, headers=headers, media_type="text/html")
    headers = {**PRIVATE_HEADERS, **build_download_headers(title, "md", disposition="inline")}
    return StreamingResponse(stream_journal_text(blocks), headers=headers, media_type="text/markdown")


@router.get(
    "/{id}/chapters",
    operation_id="list{Noun}Chapters",
    summary="List the chapters",
    response_model=ChapterList,
    openapi_extra=STRICT_QUERY,
)
async def get_chapters(visitor: Spectator) -> Response:
    """Lists the chapters of the journal, with the numbers by which to ask for them. A secret heading begins none."""
    game = await visitor.load_game()
    return build_json_response(ChapterList(items=await list_chapters(visitor.services, game)))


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
