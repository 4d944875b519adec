"""What a route asks for in its signature: who may call it, the conditions on a command, and the house."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Header, Path, Query, Request
from pydantic import BeforeValidator, Field

from api.http.gate import Level
from domain import limits
from domain.access import Caller
from domain.game import Game
from domain.play import Guard, load
from domain.ports import House, Records, T

_VERSION_TAG = re.compile(r'"?([0-9]{1,10})"?')


@dataclass(frozen=True)
class Visitor:
    """Someone who has been let into a game."""

    house: House
    game_id: str
    caller: Caller

    async def read(self, work: Callable[[Records], T]) -> T:
        return await self.house.repository.read(work)

    async def game(self) -> Game[Any]:
        return await self.read(lambda records: load(records, self.game_id))


@dataclass(frozen=True)
class Access:
    """Who may call a route. `GatedRoute` finds it among the route's dependencies, and has asked the gate already."""

    level: Level

    async def __call__(self, request: Request) -> Caller | None:
        caller: Caller | None = request.state.caller
        return caller


class GameAccess(Access):
    async def __call__(self, request: Request, id: Annotated[str, Path(description="The game's id.")]) -> Visitor:  # type: ignore[override]
        return Visitor(request.app.state.house, id, request.state.caller)


UNLIMITED = Depends(Access("unlimited"))
ANYONE = Depends(Access("anyone"))
Founder = Annotated[Caller | None, Depends(Access("founder"))]
KeyHolder = Annotated[Caller, Depends(Access("key"))]
Reader = Annotated[Visitor, Depends(GameAccess("reader"))]
Listener = Annotated[Visitor, Depends(GameAccess("listener"))]
Spectator = Annotated[Visitor, Depends(GameAccess("spectator"))]
Player = Annotated[Visitor, Depends(GameAccess("player"))]
Owner = Annotated[Visitor, Depends(GameAccess("owner"))]
Number = Annotated[int, Path(ge=1, le=limits.LARGEST_ID, examples=[1])]
Text = Annotated[str, Field(max_length=limits.SENTENCE)]
Limit = Annotated[int, Query(ge=1, le=1000, description="How many at most.")]


async def _house(request: Request) -> House:
    house: House = request.app.state.house
    return house


TheHouse = Annotated[House, Depends(_house)]


def _unquoted(key: str) -> str:
    return key[1:-1] if len(key) > 1 and key[0] == key[-1] == '"' else key


_RETRY = "A repeat with the same key rolls nothing, and answers with the first entry and `Idempotent-Replayed: true`."
IdempotencyKey = Annotated[
    str | None,
    Header(alias="Idempotency-Key", min_length=1, max_length=255, description=_RETRY),
    BeforeValidator(_unquoted),
]
IfMatch = Annotated[
    str | None, Header(alias="If-Match", description='Only if the game is still at this version, such as `"7"`.')
]


def _versions_in(tags: str | None) -> Collection[int] | None:
    if tags is None or tags.strip() == "*":
        return None
    return {int(match[1]) for tag in tags.split(",") if (match := _VERSION_TAG.fullmatch(tag.strip()))}


def guard_of(key: str | None, tags: str | None) -> Guard:
    return Guard(key, _versions_in(tags))
