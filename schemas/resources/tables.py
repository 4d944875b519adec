"""Defines the request that sends a game's own table, and the parts of the answer to uploading a file of tables."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from domain.core import limits
from domain.core.chance.tables import Table
from schemas.requests.fields import (
    ALLOW_WHOLE_FLOAT,
    NOT_BLANK,
    Body,
    CardIds,
    Name,
    Narration,
    Slug,
    limit_to_range,
    show_example,
)

_Total = Annotated[int, limit_to_range(-limits.TABLE_DIE, limits.TABLE_DIE), ALLOW_WHOLE_FLOAT]


class RowRequest(Body):
    """A row gives the result for the totals from `min` to `max`."""

    min: _Total
    """This is the lowest total of the table's dice that gives the row."""
    max: _Total
    """This is the highest total that gives the row. It is the same as `min` for a row of one total."""
    text: Annotated[str, Field(min_length=1, max_length=limits.ROW_TEXT), NOT_BLANK]
    """The table gives this result when the row comes up."""
    rolls: Annotated[tuple[Slug, ...], Field(max_length=limits.ROW_ROLLS)] = ()
    """When the row comes up, the game's tables or the built-in oracles with these slugs are rolled next, in order."""
    chance: float | None = None
    """The server works this out for itself, and ignores what is sent, so that a row can be sent as it was read."""


class TableRequest(Body):
    """A table's rows must cover every total of its dice, without gap or overlap."""

    model_config = show_example(
        name="Weather", rows=[{"min": 1, "max": 4, "text": "Rain"}, {"min": 5, "max": 6, "text": "Fog"}]
    )
    id: Name | None = None
    """This is ignored, so that a table can be sent as it was read. The path names the table."""
    name: Name | None = None
    """People see the table under this name. By default it is the slug in words."""
    rows: Annotated[list[RowRequest], Field(min_length=1, max_length=limits.TABLE_ROWS, fail_fast=True)]
    """List the possible results with the totals that give them."""
    note: Narration | None = None
    """Tell what happens in your own words. The entry keeps the text, and the journal includes it."""
    about: CardIds | None = None
    """The entry is filed under the dossier's cards with these ids."""
    dice: Name | None = None
    """The table is rolled on these dice, such as `2d6`, `d66` or `4dF`. By default it is one die with as many sides as
    the last row's `max`."""
    doubt: Annotated[str, Field(max_length=limits.SENTENCE)] | None = None
    """A preview sets this where it had to guess. POST loads a table that has one only if `only` names it."""


@dataclass(frozen=True)
class PreviewedTable(Table):
    """Shows a table as it would be added. OpenAPI calls it a Table, which is the name that generated clients know."""

    doubt: str | None = None


DOUBT_SCHEMA = {
    "anyOf": [{"type": "string"}, {"type": "null"}],
    "readOnly": True,
    "description": "In a preview, this says what was guessed. A table that has one loads only by `only` or PUT.",
}
"""The OpenAPI document adds this to the schema of `Table`, as the field `doubt` of a `PreviewedTable`."""


@dataclass(frozen=True)
class Skipped:
    """These lines of a file were left out of its tables, wholly or in part."""

    line: int
    """They start at this line of the file or row of the sheet, counting from 1. It is 1 in JSON, unless the file is a
    Foundry pack."""
    text: str
    """This quotes what was left out, up to 1,000 characters."""
    reason: str
    """This says why it was left out, in words that can be shown to a player."""
    lines: int = 1
    """This many lines were left out for that reason."""
    slug: str | None = None
    """If the lines are a table that is in doubt, name this slug in `only` to load it anyway. It is null otherwise."""
