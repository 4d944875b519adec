"""A kind of game on the wire: all that the shared routes need to serve it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from domain.core.access import Caller
from domain.core.game import Game, Rules
from domain.core.moves import MaybeSecret, Rolling
from domain.core.turns import S
from domain.services.lifecycle import NewGame
from schemas.answers import Action, You


@dataclass(frozen=True, kw_only=True)
class Shapes:
    """A game's own dataclasses for the shared answers, so that each has a name of its own in OpenAPI."""

    view: type[Any]
    saved: type[Any]
    answer: type[Any]
    created: type[Any]
    games: type[Any]
    log: type[Any]
    export: type[Any]


@dataclass(frozen=True, kw_only=True)
class GameType(Generic[S]):
    rules: Rules[S]
    shapes: Shapes
    new: type[NewGame[S]]
    public: Callable[[S, bool], dict[str, Any]]
    """The state's fields as a view shows them, derived ones included, to the owner or to anyone else."""
    state_of: Callable[[Any, Any], S]
    """From an export's saved view and its engine."""
    derived: Callable[[Any], dict[str, Any]]
    """A saved view's derived facts by pointer, less their wording, which a release may change."""
    slug: str
    """The game's name, where one route serves every kind."""
    tag: str
    """Its heading in OpenAPI."""

    @property
    def noun(self) -> str:
        return self.rules.kind

    @cached_property
    def base(self) -> str:
        return f"/{self.noun}s"

    def saved(self, game: Game[S], caller: Caller) -> Any:
        return self.shapes.saved(
            game.id, game.version, game.title, game.commitment, **self.public(game.state, caller.role == "owner")
        )

    def view(self, game: Game[S], caller: Caller) -> Any:
        return self.shapes.view(
            game.id,
            game.version,
            game.title,
            game.commitment,
            **self.public(game.state, caller.role == "owner"),
            you=You(caller.role, caller.characters, caller.id),
            external_id=game.external_id,
            undo_seq=game.last_play,
            redo_seq=game.redo_seq,
            next=self.actions(game, caller),
        )

    def actions(self, game: Game[S], caller: Caller) -> list[Action]:
        root, actions = f"{self.base}/{game.id}", []
        for each in game.offers(caller):
            operation, path, rolls, may_be_secret = self._routes[each.id.partition(":")[0]]
            actions.append(
                Action(
                    each.id,
                    each.label,
                    operation,
                    "POST",
                    root + path,
                    each.body,
                    each.inputs,
                    each.pool,
                    rolls and each.rolls,
                    each.warning,
                    may_be_secret,
                )
            )
        return actions

    @cached_property
    def _routes(self) -> dict[str, tuple[str, str, bool, bool]]:
        return {
            slug: (move.spec.operation, move.spec.path or "", issubclass(move, Rolling), issubclass(move, MaybeSecret))
            for slug, move in self.rules.moves.items()
        }
