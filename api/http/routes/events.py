"""Server-sent events. A stream is a cursor into the log, so a slow listener costs one page of it and no more."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from fastapi import Header, Query, Response
from fastapi.sse import KEEPALIVE_COMMENT, EventSourceResponse, format_sse_event

from api.http.calls import Call
from api.http.describing import parameter
from api.http.observing import OPEN_STREAMS
from api.http.routes.plays import game_of
from api.http.routing import Routes
from domain import limits
from domain.access import Caller, holder_of
from domain.errors import Unavailable
from domain.game import Game
from domain.ports import Line, Records
from schemas.codec import dumped
from schemas.kinds import Kind

_PAGE = 20
_KEEPALIVE_SECONDS = 15
_HEADERS = {"Cache-Control": "private, no-store, no-cache", "X-Accel-Buffering": "no"}
_TOKEN = parameter("query", "token", "A spectator's token, for `EventSource`, which cannot send headers.")


def add(routes: Routes, kind: Kind[Any]) -> None:
    @routes.add(
        "GET",
        "/events",
        f"stream{kind.noun.title()}Events",
        "Follow the game",
        needs="listener",
        answers="text/event-stream",
        extra={"parameters": [_TOKEN]},
    )
    async def events(
        call: Call,
        after: Annotated[int | None, Query(ge=0, le=limits.LARGEST_ID, description="Start after this seq.")] = None,
        last_seen: Annotated[
            int | None, Header(alias="Last-Event-ID", ge=0, le=limits.LARGEST_ID, description="Overrides `after`.")
        ] = None,
    ) -> Response:
        """Each event's `id` is a seq, and its `data` is shaped like a command's answer: that entry, and the game as
        it is now for this listener. Live only, unless resumed. It ends on revocation, deletion and shutdown."""
        version = (await game_of(call)).version
        cursor = next(each for each in (last_seen, after, version) if each is not None)
        return EventSourceResponse(_stream(call, kind, min(cursor, version)), headers=_HEADERS)


async def _stream(call: Call, kind: Kind[Any], cursor: int) -> AsyncIterator[bytes]:
    with OPEN_STREAMS.track_inprogress(), call.watcher.listening_to(call.game_id) as bell, suppress(Unavailable):
        yield KEEPALIVE_COMMENT
        while not call.watcher.closed:
            bell.clear()
            news = await call.house.repository.read(partial(_news, call, cursor))
            if news is None:
                return
            game, caller, lines = news
            view = dumped(kind.view(game, caller)).decode() if lines else ""
            for cursor, entry in lines:
                yield format_sse_event(id=str(cursor), data_str=f'{{"entry":{entry},"{kind.noun}":{view}}}')
            while cursor >= game.version and not await _rings(bell):
                yield KEEPALIVE_COMMENT


def _news(call: Call, cursor: int, records: Records) -> tuple[Game[Any], Caller, list[Line]] | None:
    """Nothing at all once the game or the listener's token is gone."""
    game = records.games.get(call.game_id)
    grant = records.tokens.find(call.digest) if call.digest else None
    if game is None or (call.digest and grant is None):
        return None
    return game, holder_of(grant.token) if grant else call.caller, records.log.lines(game, cursor, _PAGE)


async def _rings(bell: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(_KEEPALIVE_SECONDS):
            await bell.wait()
    return bell.is_set()
