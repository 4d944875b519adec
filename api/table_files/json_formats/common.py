"""Holds what the JSON formats share: the checks on a table, and the handling of links to other tables by id."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from api.table_files.errors import add_table_name
from api.table_files.links import link_tables
from api.table_files.parsed import ParsedFile, ParsedRow, ParsedTable
from domain.core import limits
from domain.core.chance.tables import find_row_faults
from domain.core.chance.throws import parse_throw
from domain.core.errors import Fault, InvalidRequest, make_field_error
from domain.core.text.wording import clip
from schemas.requests.faults import Path, make_invalid_error, make_pointer, refuse_file
from schemas.requests.json_parsing import Model, validate_as
from schemas.resources.tables import Skipped

MAX_TABLES = 1_000
_MAX_ROWS = 50_000
_MAX_FAULTS = 20
_NOT_DICE = "is not dice such as d8, 2d6+1, 2d20kh, d66 or 4dF. A sum has ten dice at most, of 100 sides at most"


class RawTable(NamedTuple):
    """The JSON that stands where a table should be, before it is validated."""

    value: object
    path: Path = ()
    line: int = 1

    def get_field(self, key: str) -> object:
        """Returns one of its fields, or None if it lacks the field or is not an object at all."""
        if isinstance(self.value, dict):
            return self.value.get(key)
        return None


class Omission(NamedTuple):
    """Something that a table said and that we do not keep."""

    reason: str
    text: str = ""
    """The text that is left out. If it is empty, the report quotes the table's name instead."""


TableReader = Callable[[RawTable], tuple[ParsedTable, list[Omission]]]


def check_counts(raw_tables: Sequence[RawTable]) -> None:
    """Refuses too many tables or rows, before any time is spent on validating them."""
    row_count = 0
    for raw_table in raw_tables:
        for key in ("rows", "results"):
            rows = raw_table.get_field(key)
            if isinstance(rows, list):
                row_count += len(rows)
    if len(raw_tables) > MAX_TABLES or row_count > _MAX_ROWS:
        raise make_field_error(
            "", f"A file of JSON has at most {MAX_TABLES:,} tables and {_MAX_ROWS:,} rows. Split it."
        )


def validate_foreign_table(model: type[Model], raw_table: RawTable) -> Model:
    """Validates a table that another program wrote, whose field names mean nothing to the person who loads it."""
    try:
        return validate_as(model, raw_table.value, raw_table.path)
    except InvalidRequest as error:
        raise refuse_file("Part of the table is missing or damaged.", error.faults) from None


def make_row_fault(row_path: Path, reason: str) -> Fault:
    """Returns a fault that points at a row. The path ends with the row's index in its list."""
    row_number = int(row_path[-1]) + 1
    return Fault(pointer=make_pointer(row_path), detail=f"In row {row_number}, {reason}.")


def check_table(table: ParsedTable, path: Path, dice_key: str = "dice") -> ParsedTable:
    """Refuses a table that cannot be rolled, and otherwise returns it with its dice in our own spelling."""
    if not table.rows:
        raise make_invalid_error(
            [Fault(pointer=make_pointer(path), detail="The table has no rows that can be rolled.")]
        )

    throw = None
    notation = None
    if table.dice:
        throw = parse_throw(table.dice, table.rows[0].min)
        if throw is None:
            detail = f"The table is rolled on “{table.dice[: limits.NAME]}”, which {_NOT_DICE}."
            raise make_invalid_error([Fault(pointer=make_pointer((*path, dice_key)), detail=detail)])
        notation = throw.notation

    first_faults = islice(find_row_faults(table.rows, throw), _MAX_FAULTS)
    faults = [make_row_fault(table.rows[index].json_path, reason) for index, reason in first_faults]
    if faults:
        raise make_invalid_error(faults)
    return replace(table, dice=notation)


def read_foreign_tables(
    raw_tables: Sequence[RawTable], read_table: TableReader, link_pattern: re.Pattern[str]
) -> ParsedFile:
    """Reads the tables of another program's file, skips those that cannot be read, and links the rest.

    `link_pattern` finds a link in a row's text, and has the groups `id` and `label`.
    """
    check_counts(raw_tables)
    parsed = ParsedFile()
    for raw_table in raw_tables:
        name = clip(str(raw_table.get_field("name") or ""), limits.NAME)
        try:
            table, omissions = read_table(raw_table)
        except InvalidRequest as error:
            named_error = add_table_name(error, name)
            parsed.faults.append(named_error)
            omissions = [Omission(reason=named_error.detail)]
        else:
            parsed.tables.append(table)
        for omission in omissions:
            text = clip(omission.text or name, limits.SENTENCE)
            parsed.skipped.append(Skipped(line=raw_table.line, text=text, reason=omission.reason))

    linker = _IdLinker(parsed.tables, link_pattern)
    for index, table in enumerate(parsed.tables):
        rows = tuple(linker.link_row(row, own_index=index) for row in table.rows)
        parsed.tables[index] = replace(table, rows=rows)
    link_tables(parsed)
    return parsed


class _IdLinker:
    """Resolves the ids by which rows refer to other tables of the same file."""

    def __init__(self, tables: Sequence[ParsedTable], link_pattern: re.Pattern[str]) -> None:
        self._link_pattern = link_pattern
        self._indexes_by_id = {table.id: index for index, table in enumerate(tables) if table.id}
        self._names_by_id = {table.id: table.name for table in tables if table.id}

    def link_row(self, row: ParsedRow, *, own_index: int) -> ParsedRow:
        """Returns the row with its ids turned into indexes, and with the links in its text turned into names."""
        text = self._link_pattern.sub(self._choose_link_text, row.text).strip()
        if not 0 < len(text) <= limits.ROW_TEXT:
            text = row.text

        table_ids = list(row.linked_ids)
        for link in self._link_pattern.finditer(row.text):
            if link["id"] not in row.linked_ids:
                table_ids.append(link["id"])
        indexes = []
        for table_id in table_ids:
            index = self._indexes_by_id.get(table_id)
            if index is not None and index != own_index:
                indexes.append(index)
        return replace(row, text=text, linked_indexes=tuple(indexes[: limits.ROW_ROLLS]), linked_ids=())

    def _choose_link_text(self, link: re.Match[str]) -> str:
        """Returns the name of a link's table, or the link's own label if that table is not in the file."""
        name = self._names_by_id.get(link["id"])
        if name:
            return name
        return link["label"] or link[0]
