"""Declares the six tools: what each takes, who may call it, and what it does."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Any, Protocol, runtime_checkable

from pydantic import BaseModel, Field, create_model

from api.mcp import text
from api.shared import short_search, short_way
from domain.core.access import Caller, get_key_holder
from domain.core.game import Game
from domain.core.history.log import CARD_KINDS, NOTE_KINDS
from domain.ports import Services
from domain.services.preconditions import Preconditions
from schemas.codec import encode
from schemas.game_types import GameTypes
from schemas.requests.fields import Body
from schemas.short.requests import Act, GameQuery, GameRequest, SearchQuery, build_game_query, build_game_request

if TYPE_CHECKING:
    from api.shared.auth import Level

_ACT_DESCRIPTION = (
    "Take one action from `next` or `also`. The server rolls the dice and applies the rules: narrate what it says. "
    "Many take optional inputs{input_examples}. "
    "From `also`: `note` and `narrate` take inputs.text; `rewrite` takes inputs.seq and text; "
    "`add-card` takes inputs.kind (person, place, faction, thing, clue or thread), name, text and pinned; "
    "`edit-card` takes inputs.card and what changes; "
    "`oracle` takes inputs.oracle, such as `mystery` or `secret-location`; "
    "`dice` takes inputs.expression, such as `2d6+1`."
)
_ACTION_DESCRIPTION = "An id from `next` or `also`{action_examples}."

_ActionId = Annotated[str, Field(max_length=100)]


@runtime_checkable
class HasToolExamples(Protocol):
    """A `GameType` that has examples for the tools' descriptions. Those of the first such game are used."""

    action_examples: str
    """Ids of its actions, worded to follow "such as"."""
    input_examples: str
    """Optional inputs of its moves, worded to follow "such as"."""


@dataclass(frozen=True, kw_only=True)
class Reply:
    """Holds a tool's answer in both forms, since some hosts show a model only the one and some only the other."""

    data: dict[str, Any]
    text: str


@dataclass(frozen=True, kw_only=True)
class Tool:
    """Describes one tool, apart from the SDK's way of describing and calling it."""

    title: str
    description: str
    arguments_model: type[BaseModel]
    level: "Level"
    """The access that a caller needs."""
    run: Callable[[Services, Any, Any], Awaitable[Reply]]
    """Takes the services, the caller and an instance of `arguments_model`, and returns the answer."""

    @property
    def is_read_only(self) -> bool:
        return self.level in ("key", "spectator")


class _GameArguments(Body):
    """The argument that every tool inside a game takes. Hosts are sent the docstring of each field."""

    id: str
    """The game's id."""


class _ActionArguments(_GameArguments):
    """The arguments of `explain`."""

    action: _ActionId


class _ActArguments(Act, _ActionArguments):
    """The arguments of `act`."""


class _SearchArguments(SearchQuery, _GameArguments):
    """The arguments of `search`."""


@cache
def build_tools(games: GameTypes, *, uses_tokens: bool) -> dict[str, Tool]:
    """Returns the six tools by name, for a server that referees these games. Some servers show no tokens."""

    async def start_game(services: Services, caller: Caller | None, request: GameRequest) -> Reply:
        answer = dict(await short_way.new_game(services, games, get_key_holder(caller), request))
        if not uses_tokens:
            del answer["token"]
        return _build_reply(answer, text.format_new_game)

    async def list_games(services: Services, caller: Caller, query: GameQuery) -> Reply:
        answer = await short_way.list_games(services, games, caller, query)
        return _build_reply(answer, text.format_game_list)

    list_description = "List the games that you have started, to pick one up again. For the next page, send `cursor`."
    if uses_tokens:
        list_description += " It needs an API key."

    action_examples = ""
    input_examples = ""
    example_game = _find_example_game(games)
    if example_game is not None:
        action_examples = f", such as {example_game.action_examples}"
        input_examples = f", such as {example_game.input_examples}"
    action_description = _ACTION_DESCRIPTION.format(action_examples=action_examples)

    return {
        "new_game": Tool(
            title="Start a game",
            description="Start a game, or a sequel. Answers with its id, how it opens and the first actions.",
            arguments_model=build_game_request(games),
            level="creator",
            run=start_game,
        ),
        "list_games": Tool(
            title="List your games",
            description=list_description,
            arguments_model=create_model("GameQuery", __base__=(build_game_query(games), Body)),
            level="key",
            run=list_games,
        ),
        "look": Tool(
            title="See where a game stands",
            description=(
                "Where was I? A recap of the game: its sheet, its people and leads, its last plays, "
                "and the open actions."
            ),
            arguments_model=_GameArguments,
            level="spectator",
            run=_look,
        ),
        "explain": Tool(
            title="Explain an action",
            description=(
                "What an action is for, every input that it takes with the options, its odds and its stakes. "
                "It changes nothing."
            ),
            arguments_model=_add_action_description(_ActionArguments, action_description),
            level="spectator",
            run=_explain,
        ),
        "act": Tool(
            title="Take an action",
            description=_ACT_DESCRIPTION.format(input_examples=input_examples),
            arguments_model=_add_action_description(_ActArguments, action_description),
            level="player",
            run=_act,
        ),
        "search": Tool(
            title="Search a game's story",
            description=(
                "Find cards and past entries by a word (`q`), "
                "or read one card whole with the entries about it (`card`). With neither, it lists the cards."
            ),
            arguments_model=_SearchArguments,
            level="spectator",
            run=_search,
        ),
    }


def _find_example_game(games: GameTypes) -> HasToolExamples | None:
    for game_type in games:
        if isinstance(game_type, HasToolExamples):
            return game_type
    return None


def _add_action_description(model: type[_ActionArguments], description: str) -> type[_ActionArguments]:
    """Makes a subclass of a model in which the field `action` has this description."""
    return create_model(model.__name__, __base__=model, action=(_ActionId, Field(description=description)))


async def _look(services: Services, caller: Caller, arguments: _GameArguments) -> Reply:
    answer = await short_way.look(services, arguments.id, caller)
    return _build_reply(answer, text.format_look)


async def _explain(services: Services, caller: Caller, arguments: _ActionArguments) -> Reply:
    answer = await short_way.explain(services, arguments.id, caller, arguments.action)
    return _build_reply(answer, text.format_explanation)


async def _act(services: Services, caller: Caller, arguments: _ActArguments) -> Reply:
    # Over HTTP these two are in the path, so the request itself does not hold them.
    fields = dict(arguments)
    game_id = fields.pop("id")
    action = fields.pop("action")
    request = Act.model_construct(**fields)
    games_before: list[Game[Any]] = []
    played, answer = await short_way.act(
        services, game_id, caller, action, request, Preconditions(), before_play=games_before.append
    )

    # A model writes many notes and cards between two plays, and would pay for the same turn after each.
    unchanged = []
    if played.entry.kind in (*NOTE_KINDS, *CARD_KINDS):
        unchanged = short_way.list_unchanged_fields(answer, games_before[-1], caller)
    return _build_reply(answer, partial(text.format_outcome, unchanged=unchanged))


async def _search(services: Services, caller: Caller, arguments: _SearchArguments) -> Reply:
    answer = await short_search.search(services, arguments.id, caller, arguments)
    return _build_reply(answer, text.format_search_results)


def _build_reply(answer: object, format_answer: Callable[[text.Answer], str]) -> Reply:
    data = json.loads(encode(answer))
    return Reply(data=data, text=format_answer(data))
