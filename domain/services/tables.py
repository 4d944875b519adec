"""The tables that a game brings itself."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from domain.core import limits
from domain.core.errors import NotFound, Refused, game_full
from domain.core.game import Game
from domain.core.inputs import Ask, InPath
from domain.core.log import Report
from domain.core.tables import Table
from domain.core.turns import S
from domain.core.wording import clip, counted, listed, sentences
from domain.oracles.catalogue import ORACLES
from domain.ports import Services, UnitOfWork
from domain.services.commands import CommandContext, Decision, SharedCommand


class TableRemoval(
    SharedCommand,
    id="remove-table",
    title="Remove a table",
    method="DELETE",
    path="/tables/{slug}",
    operation="remove{Noun}Table",
    needs="owner",
    listed=None,
    when_full="for-a-while",
):
    """The owner still sees its rows in the log. Undo passes over it."""

    slug: Annotated[str, Ask(typed=False, in_path=InPath("slug", "The table's id, by which it is rolled.", "weather"))]

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        game, uow = context.game, context.uow
        _refuse_built_in(self.slug)
        table = _own_table(uow, game.id, self.slug)
        size = uow.tables.sizes(game.id)[self.slug]
        uow.tables.remove(game.id, self.slug)
        return Decision(replace(game, size=game.size - size), Report(summary=f"The table “{table.name}” is removed."))


async def table_of(services: Services, game_id: str, slug: str) -> Table:
    return await services.repository.read(lambda uow: _own_table(uow, game_id, slug))


async def names_of(services: Services, game_id: str) -> Mapping[str, str]:
    """By slug."""
    return await services.repository.read(lambda uow: uow.tables.names(game_id))


async def tables_of(services: Services, game_id: str) -> AsyncIterator[list[Table]]:
    def read(slug: str, uow: UnitOfWork) -> list[Table]:
        table = uow.tables.get(game_id, slug)
        return [table] if table else []

    for slug in await services.repository.read(lambda uow: uow.tables.sizes(game_id)):
        yield await services.repository.read(partial(read, slug))


def put_table(context: CommandContext[S], table: Table, passed_over: int) -> Decision[S]:
    summary = sentences(_ready([table]), _lines_left(passed_over))
    return Decision(_stored(context, [table], copies=1), Report(summary=summary))


def add_tables(context: CommandContext[S], tables: Sequence[Table], passed_over: int) -> Decision[S]:
    """They come with their chances, which are slow to work out."""
    names = context.uow.tables.names(context.game.id)
    replaced = [f"“{table.name}”" for table in tables if table.id in names]
    replacing = f"This replaces the earlier {clip(listed(replaced), 300)}." if replaced else None
    report = Report(
        summary=sentences(clip(_ready(tables), 600), replacing, _lines_left(passed_over)), tables=tuple(tables)
    )
    return Decision(_stored(context, tables, copies=3), report, {"slugs": [table.id for table in tables]})


def _lines_left(count: int) -> str | None:
    return f"{counted(count, 'line')} of the file {'was' if count == 1 else 'were'} passed over." if count else None


def _own_table(uow: UnitOfWork, game_id: str, slug: str) -> Table:
    table = uow.tables.get(game_id, slug)
    if table is None:
        raise NotFound("not-found", f"This game has no such table. `PUT` one at `{slug}` first.")
    return table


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


def _refuse_built_in(slug: str) -> None:
    if slug in ORACLES:
        raise Refused(
            "built-in-table",
            f"“{ORACLES[slug].name}” is a built-in oracle, which no game can change. Give your table another name. "
            f"Its slug cannot be `{slug}`.",
        )
