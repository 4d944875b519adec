"""No two classes that the OpenAPI document publishes may have the same name.

If two did, pydantic would rename both schemas, or one would replace the other, and generated clients would break. If a
new game fails this test, rename the new class: the name of the older one is public.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from types import GenericAlias

import pytest
from pydantic import TypeAdapter

from api.app import create_app
from api.games import GAMES
from api.http.openapi.document import list_route_types
from api.http.openapi.schemas import UNKNOWN_TO_FASTAPI
from api.runtime.settings import Settings
from domain.core.game import Rules
from domain.core.play.moves import Move
from domain.services.moves.settings import index_moves
from schemas.game_types import GameType, GameTypes
from tests.third_game.tug_of_war import Rope


def list_request_and_answer_types(games):
    """Lists the type of every body and every answer of a server that referees these games."""
    return [UNKNOWN_TO_FASTAPI, *list_route_types(create_app(Settings.model_construct(), games))]


def find_classes(schema):
    """Yields each class that a pydantic core schema refers to, at any depth."""
    if isinstance(schema, dict):
        if isinstance(schema.get("cls"), type):
            yield schema["cls"]
        yield from find_classes(list(schema.values()))
    elif isinstance(schema, list | tuple):
        for part in schema:
            yield from find_classes(part)


def find_clashes(games):
    """Returns each schema name that is used more than once, with the modules that use it."""
    all_types = GenericAlias(tuple, tuple(list_request_and_answer_types(games)))
    modules_by_name = defaultdict(list)
    for published_class in set(find_classes(TypeAdapter(all_types).core_schema)):
        modules_by_name[published_class.__name__].append(published_class.__module__)
    return {name: sorted(modules) for name, modules in modules_by_name.items() if len(modules) > 1}


def test_no_two_published_classes_share_a_name():
    clashes = find_clashes(GAMES)
    assert not clashes, f"OpenAPI cannot publish two classes under one name. Rename the newer of each: {clashes}"


@dataclass(frozen=True)
class Clock:
    """Has the name of a part of another game's answer."""

    is_running: bool = False


@dataclass(frozen=True)
class TimedRope(Rope):
    clock: Clock = field(default_factory=Clock)


class Reflect(Move[TimedRope], id="ponder", title="Ponder", needs="player"):
    """Has the name of another game's request."""


class Dossier(Move[TimedRope], id="scout-ahead", title="Scout ahead", needs="player"):
    """Is a request with the name of a shared answer."""


class ClashingGame(GameType[TimedRope]):
    slug = "clashing"
    rules = Rules(kind="heat", name="Clashing", state=TimedRope, moves=index_moves([Reflect, Dossier]))


@pytest.mark.parametrize("name", ["Clock", "Reflect", "Dossier"])
def test_a_clash_is_found_with_both_of_its_modules(clashes_of_a_new_game, name):
    other_module, new_module = clashes_of_a_new_game[name]
    assert other_module.startswith(("domain.", "schemas."))
    assert new_module == __name__


@pytest.fixture(scope="module")
def clashes_of_a_new_game():
    return find_clashes(GameTypes([*GAMES, ClashingGame()]))
