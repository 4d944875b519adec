"""Chooses slugs for uploaded tables, so that they fit in among the tables that a game already has.

Throughout this module, `existing_names` holds the name of each of the game's tables, by slug.
"""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from zlib import crc32

from domain.core.chance.tables import SLUG_LENGTH, Table
from domain.oracles.catalogue import ORACLES

DEFAULT_TABLE_NAME = "Table"
_APOSTROPHES_AND_ACCENTS = re.compile("['’\u0300-\u036f]")
_MAX_STEM_LENGTH = SLUG_LENGTH - len("-200")
"""This leaves room for the number that sets apart tables with the same name."""


def choose_slugs(names: Sequence[str], existing_names: Mapping[str, str], reserved: Collection[str] = ()) -> list[str]:
    """Returns a different slug for each name.

    A name gets an existing table's slug, and so replaces that table, only if the table has the very same name.
    `reserved` holds the slugs of other tables in the same file.
    """
    used_slugs = set(reserved)
    slugs = []
    for name in names:
        slug = _find_slug_to_replace(name, existing_names, used_slugs)
        if slug is None:
            slug = _find_free_slug(name, existing_names, used_slugs)
        used_slugs.add(slug)
        slugs.append(slug)
    return slugs


def assign_slugs(tables: Sequence[Table], existing_names: Mapping[str, str]) -> list[Table]:
    """Gives the tables the slugs that they will have in the game, and updates their links to each other."""
    slugs = choose_slugs([table.name for table in tables], existing_names)
    new_slugs = {table.id: slug for table, slug in zip(tables, slugs, strict=True) if table.id != slug}
    return _change_slugs(tables, new_slugs)


def rename_tables(
    tables: Sequence[Table], new_names: Mapping[str, str], existing_names: Mapping[str, str]
) -> list[Table]:
    """Gives some of the tables new names, and slugs to match. The other tables keep their slugs."""
    old_slugs = [table.id for table in tables if table.id in new_names]
    unchanged_slugs = {table.id for table in tables if table.id not in new_names}
    new_slugs = choose_slugs([new_names[slug] for slug in old_slugs], existing_names, unchanged_slugs)
    renamed_tables = [replace(table, name=new_names.get(table.id, table.name)) for table in tables]
    return _change_slugs(renamed_tables, dict(zip(old_slugs, new_slugs, strict=True)))


def _find_slug_to_replace(name: str, existing_names: Mapping[str, str], used_slugs: Collection[str]) -> str | None:
    """Returns the shortest unused slug of an existing table that has this name and took its slug from it."""
    if name == DEFAULT_TABLE_NAME:
        return None
    derived_slug = re.compile(rf"{_slugify(name)}(-\d+)?")
    candidates = []
    for slug, existing_name in existing_names.items():
        if existing_name == name and derived_slug.fullmatch(slug) and slug not in used_slugs:
            candidates.append(slug)
    return min(candidates, key=len, default=None)


def _find_free_slug(name: str, existing_names: Mapping[str, str], used_slugs: Collection[str]) -> str:
    """Returns the first of `name`, `name-2`, `name-3` and so on that no table or oracle has."""
    stem = _slugify(name)
    slug = stem
    number = 1
    while slug in ORACLES or slug in used_slugs or slug in existing_names:
        number += 1
        slug = f"{stem}-{number}"
    return slug


def _change_slugs(tables: Sequence[Table], new_slugs: Mapping[str, str]) -> list[Table]:
    """Replaces old slugs with new ones, both as the tables' ids and in their rows' links."""
    if not new_slugs:
        return list(tables)
    changed_tables = []
    for table in tables:
        rows = []
        for row in table.rows:
            if row.rolls:
                row = replace(row, rolls=tuple(new_slugs.get(slug, slug) for slug in row.rolls))
            rows.append(row)
        changed_tables.append(replace(table, id=new_slugs.get(table.id, table.id), rows=tuple(rows)))
    return changed_tables


def _slugify(name: str) -> str:
    """Turns a name into a slug. A name that has no Latin letters or digits gets a slug from its checksum."""
    letters = _APOSTROPHES_AND_ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    words = re.findall("[a-z0-9]+", letters)
    if not words:
        return f"table-{crc32(name.encode()):x}"
    return "-".join(words)[:_MAX_STEM_LENGTH].strip("-")
