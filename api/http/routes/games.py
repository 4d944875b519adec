"""Finding, reading and erasing games."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, Any

from fastapi import Query, Request, Response

from api.http.answers import already_has, json_answer, streamed_page, versioned
from api.http.dependencies import AppServices, IfMatch, KeyHolder, Limit, Owner, Spectator, preconditions_of
from api.http.every_game import EveryGameRouter
from api.http.openapi_parts import REVALIDATED, STRICT_QUERY, json_of
from api.http.routing import Router
from api.shared.auth import acts_as
from domain.services import lifecycle
from domain.services.games import owned
from schemas.fields import Name
from schemas.game_types import GameType, GameTypes
from schemas.shapes import SavedGame

router = EveryGameRouter()
_GAMES_AT_ONCE = 10


def build_listing_router(games: GameTypes) -> Router:
    """Makes the route that lists an API key's games, for each kind of game."""
    listing = Router()
    for game_type in games:
        _add_listing_route(listing, game_type)
    return listing


def _add_listing_route(listing: Router, game_type: GameType[Any]) -> None:
    @listing.get(
        game_type.base,
        operation_id=f"list{game_type.noun.title()}s",
        summary=f"List an API key's {game_type.noun}s",
        tags=[game_type.tag],
        responses=json_of(game_type.shapes.games),
        openapi_extra=STRICT_QUERY,
    )
    async def list_games(
        key: KeyHolder,
        services: AppServices,
        external_id: Annotated[Name | None, Query(description="Only the game with this external id.")] = None,
        after: Annotated[str, Query(pattern="^[0-9a-f]{0,64}$", description="The last page's `next_cursor`.")] = "",
        limit: Limit = 100,
    ) -> Response:
        # It reads one more than is shown at once, which tells whether there are more.
        next_few = partial(owned, services, str(key.key_name), game_type.noun, external_id, most=_GAMES_AT_ONCE + 1)
        games = await next_few(after)

        async def slices() -> AsyncIterator[list[SavedGame]]:
            nonlocal after, games, limit
            while games and limit:
                count = min(limit, _GAMES_AT_ONCE)
                shown = games[:count]
                games = games[count:]
                after = shown[-1].id
                limit -= len(shown)
                yield [game_type.build_view(game, key) for game in shown]
                if games and limit:
                    games = await next_few(after)

        return streamed_page(slices(), lambda: after if games else None)


@router.get(
    "/{id}",
    operation_id="get{Noun}",
    summary="Read the {noun}",
    responses=lambda shapes: json_of(shapes.view),
    openapi_extra=REVALIDATED,
)
async def read_game(request: Request, visitor: Spectator) -> Response:
    """The game as it is now, with what this caller may do `next`. The `ETag` is its version."""
    game = await visitor.game()
    # The version does not tell one seat's view from another's.
    if already_has(request, f'"{game.version}"') and not acts_as(request):
        return Response(None, 304, versioned(game))
    view = visitor.games.get_type_of(game).build_view(game, visitor.caller)
    return json_answer(view, headers=versioned(game))


@router.delete("/{id}", operation_id="delete{Noun}", summary="Erase the {noun}", status_code=204)
async def erase_game(visitor: Owner, tags: IfMatch = None) -> Response:
    """Erases the game with all that belongs to it. This cannot be undone."""
    await lifecycle.erase(visitor.services, visitor.game_id, preconditions_of(None, tags))
    return Response(status_code=204)
