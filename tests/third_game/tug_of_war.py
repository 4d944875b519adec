"""Defines Tug of War, a whole game on one page.

To serve a game like this for real, put its file in `api/games/` and add `TugOfWar()` to the list there. It gets routes
under `/bouts`, the short way, MCP, settings, undo, a log, a journal, exports and imports without another line.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated

from domain.core.errors import RuleConflict
from domain.core.game import Rules, Situation, Standing
from domain.core.history.log import Report
from domain.core.limits import Limit
from domain.core.play.house_rules import HouseRules
from domain.core.play.moves import Move, Rolling
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext
from domain.services.moves.settings import index_moves
from schemas.game_types import GameType

GOAL = 10


# 1. The state. Every field has a default, and one is `house_rules`. An import is checked against each `Limit`.
@dataclass(frozen=True)
class Rope:
    """Holds how far the rope has been pulled."""

    paces: Annotated[int, Limit(span=range(GOAL + 1))] = 0
    """The rope has been pulled this many paces."""
    house_rules: HouseRules = field(default_factory=HouseRules)
    """The owner can restrict the bout with these."""

    def is_won(self) -> bool:
        return self.paces == GOAL

    def describe(self) -> Standing:
        return Standing(sheet=[f"You have gained {self.paces} of {GOAL} paces."])


# 2. The moves. This one becomes `POST /bouts/{id}/moves/pull`, and clients are sent its docstring.
class Pull(Rolling, Move[Rope], id="pull", title="Pull", needs="player"):
    """Rolls a die, and gains that many paces."""

    conflicts = ["already-won"]

    @classmethod
    def list_offers(cls, situation: Situation[Rope]) -> Iterator[Offer]:
        if not situation.state.is_won():
            yield cls.offer()

    def play(self, rope: Rope, turn: TurnContext) -> Result[Rope]:
        if rope.is_won():
            raise RuleConflict("already-won", "The bout is won. Start another.")
        paces = min(rope.paces + turn.dice.roll(6), GOAL)
        summary = f"You pull the rope to {paces}."
        # The summary is for whoever played, and the brief goes in the journal.
        return Result(replace(rope, paces=paces), Report(summary=summary, brief=summary))


# 3. The game. `Rules` and `GameType` list all else that a game may set.
class TugOfWar(GameType[Rope]):
    """Hands the game to the server."""

    slug = "tug-of-war"
    rules = Rules(
        kind="bout",
        name="Tug of War",
        state=Rope,
        moves=index_moves([Pull]),
        is_over=Rope.is_won,
        standing=Rope.describe,
    )
