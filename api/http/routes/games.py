"""Finding, reading and erasing games."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, Any

from fastapi import Query, Request, Response

from api.http.answers import already_has, json_answer, streamed_page, versioned
from api.http.dependencies import AppServices, IfMatch, KeyHolder, Limit, Owner, Spectator, preconditions_of
from api.http.openapi_parts import REVALIDATED, json_of
from api.http.routing import EveryGameRouter, type_in
from api.shared.auth import acts_as
from domain.services import lifecycle
from domain.services.games import owned
from schemas.fields import Name
from schemas.presenting import view_of

router = EveryGameRouter()
_GAMES_AT_ONCE = 10


@router.get(
    "",
    operation_id="list{Noun}s",
    summary="List an API key's {noun}s",
    tags=["{Game}"],
    responses=json_of("{Noun}List"),
)
async def list_games(
    request: Request,
    key: KeyHolder,
    services: AppServices,
    external_id: Annotated[Name | None, Query(description="Only the game with this external id.")] = None,
    after: Annotated[str, Query(pattern="^[0-9a-f]{0,64}$", description="The last page's `next_cursor`.")] = "",
    limit: Limit = 100,
) -> Response:
    # One more than is shown at once, which tells whether there are more.
    next_few = partial(owned, services, str(key.key_name), type_in(request).noun, external_id, most=_GAMES_AT_ONCE + 1)
    games = await next_few(after)

    async def slices() -> AsyncIterator[list[Any]]:
        nonlocal after, games, limit
        while games and limit:
            count = min(limit, _GAMES_AT_ONCE)
            shown, games = games[:count], games[count:]
            after, limit = shown[-1].id, limit - len(shown)
            yield [view_of(game, key) for game in shown]
            if games and limit:
                games = await next_few(after)

    return streamed_page(slices(), lambda: after if games else None)


@router.get(
    "/{id}", operation_id="get{Noun}", summary="Read the {noun}", responses=json_of("{Noun}"), openapi_extra=REVALIDATED
)
async def read_game(request: Request, visitor: Spectator) -> Response:
    """The game as it is now, with what this caller may do `next`. The `ETag` is its version."""
    game = await visitor.game()
    # The version does not tell one seat's view from another's.
    if already_has(request, f'"{game.version}"') and not acts_as(request):
        return Response(None, 304, versioned(game))
    return json_answer(view_of(game, visitor.caller), headers=versioned(game))


@router.delete("/{id}", operation_id="delete{Noun}", summary="Erase the {noun}", status_code=204)
async def erase_game(visitor: Owner, tags: IfMatch = None) -> Response:
    """Erases the game with all that belongs to it. This cannot be undone."""
    await lifecycle.erase(visitor.services, visitor.game_id, preconditions_of(None, tags))
    return Response(status_code=204)
