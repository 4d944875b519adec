"""Adds, removes and reads a game's own oracle tables.

The moves that add tables are declared in `api.table_files`, which reads the uploaded file, and they call this module.
"""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from domain.core import limits
from domain.core.chance.tables import Table
from domain.core.errors import NotFound, RuleConflict, make_game_full_error
from domain.core.game import Game
from domain.core.history.log import Report
from domain.core.play.inputs import Ask, InPath
from domain.core.play.turns import S
from domain.core.text.wording import clip, format_count, format_list, join_sentences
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
    """Removes one of the game's own tables. The owner can still see its rows in the log. Undo skips this change."""

    conflicts = ["built-in-table"]

    slug: Annotated[str, Ask(typed=False, in_path=InPath("slug", "Give the table's `id`.", "weather"))]

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        game = context.game
        tables = context.uow.tables
        _require_not_built_in(self.slug)
        table = _get_table(context.uow, game.id, self.slug)
        size = tables.load_sizes(game.id)[self.slug]
        tables.remove(game.id, self.slug)
        report = Report(summary=f"The table “{table.name}” is removed.")
        return Decision(game=replace(game, size=game.size - size), report=report)


async def load_table(services: Services, game_id: str, slug: str) -> Table:
    """Loads one of a game's own tables, or raises `NotFound`."""
    return await services.repository.read(lambda uow: _get_table(uow, game_id, slug))


async def load_table_names(services: Services, game_id: str) -> Mapping[str, str]:
    """Returns the name of each of a game's own tables, by slug."""
    return await services.repository.read(lambda uow: uow.tables.load_names(game_id))


async def read_tables(services: Services, game_id: str) -> AsyncIterator[list[Table]]:
    """Yields a game's own tables one to a list, since each may be large. The list is empty if it has just gone."""

    def read(slug: str, uow: UnitOfWork) -> list[Table]:
        table = uow.tables.get(game_id, slug)
        if table is None:
            return []
        return [table]

    sizes_by_slug = await services.repository.read(lambda uow: uow.tables.load_sizes(game_id))
    for slug in sizes_by_slug:
        yield await services.repository.read(partial(read, slug))


def put_table(context: CommandContext[S], table: Table, skipped_lines: int) -> Decision[S]:
    """Adds or replaces one table. `skipped_lines` counts the lines of its file that were not used."""
    summary = join_sentences(_announce_tables([table]), _describe_skipped_lines(skipped_lines))
    game = _store_tables(context, [table], copies_in_entry=1)
    return Decision(game=game, report=Report(summary=summary))


def add_tables(context: CommandContext[S], tables: Sequence[Table], skipped_lines: int) -> Decision[S]:
    """Adds or replaces the tables of a file. They must come with their chances, which are slow to work out here."""
    summary = join_sentences(
        clip(_announce_tables(tables), 600),
        _describe_replaced_tables(context, tables),
        _describe_skipped_lines(skipped_lines),
    )
    return Decision(
        game=_store_tables(context, tables, copies_in_entry=3),
        report=Report(summary=summary, tables=tuple(tables)),
        understood={"slugs": [table.id for table in tables]},
    )


def _get_table(uow: UnitOfWork, game_id: str, slug: str) -> Table:
    table = uow.tables.get(game_id, slug)
    if table is None:
        raise NotFound("not-found", f"This game has no such table. To add it, `PUT` a table at `{slug}`.")
    return table


def _require_not_built_in(slug: str) -> None:
    if slug in ORACLES:
        raise RuleConflict(
            "built-in-table",
            f"“{ORACLES[slug].name}” is a built-in oracle, which no game can change. Give your table another name. "
            f"Its slug cannot be `{slug}`.",
        )


def _store_tables(context: CommandContext[S], tables: Sequence[Table], copies_in_entry: int) -> Game[S]:
    """Stores tables, and returns the game with its new size.

    The entry holds the rows too, so that a table which is replaced can be got back. `copies_in_entry` is the room that
    the game must have left for that, as a multiple of the tables' size.
    """
    game = context.game
    for table in tables:
        _require_not_built_in(table.id)
    old_sizes = context.uow.tables.load_sizes(game.id)
    new_slugs = {table.id for table in tables if table.id not in old_sizes}
    if len(old_sizes) + len(new_slugs) > limits.TABLES:
        raise make_game_full_error(
            f"it has {len(old_sizes)} tables, and holds {limits.TABLES} at most. Remove some first"
        )

    added_bytes = 0
    freed_bytes = 0
    for table in tables:
        added_bytes += context.uow.tables.put(game.id, table, context.turn.seq)
        freed_bytes += old_sizes.get(table.id, 0)
    game = replace(game, size=game.size + added_bytes - freed_bytes)
    if not game.has_room_for(copies_in_entry * added_bytes):
        raise make_game_full_error("this table would take it past 32 MiB")
    return game


def _announce_tables(tables: Sequence[Table]) -> str:
    if len(tables) > 1:
        return f"{len(tables)} tables are ready: {_quote_names(tables)}."
    table = tables[0]
    dice = table.throw.notation
    if dice.startswith("d"):
        dice = f"a {dice}"
    return f"The table “{table.name}” is ready: {format_count(len(table.rows), 'row')} on {dice}."


def _describe_replaced_tables(context: CommandContext[S], tables: Sequence[Table]) -> str | None:
    existing_names = context.uow.tables.load_names(context.game.id)
    replacements = [table for table in tables if table.id in existing_names]
    if not replacements:
        return None
    return f"This replaces the earlier {clip(_quote_names(replacements), 300)}."


def _describe_skipped_lines(count: int) -> str | None:
    if count == 0:
        return None
    verb = "was" if count == 1 else "were"
    return f"{format_count(count, 'line')} of the file {verb} skipped."


def _quote_names(tables: Sequence[Table]) -> str:
    return format_list(f"“{table.name}”" for table in tables)
