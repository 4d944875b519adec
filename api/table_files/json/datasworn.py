"""Datasworn 0.1.0 and 0.0.10: a package, a collection or one table."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BaseModel, Field

from api.table_files.json.rollables import MOST_TABLES, Rollable, RollableRow, Unread
from domain.core import limits
from domain.core.wording import clip
from schemas.jsontext import Path, validated

_MARKS = {"datasworn_version", "oracle_type", "_id", "_source"}
_LINK = re.compile(r"\[(?P<label>[^\[\]]{0,200})\]\((?:datasworn:|id:)?(?P<id>[^()\s]{1,300})\)")


class _Roll(BaseModel):
    oracle: str | None = None
    number_of_rolls: int = 1


class _Row(BaseModel):
    low: int | None = Field(None, validation_alias=AliasChoices(AliasPath("roll", "min"), "min"))
    high: int | None = Field(None, validation_alias=AliasChoices(AliasPath("roll", "max"), "max"))
    text: str = Field(validation_alias=AliasChoices("text", "result"))
    text2: str | None = None
    text3: str | None = None
    oracle_rolls: Annotated[list[_Roll], Field(max_length=limits.ROW_ROLLS)] | None = None


class _Oracle(BaseModel):
    id: str | None = Field(None, validation_alias=AliasChoices("_id", "id"))
    name: str | None = None
    dice: str | None = None
    rows: Annotated[list[_Row], Field(fail_fast=True)]


def rollables_in(document: Any) -> list[Unread] | None:
    if not isinstance(document, dict) or not (_MARKS & document.keys() or _has_rolled_rows(document)):
        return None
    return [
        Unread(value, partial(_rollable, value, at)) for at, value in islice(_oracles(document, ()), MOST_TABLES + 1)
    ]


def _has_rolled_rows(document: dict[str, Any]) -> bool:
    rows = document.get("rows")
    return isinstance(rows, list) and any(isinstance(row, dict) and isinstance(row.get("roll"), dict) for row in rows)


def _oracles(value: Any, at: Path) -> Iterator[tuple[Path, Any]]:
    """Moves and truths hold tables too, so everything is walked."""
    if isinstance(value, dict) and isinstance(value.get("rows"), list):
        yield at, value
    elif isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _oracles(part, (*at, key))


def _rollable(value: Any, at: Path) -> Rollable:
    table = validated(_Oracle, value, at)
    rows = [
        RollableRow((*at, "rows", place), row.low, row.high, _text(row), _links(row))
        for place, row in enumerate(table.rows)
        if row.low is not None and row.high is not None
    ]
    unrolled = [row for row in table.rows if row.low is None or row.high is None]
    left = [(_text(row), f"This row of “{clip(table.name or '', limits.NAME)}” has no roll.") for row in unrolled]
    return Rollable(at, table.id, table.name, table.dice, rows, _LINK, left)


def _text(row: _Row) -> str:
    return " — ".join(filter(None, (row.text, row.text2, row.text3)))


def _links(row: _Row) -> list[str]:
    rolls = row.oracle_rolls or ()
    return [each.oracle for each in rolls if each.oracle for _ in range(min(each.number_of_rolls, limits.ROW_ROLLS))]
