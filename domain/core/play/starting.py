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

    title: Annotated[str | None, Ask(length=limits.NAME, typed=True, blank=True)] = None
    external_id: Annotated[
        str | None,
        Ask(
            length=limits.NAME,
            typed=False,
            about="Your own name for this game, such as a channel's id. It needs an API key, and is unique under "
            "that key.",
        ),
    ] = None
    seed: Annotated[
        str | None,
        Ask(
            typed=False,
            reads_as="seed",
            about="Makes the dice repeatable: at most 64 bytes of UTF-8. By default the seed is random and secret.",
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

    house_rules: Annotated[HouseRulesEdit | None, Ask()] = None
