"""The route that opens a stream of a game's events."""

from typing import Annotated

from fastapi import Header, HTTPException, Query, Request, Response
from fastapi.sse import EventSourceResponse

from api.http.dependencies import Listener
from api.http.every_game import EveryGameRouter
from api.http.openapi.declarations import declare_text
from api.http.preferences import MINIMAL_APPLIED
from api.http.streams.batches import EventParts
from api.http.streams.open_streams import OpenStreams
from api.http.streams.sending import generate_events
from domain.core import limits

router = EveryGameRouter()
_HEADERS = {"Cache-Control": "private, no-store, no-cache", "X-Accel-Buffering": "no"}


@router.get(
    "/{id}/events",
    operation_id="stream{Noun}Events",
    summary="Follow the game",
    responses=declare_text("text/event-stream"),
)
async def stream_events(
    request: Request,
    visitor: Listener,
    after: Annotated[int | None, Query(ge=0, le=limits.LARGEST_ID, description="Start after this seq.")] = None,
    last_event_id: Annotated[
        int | None, Header(alias="Last-Event-ID", ge=0, le=limits.LARGEST_ID, description="Overrides `after`.")
    ] = None,
    passages: Annotated[
        bool, Query(description="Adds the `passages` to put, or null to read them all again, and the seqs `dropped`.")
    ] = False,
) -> Response:
    """Each event's `id` is a seq, and its `data` is shaped like a command's answer: that entry, and the game as
    it is now for this listener. It sends only new entries, unless resumed. It ends on revocation, deletion and
    shutdown."""
    if request.scope.get("is_head"):
        raise HTTPException(405)
    game = await visitor.load_game()
    cursor = game.version
    if last_event_id is not None:
        cursor = min(last_event_id, game.version)
    elif after is not None:
        cursor = min(after, game.version)
    listeners: OpenStreams = request.app.state.listeners
    parts = EventParts(game=not visitor.prefers_minimal, passages=passages)
    events = generate_events(
        listeners, visitor.caller, visitor.game_id, cursor=cursor, version=game.version, parts=parts
    )
    if visitor.prefers_minimal:
        return EventSourceResponse(events, headers={**_HEADERS, **MINIMAL_APPLIED})
    return EventSourceResponse(events, headers=_HEADERS)
