"""Reads our own JSON format.

A program wrote such a file and wants to hear of any fault at once, so one bad table refuses the whole file.
"""

from api.table_files.errors import add_table_name
from api.table_files.json_formats.common import RawTable, check_counts, check_table
from api.table_files.parsed import ParsedFile, ParsedRow, ParsedTable
from domain.core import limits
from domain.core.errors import InvalidRequest
from schemas.requests.faults import Path, make_fault, make_invalid_error
from schemas.requests.json_parsing import validate_as
from schemas.resources.tables import Skipped, TableRequest


def read_document(document: object) -> ParsedFile:
    """Reads one table, or several under `tables`, as a dry run returns them."""
    raw_tables = _list_raw_tables(document)
    check_counts(raw_tables)
    requests = [validate_as(TableRequest, raw_table.value, raw_table.path) for raw_table in raw_tables]
    tables = [_build_table(request, raw_table.path) for request, raw_table in zip(requests, raw_tables, strict=True)]
    return ParsedFile(tables=tables, note=requests[0].note, about=requests[0].about or ())


def _list_raw_tables(document: object) -> list[RawTable]:
    if not isinstance(document, dict) or set(document) not in ({"tables"}, {"tables", "skipped"}):
        return [RawTable(value=document)]
    values = document["tables"]
    if not isinstance(values, list) or not 0 < len(values) <= limits.TABLES:
        raise make_invalid_error([make_fault(("tables",), f"must be a list of 1 to {limits.TABLES} tables")])
    return [RawTable(value=value, path=("tables", index)) for index, value in enumerate(values)]


def _build_table(request: TableRequest, path: Path) -> ParsedTable:
    rows = tuple(
        ParsedRow(min=row.min, max=row.max, text=row.text, json_path=(*path, "rows", index), linked_ids=row.rolls)
        for index, row in enumerate(request.rows)
    )
    doubt = None
    if request.doubt:
        doubt = Skipped(line=1, text=request.name or "", reason=request.doubt)
    try:
        return check_table(ParsedTable(name=request.name, dice=request.dice, rows=rows, doubt=doubt), path)
    except InvalidRequest as error:
        raise add_table_name(error, request.name) from None
