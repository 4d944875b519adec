"""A game's past: its log, its recap, its journal and its export."""

from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from typing import Annotated, Literal

from fastapi import Query, Request, Response
from fastapi.responses import StreamingResponse

from api.http.answers import PRIVATE, attachment, json_answer, streamed_page, versioned
from api.http.aside import SMALL_BYTES, aside_of, caller_of
from api.http.dependencies import Limit, Number, Player, Reader, SoughtKey, Spectator, Text
from api.http.every_game import EveryGameRouter
from api.http.openapi_parts import STRICT_QUERY, VERSIONED, json_of, text_of
from api.shared import journal_page
from api.shared.auth import bearer_in
from api.shared.exporting import export_of, journal_text
from domain.core import limits
from domain.core.errors import Unidentified
from domain.core.log import Entry
from domain.core.wording import canonical
from domain.journal.narrator import Prose, Style
from domain.journal.outtakes import Outtake
from domain.journal.passages import Passage
from domain.journal.search import LogSearch
from domain.journal.search import Query as Words
from domain.services.games import entry_of, find_seq_made, game_and_recap
from domain.services.journal import journal_blocks
from domain.services.outtakes import find_outtakes
from domain.services.reading import entries_found, passages_found
from schemas.answers import OuttakeList, PassageList
from schemas.fields import Name, Typed

router = EveryGameRouter()
Paged = Entry | Passage | Outtake
After = Annotated[int, Query(ge=0, le=limits.LARGEST_ID, description="Only those after this seq.")]
Before = Annotated[int | None, Query(ge=1, le=limits.LARGEST_ID, description="Only those before this seq.")]
Order = Annotated[Typed[Literal["asc", "desc"]], Query(description="`desc` is newest first.")]
Sought = Annotated[Text, Query(description="Words to find, in any order, letter case or accents.")]


@router.get(
    "/{id}/log",
    operation_id="get{Noun}Log",
    summary="Read or search the log",
    responses=lambda shapes: json_of(shapes.log),
    openapi_extra=STRICT_QUERY,
)
async def log(
    visitor: Spectator,
    after: After = 0,
    limit: Limit = 100,
    before: Before = None,
    order: Order = "asc",
    kind: Annotated[list[str] | None, Query(max_length=100, description="Only these kinds. It may repeat.")] = None,
    about: Annotated[int | None, Query(ge=1, le=limits.LARGEST_ID, description="Only those about this card.")] = None,
    withdrawn: Annotated[bool | None, Query(description="`false` leaves out what has been undone.")] = None,
    q: Sought = "",
    actor: Annotated[Name | None, Query(description="Only this actor's, by id or, for the owner, external id.")] = None,
    idempotency_key: SoughtKey = None,
) -> Response:
    """Entries, withdrawn ones included. `next_cursor` is the next `after`, or with `order=desc` the next `before`."""
    game = await visitor.game()
    search = LogSearch(
        kinds=tuple(map(canonical, kind or ())), about=about, withdrawn=withdrawn, actor=actor, query=Words(q)
    )
    seqs = _span(game.version, after, before, order)
    if idempotency_key is not None:
        made = await find_seq_made(visitor.services, game.id, visitor.caller, idempotency_key)
        seqs = range(made, made + 1) if made and made in seqs else range(0)
    return _page(partial(entries_found, visitor.services, game, visitor.caller, search, seqs), limit)


@router.get(
    "/{id}/passages",
    operation_id="list{Noun}Passages",
    summary="Read the story",
    responses=json_of(PassageList),
    openapi_extra=STRICT_QUERY,
)
async def passages(
    visitor: Spectator,
    after: After = 0,
    limit: Limit = 100,
    before: Before = None,
    order: Order = "asc",
    q: Sought = "",
    card: Annotated[
        int | None, Query(ge=1, le=limits.LARGEST_ID, description="Only what is filed under this card, or names it.")
    ] = None,
) -> Response:
    """The story as it now reads, with undos, rewrites and secrets folded in. It pages like the log."""
    game = await visitor.game()
    seqs = _span(game.version, after, before, order)
    return _page(partial(passages_found, visitor.services, game, visitor.caller, seqs, q=q, card=card), limit)


@router.get(
    "/{id}/outtakes",
    operation_id="list{Noun}Outtakes",
    summary="Read what is out of the story",
    responses=json_of(OuttakeList),
    openapi_extra=STRICT_QUERY,
)
async def outtakes(
    visitor: Spectator, after: After = 0, limit: Limit = 100, before: Before = None, order: Order = "asc"
) -> Response:
    """Undone plays, and the removed notes, cards and tables that are yours to put back or erase. It pages like the
    log. One entry can have several outtakes, which come on the same page and count as one towards `limit`."""
    game = await visitor.game()
    seqs = _span(game.version, after, before, order)
    return _page(partial(find_outtakes, visitor.services, game, visitor.caller, seqs), limit)


def _span(version: int, after: int, before: int | None, order: str) -> range:
    return range(after + 1, min(before or limits.LARGEST_ID, version + 1))[:: -1 if order == "desc" else 1]


def _page(find: Callable[[int], AsyncIterator[Sequence[Paged]]], limit: int) -> Response:
    seqs: list[int] = []

    async def slices() -> AsyncIterator[Sequence[Paged]]:
        # One more than is shown, which tells whether there is another page.
        async for found in find(limit + 1):
            shown = []
            for item in found:
                if not seqs or seqs[-1] != item.seq:
                    seqs.append(item.seq)
                if len(seqs) <= limit:
                    shown.append(item)
            yield shown

    return streamed_page(slices(), lambda: seqs[limit - 1] if len(seqs) > limit else None)


@router.get(
    "/{id}/log/{seq}",
    operation_id="get{Noun}Entry",
    summary="Read one entry",
    responses=lambda shapes: json_of(shapes.entry),
)
async def entry(visitor: Spectator, seq: Number) -> Response:
    return json_answer(await entry_of(visitor.services, visitor.game_id, visitor.caller, seq))


@router.get(
    "/{id}/recap",
    operation_id="get{Noun}Recap",
    summary="Read the recap",
    responses=text_of("text/markdown"),
    openapi_extra=VERSIONED,
)
async def recap(visitor: Spectator) -> Response:
    """Where was I? At most 6,000 characters of Markdown: the sheet, the open cards, the last plays and what is due."""
    game, text = await game_and_recap(visitor.services, visitor.game_id, visitor.caller)
    return Response(text, 200, versioned(game), "text/markdown")


@router.get(
    "/{id}/journal",
    operation_id="get{Noun}Journal",
    summary="Read the journal",
    responses=text_of("text/markdown", "text/html"),
)
async def journal(
    request: Request,
    visitor: Reader,
    style: Annotated[Typed[Style], Query(description="`story` has no dice or bookkeeping.")] = "full",
    format: Annotated[Typed[Literal["markdown", "html"]], Query(description="`html` is a page to share.")] = "markdown",
    prose: Annotated[Typed[Prose], Query(description="`markdown` keeps the players' own markup.")] = "text",
) -> Response:
    """The story so far, without withdrawn entries or secrets."""
    if format != "html" and not bearer_in(request) and visitor.caller.role != "reader":
        raise Unidentified("unauthorized", "A spectator's ?token= works only with format=html. Use the header instead.")
    game = await visitor.game()
    blocks, title = journal_blocks(visitor.services, game, style, prose), game.title or game.rules.name
    if format == "html":
        run_aside = partial(aside_of(request).run, caller=caller_of(request), size=SMALL_BYTES)
        page = journal_page.page_of(title, blocks, run_aside)
        headers = PRIVATE | journal_page.HEADERS | attachment(title, "html", inline=True)
        return StreamingResponse(page, 200, headers, "text/html")
    return StreamingResponse(journal_text(blocks), 200, PRIVATE | attachment(title, "md", inline=True), "text/markdown")


@router.get(
    "/{id}/export",
    operation_id="export{Noun}",
    summary="Export the game",
    responses=lambda shapes: json_of(shapes.export),
)
async def export(visitor: Player) -> Response:
    """One JSON file that imports into any server of this release or a later one. Only an owner's has the secrets."""
    game = await visitor.game()
    headers = PRIVATE | attachment(game.title or f"{game.rules.kind} {game.id}", "json")
    parts = export_of(visitor.services, visitor.games.get_type_of(game), game, visitor.caller)
    return StreamingResponse(parts, 200, headers, "application/json")
