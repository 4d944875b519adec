"""The six tools: what each takes, who may call it, and what it does."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, Field, create_model

from api.mcp import text
from api.shared import short_way
from api.shared.auth import Level
from domain.core.access import Caller
from domain.ports import Services
from domain.services.play import Preconditions
from schemas.fields import Body
from schemas.game_types import GameTypes
from schemas.short.answers import Acted, GameList, Started
from schemas.short.requests import Act, GameQuery, GameRequest, SearchQuery, build_game_query, build_game_request

Admit = Callable[[Level, str, Any], Awaitable[Caller | None]]
"""From a level, a game's id and the `token` argument to the caller, or a refusal."""


class _InAGame(Body):
    id: str
    """The game's id."""


class _OnAnAction(_InAGame):
    action: Annotated[str, Field(max_length=100)]
    """An id from `next` or `also`, such as `face-danger` or `ask-the-devil:yes-no`."""


class _Act(Act, _OnAnAction):
    pass


class _Search(SearchQuery, _InAGame):
    pass


@dataclass(frozen=True)
class Tool:
    description: str
    arguments: type[BaseModel]
    level: Level
    run: Callable[[Services, Any, Any], Awaitable[Any]]
    """From the house, the caller and the arguments to the operation's answer."""
    text: Callable[[Any], str]

    @property
    def only_reads(self) -> bool:
        return self.level in ("key", "spectator")


async def _act(services: Services, caller: Caller, asked: _Act) -> Acted:
    request = Act.model_construct(**{name: getattr(asked, name) for name in Act.model_fields})
    return (await short_way.act(services, asked.id, caller, asked.action, request, Preconditions()))[1]


@cache
def build_tools(games: GameTypes) -> dict[str, Tool]:
    """Returns the six tools by name, for a server that referees these games."""

    async def new_game(services: Services, key: Caller | None, request: GameRequest) -> Started:
        return await short_way.new_game(services, games, key, request)

    async def list_games(services: Services, key: Caller, query: GameQuery) -> GameList:
        return await short_way.list_games(services, games, key, query)

    return {
        "new_game": Tool(
            description="Start a game. Answers with its id, how it opens and the first actions.",
            arguments=build_game_request(games),
            level="creator",
            run=new_game,
            text=text.started,
        ),
        "list_games": Tool(
            description="List the games that you have started, to pick one up again. Over HTTP it needs an API key.",
            arguments=create_model("GameQuery", __base__=(build_game_query(games), Body)),
            level="key",
            run=list_games,
            text=text.games,
        ),
        **_TOOLS_INSIDE_A_GAME,
    }


_TOOLS_INSIDE_A_GAME = {
    "look": Tool(
        "Where was I? A recap of the game: its sheet, its people and leads, its last plays, and the open actions.",
        _InAGame,
        "spectator",
        lambda services, caller, asked: short_way.look(services, asked.id, caller),
        text.looked,
    ),
    "explain": Tool(
        "What an action is for, every input that it takes with the options, and its odds. It changes nothing.",
        _OnAnAction,
        "spectator",
        lambda services, caller, asked: short_way.explain(services, asked.id, caller, asked.action),
        text.explained,
    ),
    "act": Tool(
        "Take one action from `next` or `also`. The server rolls the dice and applies the rules: narrate what it says. "
        "Many take optional inputs, such as `question` (ask-the-devil), `foe` and `rank` (get-bloody) or `contact`. "
        "From `also`: `note` and `narrate` take inputs.text; `rewrite` takes inputs.seq and text; "
        "`add-card` takes inputs.kind (person, place, faction, "
        "thing, clue or thread), name and text; `edit-card` takes inputs.card and what changes; `oracle` takes "
        "inputs.oracle, such as `mystery` or `secret-location`; `dice` takes inputs.expression, such as `2d6+1`.",
        _Act,
        "player",
        _act,
        text.acted,
    ),
    "search": Tool(
        "Find cards and past entries by a word (`q`), or read one card whole with the entries about it (`card`).",
        _Search,
        "spectator",
        lambda services, caller, asked: short_way.search(services, asked.id, caller, asked),
        text.found,
    ),
}
