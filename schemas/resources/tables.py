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
    max: _Total
    text: Annotated[str, Field(min_length=1, max_length=limits.ROW_TEXT), NOT_BLANK]
    rolls: Annotated[tuple[Slug, ...], Field(max_length=limits.ROW_ROLLS)] = ()
    """These tables of the game, or built-in oracles, are rolled next."""
    chance: float | None = None
    """This is ignored."""


class TableRequest(Body):
    """A table's rows must cover every total of its dice, without gap or overlap."""

    model_config = show_example(
        name="Weather", rows=[{"min": 1, "max": 4, "text": "Rain"}, {"min": 5, "max": 6, "text": "Fog"}]
    )
    id: Name | None = None
    """This is ignored, so that a table can be sent as it was read. The path names the table."""
    name: Name | None = None
    """The default is the slug in words."""
    rows: Annotated[list[RowRequest], Field(min_length=1, max_length=limits.TABLE_ROWS, fail_fast=True)]
    note: Narration | None = None
    """This narration goes in the journal."""
    about: CardIds | None = None
    """It is about the dossier's cards with these ids."""
    dice: Name | None = None
    """Write `2d6`, `d66`, `4dF` or the like. The default is one die of the last `max`."""
    doubt: Annotated[str, Field(max_length=limits.SENTENCE)] | None = None
    """A preview sets this. POST loads a table that has one only if `only` names it."""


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
    """Describes a run of a file's lines that is not, or not wholly, in its tables."""

    line: int
    """It starts at this row of a sheet or line of a pack. In other JSON, this is 1."""
    text: str
    """This holds its first 1,000 characters."""
    reason: str
    lines: int = 1
    slug: str | None = None
    """To load a table that is in doubt, name this in `only`."""
