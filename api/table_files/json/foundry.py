"""A Foundry RollTable, versions 10 to 14, a list of them, or a pack."""

import re
from bisect import bisect_left
from codecs import BOM_UTF8
from functools import partial
from html.parser import HTMLParser
from itertools import accumulate, pairwise
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, Field

from api.table_files.json.rollables import MOST_TABLES, Rollable, RollableRow, Unread
from api.table_files.parts import unreadable
from domain.core import limits
from domain.core.errors import Malformed, malformed
from domain.core.throws import throw_of
from schemas.jsontext import Path, parse_json, refuse_tangled_file, validated

_LINK = re.compile(r"@\w{1,30}\[(?:[^\[\]]{0,200}\.)?(?P<id>[^.\[\]]{1,200})\](?:\{(?P<label>[^{}]{0,200})\})?")
_BLOCKS = {"p", "br", "div", "li", "tr", "td", "th", "hr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
_MOST_LINES = 5_000
_NO_DECK = "It has `replacement: false`, which is not kept: here a row can come up again."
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

    def handle_starttag(self, tag: str, _attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.parts.append(" " if tag in _BLOCKS else "")


def rollables_in(document: Any) -> list[Unread] | None:
    if _is_table(document):
        return [Unread(document, partial(_rollable, document, ()))]
    if isinstance(document, list) and any(map(_is_table, document)):
        return [Unread(each, partial(_rollable, each, (at,))) for at, each in enumerate(document[: MOST_TABLES + 1])]
    return None


def rollables_in_pack(content: bytes) -> list[Unread] | None:
    """A pack is only ever added to: a later line replaces, or deletes, the table that has its `_id`."""
    written = content.removeprefix(BOM_UTF8).split(b"\n", _MOST_LINES)
    lines = {at: line.strip() for at, line in enumerate(written, 1) if line.strip()}
    if len(lines) < 2 or not all(line.startswith(b"{") for line in lines.values()):
        return None
    if _MOST_LINES + 1 in lines:
        raise malformed("", f"A pack has at most {_MOST_LINES:,} lines. Split it.")
    refuse_tangled_file(content)
    latest: dict[str | int, Unread] = {}
    for at, line in lines.items():
        try:
            value = parse_json(line)
        except Malformed as fault:
            raise unreadable(at, f"the pack is damaged. {fault.detail.removesuffix('.')}") from None
        key = value["_id"] if isinstance(value.get("_id"), str) else at
        latest[key] = Unread(value, partial(_rollable, value, ()), at)
    return [each for each in latest.values() if not each.value.get("$$deleted")]


def _is_table(value: Any) -> bool:
    return isinstance(value, dict) and "results" in value and "rows" not in value


def _rollable(value: Any, at: Path) -> Rollable:
    table = validated(_RollTable, value, at)
    rows = _join_shared([_row(result, (*at, "results", place)) for place, result in enumerate(table.results)])
    left = [("", _NO_DECK)] if table.replacement is False else []
    return _without_spare_faces(Rollable(at, table.id, table.name, (table.formula or "").strip(), rows, _LINK, left))


def _join_shared(rows: list[RollableRow]) -> list[RollableRow]:
    """Foundry draws every result whose range has the roll, so results that share faces become one row there."""
    if any(row.high < row.low for row in rows):
        return rows
    edges = sorted({edge for row in rows for edge in (row.low, row.high + 1)})
    drawn: list[list[RollableRow]] = [[] for _ in edges]
    # Where the copies would far outweigh the table, the overlap is left to be refused.
    room = 2 * limits.ROW_TEXT + 10 * sum(len(row.text) + 1 for row in rows)
    for row in rows:
        for at in range(bisect_left(edges, row.low), bisect_left(edges, row.high + 1)):
            drawn[at].append(row)
            room -= len(row.text) + 1
        if room < 0:
            return rows
    joined = []
    for (low, after), together in zip(pairwise(edges), drawn, strict=False):
        if together:
            text = "; ".join(row.text for row in together if row.text)
            links = [link for row in together for link in row.links]
            joined.append(RollableRow(together[0].at, low, after - 1, text, links))
    return joined


def _without_spare_faces(table: Rollable) -> Rollable:
    """Foundry rolls again on a face that has no row, which is the same as a die without that face."""
    rows = sorted(table.rows, key=lambda row: row.low)
    die = throw_of(table.dice, rows[0].low) if table.dice and rows else None
    if not die or not die.is_one_die or rows[0].low < 1 or rows[-1].high > die.sides[0]:
        return table
    if any(row.high < row.low for row in rows) or any(b.low <= a.high for a, b in pairwise(rows)):
        return table
    tops = list(accumulate(row.high - row.low + 1 for row in rows))
    closed = [row._replace(low=top - row.high + row.low, high=top) for row, top in zip(rows, tops, strict=True)]
    moved = [] if closed == rows else [("", _RENUMBERED)]
    return table._replace(dice=f"d{tops[-1]}", rows=closed, left=[*table.left, *moved])


def _row(result: _Result, at: Path) -> RollableRow:
    parts = [(result.name or "").strip(), _plain(result.description or result.text or "")]
    link = (result.uuid or result.link or "").rpartition(".")[2]
    return RollableRow(at, *result.range, " — ".join(dict.fromkeys(filter(None, parts))), [link] if link else [])


def _plain(html: str) -> str:
    words = _Words()
    # The parser takes “<![” for a marked section, and gives up on one that it does not know.
    words.feed(html.replace("<![", "&lt;!["))
    words.close()
    return " ".join("".join(words.parts).split())
