"""A game and its entries as answers, whichever adapter asks."""

from collections.abc import Iterable
from typing import Any

from domain.core.access import Caller
from domain.core.game import Game
from domain.core.log import Entry
from domain.services.lifecycle import Created
from schemas.codec import dumped
from schemas.game_types import GameType
from schemas.games import GAME_TYPES


def type_of(game: Game[Any]) -> GameType[Any]:
    return GAME_TYPES[game.rules.kind]


def view_of(game: Game[Any], caller: Caller) -> Any:
    return type_of(game).view(game, caller)


def answer_of(game: Game[Any], entry: Entry, caller: Caller) -> Any:
    """What a command answers, and what a stream's event holds."""
    return type_of(game).shapes.answer(entry, view_of(game, caller))


def created_answer(created: Created[Any]) -> Any:
    game, entry = created.played.game, created.played.entry
    return type_of(game).shapes.created(entry, view_of(game, Caller(entry.actor.id, "owner")), created.token)


def joined(items: Iterable[Any]) -> bytes:
    """A part of a JSON list that is too long to build whole."""
    return b",".join(map(dumped, items))
