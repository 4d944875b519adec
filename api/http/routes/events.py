"""Server-sent events. A stream is a cursor into the log, so a slow listener costs one slice of it and no more."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from fastapi import Header, HTTPException, Query, Request, Response
from fastapi.sse import KEEPALIVE_COMMENT, EventSourceResponse, format_sse_event

from api.http.dependencies import Listener, Visitor
from api.http.every_game import EveryGameRouter
from api.http.listeners import Listeners
from api.http.observing import OPEN_STREAMS
from api.http.openapi_parts import text_of
from domain.core import limits
from domain.core.errors import Unavailable

router = EveryGameRouter()
_KEEPALIVE_SECONDS = 15
_HEADERS = {"Cache-Control": "private, no-store, no-cache", "X-Accel-Buffering": "no"}


@router.get(
    "/{id}/events", operation_id="stream{Noun}Events", summary="Follow the game", responses=text_of("text/event-stream")
)
async def events(
    request: Request,
    visitor: Listener,
    after: Annotated[int | None, Query(ge=0, le=limits.LARGEST_ID, description="Start after this seq.")] = None,
    last_seen: Annotated[
        int | None, Header(alias="Last-Event-ID", ge=0, le=limits.LARGEST_ID, description="Overrides `after`.")
    ] = None,
    passages: Annotated[
        bool, Query(description="Adds the `passages` to put, or null to read them all again, and the seqs `dropped`.")
    ] = False,
) -> Response:
    """Each event's `id` is a seq, and its `data` is shaped like a command's answer: that entry, and the game as
    it is now for this listener. Live only, unless resumed. It ends on revocation, deletion and shutdown."""
    if request.scope.get("is_head"):
        raise HTTPException(405)
    version = (await visitor.game()).version
    cursor = next(each for each in (last_seen, after, version) if each is not None)
    stream = _stream(request.app.state.listeners, visitor, min(cursor, version), version, passages)
    return EventSourceResponse(stream, headers=_HEADERS)


async def _stream(
    listeners: Listeners, visitor: Visitor, cursor: int, version: int, with_passages: bool
) -> AsyncIterator[bytes]:
    with OPEN_STREAMS.track_inprogress(), listeners.listening_to(visitor.game_id) as wakeup, suppress(Unavailable):
        # Until it has seen an id, `EventSource` reconnects without one, and would miss what came in between.
        yield format_sse_event(comment="ping", id=str(cursor))
        while not listeners.closed:
            wakeup.clear()
            batch = await listeners.batch_for(
                visitor.caller, visitor.game_id, cursor, with_passages=with_passages, is_behind=cursor < version
            )
            if batch is None:
                return
            for event in batch.events:
                for chunk in event.chunks():
                    yield chunk
                cursor = event.seq
                # A listener may stall for long, and what was read before a change may since have been hidden.
                if wakeup.is_set():
                    break
            version = batch.version
            while cursor >= version and not await _is_woken(wakeup):
                yield KEEPALIVE_COMMENT


async def _is_woken(wakeup: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(_KEEPALIVE_SECONDS):
            await wakeup.wait()
    return wakeup.is_set()
