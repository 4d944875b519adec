"""Reads Datasworn 0.1.0 and 0.0.10. A file may be a whole package, a collection, or a single table."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from pydantic import AliasChoices, AliasPath, BaseModel, Field

from api.table_files.json_formats.common import (
    MAX_TABLES,
    Omission,
    RawTable,
    check_table,
    read_foreign_tables,
    validate_foreign_table,
)
from api.table_files.parsed import ParsedFile, ParsedRow, ParsedTable
from domain.core import limits
from domain.core.text.wording import clip
from schemas.requests.faults import Path

_DISTINCTIVE_KEYS = ("datasworn_version", "oracle_type", "_id", "_source")
_LINK = re.compile(r"\[(?P<label>[^\[\]]{0,200})\]\((?:datasworn:|id:)?(?P<id>[^()\s]{1,300})\)")


class _DataswornRoll(BaseModel):
    """A further roll that a row calls for."""

    oracle: str | None = None
    number_of_rolls: int = 1


class _DataswornRow(BaseModel):
    """A row in either version of the format."""

    low: int | None = Field(None, validation_alias=AliasChoices(AliasPath("roll", "min"), "min"))
    high: int | None = Field(None, validation_alias=AliasChoices(AliasPath("roll", "max"), "max"))
    text: str = Field(validation_alias=AliasChoices("text", "result"))
    text2: str | None = None
    text3: str | None = None
    oracle_rolls: Annotated[list[_DataswornRoll], Field(max_length=limits.ROW_ROLLS)] | None = None


class _DataswornTable(BaseModel):
    """The parts of a table that we read."""

    id: str | None = Field(None, validation_alias=AliasChoices("_id", "id"))
    name: str | None = None
    dice: str | None = None
    rows: Annotated[list[_DataswornRow], Field(fail_fast=True)]


def read_document(document: object) -> ParsedFile | None:
    """Reads every table in a document, or returns None if the document is not Datasworn."""
    if not _is_datasworn(document):
        return None
    # One table beyond the limit is enough to have the file refused.
    raw_tables = list(islice(_find_tables(document, ()), MAX_TABLES + 1))
    return read_foreign_tables(raw_tables, _read_table, _LINK)


def _is_datasworn(document: object) -> bool:
    """Returns whether a document has one of Datasworn's own keys, or rows whose `roll` is an object."""
    if not isinstance(document, dict):
        return False
    if any(key in document for key in _DISTINCTIVE_KEYS):
        return True
    rows = document.get("rows")
    if not isinstance(rows, list):
        return False
    return any(isinstance(row, dict) and isinstance(row.get("roll"), dict) for row in rows)


def _find_tables(value: object, path: Path) -> Iterator[RawTable]:
    """Yields every object that has a list of rows. The whole document is searched, as moves and truths hold tables."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _find_tables(item, (*path, index))
    elif isinstance(value, dict):
        if isinstance(value.get("rows"), list):
            yield RawTable(value=value, path=path)
            return
        for key, item in value.items():
            yield from _find_tables(item, (*path, key))


def _read_table(raw_table: RawTable) -> tuple[ParsedTable, list[Omission]]:
    source = validate_foreign_table(_DataswornTable, raw_table)
    rows = []
    omissions = []
    for index, row in enumerate(source.rows):
        text = " — ".join(part for part in (row.text, row.text2, row.text3) if part)
        if row.low is None or row.high is None:
            reason = f"This row of “{clip(source.name or '', limits.NAME)}” has no roll."
            omissions.append(Omission(reason=reason, text=text))
            continue
        row_path = (*raw_table.path, "rows", index)
        rows.append(ParsedRow(min=row.low, max=row.high, text=text, json_path=row_path, linked_ids=_list_links(row)))
    rows.sort(key=lambda row: row.min)
    table = ParsedTable(name=source.name, dice=source.dice, rows=tuple(rows), id=source.id)
    return check_table(table, raw_table.path), omissions


def _list_links(row: _DataswornRow) -> tuple[str, ...]:
    """Returns the id of each table that a row goes on to, once for every time that it is rolled."""
    if row.oracle_rolls is None:
        return ()
    table_ids = []
    for roll in row.oracle_rolls:
        if roll.oracle:
            table_ids.extend([roll.oracle] * min(roll.number_of_rolls, limits.ROW_ROLLS))
    return tuple(table_ids)
