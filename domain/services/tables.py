"""Oracles inside a game: rolled on its dice, and the tables that it brings itself."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from domain.core import limits
from domain.core.errors import NotFound, Refused, game_full
from domain.core.game import Game, S
from domain.core.log import Report, Telling
from domain.core.tables import Table
from domain.core.wording import clip, counted, listed, sentences, stopped
from domain.oracles.catalogue import ORACLES, Likelihood, Oracle, consult, rolls_told
from domain.oracles.chain import roll_through
from domain.oracles.slugs import placed
from domain.ports import UnitOfWork
from domain.services.play import CommandContext, Decision


def roll_oracle(context: CommandContext[S], slug: str, odds: Likelihood) -> Decision[S]:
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


def own_table(uow: UnitOfWork, game_id: str, slug: str) -> Table:
    table = uow.tables.get(game_id, slug)
    if table is None:
        raise NotFound("not-found", f"This game has no table “{slug}”. PUT one first.")
    return table


def put_table(context: CommandContext[S], table: Table) -> Decision[S]:
    return Decision(_stored(context, [table], copies=1), Report(summary=_ready([table])))


def add_tables(context: CommandContext[S], found: Sequence[Table]) -> Decision[S]:
    """They come with their chances, which are slow to work out."""
    names = context.uow.tables.names(context.game.id)
    tables = placed(found, names)
    replaced = [f"“{table.name}”" for table in tables if table.id in names]
    replacing = f"This replaces the earlier {clip(listed(replaced), 300)}." if replaced else None
    report = Report(summary=sentences(clip(_ready(tables), 650), replacing), tables=tuple(tables))
    return Decision(_stored(context, tables, copies=3), report, {"slugs": [table.id for table in tables]})


def remove_table(context: CommandContext[S], slug: str) -> Decision[S]:
    game, uow = context.game, context.uow
    _refuse_built_in(slug)
    table = own_table(uow, game.id, slug)
    size = uow.tables.sizes(game.id)[slug]
    uow.tables.remove(game.id, slug)
    return Decision(replace(game, size=game.size - size), Report(summary=f"The table “{table.name}” is removed."))


def _stored(context: CommandContext[S], added: Sequence[Table], copies: int) -> Game[S]:
    """The entry holds the rows too, so that a table that is replaced can be got back: `copies` is the room for that."""
    game, tables = context.game, context.uow.tables
    for table in added:
        _refuse_built_in(table.id)
    sizes = tables.sizes(game.id)
    if len({*sizes, *(table.id for table in added)}) > limits.TABLES:
        raise game_full(f"it has {len(sizes)} tables, and holds {limits.TABLES} at most. Remove some first")
    size = sum(tables.put(game.id, table, context.turn.seq) for table in added)
    game = replace(game, size=game.size + size - sum(sizes.get(table.id, 0) for table in added))
    if not game.has_room_for(copies * size):
        raise game_full("this table would take it past 32 MiB")
    return game


def _ready(tables: Sequence[Table]) -> str:
    if len(tables) > 1:
        return f"{len(tables)} tables are ready: {listed(f'“{table.name}”' for table in tables)}."
    name, rows, dice = tables[0].name, counted(len(tables[0].rows), "row"), tables[0].throw.notation
    return f"The table “{name}” is ready: {rows} on {'a ' if dice.startswith('d') else ''}{dice}."


def _own_oracle(context: CommandContext[Any], slug: str) -> Oracle:
    tables, game_id = context.uow.tables, context.game.id
    table = tables.get(game_id, slug)
    if table is None:
        known = listed([*ORACLES, *tables.sizes(game_id)])
        raise NotFound("not-found", f"There is no oracle “{slug}”. This game has {known}.")
    return Oracle(table.id, table.name, "", (table,))


def _refuse_built_in(slug: str) -> None:
    if slug in ORACLES:
        raise Refused("built-in-table", f"“{slug}” is a built-in oracle, which no game can change. Pick another slug.")
