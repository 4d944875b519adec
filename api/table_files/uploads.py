"""Turns an uploaded file into tables, chooses among them, and builds the command that adds them to a game.

Throughout this module, `existing_names` holds the name of each table that the game already has, by slug. `only` and
`new_names` come from the request's `only` and `rename`, and refer to a table by its slug before any renaming.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from api.table_files.json_formats.detection import read_json
from api.table_files.parsed import ParsedFile, ParsedTable
from api.table_files.reading import FILE_TYPES, read_file
from domain.core import limits
from domain.core.chance.tables import Row, Table, add_chances, to_stored_table
from domain.core.errors import InvalidRequest, make_field_error
from domain.core.play.turns import S
from domain.core.text.wording import clip, unslugify
from domain.oracles.slugs import DEFAULT_TABLE_NAME, assign_slugs, choose_slugs, rename_tables
from domain.services.commands import Command, CommandContext, Decision, InternalMove, build_command
from domain.services.moves.tables import add_tables, put_table
from schemas.codec import encode
from schemas.resources.oracles import DryRun
from schemas.resources.tables import PreviewedTable, Skipped

_MAX_SKIPPED = 100
_MAX_CHARACTERS = limits.MIB


class UploadedFile(NamedTuple):
    """The body of a request that uploads tables, with what its `Content-Type` says."""

    content: bytes
    media_type: str = "application/json"
    charset: str | None = None


class UploadedTable(NamedTuple):
    """A table with the slug that it would have in the game, and the reader's doubt about it, if there is one."""

    table: Table
    doubt: Skipped | None


class Upload(NamedTuple):
    """The tables of an uploaded file."""

    tables: Sequence[Table]
    found: ParsedFile
    """What the reader returned. Its tables are in the same order as `tables`."""

    def assign_slugs(self, existing_names: Mapping[str, str]) -> list[UploadedTable]:
        """Gives each table its slug in the game. Among tables of the same name, those in doubt choose last."""
        doubts = [table.doubt for table in self.found.tables]
        certain_first = sorted(range(len(doubts)), key=lambda index: doubts[index] is not None)
        tables = assign_slugs([self.tables[index] for index in certain_first], existing_names)
        tables_by_index = dict(zip(certain_first, tables, strict=True))
        return [UploadedTable(table=tables_by_index[index], doubt=doubt) for index, doubt in enumerate(doubts)]

    def select(
        self, existing_names: Mapping[str, str], only: Sequence[str], new_names: Mapping[str, str]
    ) -> list[UploadedTable]:
        """Returns the tables that `only` names, or all of them if it is empty, under their new names."""
        originals = self.assign_slugs(existing_names)
        tables = [original.table for original in originals]
        _require_in_file("only", only, tables)
        _require_in_file("rename", new_names, tables)
        renamed_tables = rename_tables(tables, new_names, existing_names)
        selected = []
        for original, renamed_table in zip(originals, renamed_tables, strict=True):
            if not only or original.table.id in only:
                selected.append(UploadedTable(table=renamed_table, doubt=original.doubt))
        return selected

    def list_skipped(self, existing_names: Mapping[str, str], only: Sequence[str]) -> list[Skipped]:
        """Lists what the reader skipped, and then each table in doubt that `only` does not name."""
        skipped = list(self.found.skipped)
        for table, doubt in self.assign_slugs(existing_names):
            if doubt and table.id not in only:
                reason = f"{doubt.reason} To load it all the same, send `only={table.id}`."
                skipped.append(replace(doubt, reason=reason, slug=table.id))
        return skipped

    def shorten(self, skipped: Sequence[Skipped]) -> list[Skipped]:
        """Cuts a list of skipped lines to a hundred, in their order. Whole tables are kept in preference to prose."""
        fault_details = {fault.detail for fault in self.found.faults}
        table_indexes = []
        prose_indexes = []
        for index, item in enumerate(skipped):
            if item.slug or item.reason in fault_details:
                table_indexes.append(index)
            else:
                prose_indexes.append(index)
        kept_indexes = (table_indexes + prose_indexes)[:_MAX_SKIPPED]
        return [skipped[index] for index in sorted(kept_indexes)]

    def build_put_command(self) -> Command[Any]:
        """Builds the command that adds or replaces the upload's single table."""
        (table,) = self.tables
        return build_command(_PutTable(upload=self, table=table))

    def build_add_command(self, only: Sequence[str], new_names: Mapping[str, str]) -> Command[Any]:
        """Builds the command that adds the tables that `only` names, or else every table that is not in doubt."""
        return build_command(_AddTables(upload=self, only=only, new_names=new_names))


class _UploadMove(InternalMove):
    """This is the base class of the moves that are made from a file. The file gives their narration and their cards."""

    upload: Upload

    def get_narration(self) -> str | None:
        return self.upload.found.note

    def get_card_ids(self) -> Sequence[int]:
        return self.upload.found.about


class _PutTable(_UploadMove, id="table", title="Put a table"):
    """Adds or replaces one table."""

    table: Table

    def to_logged_request(self) -> dict[str, Any]:
        request = {"slug": self.table.id, "name": self.table.name, "rows": to_stored_table(self.table)["rows"]}
        if not self.table.throw.is_one_die:
            request["dice"] = self.table.dice
        return request

    def make_fingerprint(self) -> str:
        return encode([self.table, self.get_narration(), *self.get_card_ids()]).decode()

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        return put_table(context, self.table, _count_lines(self.upload.found.skipped))


class _AddTables(_UploadMove, id="tables", title="Add tables"):
    """Adds some of a file's tables. Their slugs depend on the game's other tables, so they are chosen in `decide`."""

    only: Sequence[str]
    new_names: Mapping[str, str]

    def make_fingerprint(self) -> str:
        renamings = sorted(self.new_names.items())
        return encode([self.upload.tables, self.get_narration(), *self.get_card_ids(), *self.only, *renamings]).decode()

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        existing_names = context.uow.tables.load_names(context.game.id)
        selected = self.upload.select(existing_names, self.only, self.new_names)
        tables = [table for table, doubt in selected if self.only or not doubt]
        skipped = self.upload.list_skipped(existing_names, self.only)
        if not tables:
            raise _explain_all_in_doubt(self.upload.found, skipped)
        _check_size(tables)
        return add_tables(context, tables, _count_lines(skipped))


def preview(
    file: UploadedFile,
    name: str | None,
    separate: bool,
    existing_names: Mapping[str, str],
    only: Sequence[str],
    new_names: Mapping[str, str],
) -> bytes:
    """Returns the JSON of a dry run, which lists the tables in doubt along with the others."""
    upload = read_all_tables(file, name, separate=separate)
    tables = []
    for table, doubt in upload.select(existing_names, only, new_names):
        reason = doubt.reason if doubt else None
        tables.append(PreviewedTable(id=table.id, name=table.name, rows=table.rows, dice=table.dice, doubt=reason))
    return encode(DryRun(tables, upload.shorten(upload.found.skipped)))


def read_single_table(file: UploadedFile, slug: str, name: str | None) -> Upload:
    """Reads a file that must give a single table: its one table that is not in doubt, or else its only table."""
    upload = read_all_tables(file, name or unslugify(slug).title())
    parsed = upload.found
    if parsed.faults:
        raise parsed.faults[0]

    candidates = [table for table, source in zip(upload.tables, parsed.tables, strict=True) if not source.doubt]
    if candidates:
        parsed.skipped.extend(source.doubt for source in parsed.tables if source.doubt)
    else:
        candidates = list(upload.tables)
    if len(candidates) > 1:
        raise make_field_error(
            "",
            f"The file holds {len(upload.tables)} tables, but only one was expected. "
            "`POST` it to `…/tables` to add them all.",
        )

    table = candidates[0]
    _check_size([table])
    rows = tuple(replace(row, chance=None) for row in table.rows)
    table = replace(table, id=slug, name=name or table.name, rows=rows)
    return Upload(tables=[table], found=parsed)


def read_all_tables(file: UploadedFile, name: str | None, *, separate: bool = False) -> Upload:
    """Reads every table in a file. `name` is for any table that the file leaves unnamed.

    This runs in a worker process, so it also fills in the rows' chances, which are slow to work out.
    """
    if file.media_type in FILE_TYPES:
        parsed = read_file(file.content, file.media_type, file.charset, separate=separate)
    else:
        parsed = read_json(file.content)
    if not parsed.tables:
        raise _explain_no_table(parsed)

    names = [_choose_name(table, name) for table in parsed.tables]
    slugs = choose_slugs(names, {})
    tables = []
    for index, source in enumerate(parsed.tables):
        table = Table(id=slugs[index], name=names[index], rows=_convert_rows(source, slugs), dice=source.dice)
        tables.append(add_chances(table))

    # Dropping the parsed rows saves sending every row back to the server's process twice.
    parsed.tables = [replace(table, rows=()) for table in parsed.tables]
    return Upload(tables=tables, found=parsed)


def read_renamings(renamings: Sequence[str]) -> dict[str, str]:
    """Reads each `SLUG:New name`, and returns the new names by slug."""
    new_names: dict[str, str] = {}
    for renaming in renamings:
        slug, _, name = renaming.partition(":")
        slug = slug.strip()
        name = name.strip()
        if not (slug and name):
            raise make_field_error("rename", "A table that is renamed needs a new name. Send `rename=SLUG:New name`.")
        if len(name) > limits.NAME or "\0" in name:
            raise make_field_error("rename", f"A table's new name must be text of at most {limits.NAME} characters.")
        if slug in new_names:
            raise make_field_error("rename", "A table can be given only one new name. Send each slug in `rename` once.")
        new_names[slug] = name
    return new_names


def _choose_name(table: ParsedTable, default_name: str | None) -> str:
    """Returns the first name that there is: the file's, the request's, or the header of the table's results."""
    own_name = (table.name or "").strip()
    for name in (own_name, default_name, table.column_name):
        if name:
            return clip(name, limits.NAME)
    return DEFAULT_TABLE_NAME


def _convert_rows(table: ParsedTable, slugs: Sequence[str]) -> tuple[Row, ...]:
    """Returns a table's rows with their links as slugs. `slugs` has the slug of each table in the file."""
    rows = []
    for row in table.rows:
        linked_slugs = tuple(slugs[index] for index in row.linked_indexes)
        rows.append(Row(min=row.min, max=row.max, text=row.text, rolls=row.linked_ids + linked_slugs))
    return tuple(rows)


def _count_lines(skipped: Iterable[Skipped]) -> int:
    return sum(item.lines for item in skipped)


def _check_size(tables: Sequence[Table]) -> None:
    """Refuses an upload that would add too many tables, rows or characters."""
    rows: list[Row] = []
    for table in tables:
        rows.extend(table.rows)
    if len(tables) > limits.TABLES or len(rows) > limits.UPLOAD_ROWS:
        raise make_field_error(
            "",
            f"An upload holds at most {limits.TABLES} tables and {limits.UPLOAD_ROWS:,} rows, and this has "
            f"{len(tables):,} and {len(rows):,}. Split it, or pick fewer. To pick tables, name them in `only`.",
        )
    if sum(len(row.text) for row in rows) > _MAX_CHARACTERS:
        raise make_field_error(
            "",
            f"An upload holds at most {_MAX_CHARACTERS:,} characters. Split it, or pick fewer. "
            "To pick tables, name them in `only`.",
        )


def _require_in_file(parameter: str, slugs: Iterable[str], tables: Sequence[Table]) -> None:
    """Refuses a query parameter that names a slug which none of the tables has."""
    unknown_slugs = sorted(set(slugs) - {table.id for table in tables})
    if unknown_slugs:
        raise make_field_error(
            parameter,
            "The file has no table of that name. "
            f"`{parameter}` names `{clip(unknown_slugs[0], 70)}`, and `dry_run=true` shows the slugs that it takes.",
        )


def _explain_no_table(parsed: ParsedFile) -> InvalidRequest:
    if parsed.faults:
        return parsed.faults[0]
    message = "The file holds no table. Write one row on each line, such as “1-2,Rain”."
    if parsed.skipped:
        first_skipped = parsed.skipped[0]
        message += f" Line {first_skipped.line} was skipped. {first_skipped.reason}"
    return make_field_error("", message)


def _explain_all_in_doubt(parsed: ParsedFile, skipped: Sequence[Skipped]) -> InvalidRequest:
    sentences = []
    if parsed.faults:
        sentences.append(parsed.faults[0].detail)
    sentences.append("No table was loaded, because the server is not sure that it read any of them correctly.")
    doubts = [item.reason for item in skipped if item.slug]
    sentences.extend(doubts[:3])
    return make_field_error("", " ".join(sentences))
