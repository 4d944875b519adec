"""Loads every move under `moves/`, and checks that each is complete.

A new move needs no change here. If its class lacks something, importing this module fails and says what to add.
"""

from domain.core.play.move_loading import load_moves
from domain.devils_dice.ids import sort_ids
from domain.devils_dice.moves.base import SessionMove

_ROUTE_ORDER = (
    "prologue",
    "opening",
    "face-danger",
    "compel",
    "stake-out",
    "reflect",
    "change-the-scene",
    "gather-information",
    "get-bloody",
    "sign-a-contract",
    "heart-to-heart",
    "face-to-face",
    "devils-bargain",
    "choice",
    "pay-the-price",
    "ask-the-devil",
    "ending",
    "end-fight",
    "waive",
    "edit-character",
    "edit-contract",
)
"""The order in which OpenAPI and Discord list the moves. A move that is not named here comes after these."""


def _load_session_moves() -> dict[str, type[SessionMove]]:
    unsorted = load_moves("domain.devils_dice.moves", SessionMove)
    moves = {move_id: unsorted[move_id] for move_id in sort_ids(unsorted, _ROUTE_ORDER)}
    for move in moves.values():
        move.check_declaration()
        move.register()
    for move in moves.values():
        move.check_references()
    return moves


MOVES = _load_session_moves()
