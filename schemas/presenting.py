"""A game and its entries as answers, whichever adapter asks."""

from collections.abc import Iterable
from typing import Any

from domain.access import Caller
from domain.game import Game
from domain.lifecycle import Founded
from domain.log import Entry
from schemas.codec import dumped
from schemas.games import KINDS
from schemas.kinds import Kind

__all__ = ["answer_of", "created", "joined", "kind_of", "view_of"]


def kind_of(game: Game[Any]) -> Kind[Any]:
    return KINDS[game.rules.kind]


def view_of(game: Game[Any], caller: Caller) -> Any:
    return kind_of(game).view(game, caller)


def answer_of(game: Game[Any], entry: Entry, caller: Caller) -> Any:
    """What a command answers, and what a stream's event holds."""
    return kind_of(game).shapes.answer(entry, view_of(game, caller))


def created(founded: Founded[Any]) -> Any:
    game, entry = founded.played.game, founded.played.entry
    return kind_of(game).shapes.created(entry, view_of(game, Caller(entry.actor.id, "owner")), founded.token)


def joined(items: Iterable[Any]) -> bytes:
    """A part of a JSON list that is too long to build whole."""
    return b",".join(map(dumped, items))
