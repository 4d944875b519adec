"""What both formats come to: rows that link to other tables by id."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from api.table_files.found import NOT_DICE, FoundRow, FoundTable, check_size
from api.table_files.text.links import name_finder
from domain.core import limits
from domain.core.tables import row_faults
from domain.core.throws import throw_of
from schemas.jsontext import Path, fault_at, invalid


class DraftRow(NamedTuple):
    at: Path
    low: int
    high: int
    text: str
    links: Sequence[str]
    """The ids of what it rolls on, apart from any links in its text."""


class Draft(NamedTuple):
    at: Path
    id: str | None
    name: str | None
    dice: str | None
    rows: Sequence[DraftRow]
    link: re.Pattern[str]
    """A link within a row's text, with the groups `id` and `label`."""


class _File(NamedTuple):
    drafts: Sequence[Draft]
    places: Mapping[str, int]
    named_in: Callable[[str], list[int]]


def settled(drafts: Sequence[Draft]) -> list[FoundTable]:
    check_size(len(drafts), sum(len(draft.rows) for draft in drafts))
    places = {draft.id: place for place, draft in enumerate(drafts) if draft.id}
    file = _File(drafts, places, name_finder([draft.name for draft in drafts]))
    return [_table(place, file) for place in range(len(drafts))]


def _table(place: int, file: _File) -> FoundTable:
    draft = file.drafts[place]
    if not draft.rows:
        raise invalid([fault_at(draft.at, "has no rows that can be rolled")])
    ordered = sorted(draft.rows, key=lambda row: row.low)
    throw = throw_of(draft.dice, ordered[0].low) if draft.dice else None
    if draft.dice and not throw:
        raise invalid([fault_at(draft.at, f"rolls “{draft.dice[: limits.NAME]}”, which {NOT_DICE}")])
    rows = tuple(_row(row, place, file) for row in ordered)
    if faults := [fault_at(ordered[index].at, f"is wrong: {why}") for index, why in row_faults(rows, throw)]:
        raise invalid(faults)
    return FoundTable(draft.name, throw.notation if throw else None, rows)


def _row(row: DraftRow, own: int, file: _File) -> FoundRow:
    drafts, places, named_in = file
    listed = [places[each] for each in row.links if each in places]
    inline: list[int] = []

    def named(link: re.Match[str]) -> str:
        if (place := places.get(link["id"])) is None:
            return link["label"] or link[0]
        inline.append(place)
        return drafts[place].name or link["label"] or link[0]

    text = drafts[own].link.sub(named, row.text).strip() or ", ".join(drafts[each].name or "" for each in listed)
    rolls = [*listed, *(each for each in inline if each not in listed)] or named_in(text)
    return FoundRow(row.low, row.high, text, tuple(each for each in rolls if each != own)[: limits.ROW_ROLLS])
