"""The ids that the moves declare, and the order in which they are listed.

A new move needs no change here. Its ids are added when it is loaded, and come after those that are named below.
"""

from collections.abc import Iterable, Sequence
from types import NoneType
from typing import Annotated, Any, Literal, get_args

from domain.core import limits
from domain.core.limits import Limit

BOOK_ORDER = (
    "face-danger",
    "stake-out",
    "change-the-scene",
    "gather-information",
    "compel",
    "get-bloody",
    "reflect",
    "sign-a-contract",
    "heart-to-heart",
    "face-to-face",
    "devils-bargain",
    "pay-the-price",
    "ask-the-devil",
)
"""The order of the moves in the rulebook, which the moves menu follows."""


def sort_ids(ids: Iterable[str], order: Sequence[str]) -> list[str]:
    """Returns the ids that `order` names, in that order, and then the others in alphabetical order."""
    unique_ids = set(ids)
    named_ids = [name for name in order if name in unique_ids]
    return named_ids + sorted(unique_ids.difference(order))


class DeclaredIds:
    """A list of ids that is filled in as the moves are loaded.

    In a field's `Annotated` type it stands for a `Literal` of those ids. The `Literal` cannot be written out, because
    the state is defined before the moves that work on it.
    """

    def __init__(self, order: Sequence[str]) -> None:
        self._order = order
        self.ids: tuple[str, ...] = ()

    def add(self, new_id: str) -> None:
        self.ids = tuple(sort_ids([*self.ids, new_id], self._order))

    def __get_pydantic_core_schema__(self, field_type: object, handler: Any) -> object:
        """Tells the adapters' validators to accept only these ids, and OpenAPI to list them as an enum."""
        if not self.ids:
            raise RuntimeError("The moves are not loaded. Import `domain.devils_dice.rules` first.")
        literal: Any = Literal[self.ids]
        if NoneType in get_args(field_type):
            return handler.generate_schema(literal | None)
        return handler.generate_schema(literal)


ACTION_MOVES = DeclaredIds(BOOK_ORDER)
"""The moves that she may choose to roll."""
POOL_MOVES = DeclaredIds(BOOK_ORDER)
"""The moves that roll a pool of dice, which are the actions and the crises."""
FIGHT_MOVES = DeclaredIds(order=("get-bloody", "face-danger", "compel"))
"""The actions that a fight outlasts. Any other roll ends it."""
CRISIS_MOVES = DeclaredIds(order=("face-to-face", "heart-to-heart"))
"""The crises, in the order in which they must be faced."""
OWED_MOVES = DeclaredIds(order=("pay-the-price", "sign-a-contract", "change-the-scene"))
"""The moves that she can come to owe."""
CHOICE_KINDS = DeclaredIds(order=("danger", "scene", "blows", "rolled-price", "named-price", "favour", "night-out"))
"""The kinds of choice that a move can open."""

_ID_LIMIT = Limit(length=limits.NAME)

ActionMove = Annotated[str, ACTION_MOVES, _ID_LIMIT]
OptionalActionMove = Annotated[str | None, ACTION_MOVES, _ID_LIMIT]
PoolMove = Annotated[str, POOL_MOVES, _ID_LIMIT]
OwedMove = Annotated[str, OWED_MOVES, _ID_LIMIT]
ChoiceKind = Annotated[str, CHOICE_KINDS, _ID_LIMIT]
