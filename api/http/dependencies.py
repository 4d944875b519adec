"""Holds what a route can ask for in its signature: who may call it, the services, and the common parameters."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Path, Query, Request, Response
from pydantic import BeforeValidator, Field

from api.http.preconditions import MAX_KEY_LENGTH, read_preconditions, strip_quotes
from api.http.preferences import MINIMAL_APPLIED, prefers_minimal
from api.http.responses import build_command_response
from api.shared.auth import Level
from domain.core import limits
from domain.core.access import Caller
from domain.core.game import Game
from domain.ports import Services
from domain.services.commands import Command
from domain.services.play import play
from domain.services.queries.games import load_game
from domain.services.recording import Played
from schemas.game_types import GameTypes

GameId = Annotated[str, Path(description="Give the game's `id`.")]


class Visitor:
    """A visitor is a caller who has been let into one game. It holds what a route needs to act on their behalf."""

    def __init__(self, request: Request, game_id: str) -> None:
        state = request.app.state
        self.services: Services = state.services
        self.games: GameTypes = state.games
        self.caller: Caller = request.state.caller
        self.game_id = game_id
        self.headers = request.headers
        self.prefers_minimal = prefers_minimal(request)

    async def load_game(self) -> Game[Any]:
        return await load_game(self.services, self.game_id)

    async def run_command(self, command: Command[Any]) -> Played[Any]:
        return await play(self.services, self.game_id, self.caller, command, read_preconditions(self.headers))

    def build_response(self, played: Played[Any], **more_fields: object) -> Response:
        """Builds the response to this visitor's command: its entry and, unless they prefer not, the game after it."""
        if self.prefers_minimal:
            response = build_command_response({"entry": played.entry, **more_fields}, played)
            response.headers.update(MINIMAL_APPLIED)
            return response
        game_type = self.games.get_type_of(played.game)
        answer = game_type.build_answer(played.game, played.entry, self.caller)
        return build_command_response({**answer, **more_fields}, played)


@dataclass(frozen=True)
class Access:
    """This dependency declares who may call a route, and gives the route its caller.

    It checks nothing itself. `GatedRoute` reads its level, and has admitted the caller before it is called.
    """

    level: Level

    async def __call__(self, request: Request) -> Caller | None:
        caller: Caller | None = request.state.caller
        return caller


class GameAccess(Access):
    """This dependency declares who may call a route inside a game, and gives the route a `Visitor`."""

    async def __call__(self, request: Request, id: GameId) -> Visitor:  # type: ignore[override]
        return Visitor(request, id)


# Every route has exactly one of the following. These two go in its `dependencies`.
UNLIMITED = Depends(Access(level="unlimited"))
"""Anyone may call the route, and it has no rate limit."""
ANYONE = Depends(Access(level="anyone"))

# The rest are the types of a parameter, as in `visitor: Player`. A role also admits the roles above it.
GameCreator = Annotated[Caller | None, Depends(Access(level="creator"))]
"""The caller's API key, or None on a server without keys, where anyone may start a game."""
KeyHolder = Annotated[Caller, Depends(Access(level="key"))]
Reader = Annotated[Visitor, Depends(GameAccess(level="reader"))]
Listener = Annotated[Visitor, Depends(GameAccess(level="listener"))]
"""A spectator whose token may be in the query, since `EventSource` cannot send headers."""
Spectator = Annotated[Visitor, Depends(GameAccess(level="spectator"))]
Player = Annotated[Visitor, Depends(GameAccess(level="player"))]
Owner = Annotated[Visitor, Depends(GameAccess(level="owner"))]
SequelMaker = Annotated[Visitor, Depends(GameAccess(level="sequel"))]
"""The game's owner, if they may also start a game."""


async def _get_services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


AppServices = Annotated[Services, Depends(_get_services)]
PathNumber = Annotated[int, Path(ge=1, le=limits.LARGEST_ID, examples=[1], description="Give its `id`.")]
SearchText = Annotated[str, Field(max_length=limits.SENTENCE)]
PageLimit = Annotated[int, Query(ge=1, le=1000, description="A page holds this many items, up to 1,000.")]
IdempotencyKeyFilter = Annotated[
    str | None,
    Query(
        min_length=1,
        max_length=MAX_KEY_LENGTH,
        description="This finds the entry that your own command with this key made.",
    ),
    BeforeValidator(strip_quotes),
]
