"""A Foundry RollTable, versions 10 to 14, a list of them, or a pack."""

import re
from bisect import bisect_left
from codecs import BOM_UTF8
from dataclasses import replace
from html.parser import HTMLParser
from itertools import pairwise
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, Field

from api.table_files.found import Found, FoundRow, FoundTable, lay_end_to_end
from api.table_files.json.rollables import MOST_TABLES, Losses, Source, check_table, fault_in_row, read_all, read_shape
from api.table_files.parts import unreadable
from domain.core import limits
from domain.core.errors import Malformed, malformed
from domain.core.throws import throw_of
from schemas.jsontext import Path, invalid, parse_json, point_at, refuse_tangled_file

_LINK = re.compile(r"@\w{1,30}\[(?:[^\[\]]{0,200}\.)?(?P<id>[^.\[\]]{1,200})\](?:\{(?P<label>[^{}]{0,200})\})?")
_BLOCK = re.compile(r"(?=</?(?:p|br|div|li|t[rdh]|hr|blockquote|h[1-6])\b)", re.IGNORECASE)
_MOST_LINES = 5_000
_NO_DECK = (
    "Foundry draws each of its rows only once, and here a row can come up again. `replacement: false` is not kept."
)
_RENUMBERED = "Some faces have no row, and Foundry would roll again. The rows are renumbered, with the same odds."
_Html = Annotated[str, Field(max_length=10 * limits.ROW_TEXT)]


class _Result(BaseModel):
    range: tuple[int, int]
    name: str | None = None
    description: _Html | None = None
    text: _Html | None = None
    uuid: str | None = Field(None, alias="documentUuid")
    link: str | None = Field(None, validation_alias=AliasChoices("documentId", "resultId"))


class _RollTable(BaseModel):
    id: str | None = Field(None, alias="_id")
    name: str | None = None
    formula: str | None = None
    replacement: bool | None = None
    results: Annotated[list[_Result], Field(fail_fast=True)]


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_data(self, data: str) -> None:
        self.parts.append(data)


def read_document(document: Any) -> Found | None:
    if _is_table(document):
        return read_all([Source(document)], _read_table, _LINK)
    if isinstance(document, list) and any(map(_is_table, document)):
        sources = [Source(each, (at,)) for at, each in enumerate(document[: MOST_TABLES + 1])]
        return read_all(sources, _read_table, _LINK)
    return None


def read_pack(content: bytes) -> Found | None:
    """A pack is only ever added to: a later line replaces, or deletes, the table that has its `_id`."""
    written = content.removeprefix(BOM_UTF8).split(b"\n", _MOST_LINES)
    lines = {at: line.strip() for at, line in enumerate(written, 1) if line.strip()}
    if len(lines) < 2 or not all(line.startswith(b"{") for line in lines.values()):
        return None
    if _MOST_LINES + 1 in lines:
        raise malformed("", f"A pack has at most {_MOST_LINES:,} lines. Split it.")
    refuse_tangled_file(content)
    latest: dict[str | int, Source] = {}
    for at, line in lines.items():
        try:
            value = parse_json(line)
        except Malformed as fault:
            raise unreadable(at, f"the pack is damaged. {point_at(fault.faults).removesuffix('.')}") from None
        key = value["_id"] if isinstance(value.get("_id"), str) else at
        latest[key] = Source(value, line=at)
    return read_all([each for each in latest.values() if not each.value.get("$$deleted")], _read_table, _LINK)


def _is_table(value: Any) -> bool:
    return isinstance(value, dict) and "results" in value and "rows" not in value


def _read_table(source: Source) -> tuple[FoundTable, Losses]:
    table = read_shape(_RollTable, source)
    results = [_make_row(each, source.line, (*source.at, "results", at)) for at, each in enumerate(table.results)]
    rows = _join_shared(results)
    dice = (table.formula or "").strip()
    losses = [("", _NO_DECK)] if table.replacement is False else []
    die = throw_of(dice, rows[0].min) if rows else None
    if die and die.is_one_die and rows[0].min >= 1 and rows[-1].max <= die.sides[0]:
        # Foundry rolls again on a face that has no row, which is the same as a die without that face.
        closed = lay_end_to_end(rows)
        if closed != rows:
            losses.append(("", _RENUMBERED))
        rows = closed
        dice = f"d{rows[-1].max}"
    return check_table(FoundTable(table.name, dice, tuple(rows), id=table.id), source.at, "formula"), losses


def _join_shared(rows: list[FoundRow]) -> list[FoundRow]:
    """Foundry draws every result whose range has the roll, so results that share faces become one row there."""
    edges = sorted({edge for row in rows for edge in (row.min, row.max + 1)})
    drawn: list[list[FoundRow]] = [[] for _ in edges]
    room = 2 * limits.ROW_TEXT + 10 * sum(len(row.text) + 1 for row in rows)
    for row in rows:
        for at in range(bisect_left(edges, row.min), bisect_left(edges, row.max + 1)):
            drawn[at].append(row)
            room -= len(row.text) + 1
        if room < 0:
            raise invalid([fault_in_row(row.at, "there is an overlap of too many results to join")])
    joined = []
    for (low, after), together in zip(pairwise(edges), drawn, strict=False):
        if together:
            text = "; ".join(row.text for row in together if row.text)
            ids = tuple(each for row in together for each in row.ids)
            joined.append(replace(together[0], min=low, max=after - 1, text=text, ids=ids))
    return joined


def _make_row(result: _Result, line: int, at: Path) -> FoundRow:
    low, high = result.range
    if high < low:
        raise invalid([fault_in_row(at, f"the range {low}-{high} runs backwards")])
    parts = [(result.name or "").strip(), _plain(result.description or result.text or "")]
    link = (result.uuid or result.link or "").rpartition(".")[2]
    # A result with no words of its own is given a link, which becomes the name of its table.
    text = " — ".join(dict.fromkeys(filter(None, parts))) or (link and f"@UUID[{link}]{{{link}}}")
    return FoundRow(low, high, text, line, at, ids=(link,) if link else ())


def _plain(html: str) -> str:
    words = _Words()
    # The parser takes “<![” for a marked section, and gives up on one that it does not know.
    words.feed(_BLOCK.sub(" ", html).replace("<![", "&lt;!["))
    words.close()
    return " ".join("".join(words.parts).split())
