"""Oracles inside a game, rolled on its dice."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Annotated, Any

from domain.core import limits
from domain.core.access import Caller
from domain.core.errors import NotFound, Refused
from domain.core.forms import Narrowing
from domain.core.game import Game
from domain.core.inputs import Ask, InPath
from domain.core.log import Report, Telling
from domain.core.moves import MaybeSecret, Rolling
from domain.core.wording import clip, list_ids, stopped
from domain.oracles.catalogue import ORACLES, Likelihood, Oracle, consult, rolls_told
from domain.oracles.chain import roll_through
from domain.ports import UnitOfWork
from domain.services.commands import CommandContext, Decision, SharedCommand


class OracleRequest(
    MaybeSecret,
    Rolling,
    SharedCommand,
    id="oracle",
    title="Roll an oracle",
    path="/oracles/{slug}",
    operation="roll{Noun}Oracle",
    undoable=True,
):
    """Rolls a built-in oracle or one of the game's own tables, on the game's dice and into its log."""

    odds: Annotated[Likelihood | None, Ask(about="For `yes-no` only: the odds of a yes, `50-50` by default.")] = None
    oracle: Annotated[
        str, Ask(typed=False, in_path=InPath("slug", "A built-in oracle or one of the game's tables.", "mystery"))
    ]

    @classmethod
    def is_open(cls, game: Game[Any]) -> bool:
        return not game.rules.is_over(game.state)

    @classmethod
    def form_for(cls, uow: UnitOfWork, game: Game[Any], caller: Caller) -> Mapping[str, Narrowing]:
        built_in = {slug: f"{each.name} ({each.description})" for slug, each in ORACLES.items()}
        return {"oracle": built_in | dict.fromkeys(uow.tables.sizes(game.id), "This game's own table")}

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        slug, odds = self.oracle, self.odds or "50-50"
        game = context.game
        oracle = ORACLES.get(slug) or _own_oracle(context, slug)
        if game.rules.is_over(game.state):
            raise Refused("wrong-phase", "The game has ended, and the oracles are silent. Undo to play on.")
        if slug in ORACLES:
            roll, remark = consult(oracle, context.turn.dice, odds), ""
        else:
            find = cache(partial(context.uow.tables.get, game.id))
            roll, remark = roll_through(oracle.tables[0], context.turn.dice, find)
        told = stopped(clip(roll.text, 2 * limits.SENTENCE))
        report = Report(
            summary=clip(f"{oracle.name} ({rolls_told(roll)}): {told}", limits.SUMMARY - len(remark)) + remark,
            brief=f"{oracle.name}: {told}",
            oracle=roll,
            telling=Telling(heading=oracle.name, toll=told),
        )
        return Decision(game, report)


def _own_oracle(context: CommandContext[Any], slug: str) -> Oracle:
    tables, game_id = context.uow.tables, context.game.id
    table = tables.get(game_id, slug)
    if table is None:
        known = list_ids([*ORACLES, *tables.sizes(game_id)])
        raise NotFound("not-found", f"This game has no oracle of that name. In place of `{slug}`, roll one of {known}.")
    return Oracle(table.id, table.name, "", (table,))
