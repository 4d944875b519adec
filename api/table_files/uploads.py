"""An uploaded file becomes tables, of which some are chosen, and then the command that adds those."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from api.table_files.found import Found, check_size
from api.table_files.json import read_json
from api.table_files.reading import FILE_TYPES, read_file
from domain.core import limits
from domain.core.errors import Malformed, malformed
from domain.core.tables import Row, Table, lean, with_chances
from domain.core.wording import clip, spoken
from domain.oracles.slugs import UNNAMED, placed, rename_tables, slugs_for
from domain.services.commands import Command, CommandContext, Decision
from domain.services.tables import add_tables, put_table
from schemas.codec import dumped
from schemas.oracles import DryRun
from schemas.tables import PreviewedTable, Skipped

_MOST_SKIPPED = 100


class File(NamedTuple):
    content: bytes
    media_type: str = "application/json"
    charset: str | None = None


class Upload(NamedTuple):
    tables: Sequence[Table]
    found: Found
    """What the reader found, with its tables in the same order."""

    def place(self, held: Mapping[str, str]) -> list[tuple[Table, Skipped | None]]:
        """Gives each table its slug among those `held`, and its doubt. One in doubt gives way to a namesake."""
        doubts = [table.doubt for table in self.found.tables]
        order = sorted(range(len(doubts)), key=lambda at: doubts[at] is not None)
        tables = dict(zip(order, placed([self.tables[at] for at in order], held), strict=True))
        return [(tables[at], doubt) for at, doubt in enumerate(doubts)]

    def select(
        self, held: Mapping[str, str], only: Sequence[str], new_names: Mapping[str, str]
    ) -> list[tuple[Table, Skipped | None]]:
        """Both `only` and `new_names` know a table by the slug that it has before it is renamed."""
        places = self.place(held)
        tables = [table for table, _ in places]
        _require_in_file("only", only, tables)
        _require_in_file("rename", new_names, tables)
        renamed = rename_tables(tables, new_names, held)
        return [(new, doubt) for new, (old, doubt) in zip(renamed, places, strict=True) if old.id in only or not only]

    def list_skipped(self, held: Mapping[str, str], only: Sequence[str]) -> list[Skipped]:
        """Lists what the reader passed over, and then each table in doubt that `only` does not name."""
        skipped = list(self.found.skipped)
        for table, doubt in self.place(held):
            if doubt and table.id not in only:
                reason = f"{doubt.reason} To load it all the same, send `only={table.id}`."
                skipped.append(replace(doubt, reason=reason, slug=table.id))
        return skipped

    def shorten(self, skipped: Sequence[Skipped]) -> list[Skipped]:
        """Keeps the first hundred, among which a table that was left out has a place before any prose."""
        faults = {fault.detail for fault in self.found.faults}
        places = sorted(range(len(skipped)), key=lambda at: not (skipped[at].slug or skipped[at].reason in faults))
        return [skipped[at] for at in sorted(places[:_MOST_SKIPPED])]

    def putting(self) -> Command[Any]:
        (table,) = self.tables
        dice = {} if table.throw.is_one_die else {"dice": table.dice}
        return Command(
            kind="table",
            decide=lambda context: put_table(context, table, sum(each.lines for each in self.found.skipped)),
            request={"slug": table.id, "name": table.name, "rows": lean(table)["rows"]} | dice,
            sent=lambda: dumped([table, self.found.note, *self.found.about]).decode(),
            note=self.found.note,
            undoable=False,
            needs="owner",
            about=self.found.about,
        )

    def adding(self, only: Sequence[str], new_names: Mapping[str, str]) -> Command[Any]:
        renamings = sorted(new_names.items())

        def decide(context: CommandContext[Any]) -> Decision[Any]:
            held = context.uow.tables.names(context.game.id)
            tables = [table for table, doubt in self.select(held, only, new_names) if only or not doubt]
            skipped = self.list_skipped(held, only)
            if not tables:
                faults = [fault.detail for fault in self.found.faults[:1]]
                doubts = [each.reason for each in skipped if each.slug]
                raise malformed("", " ".join([*faults, "Every table that can be read is in doubt.", *doubts[:3]]))
            check_size(tables)
            return add_tables(context, tables, sum(each.lines for each in skipped))

        return Command(
            kind="tables",
            decide=decide,
            sent=lambda: dumped([self.tables, self.found.note, *self.found.about, *only, *renamings]).decode(),
            note=self.found.note,
            undoable=False,
            needs="owner",
            about=self.found.about,
        )


def preview(
    file: File,
    name: str | None,
    separate: bool,
    held: Mapping[str, str],
    only: Sequence[str],
    new_names: Mapping[str, str],
) -> bytes:
    """Gives the JSON of a dry run, which lists the tables in doubt with the others."""
    upload = tables_in(file, name, separate=separate)
    tables = [
        PreviewedTable(table.id, table.name, table.rows, table.dice, doubt.reason if doubt else None)
        for table, doubt in upload.select(held, only, new_names)
    ]
    return dumped(DryRun(tables, upload.shorten(upload.found.skipped)))


def table_in(file: File, slug: str, name: str | None) -> Upload:
    """Takes the file's one table that is not in doubt, or else its only table."""
    tables, found = tables_in(file, name or spoken(slug).title())
    if found.faults:
        raise found.faults[0]
    sure = [table for table, source in zip(tables, found.tables, strict=True) if not source.doubt]
    if len(sure or tables) > 1:
        raise malformed(
            "", f"The file holds {len(tables)} tables, where one is wanted. `POST` it to `…/tables` to add them all."
        )
    if sure:
        found.skipped += [table.doubt for table in found.tables if table.doubt]
    table = (sure or tables)[0]
    check_size([table])
    rows = tuple(replace(row, chance=None) for row in table.rows)
    return Upload([replace(table, id=slug, name=name or table.name, rows=rows)], found)


def tables_in(file: File, name: str | None, *, separate: bool = False) -> Upload:
    """`name` is for a table that gives none. The tables come with their chances, which are slow to work out."""
    found = read_file(*file, separate=separate) if file.media_type in FILE_TYPES else read_json(file.content)
    if not found.tables:
        raise _explain_no_table(found)
    names = [clip((table.name or "").strip() or name or table.column or UNNAMED, limits.NAME) for table in found.tables]
    slugs = slugs_for(names, {})
    tables = []
    for slug, title, table in zip(slugs, names, found.tables, strict=True):
        rows = tuple(
            Row(row.min, row.max, row.text, (*row.ids, *(slugs[at] for at in row.rolls))) for row in table.rows
        )
        tables.append(with_chances(Table(slug, title, rows, table.dice)))
    # The rows are not sent back to the server's process twice.
    return Upload(tables, replace(found, tables=[replace(table, rows=()) for table in found.tables]))


def read_renamings(renamings: Sequence[str]) -> dict[str, str]:
    """Reads each `SLUG:New name`, and returns the new names by slug."""
    new_names: dict[str, str] = {}
    for renaming in renamings:
        slug, _, name = (part.strip() for part in renaming.partition(":"))
        if not (slug and name):
            raise malformed("rename", "A table that is renamed needs a new name. Send `rename=SLUG:New name`.")
        if len(name) > limits.NAME or "\0" in name:
            raise malformed("rename", f"A table's new name must be text of at most {limits.NAME} characters.")
        if slug in new_names:
            raise malformed("rename", "A table can be given only one new name. Send each slug in `rename` once.")
        new_names[slug] = name
    return new_names


def _require_in_file(parameter: str, slugs: Iterable[str], tables: Sequence[Table]) -> None:
    unknown = sorted(set(slugs) - {table.id for table in tables})
    if unknown:
        raise malformed(
            parameter,
            "The file has no table of that name. "
            f"`{parameter}` names `{clip(unknown[0], 70)}`, and `dry_run=true` shows the slugs that it takes.",
        )


def _explain_no_table(found: Found) -> Malformed:
    if found.faults:
        return found.faults[0]
    causes = [f"Line {each.line} is passed over. {each.reason}" for each in found.skipped[:1]]
    return malformed("", " ".join(["The file holds no table. Write a row to a line, such as “1-2,Rain”.", *causes]))
