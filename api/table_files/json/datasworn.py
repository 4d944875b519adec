"""Datasworn 0.1.0 and 0.0.10: a package, a collection or one table."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BaseModel, Field

from api.table_files.found import Found, FoundRow, FoundTable
from api.table_files.json.rollables import MOST_TABLES, Losses, Source, check_table, read_all, read_shape
from domain.core import limits
from domain.core.wording import clip
from schemas.jsontext import Path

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


def read_document(document: Any) -> Found | None:
    if not isinstance(document, dict) or not (_MARKS & document.keys() or _has_rolled_rows(document)):
        return None
    return read_all(list(islice(_oracles(document, ()), MOST_TABLES + 1)), _read_table, _LINK)


def _has_rolled_rows(document: dict[str, Any]) -> bool:
    rows = document.get("rows")
    return isinstance(rows, list) and any(isinstance(row, dict) and isinstance(row.get("roll"), dict) for row in rows)


def _oracles(value: Any, at: Path) -> Iterator[Source]:
    """Moves and truths hold tables too, so everything is walked."""
    if isinstance(value, dict) and isinstance(value.get("rows"), list):
        yield Source(value, at)
    elif isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _oracles(part, (*at, key))


def _read_table(source: Source) -> tuple[FoundTable, Losses]:
    table = read_shape(_Oracle, source)
    rows = []
    losses = []
    for index, row in enumerate(table.rows):
        text = " — ".join(filter(None, (row.text, row.text2, row.text3)))
        if row.low is None or row.high is None:
            losses.append((text, f"This row of “{clip(table.name or '', limits.NAME)}” has no roll."))
        else:
            rows.append(FoundRow(row.low, row.high, text, at=(*source.at, "rows", index), ids=_list_ids(row)))
    rows.sort(key=lambda row: row.min)
    return check_table(FoundTable(table.name, table.dice, tuple(rows), id=table.id), source.at), losses


def _list_ids(row: _Row) -> tuple[str, ...]:
    rolls = row.oracle_rolls or ()
    return tuple(
        roll.oracle for roll in rolls if roll.oracle for _ in range(min(roll.number_of_rolls, limits.ROW_ROLLS))
    )
