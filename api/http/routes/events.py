"""The route that opens a stream of a game's events."""

from typing import Annotated

from fastapi import Header, HTTPException, Query, Request, Response
from fastapi.responses import JSONResponse
from fastapi.sse import EventSourceResponse

from api.http.dependencies import Listener
from api.http.every_game import EveryGameRouter
from api.http.openapi.declarations import MAY_BE_MINIMAL
from api.http.preferences import MINIMAL_APPLIED
from api.http.streams.batches import EventParts
from api.http.streams.open_streams import OpenStreams
from api.http.streams.sending import generate_events
from domain.core import limits
from schemas.answers import get_answer_models

router = EveryGameRouter()
_HEADERS = {"Cache-Control": "private, no-store, no-cache", "X-Accel-Buffering": "no"}


class _JsonEvents(JSONResponse):
    """Tells OpenAPI that the `response_model` describes each event. The route builds its own response."""

    media_type = "text/event-stream"


@router.get(
    "/{id}/events",
    operation_id="stream{Noun}Events",
    summary="Follow the game",
    response_model=lambda game: get_answer_models(game).event,
    response_class=_JsonEvents,
    response_description="The answer is a stream, in which the `data` of each event is one of these.",
    openapi_extra=MAY_BE_MINIMAL,
)
async def stream_events(
    request: Request,
    visitor: Listener,
    after: Annotated[
        int | None, Query(ge=0, le=limits.LARGEST_ID, description="Start with the entry after this one.")
    ] = None,
    last_event_id: Annotated[
        int | None,
        Header(alias="Last-Event-ID", ge=0, le=limits.LARGEST_ID, description="It takes the place of `after`."),
    ] = None,
    passages: Annotated[
        bool, Query(description="This adds `passages` and `dropped`, which say how each entry changed the story.")
    ] = False,
) -> Response:
    """Opens a stream of server-sent events, with one for each new entry. An event's `id` is the entry's `seq`. The
    stream ends if the token is revoked, the game is deleted or the server stops. Reconnect with the last `id`, and you
    miss nothing."""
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
