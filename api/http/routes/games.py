"""Routes that list, read and delete games."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import Query, Request, Response

from api.http.dependencies import AppServices, KeyHolder, Owner, PageLimit, Spectator
from api.http.every_game import EveryGameRouter
from api.http.openapi.declarations import CONDITIONAL, REVALIDATED, STRICT_QUERY
from api.http.pagination import make_cursor_error, stream_page
from api.http.preconditions import read_allowed_versions
from api.http.responses import build_json_response, build_version_headers, has_current_copy
from api.http.routing import Router
from api.shared.auth import acts_as
from domain.core.access import Caller
from domain.core.game import Game
from domain.ports import Services
from domain.services.hosting import lifecycle
from domain.services.preconditions import Preconditions
from domain.services.queries.games import list_owned_games
from schemas.game_types import GameType, GameTypes
from schemas.requests.fields import Name
from schemas.shapes import SavedGame
from schemas.short.requests import is_game_cursor

router = EveryGameRouter()
_GAMES_PER_SLICE = 10


class _GamePager:
    """Loads one page of an API key's games a few at a time, so that the page is never in memory whole."""

    def __init__(
        self, services: Services, game_type: GameType[Any], api_key: Caller, *, external_id: str | None, after: str
    ) -> None:
        self._services = services
        self._game_type = game_type
        self._api_key = api_key
        self._external_id = external_id
        self._cursor = after
        self._unsent_games: list[Game[Any]] = []

    async def load_next_games(self) -> None:
        """Loads the games after the cursor. It loads one more than a slice holds, to learn whether there are more."""
        key_name = str(self._api_key.key_name)
        self._unsent_games = await list_owned_games(
            self._services, key_name, self._game_type.noun, self._external_id, self._cursor, _GAMES_PER_SLICE + 1
        )

    async def generate_slices(self, limit: int) -> AsyncIterator[list[SavedGame]]:
        """Yields the views of up to `limit` games, starting with those that are already loaded."""
        remaining = limit
        while self._unsent_games and remaining:
            count = min(remaining, _GAMES_PER_SLICE)
            games = self._unsent_games[:count]
            self._unsent_games = self._unsent_games[count:]
            self._cursor = games[-1].id
            remaining -= len(games)
            yield [self._game_type.build_view(game, self._api_key) for game in games]
            if self._unsent_games and remaining:
                await self.load_next_games()

    def get_next_cursor(self) -> str | None:
        if self._unsent_games:
            return self._cursor
        return None


def build_listing_router(games: GameTypes) -> Router:
    """Makes the route that lists an API key's games, for each kind of game."""
    listing_router = Router()
    for game_type in games:
        _add_listing_route(listing_router, game_type)
    return listing_router


def _add_listing_route(listing_router: Router, game_type: GameType[Any]) -> None:
    @listing_router.get(
        game_type.base,
        operation_id=f"list{game_type.noun.title()}s",
        summary=f"List an API key's {game_type.noun}s",
        response_model=game_type.shapes.games,
        openapi_extra=STRICT_QUERY,
    )
    async def list_games(
        api_key: KeyHolder,
        services: AppServices,
        external_id: Annotated[Name | None, Query(description="This finds the game with this external id.")] = None,
        cursor: Annotated[str, Query(description="To get the next page, send the last page's `next_cursor`.")] = "",
        after: Annotated[str, Query(pattern="^[0-9a-f]{0,64}$", description="This skips games up to this id.")] = "",
        limit: PageLimit = 100,
    ) -> Response:
        """Lists the games of this kind that the API key owns, oldest first, a page at a time."""
        if not is_game_cursor(cursor):
            raise make_cursor_error()
        pager = _GamePager(services, game_type, api_key, external_id=external_id, after=max(cursor, after))
        # The first read comes before the response begins, so that a failure can still be reported with its status.
        await pager.load_next_games()
        return stream_page(pager.generate_slices(limit), pager.get_next_cursor)


@router.get(
    "/{id}",
    operation_id="get{Noun}",
    summary="Read the {noun}",
    response_model=lambda game: game.shapes.view,
    openapi_extra=REVALIDATED,
)
async def get_game(request: Request, visitor: Spectator) -> Response:
    """Returns the game, with what this caller may do `next`. The `ETag` is its version."""
    game = await visitor.load_game()
    headers = build_version_headers(game.version)
    # The version does not tell one seat's view from another's, so a request with `Act-As` never gets a 304.
    if has_current_copy(request, headers["ETag"]) and not acts_as(request):
        return Response(status_code=304, headers=headers)
    view = visitor.games.get_type_of(game).build_view(game, visitor.caller)
    return build_json_response(view, headers=headers)


@router.delete(
    "/{id}", operation_id="delete{Noun}", summary="Delete the {noun}", status_code=204, openapi_extra=CONDITIONAL
)
async def delete_game(visitor: Owner) -> Response:
    """Deletes the game with its log, cards, tables and tokens. This cannot be undone."""
    preconditions = Preconditions(versions=read_allowed_versions(visitor.headers))
    await lifecycle.erase(visitor.services, visitor.game_id, preconditions)
    return Response(status_code=204)
