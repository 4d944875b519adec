"""What a route asks for in its signature: who may call it, the conditions on a command, and the services."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Header, Path, Query, Request, Response
from pydantic import BeforeValidator, Field

from api.http.answers import command_headers, json_answer
from api.shared.auth import Level
from domain.core import limits
from domain.core.access import Caller
from domain.core.game import Game
from domain.ports import Services
from domain.services.commands import Command
from domain.services.games import game_of
from domain.services.play import Preconditions, play
from domain.services.recording import Played
from schemas.game_types import GameTypes

_VERSION_TAG = re.compile(r'"?([0-9]{1,10})"?')


@dataclass(frozen=True)
class Visitor:
    """Someone who has been let into a game."""

    services: Services
    games: GameTypes
    game_id: str
    caller: Caller

    async def game(self) -> Game[Any]:
        return await game_of(self.services, self.game_id)

    async def play(self, command: Command[Any], key: str | None, tags: str | None) -> Response:
        played = await play(self.services, self.game_id, self.caller, command, preconditions_of(key, tags))
        return self.respond(played)

    def build_answer(self, played: Played[Any]) -> dict[str, object]:
        """Builds the answer to this visitor's command: its entry, and the game as they now see it."""
        return self.games.get_type_of(played.game).build_answer(played.game, played.entry, self.caller)

    def respond(self, played: Played[Any]) -> Response:
        """Returns the response to this visitor's command."""
        return json_answer(self.build_answer(played), headers=command_headers(played))


@dataclass(frozen=True)
class Access:
    """Who may call a route. `GatedRoute` finds it among the route's dependencies, and has asked the gate already."""

    level: Level

    async def __call__(self, request: Request) -> Caller | None:
        caller: Caller | None = request.state.caller
        return caller


class GameAccess(Access):
    async def __call__(self, request: Request, id: Annotated[str, Path(description="The game's id.")]) -> Visitor:  # type: ignore[override]
        state = request.app.state
        return Visitor(services=state.services, games=state.games, game_id=id, caller=request.state.caller)


UNLIMITED = Depends(Access("unlimited"))
ANYONE = Depends(Access("anyone"))
Newcomer = Annotated[Caller | None, Depends(Access("creator"))]
KeyHolder = Annotated[Caller, Depends(Access("key"))]
Reader = Annotated[Visitor, Depends(GameAccess("reader"))]
Listener = Annotated[Visitor, Depends(GameAccess("listener"))]
Spectator = Annotated[Visitor, Depends(GameAccess("spectator"))]
Player = Annotated[Visitor, Depends(GameAccess("player"))]
Owner = Annotated[Visitor, Depends(GameAccess("owner"))]
Number = Annotated[int, Path(ge=1, le=limits.LARGEST_ID, examples=[1])]
Text = Annotated[str, Field(max_length=limits.SENTENCE)]
Limit = Annotated[int, Query(ge=1, le=1000, description="How many at most.")]


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


AppServices = Annotated[Services, Depends(_services)]


def _unquoted(key: str) -> str:
    return key[1:-1] if len(key) > 1 and key[0] == key[-1] == '"' else key


_RETRY = "A repeat with the same key rolls nothing, and answers with the first entry and `Idempotent-Replayed: true`."
IdempotencyKey = Annotated[
    str | None,
    Header(alias="Idempotency-Key", min_length=1, max_length=255, description=_RETRY),
    BeforeValidator(_unquoted),
]
SoughtKey = Annotated[
    str | None,
    Query(min_length=1, max_length=255, description="Only the entry that your own command with this key made."),
    BeforeValidator(_unquoted),
]
IfMatch = Annotated[
    str | None, Header(alias="If-Match", description='Only if the game is still at this version, such as `"7"`.')
]


def _versions_in(tags: str | None) -> Collection[int] | None:
    if tags is None or tags.strip() == "*":
        return None
    return {int(match[1]) for tag in tags.split(",") if (match := _VERSION_TAG.fullmatch(tag.strip()))}


def preconditions_of(key: str | None, tags: str | None) -> Preconditions:
    return Preconditions(key, _versions_in(tags))
