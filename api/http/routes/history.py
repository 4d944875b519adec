"""A game's past: its log, its recap, its journal and its export."""

from collections.abc import AsyncIterator
from typing import Annotated, Literal

from fastapi import Query, Request, Response
from fastapi.responses import StreamingResponse

from api import journal_page
from api.exporting import export_of, journal_text
from api.http.answers import PRIVATE, attachment, json_answer, streamed_page, versioned
from api.http.dependencies import Limit, Listener, Number, Player, Spectator, Text
from api.http.gate import bearer_in
from api.http.openapi_parts import VERSIONED, json_of, text_of
from api.http.routing import EveryGameRouter
from domain import limits, story
from domain.errors import NotFound, Unidentified
from domain.log import Entry
from domain.play import load
from domain.ports import Records
from schemas.fields import Typed, canonical

router = EveryGameRouter()


@router.get("/{id}/log", operation_id="get{Noun}Log", summary="Read or search the log", responses=json_of("{Noun}Log"))
async def log(
    visitor: Spectator,
    after: Annotated[int, Query(ge=0, le=limits.LARGEST_ID, description="Only entries after this seq.")] = 0,
    limit: Limit = 100,
    before: Annotated[
        int | None, Query(ge=1, le=limits.LARGEST_ID, description="Only entries before this seq.")
    ] = None,
    order: Annotated[Typed[Literal["asc", "desc"]], Query(description="`desc` is newest first.")] = "asc",
    kind: Annotated[list[str] | None, Query(max_length=100, description="Only these kinds. It may repeat.")] = None,
    about: Annotated[int | None, Query(ge=1, le=limits.LARGEST_ID, description="Only those about this card.")] = None,
    withdrawn: Annotated[bool | None, Query(description="`false` leaves out what has been undone.")] = None,
    q: Annotated[
        Text, Query(description="A part of a play's summary, or of a note or narration as it now reads.")
    ] = "",
) -> Response:
    """Entries, withdrawn ones included. `next_cursor` is the next `after`, or with `order=desc` the next `before`."""
    game = await visitor.game()
    seqs = range(after + 1, min(before or limits.LARGEST_ID, game.version + 1))[:: -1 if order == "desc" else 1]
    search = story.Search(kinds=tuple(map(canonical, kind or ())), about=about, withdrawn=withdrawn, q=q)
    found: list[int] = []

    async def page() -> AsyncIterator[list[Entry]]:
        # One more than is shown, which tells whether there is another page.
        async for told in story.found_in(visitor.house, game, search, seqs, limit + 1):
            yield [each.entry for each in told[: limit - len(found)]]
            found.extend(each.entry.seq for each in told)

    return streamed_page(page(), lambda: found[limit - 1] if len(found) > limit else None)


@router.get(
    "/{id}/log/{seq}", operation_id="get{Noun}Entry", summary="Read one entry", responses=json_of("{Noun}Entry")
)
async def entry(visitor: Spectator, seq: Number) -> Response:
    found = await visitor.read(lambda records: records.log.entry(load(records, visitor.game_id), seq))
    if found is None:
        raise NotFound("not-found", f"There is no entry {seq}. The game's `version` is the last one's seq.")
    return json_answer(found)


@router.get(
    "/{id}/recap",
    operation_id="get{Noun}Recap",
    summary="Read the recap",
    responses=text_of("text/markdown"),
    openapi_extra=VERSIONED,
)
async def recap(visitor: Spectator) -> Response:
    """Where was I? At most 6,000 characters of Markdown: the sheet, the open cards, the last plays and what is due."""

    def read(records: Records) -> Response:
        game = load(records, visitor.game_id)
        return Response(story.recap_of(records, game, visitor.caller), 200, versioned(game), "text/markdown")

    return await visitor.read(read)


@router.get(
    "/{id}/journal",
    operation_id="get{Noun}Journal",
    summary="Read the journal",
    responses=text_of("text/markdown", "text/html"),
)
async def journal(
    request: Request,
    visitor: Listener,
    style: Annotated[Typed[story.Style], Query(description="`story` has no dice or bookkeeping.")] = "full",
    format: Annotated[
        Typed[Literal["markdown", "html"]], Query(description="`html` is a page to share, and takes `token`.")
    ] = "markdown",
    prose: Annotated[Typed[story.Prose], Query(description="`markdown` keeps the players' own markup.")] = "text",
) -> Response:
    """The story so far, without withdrawn entries or secrets."""
    if format != "html" and not bearer_in(request):
        raise Unidentified("unauthorized", "Here ?token= works only with format=html. Use the header instead.")
    game = await visitor.game()
    blocks, title = story.journal_blocks(visitor.house, game, style, prose), game.title or game.rules.name
    if format == "html":
        page = journal_page.page_of(title, blocks, request.app.state.busy_threads)
        headers = PRIVATE | journal_page.HEADERS | attachment(title, "html", inline=True)
        return StreamingResponse(page, 200, headers, "text/html")
    return StreamingResponse(journal_text(blocks), 200, PRIVATE | attachment(title, "md", inline=True), "text/markdown")


@router.get("/{id}/export", operation_id="export{Noun}", summary="Export the game", responses=json_of("{Noun}Export"))
async def export(visitor: Player) -> Response:
    """One JSON file that imports into any server of this release or a later one. Only an owner's has the secrets."""
    game = await visitor.game()
    headers = PRIVATE | attachment(game.title or f"{game.rules.kind} {game.id}", "json")
    return StreamingResponse(export_of(visitor.house, game, visitor.caller), 200, headers, "application/json")
