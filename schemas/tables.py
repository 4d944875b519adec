"""A game's own table as a request, in JSON or as text."""

from typing import Annotated, Any, NamedTuple

from pydantic import Field

from domain import limits
from domain.oracles.commands import put_table, remove_table
from domain.oracles.tables import Row, Table, row_faults
from domain.play import Command
from domain.wording import clip, spoken
from schemas.codec import dumped
from schemas.commands import Face, removal
from schemas.fields import About, Body, Name, Narration, Sentence, example
from schemas.jsontext import fault_at, invalid, parse_as
from schemas.table_text.reader import read_table


class RowRequest(Body):
    """What the faces from `min` to `max` give."""

    min: Face
    max: Face
    text: Sentence


class TableRequest(Body):
    """Rows from 1 without gap or overlap. The die is the last `max`."""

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


class Upload(NamedTuple):
    table: Table
    note: str | None
    about: tuple[int, ...] = ()

    def command(self) -> Command[Any]:
        return Command(
            kind="table",
            decide=lambda sitting: put_table(sitting, self.table),
            request={"slug": self.table.id, "name": self.table.name, "rows": self.table.rows},
            sent=lambda: dumped([self.table, self.note, *self.about]).decode(),
            note=self.note,
            undoable=False,
            needs="owner",
            about=self.about,
        )


def table_from_json(slug: str, name: str | None, content: bytes) -> Upload:
    body = parse_as(TableRequest, content or b"{}")
    rows = tuple(Row(row.min, row.max, row.text) for row in body.rows)
    if faults := [fault_at(("rows", index), f"is wrong: {why}") for index, why in row_faults(rows)]:
        raise invalid(faults)
    return Upload(_named(slug, name or body.name, rows), body.note, body.about or ())


def table_from_text(slug: str, name: str | None, content: bytes, media_type: str, charset: str | None) -> Upload:
    title, rows = read_table(content, media_type, charset)
    return Upload(_named(slug, name or title, rows), None)


def table_removal(slug: str) -> Command[Any]:
    return removal("remove-table", lambda sitting: remove_table(sitting, slug), needs="owner", slug=slug)


def _named(slug: str, name: str | None, rows: tuple[Row, ...]) -> Table:
    return Table(slug, clip(name, limits.NAME) if name and name.strip() else spoken(slug).title(), rows)
