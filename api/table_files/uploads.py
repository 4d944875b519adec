"""From an uploaded file to its tables, and to the command that adds them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from api.table_files.found import NOT_DICE, FoundTable, check_size
from api.table_files.json import foreign_tables
from api.table_files.text.reader import read_tables
from domain.core import limits
from domain.core.errors import malformed
from domain.core.patches import Path
from domain.core.tables import Row, Table, lean, row_faults
from domain.core.throws import throw_of
from domain.core.wording import clip, spoken
from domain.oracles.slugs import UNNAMED, slugs_for
from domain.services.commands import Command
from domain.services.tables import add_tables, put_table
from schemas.codec import dumped
from schemas.jsontext import fault_at, invalid, parse_json, validated
from schemas.tables import TableRequest


class Upload(NamedTuple):
    table: Table
    note: str | None
    about: tuple[int, ...] = ()

    def command(self) -> Command[Any]:
        dice = {} if self.table.throw.is_one_die else {"dice": self.table.dice}
        return Command(
            kind="table",
            decide=lambda context: put_table(context, self.table),
            request={"slug": self.table.id, "name": self.table.name, "rows": lean(self.table)["rows"]} | dice,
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
