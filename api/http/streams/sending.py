"""Generates the body of one event stream."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event

from api.http.metrics import OPEN_STREAMS
from api.http.streams.batches import EventParts
from api.http.streams.open_streams import OpenStreams
from domain.core.access import Caller
from domain.core.errors import Unavailable

_KEEPALIVE_SECONDS = 15


async def generate_events(
    listeners: OpenStreams, caller: Caller, game_id: str, *, cursor: int, version: int, parts: EventParts
) -> AsyncIterator[bytes]:
    """Yields an event for each entry after `cursor`, and then waits for more. `version` is the game's at the start.

    It ends when the game or the caller's token is gone, when the database is unavailable, and at a shutdown.
    """
    with OPEN_STREAMS.track_inprogress(), listeners.listen_to(game_id) as wakeup, suppress(Unavailable):
        # Until it has seen an id, `EventSource` reconnects without one, and would miss what came in between.
        yield format_sse_event(comment="ping", id=str(cursor))
        while not listeners.is_closed:
            wakeup.clear()
            batch = await listeners.read_batch(caller, game_id, cursor, parts=parts, is_behind=cursor < version)
            if batch is None:
                return
            for event in batch.events:
                for chunk in event.iter_chunks():
                    yield chunk
                cursor = event.seq
                # A listener may stall for long, and what was read before a change may since have been hidden.
                if wakeup.is_set():
                    break
            version = batch.version
            is_up_to_date = cursor >= version
            if is_up_to_date:
                while not await _wait_for_wakeup(wakeup):
                    yield KEEPALIVE_COMMENT


async def _wait_for_wakeup(wakeup: asyncio.Event) -> bool:
    """Returns True as soon as the stream is woken, or False when it is time to send a keep-alive."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_KEEPALIVE_SECONDS):
            await wakeup.wait()
    return wakeup.is_set()
