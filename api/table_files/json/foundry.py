"""A Foundry RollTable, versions 10 to 13, or a list of them."""

import re
from html.parser import HTMLParser
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, Field

from api.table_files.json.drafts import Draft, DraftRow
from domain.core import limits
from schemas.jsontext import Path, validated

_LINK = re.compile(r"@\w{1,30}\[(?:[^\[\]]{0,200}\.)?(?P<id>[^.\[\]]{1,200})\](?:\{(?P<label>[^{}]{0,200})\})?")
_BLOCKS = {"p", "br", "div", "li", "tr", "td", "th", "hr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
_Html = Annotated[str, Field(max_length=limits.NARRATION)]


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


def drafts_in(document: Any) -> list[Draft] | None:
    if _is_table(document):
        return [_draft(document, ())]
    if isinstance(document, list) and any(map(_is_table, document)):
        return [_draft(each, (place,)) for place, each in enumerate(document)]
    return None


def _is_table(value: Any) -> bool:
    return isinstance(value, dict) and "results" in value and "rows" not in value


def _draft(value: Any, at: Path) -> Draft:
    table = validated(_RollTable, value, at)
    rows = [_row(result, (*at, "results", place)) for place, result in enumerate(table.results)]
    return Draft(at, table.id, table.name, (table.formula or "").strip(), rows, _LINK)


def _row(result: _Result, at: Path) -> DraftRow:
    parts = [(result.name or "").strip(), _plain(result.description or result.text or "")]
    link = (result.uuid or result.link or "").rpartition(".")[2]
    return DraftRow(at, *result.range, " — ".join(dict.fromkeys(filter(None, parts))), [link])


def _plain(html: str) -> str:
    words = _Words()
    # The parser takes “<![” for a marked section, and gives up on one that it does not know.
    words.feed(html.replace("<![", "&lt;!["))
    words.close()
    return " ".join("".join(words.parts).split())
