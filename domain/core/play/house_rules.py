"""Defines the house rules that every game has, and the inputs that change them.

A game adds rules of its own by subclassing both classes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Literal, Protocol, cast

from domain.core.access import Caller
from domain.core.errors import Forbidden
from domain.core.play.inputs import Ask, Inputs
from domain.core.play.turns import S
from domain.core.text.wording import join_sentences

Who = Literal["players", "owner", "nobody"]


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """House rules say how this table plays. The owner sets them."""

    advice_when_refused: ClassVar[Mapping[str, str]] = {
        "entered_dice": "Let the server roll. To do so, leave `dice` out."
    }
    """What someone can do instead, by the house rule that has refused them."""

    entered_dice: Who = "players"
    """This says who may send `dice` that they rolled by hand. `players` includes the owner. The guided prologue of
    Devil's Dice is exempt."""
    undo: Who = "players"
    """This says who may undo and redo. `players` includes the owner."""

    def allows(self, caller: Caller, key: str) -> bool:
        """Says whether the house rule of this name lets the caller act."""
        return self._get_who(key) in ("players", caller.role)

    def require(self, caller: Caller, key: str) -> None:
        """Raises `Forbidden` unless the house rule of this name lets the caller act."""
        if self.allows(caller, key):
            return
        who = "only the owner"
        if self._get_who(key) == "nobody":
            who = "nobody"
        reason = f"This game's house rule on {key.replace('_', ' ')} says that {who} may do this."
        raise Forbidden("house-rule", join_sentences(reason, self.advice_when_refused.get(key)))

    def _get_who(self, key: str) -> Who:
        who: Who = getattr(self, key)
        return who


class HouseRulesEdit(Inputs):
    """This changes a game's house rules. Only the keys that are sent change."""

    entered_dice: Annotated[
        Who | None,
        Ask(
            about="This says who may send `dice` that they rolled by hand. A new game has `players`, which includes "
            "the owner."
        ),
    ] = None
    undo: Annotated[
        Who | None, Ask(about="This says who may undo and redo. A new game has `players`, which includes the owner.")
    ] = None


class _HasHouseRules(Protocol):
    """Describes the state of any game. `Rules` checks that a state has this field."""

    house_rules: HouseRules


def get_house_rules(state: object) -> HouseRules:
    """Returns the house rules in the state of a game of any kind."""
    return cast(_HasHouseRules, state).house_rules


def apply_house_rules(state: S, move: Inputs) -> S:
    """Returns the state with the changes in the move's `house_rules` input, if it was sent one."""
    edit: HouseRulesEdit | None = move.get_given().get("house_rules")
    if edit is None:
        return state
    house_rules = replace(get_house_rules(state), **edit.get_given())
    return cast(S, replace(cast(Any, state), house_rules=house_rules))
