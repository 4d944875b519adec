"""Oracles inside a game: rolled on its dice, and the tables that it brings itself."""

from dataclasses import replace
from typing import Any

from domain import limits
from domain.errors import NotFound, Refused, game_full
from domain.game import S
from domain.log import Report, Telling
from domain.oracles.catalogue import ORACLES, Likelihood, Oracle, consult, rolls_told
from domain.oracles.tables import Table
from domain.play import Decision, Sitting
from domain.ports import Records
from domain.wording import counted, listed, stopped


def roll_oracle(sitting: Sitting[S], slug: str, odds: Likelihood) -> Decision[S]:
    game = sitting.game
    oracle = ORACLES.get(slug) or _own_oracle(sitting, slug)
    if game.rules.is_over(game.state):
        raise Refused("wrong-phase", "The game has ended, and the oracles are silent. Undo to play on.")
    roll = consult(oracle, sitting.turn.dice, odds)
    told = stopped(roll.text)
    report = Report(
        summary=f"{oracle.name} ({rolls_told(roll)}): {told}",
        brief=f"{oracle.name}: {told}",
        oracle=roll,
        telling=Telling(heading=oracle.name, toll=told),
    )
    return Decision(game, report)


def own_table(records: Records, game_id: str, slug: str) -> Table:
    table = records.tables.get(game_id, slug)
    if table is None:
        raise NotFound("not-found", f"This game has no table “{slug}”. PUT one first.")
    return table


def put_table(sitting: Sitting[S], table: Table) -> Decision[S]:
    game, tables = sitting.game, sitting.records.tables
    _refuse_built_in(table.id)
    sizes = tables.sizes(game.id)
    if table.id not in sizes and len(sizes) >= limits.OF_EACH:
        raise game_full(f"it has {limits.OF_EACH} tables. Remove one first")
    size = tables.put(game.id, table)
    game = replace(game, size=game.size + size - sizes.get(table.id, 0))
    # The entry holds the rows too, so that a table that is replaced can be got back.
    if not game.has_room_for(size):
        raise game_full("this table would take it past 32 MiB")
    summary = f"The table “{table.name}” is ready: {counted(len(table.rows), 'row')} on a d{table.die}."
    return Decision(game, Report(summary=summary))


def remove_table(sitting: Sitting[S], slug: str) -> Decision[S]:
    game, records = sitting.game, sitting.records
    _refuse_built_in(slug)
    table = own_table(records, game.id, slug)
    size = records.tables.sizes(game.id)[slug]
    records.tables.remove(game.id, slug)
    return Decision(replace(game, size=game.size - size), Report(summary=f"The table “{table.name}” is removed."))


def _own_oracle(sitting: Sitting[Any], slug: str) -> Oracle:
    tables, game_id = sitting.records.tables, sitting.game.id
    table = tables.get(game_id, slug)
    if table is None:
        known = listed([*ORACLES, *tables.sizes(game_id)])
        raise NotFound("not-found", f"There is no oracle “{slug}”. This game has {known}.")
    return Oracle(table.id, table.name, "", (table,))


def _refuse_built_in(slug: str) -> None:
    if slug in ORACLES:
        raise Refused("built-in-table", f"“{slug}” is a built-in oracle, which no game can change. Pick another slug.")
