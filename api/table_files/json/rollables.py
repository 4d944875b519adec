"""What both formats come to: rows that link to other tables by id."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from api.table_files.found import NOT_DICE, Found, FoundRow, FoundTable, name_table_in
from api.table_files.links import name_finder
from domain.core import limits
from domain.core.errors import Malformed, malformed
from domain.core.tables import row_faults
from domain.core.throws import throw_of
from domain.core.wording import clip
from schemas.jsontext import Path, fault_at, invalid
from schemas.tables import Skipped

MOST_TABLES = 1_000
_MOST_ROWS = 50_000


class RollableRow(NamedTuple):
    at: Path
    low: int
    high: int
    text: str
    links: Sequence[str]
    """The ids of what it rolls on, apart from any links in its text."""


class Rollable(NamedTuple):
    at: Path
    id: str | None
    name: str | None
    dice: str | None
    rows: Sequence[RollableRow]
    link: re.Pattern[str]
    """A link within a row's text, with the groups `id` and `label`."""
    left: Sequence[tuple[str, str]] = ()
    """What it said that is not kept, each with the reason."""


class Unread(NamedTuple):
    """A table of the file, before anything is known to be right with it."""

    value: Any
    read: Callable[[], Rollable]
    line: int = 1


class _File(NamedTuple):
    rollables: Sequence[Rollable]
    places: Mapping[str, int]
    named_in: Callable[[str], list[int]]


def check_counts(tables: Sequence[Any]) -> None:
    """Refuses too many tables or rows before any of them is validated."""
    lists = [table.get(key) for table in tables if isinstance(table, dict) for key in ("rows", "results")]
    if len(tables) > MOST_TABLES or sum(len(rows) for rows in lists if isinstance(rows, list)) > _MOST_ROWS:
        raise malformed("", f"A file of JSON has at most {MOST_TABLES:,} tables and {_MOST_ROWS:,} rows. Split it.")


def settled(unread: Sequence[Unread]) -> Found:
    check_counts([each.value for each in unread])
    found = Found()
    rollables = []
    for each in unread:
        name = clip(str(each.value.get("name") or ""), limits.NAME) if isinstance(each.value, dict) else ""
        try:
            rollables.append(_checked(each.read()))
        except Malformed as fault:
            found.faults.append(name_table_in(fault, name))
            found.skipped.append(Skipped(each.line, name, found.faults[-1].detail))
            continue
        found.skipped += [
            Skipped(each.line, clip(text or name, limits.SENTENCE), why) for text, why in rollables[-1].left
        ]
    places = {rollable.id: place for place, rollable in enumerate(rollables) if rollable.id}
    file = _File(rollables, places, name_finder([rollable.name for rollable in rollables]))
    for place, table in enumerate(rollables):
        found.tables.append(FoundTable(table.name, table.dice, tuple(_row(row, place, file) for row in table.rows)))
    return found


def _checked(table: Rollable) -> Rollable:
    """With its rows in order, and its dice as we spell them."""
    if not table.rows:
        raise invalid([fault_at(table.at, "has no rows that can be rolled")])
    ordered = sorted(table.rows, key=lambda row: row.low)
    throw = throw_of(table.dice, ordered[0].low) if table.dice else None
    if table.dice and not throw:
        raise invalid([fault_at(table.at, f"rolls “{table.dice[: limits.NAME]}”, which {NOT_DICE}")])
    rows = [FoundRow(row.low, row.high, _unlinked(row, table.link)) for row in ordered]
    if faults := [fault_at(ordered[at].at, f"is wrong: {why}") for at, why in islice(row_faults(rows, throw), 20)]:
        raise invalid(faults)
    return table._replace(rows=ordered, dice=throw.notation if throw else None)


def _unlinked(row: RollableRow, link: re.Pattern[str]) -> str:
    """What it says if none of its links leads to a table of the file."""
    return link.sub(lambda found: found["label"] or found[0], row.text).strip() or ", ".join(row.links)


def _row(row: RollableRow, own: int, file: _File) -> FoundRow:
    rollables, places, named_in = file
    listed = [places[each] for each in row.links if each in places]
    inline: list[int] = []

    def named(link: re.Match[str]) -> str:
        if (place := places.get(link["id"])) is None:
            return link["label"] or link[0]
        inline.append(place)
        return rollables[place].name or link["label"] or link[0]

    text = rollables[own].link.sub(named, row.text).strip() or ", ".join(rollables[each].name or "" for each in listed)
    text = text if text.strip(", ") and len(text) <= limits.ROW_TEXT else _unlinked(row, rollables[own].link)
    rolls = [*listed, *(each for each in inline if each not in listed)] or named_in(text)
    return FoundRow(row.low, row.high, text, tuple(each for each in rolls if each != own)[: limits.ROW_ROLLS])
