"""From an uploaded file to its tables, and to the command that adds them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from api.table_files.found import NOT_DICE, Found, check_size
from api.table_files.json import foreign_tables, packed_tables
from api.table_files.reading import FILE_TYPES, read_file
from domain.core import limits
from domain.core.errors import Malformed, malformed
from domain.core.patches import Path
from domain.core.tables import Row, Table, lean, row_faults
from domain.core.throws import throw_of
from domain.core.wording import clip, spoken
from domain.oracles.slugs import UNNAMED, placed, slugs_for
from domain.services.commands import Command, CommandContext, Decision
from domain.services.tables import add_tables, put_table
from schemas.codec import dumped
from schemas.jsontext import fault_at, invalid, parse_json, validated
from schemas.tables import Skipped, TableRequest

_MOST_SKIPPED = 100


class File(NamedTuple):
    content: bytes
    media_type: str = "application/json"
    charset: str | None = None


class Upload(NamedTuple):
    tables: Sequence[Table]
    skipped: Sequence[Skipped] = ()
    faults: Sequence[Malformed] = ()
    note: str | None = None
    about: tuple[int, ...] = ()

    @property
    def shown(self) -> list[Skipped]:
        """The first hundred of `skipped`, in which a table that was left out has a place before any prose."""
        faults = {fault.detail for fault in self.faults}
        places = sorted(range(len(self.skipped)), key=lambda at: self.skipped[at].reason not in faults)
        return [self.skipped[at] for at in sorted(places[:_MOST_SKIPPED])]

    def putting(self) -> Command[Any]:
        (table,) = self.tables
        dice = {} if table.throw.is_one_die else {"dice": table.dice}
        return Command(
            kind="table",
            decide=lambda context: put_table(context, table, self._passed_over()),
            request={"slug": table.id, "name": table.name, "rows": lean(table)["rows"]} | dice,
            sent=lambda: dumped([table, self.note, *self.about]).decode(),
            note=self.note,
            undoable=False,
            needs="owner",
            about=self.about,
        )

    def adding(self, priced: Sequence[Table], only: Sequence[str]) -> Command[Any]:
        """`priced` are its tables with their chances."""

        def decide(context: CommandContext[Any]) -> Decision[Any]:
            tables = chosen(priced, context.uow.tables.names(context.game.id), only)
            check_size(tables)
            return add_tables(context, tables, self._passed_over())

        return Command(
            kind="tables",
            decide=decide,
            sent=lambda: dumped([self.tables, self.note, *self.about, *only]).decode(),
            note=self.note,
            undoable=False,
            needs="owner",
            about=self.about,
        )

    def _passed_over(self) -> int:
        return sum(each.lines for each in self.skipped)


def chosen(tables: Sequence[Table], held: Mapping[str, str], only: Sequence[str]) -> list[Table]:
    """At their slugs in this game, which are the same whichever are chosen."""
    by_slug = {table.id: table for table in placed(tables, held)}
    if unknown := [slug for slug in only if slug not in by_slug]:
        raise malformed("only", f"The file has no table “{clip(unknown[0], 70)}”. `dry_run=true` shows its slugs.")
    return [table for slug, table in by_slug.items() if not only or slug in only]


def table_in(file: File, slug: str, name: str | None) -> Upload:
    upload = tables_in(file, name or spoken(slug).title())
    if upload.faults:
        raise upload.faults[0]
    if len(upload.tables) > 1:
        raise malformed("", f"The file holds {len(upload.tables)} tables. POST it to …/tables to add them all.")
    check_size(upload.tables)
    return upload._replace(tables=[replace(upload.tables[0], id=slug, name=name or upload.tables[0].name)])


def tables_in(file: File, name: str | None, *, separate: bool = False) -> Upload:
    """`name` is for a table that gives none."""
    if file.media_type in FILE_TYPES:
        return _named(read_file(*file, separate=separate), name)
    if found := packed_tables(file.content):
        return _named(found, name)
    document = parse_json(file.content or b"{}")
    found = foreign_tables(document)
    return _named(found, name) if found else _ours(document, name)


def _ours(document: Any, name: str | None) -> Upload:
    """A program wrote it, and wants to hear of any fault at once."""
    several = isinstance(document, dict) and document.keys() - {"skipped"} == {"tables"}
    if several and not (isinstance(document["tables"], list) and 0 < len(document["tables"]) <= limits.TABLES):
        raise invalid([fault_at(("tables",), f"must be a list of 1 to {limits.TABLES} tables")])
    parts = {("tables", at): each for at, each in enumerate(document["tables"])} if several else {(): document}
    bodies = {at: validated(TableRequest, part, at) for at, part in parts.items()}
    names = [_name(body.name, name) for body in bodies.values()]
    tables = [
        _requested(slug, title, *body)
        for slug, title, body in zip(slugs_for(names, {}), names, bodies.items(), strict=True)
    ]
    first = next(iter(bodies.values()))
    return Upload(tables, note=first.note, about=first.about or ())


def _requested(slug: str, name: str, at: Path, body: TableRequest) -> Table:
    rows = tuple(Row(row.min, row.max, row.text, row.rolls) for row in body.rows)
    throw = throw_of(body.dice, rows[0].min) if body.dice else None
    if body.dice and not throw:
        raise invalid([fault_at((*at, "dice"), NOT_DICE)])
    if faults := [fault_at((*at, "rows", index), f"is wrong: {why}") for index, why in row_faults(rows, throw)]:
        raise invalid(faults)
    return Table(slug, name, rows, throw.notation if throw else f"d{rows[-1].max}")


def _named(found: Found, name: str | None) -> Upload:
    if not found.tables:
        raise next(
            iter(found.faults), malformed("", "The file holds no table. Send a row to a line, such as “1-2,Rain”.")
        )
    names = [_name(table.name, name or table.column) for table in found.tables]
    slugs = slugs_for(names, {})
    tables = []
    for slug, title, table in zip(slugs, names, found.tables, strict=True):
        rows = tuple(Row(row.min, row.max, row.text, tuple(slugs[at] for at in row.rolls)) for row in table.rows)
        tables.append(Table(slug, title, rows, table.dice or f"d{rows[-1].max}"))
    return Upload(tables, found.skipped, found.faults)


def _name(own: str | None, otherwise: str | None) -> str:
    return clip(own if own and own.strip() else otherwise or UNNAMED, limits.NAME)
