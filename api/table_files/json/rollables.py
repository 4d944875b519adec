"""What the formats of JSON share: the checks on a table, and rows that link to other tables by id."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from api.table_files.found import Found, FoundRow, FoundTable, name_table_in
from api.table_files.links import link_tables
from domain.core import limits
from domain.core.errors import Fault, Malformed, malformed
from domain.core.tables import row_faults
from domain.core.throws import throw_of
from domain.core.wording import clip
from schemas.jsontext import Model, Path, invalid, make_pointer, refuse_file, validated
from schemas.tables import Skipped

MOST_TABLES = 1_000
_MOST_ROWS = 50_000
_NOT_DICE = "is not dice such as d8, 2d6+1, 2d20kh, d66 or 4dF. A sum has ten dice at most, of 100 sides at most"
Losses = list[tuple[str, str]]
"""What a table said that is not kept, each with the reason."""


class Source(NamedTuple):
    """A table of the file, before anything is known to be right with it."""

    value: Any
    at: Path = ()
    line: int = 1


def check_counts(sources: Sequence[Source]) -> None:
    """Refuses too many tables or rows before any of them is validated."""
    lists = [each.value.get(key) for each in sources if isinstance(each.value, dict) for key in ("rows", "results")]
    if len(sources) > MOST_TABLES or sum(len(rows) for rows in lists if isinstance(rows, list)) > _MOST_ROWS:
        raise malformed("", f"A file of JSON has at most {MOST_TABLES:,} tables and {_MOST_ROWS:,} rows. Split it.")


def read_shape(shape: type[Model], source: Source) -> Model:
    """Validates a table that another program wrote, whose fields mean nothing to the person who loads it."""
    try:
        return validated(shape, source.value, source.at)
    except Malformed as fault:
        raise refuse_file("Part of the table is missing or damaged.", fault.faults) from None


def fault_in_row(at: Path, why: str) -> Fault:
    """The path ends with the row's position in its list."""
    return Fault(make_pointer(at), f"In row {int(at[-1]) + 1}, {why}.")


def check_table(table: FoundTable, at: Path, dice_key: str = "dice") -> FoundTable:
    """Refuses a table that cannot be rolled, and spells its dice as we do."""
    if not table.rows:
        raise invalid([Fault(make_pointer(at), "The table has no rows that can be rolled.")])
    throw = throw_of(table.dice, table.rows[0].min) if table.dice else None
    if table.dice and not throw:
        detail = f"The table is rolled on “{table.dice[: limits.NAME]}”, which {_NOT_DICE}."
        raise invalid([Fault(make_pointer((*at, dice_key)), detail)])
    faults = list(islice(row_faults(table.rows, throw), 20))
    if faults:
        raise invalid([fault_in_row(table.rows[index].at, why) for index, why in faults])
    return replace(table, dice=throw.notation if throw else None)


def read_all(
    sources: Sequence[Source], read: Callable[[Source], tuple[FoundTable, Losses]], link: re.Pattern[str]
) -> Found:
    """Skips the tables that cannot be read. `link` finds a link in a row's text, with the groups `id` and `label`."""
    check_counts(sources)
    found = Found()
    for source in sources:
        name = clip(str(source.value.get("name") or ""), limits.NAME) if isinstance(source.value, dict) else ""
        try:
            table, losses = read(source)
            found.tables.append(table)
        except Malformed as fault:
            found.faults.append(name_table_in(fault, name))
            losses = [(name, found.faults[-1].detail)]
        found.skipped += [Skipped(source.line, clip(text or name, limits.SENTENCE), why) for text, why in losses]
    places = {table.id: place for place, table in enumerate(found.tables) if table.id}
    names = [table.name or "" for table in found.tables]
    for own, table in enumerate(found.tables):
        rows = tuple(_follow_ids(row, own, link, places, names) for row in table.rows)
        found.tables[own] = replace(table, rows=rows)
    return link_tables(found)


def _follow_ids(
    row: FoundRow, own: int, link: re.Pattern[str], places: Mapping[str, int], names: list[str]
) -> FoundRow:
    """A link in the text becomes the name of its table, or its own label if that table is not in the file."""

    def name_link(match: re.Match[str]) -> str:
        name = names[places[match["id"]]] if match["id"] in places else None
        return name or match["label"] or match[0]

    text = link.sub(name_link, row.text).strip()
    if not 0 < len(text) <= limits.ROW_TEXT:
        text = row.text
    ids = [*row.ids, *(match["id"] for match in link.finditer(row.text) if match["id"] not in row.ids)]
    rolls = [places[each] for each in ids if places.get(each, own) != own]
    return replace(row, text=text, rolls=tuple(rolls[: limits.ROW_ROLLS]), ids=())
