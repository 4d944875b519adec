"""A game's own table as a request, and what an upload passed over."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from domain.core import limits
from domain.core.tables import Table
from schemas.fields import NOT_BLANK, WHOLE, About, Body, Name, Narration, Slug, between, example

_Total = Annotated[int, between(-limits.TABLE_DIE, limits.TABLE_DIE), WHOLE]


class RowRequest(Body):
    """What the totals from `min` to `max` give."""

    min: _Total
    max: _Total
    text: Annotated[str, Field(min_length=1, max_length=limits.ROW_TEXT), NOT_BLANK]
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
    doubt: Annotated[str, Field(max_length=limits.SENTENCE)] | None = None
    """As a preview gives it. POST loads a table that has one only if `only` names it."""


@dataclass(frozen=True)
class PreviewedTable(Table):
    """A table as it would be added. OpenAPI calls it a Table, which is the name that generated clients know."""

    doubt: str | None = None


DOUBT_SCHEMA = {
    "anyOf": [{"type": "string"}, {"type": "null"}],
    "readOnly": True,
    "description": "Only in a preview: what was guessed. A table that has one loads only by `only` or PUT.",
}


@dataclass(frozen=True)
class Skipped:
    """A run of a file's lines that is not, or not wholly, in its tables."""

    line: int
    """Where it starts: a sheet's row, a pack's line, or 1 in other JSON."""
    text: str
    """Its first 1,000 characters."""
    reason: str
    lines: int = 1
    slug: str | None = None
    """For a table in doubt, what to name in `only` to load it."""
