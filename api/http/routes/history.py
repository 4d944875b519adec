"""Routes that read a game's past: its log, its passages and its outtakes."""

from functools import partial
from typing import Annotated, Literal

from fastapi import Path, Query, Response

from api.http.dependencies import IdempotencyKeyFilter, PageLimit, SearchText, Spectator
from api.http.every_game import EveryGameRouter
from api.http.openapi.declarations import STRICT_QUERY
from api.http.pagination import make_cursor_error, stream_page_by_seq
from api.http.responses import build_json_response
from domain.core import limits
from domain.core.errors import make_field_error
from domain.core.text.wording import normalise_name
from domain.journal.finding import search
from domain.services.queries.games import find_seq_made, load_entry
from domain.services.queries.reading import search_entries, search_passages
from domain.services.story.outtakes import find_outtakes
from schemas.requests.fields import Name, Typed
from schemas.resources.story import OuttakeList, PassageList

router = EveryGameRouter()
After = Annotated[int, Query(ge=0, le=limits.LARGEST_ID, description="This keeps only items whose `seq` is higher.")]
Before = Annotated[
    int | None, Query(ge=1, le=limits.LARGEST_ID, description="This keeps only items whose `seq` is lower.")
]
Order = Annotated[Typed[Literal["asc", "desc"]], Query(description="`asc` is oldest first, and `desc` newest first.")]
Cursor = Annotated[
    int | None,
    Query(
        ge=0,
        le=limits.LARGEST_ID,
        description=(
            "To get the next page, send the last page's `next_cursor`, with the same order and filters. "
            "Leave it out, or send 0, for the first page."
        ),
    ),
]
PathSeq = Annotated[int, Path(ge=1, le=limits.LARGEST_ID, examples=[1], description="Give the entry's `seq`.")]
SearchWords = Annotated[SearchText, Query(description="This finds these words, in any order, letter case or accents.")]


@router.get(
    "/{id}/log",
    operation_id="get{Noun}Log",
    summary="Read or search the log",
    response_model=lambda game: game.shapes.log,
    openapi_extra=STRICT_QUERY,
)
async def list_entries(
    visitor: Spectator,
    cursor: Cursor = None,
    after: After = 0,
    limit: PageLimit = 100,
    before: Before = None,
    order: Order = "asc",
    kind: Annotated[
        list[str] | None,
        Query(max_length=100, description="This keeps these kinds, such as `note`. An entry's `kind` lists them all."),
    ] = None,
    about: Annotated[
        int | None, Query(ge=1, le=limits.LARGEST_ID, description="This keeps entries about a card.")
    ] = None,
    withdrawn: Annotated[bool | None, Query(description="`false` leaves out what has been undone.")] = None,
    q: SearchWords = "",
    actor: Annotated[
        Name | None, Query(description="This keeps one seat's entries. The owner may give an external id.")
    ] = None,
    idempotency_key: IdempotencyKeyFilter = None,
) -> Response:
    """Lists the game's entries a page at a time, including those that have been undone. Filters can be combined."""
    game = await visitor.load_game()
    kinds: tuple[str, ...] = ()
    if kind is not None:
        kinds = tuple(normalise_name(name) for name in kind)
    log_search = search.LogSearch(kinds=kinds, about=about, withdrawn=withdrawn, actor=actor, query=search.Query(q))
    seqs = _select_seqs(game.version, cursor=cursor, after=after, before=before, order=order)
    if idempotency_key is not None:
        command_seq = await find_seq_made(visitor.services, game.id, visitor.caller, idempotency_key)
        seqs = _narrow_to_seq(seqs, command_seq)
    find_items = partial(search_entries, visitor.services, game, visitor.caller, log_search, seqs)
    return stream_page_by_seq(find_items, limit)


@router.get(
    "/{id}/passages",
    operation_id="list{Noun}Passages",
    summary="Read the story",
    response_model=PassageList,
    openapi_extra=STRICT_QUERY,
)
async def list_passages(
    visitor: Spectator,
    cursor: Cursor = None,
    after: After = 0,
    limit: PageLimit = 100,
    before: Before = None,
    order: Order = "asc",
    q: SearchWords = "",
    card: Annotated[
        int | None, Query(ge=1, le=limits.LARGEST_ID, description="This keeps what is filed under a card, or names it.")
    ] = None,
    filed: Annotated[
        bool | None,
        Query(description="With `card`, `true` keeps what is filed under it, and `false` the guesses from its name."),
    ] = None,
) -> Response:
    """Lists the story a page at a time. A passage is an entry as you should show it: undone plays are left out,
    rewrites are applied, and notes that follow a play come with it."""
    if filed is not None and card is None:
        raise make_field_error("filed", "“filed” works only together with “card”. Send a card's id too.")
    game = await visitor.load_game()
    seqs = _select_seqs(game.version, cursor=cursor, after=after, before=before, order=order)
    find_items = partial(search_passages, visitor.services, game, visitor.caller, seqs, q=q, card=card, filed=filed)
    return stream_page_by_seq(find_items, limit)


@router.get(
    "/{id}/outtakes",
    operation_id="list{Noun}Outtakes",
    summary="Read what is out of the story",
    response_model=OuttakeList,
    openapi_extra=STRICT_QUERY,
)
async def list_outtakes(
    visitor: Spectator,
    cursor: Cursor = None,
    after: After = 0,
    limit: PageLimit = 100,
    before: Before = None,
    order: Order = "asc",
) -> Response:
    """Lists outtakes: undone moves, and the removed notes, cards and tables that you may restore or erase. One entry
    can have several outtakes, which come on the same page and count as one towards `limit`."""
    game = await visitor.load_game()
    seqs = _select_seqs(game.version, cursor=cursor, after=after, before=before, order=order)
    find_items = partial(find_outtakes, visitor.services, game, visitor.caller, seqs)
    return stream_page_by_seq(find_items, limit)


@router.get(
    "/{id}/log/{seq}",
    operation_id="get{Noun}Entry",
    summary="Read one entry",
    response_model=lambda game: game.shapes.entry,
)
async def get_entry(visitor: Spectator, seq: PathSeq) -> Response:
    """Returns one entry of the log, as this caller may see it."""
    entry = await load_entry(visitor.services, visitor.game_id, visitor.caller, seq)
    return build_json_response(entry)


def _select_seqs(version: int, *, cursor: int | None, after: int, before: int | None, order: str) -> range:
    """Returns the seqs to look through, in order, in a game that is at this version."""
    if before is None:
        before = limits.LARGEST_ID
    if cursor:
        if cursor > version:
            raise make_cursor_error()
        if order == "desc":
            before = min(before, cursor)
        else:
            after = max(after, cursor)
    seqs = range(after + 1, min(before, version + 1))
    if order == "desc":
        return seqs[::-1]
    return seqs


def _narrow_to_seq(seqs: range, seq: int | None) -> range:
    """Returns a range of just this seq, or an empty one if it is not among the seqs."""
    if seq is not None and seq in seqs:
        return range(seq, seq + 1)
    return range(0)
