"""Defines the move that rolls an oracle inside a game, on the game's own dice."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Annotated

from domain.core import limits
from domain.core.access import Caller
from domain.core.chance.tables import OracleRoll
from domain.core.errors import NotFound, RuleConflict
from domain.core.game import AnyGame
from domain.core.history.log import Report, Telling
from domain.core.play.forms import Narrowing
from domain.core.play.inputs import Ask, InPath
from domain.core.play.moves import MaybeSecret, Rolling
from domain.core.play.turns import S
from domain.core.text.wording import add_full_stop, clip, join_sentences, list_ids
from domain.oracles.catalogue import ORACLES, Likelihood, Oracle, consult, describe_rolls
from domain.oracles.chain import roll_through
from domain.ports import UnitOfWork
from domain.services.commands import CommandContext, Decision, SharedCommand
from domain.services.moves.undo import advise_undo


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
    """Rolls a built-in oracle or one of the game's own tables with the game's dice, and logs the result."""

    conflicts = ["wrong-phase"]
    fills = ("oracle",)

    odds: Annotated[Likelihood | None, Ask(about="For `yes-no` only: the odds of a yes, `50-50` by default.")] = None
    """This says how likely a yes is, and is `50-50` by default. Only the `yes-no` oracle uses it."""
    oracle: Annotated[
        str, Ask(typed=False, in_path=InPath("slug", "Name a built-in oracle or one of your tables.", "mystery"))
    ]

    @classmethod
    def is_open(cls, game: AnyGame) -> bool:
        return not game.rules.is_over(game.state)

    @classmethod
    def load_narrowings(cls, uow: UnitOfWork, game: AnyGame, caller: Caller) -> Mapping[str, Narrowing]:
        labels = {slug: f"{oracle.name} ({oracle.description})" for slug, oracle in ORACLES.items()}
        for slug in uow.tables.load_sizes(game.id):
            labels[slug] = "This game's own table"
        return {"oracle": labels}

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        oracle = _get_oracle(context, self.oracle)
        if not self.is_open(context.game):
            detail = join_sentences("The game has ended, so you can no longer roll its oracles.", advise_undo(context))
            raise RuleConflict("wrong-phase", detail)

        roll, remark = self._roll(context, oracle)
        answer = add_full_stop(clip(roll.text, 2 * limits.SENTENCE))
        summary = clip(f"{oracle.name} ({describe_rolls(roll)}): {answer}", limits.SUMMARY - len(remark))
        report = Report(
            summary=summary + remark,
            brief=f"{oracle.name}: {answer}",
            oracle=roll,
            telling=Telling(heading=oracle.name, toll=answer),
        )
        return Decision(game=context.game, report=report)

    def _roll(self, context: CommandContext[S], oracle: Oracle) -> tuple[OracleRoll, str]:
        """Returns the roll, and any remark about the other tables that a row of the game's own table leads to."""
        dice = context.turn.dice
        if self.oracle in ORACLES:
            return consult(oracle, dice, self.odds or "50-50"), ""
        find_table = cache(partial(context.uow.tables.get, context.game.id))
        return roll_through(oracle.tables[0], dice, find_table)


def _get_oracle(context: CommandContext[S], slug: str) -> Oracle:
    """Returns a built-in oracle, or else one that is made of the game's own table of this slug."""
    if slug in ORACLES:
        return ORACLES[slug]
    tables = context.uow.tables
    table = tables.get(context.game.id, slug)
    if table is None:
        slugs = list_ids([*ORACLES, *tables.load_sizes(context.game.id)])
        raise NotFound("not-found", f"This game has no oracle of that name. In place of `{slug}`, roll one of {slugs}.")
    return Oracle(id=table.id, name=table.name, description="", tables=(table,))
