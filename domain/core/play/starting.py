"""Defines the move that starts a game."""

from typing import Annotated, Any

from domain.core import limits
from domain.core.history.log import Report
from domain.core.play.house_rules import HouseRulesEdit
from domain.core.play.inputs import Ask
from domain.core.play.moves import Move, Narrated
from domain.core.play.turns import Result, S, TurnContext


class NewGame(Narrated, Move[S], needs="player", listed=None, undoable=False):
    """This is the base class of the move that starts a game.

    A subclass must declare the input `house_rules`, whose type is the game's own. Those rules are put in the state
    before the move is played.
    """

    fills = ("commitment", "seed_chosen")

    title: Annotated[
        str | None,
        Ask(
            length=limits.NAME,
            typed=True,
            blank=True,
            about="People see the game under this title, such as at the head of its journal. A game need not have one.",
        ),
    ] = None
    external_id: Annotated[
        str | None,
        Ask(
            length=limits.NAME,
            typed=False,
            about="Give the game an id of your own, such as that of a chat channel. It needs an API key, and must "
            "be unique among that key's games.",
        ),
    ] = None
    seed: Annotated[
        str | None,
        Ask(
            typed=False,
            reads_as="seed",
            about="The same seed gives the same dice, which is useful in tests. It has at most 64 bytes of UTF-8. "
            "By default the seed is random and secret.",
        ),
    ] = None

    def set_up(self, state: S, /) -> S:
        """Takes a state of nothing but defaults, and returns the one that the log begins from."""
        return state

    def play(self, state: S, turn: TurnContext, /) -> Result[S]:
        return Result(state, Report(summary="The game begins."))


class StandardStart(NewGame[Any], id="start", title="Start a game"):
    """Starts a game. Keep the `token` in the answer: it is shown only once."""

    example = {"title": "Friday night"}

    house_rules: Annotated[
        HouseRulesEdit | None, Ask(about="Send any house rules that should differ from the usual ones.")
    ] = None


class Sequel(NewGame[S], logged_as="start"):
    """This is the base class of the move that starts a game from where an earlier one stands.

    The cards and the tables are copied for it. It takes no house rules, since it keeps those of the earlier game.
    """

    def carry_over(self, first: S, first_id: str, /) -> Result[S]:
        """Takes the state and the id of the earlier game, and returns the sequel's state, or raises a `Refusal`."""
        raise NotImplementedError
