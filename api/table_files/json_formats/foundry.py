"""Reads the RollTables of Foundry VTT, versions 10 to 14. A file may be one table, a list of them, or a pack."""

import re
from bisect import bisect_left
from codecs import BOM_UTF8
from dataclasses import replace
from html.parser import HTMLParser
from itertools import pairwise
from typing import Annotated

from pydantic import AliasChoices, BaseModel, Field

from api.table_files.errors import make_line_error
from api.table_files.json_formats.common import (
    MAX_TABLES,
    Omission,
    RawTable,
    check_table,
    make_row_fault,
    read_foreign_tables,
    validate_foreign_table,
)
from api.table_files.parsed import ParsedFile, ParsedRow, ParsedTable, renumber_rows
from domain.core import limits
from domain.core.chance.throws import parse_throw
from domain.core.errors import InvalidRequest, make_field_error
from schemas.requests.faults import Path, describe_faults, make_invalid_error
from schemas.requests.json_parsing import parse_json, refuse_tangled_file

_LINK = re.compile(r"@\w{1,30}\[(?:[^\[\]]{0,200}\.)?(?P<id>[^.\[\]]{1,200})\](?:\{(?P<label>[^{}]{0,200})\})?")
_BEFORE_BLOCK_TAG = re.compile(r"(?=</?(?:p|br|div|li|t[rdh]|hr|blockquote|h[1-6])\b)", re.IGNORECASE)
_MAX_PACK_LINES = 5_000
_ROWS_MAY_REPEAT = (
    "Foundry draws each of its rows only once, and here a row can come up again. `replacement: false` is not kept."
)
_RENUMBERED = "Some faces have no row, and Foundry would roll again. The rows are renumbered, with the same odds."
_Html = Annotated[str, Field(max_length=10 * limits.ROW_TEXT)]


class _FoundryResult(BaseModel):
    """A row of a RollTable. Its words are in `text` up to version 12, and in `name` and `description` after that."""

    range: tuple[int, int]
    name: str | None = None
    description: _Html | None = None
    text: _Html | None = None
    document_uuid: str | None = Field(None, alias="documentUuid")
    document_id: str | None = Field(None, validation_alias=AliasChoices("documentId", "resultId"))


class _FoundryTable(BaseModel):
    """The parts of a RollTable that we read."""

    id: str | None = Field(None, alias="_id")
    name: str | None = None
    formula: str | None = None
    replacement: bool | None = None
    results: Annotated[list[_FoundryResult], Field(fail_fast=True)]


class _TextCollector(HTMLParser):
    """Collects the text between HTML tags."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_data(self, data: str) -> None:
        self.parts.append(data)


def read_document(document: object) -> ParsedFile | None:
    """Reads one RollTable or a list of them, or returns None if the document is neither."""
    if _is_roll_table(document):
        return read_foreign_tables([RawTable(value=document)], _read_table, _LINK)
    if isinstance(document, list) and any(_is_roll_table(value) for value in document):
        # One table beyond the limit is enough to have the file refused.
        values = document[: MAX_TABLES + 1]
        raw_tables = [RawTable(value=value, path=(index,)) for index, value in enumerate(values)]
        return read_foreign_tables(raw_tables, _read_table, _LINK)
    return None


def read_pack(content: bytes) -> ParsedFile | None:
    """Reads a pack, which has one JSON object on each line, or returns None if the file is not a pack.

    A pack is only ever added to, so a later line replaces or deletes the table that has the same `_id`.
    """
    all_lines = content.removeprefix(BOM_UTF8).split(b"\n", _MAX_PACK_LINES)
    lines = {number: line.strip() for number, line in enumerate(all_lines, 1) if line.strip()}
    if len(lines) < 2 or not all(line.startswith(b"{") for line in lines.values()):
        return None
    if max(lines) > _MAX_PACK_LINES:
        raise make_field_error("", f"A pack has at most {_MAX_PACK_LINES:,} lines. Split it.")
    refuse_tangled_file(content)

    latest_versions: dict[str | int, RawTable] = {}
    for number, line in lines.items():
        try:
            raw_table = RawTable(value=parse_json(line), line=number)
        except InvalidRequest as error:
            raise make_line_error(
                number, f"the pack is damaged. {describe_faults(error.faults).removesuffix('.')}"
            ) from None
        table_id = raw_table.get_field("_id")
        if isinstance(table_id, str):
            latest_versions[table_id] = raw_table
        else:
            latest_versions[number] = raw_table
    raw_tables = [raw_table for raw_table in latest_versions.values() if not raw_table.get_field("$$deleted")]
    return read_foreign_tables(raw_tables, _read_table, _LINK)


def _is_roll_table(value: object) -> bool:
    return isinstance(value, dict) and "results" in value and "rows" not in value


def _read_table(raw_table: RawTable) -> tuple[ParsedTable, list[Omission]]:
    source = validate_foreign_table(_FoundryTable, raw_table)
    rows = []
    for index, result in enumerate(source.results):
        rows.append(_build_row(result, line=raw_table.line, path=(*raw_table.path, "results", index)))
    rows = _join_overlapping_rows(rows)

    omissions = []
    if source.replacement is False:
        omissions.append(Omission(reason=_ROWS_MAY_REPEAT))
    dice = (source.formula or "").strip()
    if _fit_within_one_die(rows, dice):
        # Foundry rolls again on a face that has no row, which is the same as rolling a die without that face.
        renumbered_rows = renumber_rows(rows)
        if renumbered_rows != rows:
            omissions.append(Omission(reason=_RENUMBERED))
        rows = renumbered_rows
        dice = f"d{rows[-1].max}"
    table = ParsedTable(name=source.name, dice=dice, rows=tuple(rows), id=source.id)
    return check_table(table, raw_table.path, dice_key="formula"), omissions


def _fit_within_one_die(rows: list[ParsedRow], dice: str) -> bool:
    """Returns whether the dice are a single die, and every row lies among its faces."""
    if not rows:
        return False
    throw = parse_throw(dice, rows[0].min)
    if throw is None or not throw.is_one_die:
        return False
    return rows[0].min >= 1 and rows[-1].max <= throw.sides[0]


def _join_overlapping_rows(rows: list[ParsedRow]) -> list[ParsedRow]:
    """Makes one row of the results that share a face, since Foundry draws every result whose range has the roll."""
    # Cutting at every edge gives segments that each result covers either wholly or not at all.
    edges = sorted({row.min for row in rows}.union(row.max + 1 for row in rows))
    rows_by_segment: list[list[ParsedRow]] = [[] for _ in edges]
    # A row's text is copied into each of its segments, so a small file could otherwise grow very large.
    characters_left = 2 * limits.ROW_TEXT + 10 * sum(len(row.text) + 1 for row in rows)
    for row in rows:
        for segment in range(bisect_left(edges, row.min), bisect_left(edges, row.max + 1)):
            rows_by_segment[segment].append(row)
            characters_left -= len(row.text) + 1
        if characters_left < 0:
            raise make_invalid_error([make_row_fault(row.json_path, "there is an overlap of too many results to join")])

    joined_rows = []
    for (start, end), segment_rows in zip(pairwise(edges), rows_by_segment, strict=False):
        if not segment_rows:
            continue
        text = "; ".join(row.text for row in segment_rows if row.text)
        linked_ids: list[str] = []
        for row in segment_rows:
            linked_ids.extend(row.linked_ids)
        joined_rows.append(replace(segment_rows[0], min=start, max=end - 1, text=text, linked_ids=tuple(linked_ids)))
    return joined_rows


def _build_row(result: _FoundryResult, *, line: int, path: Path) -> ParsedRow:
    low, high = result.range
    if high < low:
        raise make_invalid_error([make_row_fault(path, f"the range {low}-{high} runs backwards")])
    row = ParsedRow(min=low, max=high, text=_join_name_and_description(result), line=line, json_path=path)

    document = result.document_uuid or result.document_id or ""
    linked_id = document.rpartition(".")[2]
    if not linked_id:
        return row
    if not row.text:
        # A result with no words of its own is given a link, which later becomes the name of the linked table.
        row = replace(row, text=f"@UUID[{linked_id}]{{{linked_id}}}")
    return replace(row, linked_ids=(linked_id,))


def _join_name_and_description(result: _FoundryResult) -> str:
    name = (result.name or "").strip()
    description = _strip_html(result.description or result.text or "")
    if not name:
        return description
    if not description or description == name:
        return name
    return f"{name} — {description}"


def _strip_html(html: str) -> str:
    """Returns the text of some HTML on one line, with a space wherever a paragraph or the like starts or ends."""
    html = _BEFORE_BLOCK_TAG.sub(" ", html)
    # The parser takes "<![" for a marked section, and gives up on one that it does not know.
    html = html.replace("<![", "&lt;![")
    collector = _TextCollector()
    collector.feed(html)
    collector.close()
    return " ".join("".join(collector.parts).split())
