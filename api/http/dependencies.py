"""Holds what a route can ask for in its signature: who may call it, the services, and the common parameters."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Header, Path, Query, Request, Response
from pydantic import BeforeValidator, Field

from api.http.preferences import MINIMAL_APPLIED, prefers_minimal
from api.http.responses import build_command_response
from api.shared.auth import Level
from domain.core import limits
from domain.core.access import Caller
from domain.core.game import Game
from domain.ports import Services
from domain.services.commands import Command
from domain.services.play import play
from domain.services.preconditions import Preconditions
from domain.services.queries.games import load_game
from domain.services.recording import Played
from schemas.game_types import GameTypes

_GameId = Annotated[str, Path(description="Give the game's `id`.")]
_VERSION_ETAG = re.compile(r'"?([0-9]{1,10})"?')


@dataclass(frozen=True)
class Visitor:
    """A visitor is a caller who has been let into one game. It holds what a route needs to act on their behalf."""

    services: Services
    games: GameTypes
    game_id: str
    caller: Caller
    prefers_minimal: bool
    """Whether they have asked for answers that leave the game out."""

    async def load_game(self) -> Game[Any]:
        return await load_game(self.services, self.game_id)

    async def run_command(self, command: Command[Any], preconditions: Preconditions) -> Played[Any]:
        return await play(self.services, self.game_id, self.caller, command, preconditions)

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

    async def __call__(self, request: Request, id: _GameId) -> Visitor:  # type: ignore[override]
        state = request.app.state
        return Visitor(
            services=state.services,
            games=state.games,
            game_id=id,
            caller=request.state.caller,
            prefers_minimal=prefers_minimal(request),
        )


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


def _strip_quotes(key: str) -> str:
    """Lets an idempotency key be sent with or without double quotes around it."""
    if len(key) > 1 and key.startswith('"') and key.endswith('"'):
        return key[1:-1]
    return key


AppServices = Annotated[Services, Depends(_get_services)]
PathNumber = Annotated[int, Path(ge=1, le=limits.LARGEST_ID, examples=[1], description="Give its `id`.")]
SearchText = Annotated[str, Field(max_length=limits.SENTENCE)]
PageLimit = Annotated[int, Query(ge=1, le=1000, description="A page holds this many items, up to 1,000.")]
IdempotencyKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=255,
        description=(
            "Send any unique text, to make a retry safe. A repeat with the same key rolls nothing, and answers with "
            "the first entry."
        ),
    ),
    BeforeValidator(_strip_quotes),
]
IdempotencyKeyFilter = Annotated[
    str | None,
    Query(min_length=1, max_length=255, description="This finds the entry that your own command with this key made."),
    BeforeValidator(_strip_quotes),
]
IfMatch = Annotated[
    str | None, Header(alias="If-Match", description='Act only if the game is still at this version, such as `"7"`.')
]


def build_preconditions(idempotency_key: str | None, if_match: str | None) -> Preconditions:
    """Builds the conditions on a command from its `Idempotency-Key` and `If-Match` headers."""
    return Preconditions(idempotency_key=idempotency_key, versions=_parse_if_match(if_match))


def _parse_if_match(if_match: str | None) -> Collection[int] | None:
    """Returns the versions that the header allows, or None if any will do. An `ETag` of another form matches none."""
    if if_match is None or if_match.strip() == "*":
        return None
    versions = set()
    for etag in if_match.split(","):
        match = _VERSION_ETAG.fullmatch(etag.strip())
        if match:
            versions.add(int(match[1]))
    return versions
