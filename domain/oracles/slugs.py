"""Where a file's tables go among a game's own."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count
from zlib import crc32

from domain.core.tables import SLUG_LENGTH, Table
from domain.oracles.catalogue import ORACLES

UNNAMED = "Table"


def slugs_for(names: Sequence[str], held: Mapping[str, str], taken: Collection[str] = ()) -> list[str]:
    """`held` are the game's tables' names, by slug. Only one that was given the same name is replaced.

    `taken` are slugs that other tables of the same file have.
    """
    slugs: dict[str, None] = dict.fromkeys(taken)
    for name in names:
        stem = _stem_of(name)
        own = re.compile(rf"{stem}(-\d+)?")
        namesakes = sorted((slug for slug in held if held[slug] == name != UNNAMED and own.fullmatch(slug)), key=len)
        tried = (stem if nth == 1 else f"{stem}-{nth}" for nth in count(1))
        free = next(slug for slug in tried if slug not in ORACLES and slug not in slugs and slug not in held)
        slugs[next((slug for slug in namesakes if slug not in slugs), free)] = None
    return [slug for slug in slugs if slug not in taken]


def placed(tables: Sequence[Table], held: Mapping[str, str]) -> list[Table]:
    """At their slugs in this game, with their links to each other following."""
    slugs = slugs_for([table.name for table in tables], held)
    return _move(tables, {table.id: slug for table, slug in zip(tables, slugs, strict=True) if table.id != slug})


def rename_tables(tables: Sequence[Table], new_names: Mapping[str, str], held: Mapping[str, str]) -> list[Table]:
    """Gives some of the placed tables new names, and the slugs that those names get. The others stay where they are."""
    old_slugs = [table.id for table in tables if table.id in new_names]
    taken = {table.id for table in tables if table.id not in new_names}
    new_slugs = slugs_for([new_names[slug] for slug in old_slugs], held, taken)
    named = [replace(table, name=new_names.get(table.id, table.name)) for table in tables]
    return _move(named, dict(zip(old_slugs, new_slugs, strict=True)))


def _move(tables: Sequence[Table], moved: Mapping[str, str]) -> list[Table]:
    def relinked(table: Table) -> Table:
        rows = (
            replace(row, rolls=tuple(moved.get(slug, slug) for slug in row.rolls)) if row.rolls else row
            for row in table.rows
        )
        return replace(table, id=moved.get(table.id, table.id), rows=tuple(rows))

    return [relinked(table) for table in tables] if moved else list(tables)


def _stem_of(name: str) -> str:
    letters = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    stem = "-".join(re.findall("[a-z0-9]+", letters))[: SLUG_LENGTH - len("-200")].strip("-")
    return stem or f"table-{crc32(name.encode()):x}"
