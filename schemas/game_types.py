"""Defines a kind of game as the adapters see it, and the list of the kinds that a server referees."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic

from domain.core.access import Caller
from domain.core.game import Game, Rules
from domain.core.history.log import Entry
from domain.core.play.moves import DeclarationError, MaybeSecret, Move, Rolling
from domain.core.play.turns import S
from domain.services.hosting.lifecycle import Created
from schemas.actions import Action, You
from schemas.openapi import Group, OptionSet
from schemas.shapes import ENGINE, SavedGame, build_shapes, list_field_names

_COUNTS_IN_WORDS = {1: "a tabletop game", 2: "two tabletop games", 3: "three tabletop games"}


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """Holds an MCP prompt, which asks a model to run a game."""

    description: str
    text: str


@dataclass(frozen=True, kw_only=True)
class _MoveRoute:
    """Holds what every action of one move has in common. It is worked out once, since every answer lists actions."""

    operation: str
    path: str
    rolls: bool
    may_be_secret: bool


class GameType(Generic[S]):
    """A subclass declares one kind of game, and an instance of it goes in the list in `api/games/__init__.py`.

    It must set `slug` and `rules`. It may also have two methods that only an adapter knows the types of:
    `load_router` (see `api.http.routing.HasRoutes`) and `load_chat` (see `api.discord.chat.HasChat`).
    """

    slug: str
    """This names the game where one route serves every kind, as in `POST /games`."""
    rules: Rules[S]

    saved: type[SavedGame] | None = None
    """This says how the state is shown and exported. By default every field but `engine` is shown as it is stored."""
    forbidden_when_strict: Sequence[str] = ("entered_dice", "undo")
    """The short way sets these house rules to `nobody` in a strict game."""

    groups: Sequence[Group] = ()
    """OpenAPI sorts the game's own operations into these groups. By default they are all in one."""
    option_sets: Sequence[OptionSet] = ()
    """OpenAPI gives each of these sets of options a named schema."""
    blurb: str | None = None
    """These few words complete the sentence "This game is …"."""
    credit: str | None = None
    """This sentence about the game's authors goes in the introduction in OpenAPI."""
    voice: str | None = None
    """These few words complete the sentence "Write as …", for a model that keeps the journal."""
    prompt: Prompt | None = None

    def __init__(self) -> None:
        if not hasattr(self, "slug") or not hasattr(self, "rules"):
            raise DeclarationError(f"{type(self).__name__} needs both a `slug` and its `rules`.")
        self.noun = self.rules.kind
        self.base = f"/{self.noun}s"
        """All of the game's routes are under this path."""
        self.shapes = build_shapes(self.rules, self.saved)
        header_names = list_field_names(SavedGame)
        self._public_names = [name for name in list_field_names(self.shapes.saved) if name not in header_names]
        self._state_names = list_field_names(self.rules.state)
        self._move_routes = {move_id: self._build_move_route(move) for move_id, move in self.rules.moves.items()}

    def __reduce__(self) -> tuple[Callable[..., object], tuple[type]]:
        """Pickles the game as its class, which a worker process imports. Its shapes have no names to import."""
        return _instantiate_once, (type(self),)

    def fill_in(self, template: str) -> str:
        """Puts the game's noun in place of `{noun}` and `{Noun}` in an operation id or a summary."""
        return template.format(noun=self.noun, Noun=self.noun.title())

    def show_state(self, state: S, *, is_owner: bool) -> dict[str, Any]:
        """Returns, by name, the fields that a view takes from the state."""
        converted = self.shapes.saved.convert_from_state(state, is_owner=is_owner)
        return _gather_fields(self._public_names, converted, state)

    def restore_state(self, saved: SavedGame, engine: object) -> S:
        """Rebuilds the state from the two parts of an export. `engine` is ignored if the state has none."""
        converted = saved.convert_to_state()
        converted[ENGINE] = engine
        return self.rules.state(**_gather_fields(self._state_names, converted, saved))

    def build_saved(self, game: Game[S], caller: Caller) -> SavedGame:
        """Builds the part of the caller's view that an export holds."""
        values = self.show_state(game.state, is_owner=caller.role == "owner")
        return self.shapes.saved(
            id=game.id, version=game.version, title=game.title, commitment=game.commitment, **values
        )

    def build_view(self, game: Game[S], caller: Caller) -> SavedGame:
        """Builds the game as the caller sees it, with what they may do next."""
        values = self.show_state(game.state, is_owner=caller.role == "owner")
        values["undo_seq"] = game.last_play
        values["redo_seq"] = game.redo_seq
        values["external_id"] = game.external_id
        values["you"] = You(role=caller.role, characters=caller.characters, id=caller.id)
        values["next"] = self.list_actions(game, caller)
        return self.shapes.view(
            id=game.id, version=game.version, title=game.title, commitment=game.commitment, **values
        )

    def build_answer(self, game: Game[S], entry: Entry, caller: Caller) -> dict[str, object]:
        """Builds the answer to a command, which `schemas.answers` describes for OpenAPI."""
        return {"entry": entry, self.noun: self.build_view(game, caller)}

    def build_first_answer(self, created: Created[S]) -> dict[str, object]:
        """Builds the answer to starting or importing a game. The token comes first, where a person can find it."""
        entry = created.played.entry
        owner = Caller(id=entry.actor.id, role="owner")
        return {"token": created.token, **self.build_answer(created.played.game, entry, owner)}

    def list_actions(self, game: Game[S], caller: Caller) -> list[Action]:
        """Lists the caller's `next`: each of the game's offers, with the route that takes it."""
        game_path = f"{self.base}/{game.id}"
        actions = []
        for offer in game.list_offers(caller):
            move_id = offer.id.partition(":")[0]
            route = self._move_routes[move_id]
            action = Action(
                id=offer.id,
                label=offer.label,
                operation=route.operation,
                method="POST",
                path=game_path + route.path,
                body=offer.body,
                inputs=offer.inputs,
                pool=offer.pool,
                rolls=route.rolls and offer.rolls,
                warning=offer.warning,
                may_be_secret=route.may_be_secret,
            )
            actions.append(action)
        return actions

    def _build_move_route(self, move: type[Move[S]]) -> _MoveRoute:
        return _MoveRoute(
            operation=self.fill_in(move.spec.operation),
            path=move.spec.path or "",
            rolls=issubclass(move, Rolling),
            may_be_secret=issubclass(move, MaybeSecret),
        )


class GameTypes:
    """Holds the kinds of game that one server referees, in the order in which its documents list them."""

    def __init__(self, game_types: Iterable[GameType[Any]]) -> None:
        self.by_noun: dict[str, GameType[Any]] = {}
        self.by_slug: dict[str, GameType[Any]] = {}
        self.by_base: dict[str, GameType[Any]] = {}
        for game_type in game_types:
            if game_type.noun in self.by_noun or game_type.slug in self.by_slug:
                raise DeclarationError(f"{game_type.rules.name} needs a `kind` and a `slug` that no other game has.")
            self.by_noun[game_type.noun] = game_type
            self.by_slug[game_type.slug] = game_type
            self.by_base[game_type.base] = game_type

    def __iter__(self) -> Iterator[GameType[Any]]:
        return iter(self.by_noun.values())

    @property
    def first(self) -> GameType[Any]:
        """Returns the game that examples use."""
        return next(iter(self))

    def describe_count(self) -> str:
        """Says how many games there are, as in "two tabletop games"."""
        return _COUNTS_IN_WORDS.get(len(self.by_noun), "several tabletop games")

    def get_type_of(self, game: Game[S]) -> GameType[S]:
        """Returns the kind of game that a stored game is."""
        return self.by_noun[game.rules.kind]


def _gather_fields(names: Iterable[str], converted: dict[str, object], source: object) -> dict[str, Any]:
    """Takes each field from `converted` if it is there, and otherwise from the source's field of the same name."""
    values = {}
    for name in names:
        if name in converted:
            values[name] = converted[name]
        else:
            values[name] = getattr(source, name)
    return values


@cache
def _instantiate_once(game_class: type) -> object:
    """Keeps one instance in each worker process, so that what is cached for a game lasts from one job to the next."""
    return game_class()
