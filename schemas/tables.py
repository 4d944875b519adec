"""A game's own tables as a request, in JSON or as text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from api.table_files.found import NOT_DICE, FoundTable, check_size
from api.table_files.json import foreign_tables
from api.table_files.text.reader import read_tables
from domain.core import limits
from domain.core.errors import malformed
from domain.core.tables import Row, Table, row_faults
from domain.core.throws import throw_of
from domain.core.wording import clip, spoken
from domain.oracles.slugs import UNNAMED, slugs_for
from domain.services.play import Command
from domain.services.tables import add_tables, put_table, remove_table
from schemas.codec import dumped
from schemas.commands import removal
from schemas.fields import WHOLE, About, Body, Name, Narration, Sentence, Slug, between, example
from schemas.jsontext import Path, fault_at, invalid, parse_json, validated
from schemas.oracles import lean_rows

_Total = Annotated[int, between(-limits.TABLE_DIE, limits.TABLE_DIE), WHOLE]


class RowRequest(Body):
    """What the totals from `min` to `max` give."""

    min: _Total
    max: _Total
    text: Sentence
    rolls: Annotated[tuple[Slug, ...], Field(max_length=limits.ROW_ROLLS)] = ()
    """The game's tables, or built-in oracles, to roll next."""
    chance: float | None = None
    """Ignored."""


class TableRequest(Body):
    """Rows that cover every total of the dice, without gap or overlap."""

    model_config = example(
        name="Weather", rows=[{"min": 1, "max": 4, "text": "Rain"}, {"min": 5, "max": 6, "text": "Fog"}]
    )
    id: Name | None = None
    """Ignored, so that a table can be sent as it was read. The path names the table."""
    name: Name | None = None
    """By default, the slug in words."""
    rows: Annotated[list[RowRequest], Field(min_length=1, max_length=limits.TABLE_ROWS, fail_fast=True)]
    note: Narration | None = None
    """Narration for the journal."""
    about: About | None = None
    """The ids of the dossier's cards that it is about."""
    dice: Name | None = None
    """Such as `2d6`, `d66` or `4dF`. By default, one die of the last `max`."""


class Upload(NamedTuple):
    table: Table
    note: str | None
    about: tuple[int, ...] = ()

    def command(self) -> Command[Any]:
        dice = {} if self.table.throw.is_one_die else {"dice": self.table.dice}
        return Command(
            kind="table",
            decide=lambda context: put_table(context, self.table),
            request={"slug": self.table.id, "name": self.table.name, "rows": lean_rows(self.table)} | dice,
            sent=lambda: dumped([self.table, self.note, *self.about]).decode(),
            note=self.note,
            undoable=False,
            needs="owner",
            about=self.about,
        )


class Uploads(NamedTuple):
    tables: Sequence[Table]
    note: str | None = None
    about: tuple[int, ...] = ()

    def command(self, priced: Sequence[Table]) -> Command[Any]:
        """`priced` are its tables with their chances."""
        return Command(
            kind="tables",
            decide=lambda context: add_tables(context, priced),
            sent=lambda: dumped([self.tables, self.note, *self.about]).decode(),
            note=self.note,
            undoable=False,
            needs="owner",
            about=self.about,
        )


def table_from_json(slug: str, name: str | None, content: bytes) -> Upload:
    return _only(slug, name, tables_from_json(name or spoken(slug).title(), content))


def table_from_text(slug: str, name: str | None, content: bytes, media_type: str, charset: str | None) -> Upload:
    return _only(slug, name, tables_from_text(name or spoken(slug).title(), content, media_type, charset))


def tables_from_json(name: str | None, content: bytes) -> Uploads:
    """`name` is for a table that gives none."""
    document = parse_json(content or b"{}")
    if (found := foreign_tables(document)) is not None:
        return _linked(found, name)
    several = isinstance(document, dict) and document.keys() == {"tables"} and isinstance(document["tables"], list)
    parts = {("tables", at): each for at, each in enumerate(document["tables"])} if several else {(): document}
    bodies = {at: validated(TableRequest, part, at) for at, part in parts.items()}
    check_size(len(bodies), sum(len(body.rows) for body in bodies.values()))
    names = [_name(body.name, name) for body in bodies.values()]
    tables = [
        _requested(slug, title, *body)
        for slug, title, body in zip(slugs_for(names, {}), names, bodies.items(), strict=True)
    ]
    first = next(iter(bodies.values()))
    return Uploads(tables, first.note, first.about or ())


def tables_from_text(name: str | None, content: bytes, media_type: str, charset: str | None) -> Uploads:
    return _linked(read_tables(content, media_type, charset), name)


def table_removal(slug: str) -> Command[Any]:
    return removal("remove-table", lambda context: remove_table(context, slug), needs="owner", slug=slug)


def _only(slug: str, name: str | None, uploads: Uploads) -> Upload:
    if len(uploads.tables) > 1:
        raise malformed("", f"The file holds {len(uploads.tables)} tables. POST it to …/tables to add them all.")
    table = uploads.tables[0]
    return Upload(replace(table, id=slug, name=name or table.name), uploads.note, uploads.about)


def _requested(slug: str, name: str, at: Path, body: TableRequest) -> Table:
    rows = tuple(Row(row.min, row.max, row.text, row.rolls) for row in body.rows)
    throw = throw_of(body.dice, rows[0].min) if body.dice else None
    if body.dice and not throw:
        raise invalid([fault_at((*at, "dice"), NOT_DICE)])
    if faults := [fault_at((*at, "rows", index), f"is wrong: {why}") for index, why in row_faults(rows, throw)]:
        raise invalid(faults)
    return Table(slug, name, rows, throw.notation if throw else f"d{rows[-1].max}")


def _linked(found: Sequence[FoundTable], name: str | None) -> Uploads:
    check_size(len(found), sum(len(table.rows) for table in found))
    names = [_name(table.name, name) for table in found]
    slugs = slugs_for(names, {})
    tables = []
    for slug, title, table in zip(slugs, names, found, strict=True):
        rows = tuple(Row(row.min, row.max, row.text, tuple(slugs[at] for at in row.rolls)) for row in table.rows)
        tables.append(Table(slug, title, rows, table.dice or f"d{rows[-1].max}"))
    return Uploads(tables)


def _name(own: str | None, otherwise: str | None) -> str:
    return clip(own if own and own.strip() else otherwise or UNNAMED, limits.NAME)
