"""Exports tables as a Datasworn package, in the form that Iron Vault loads."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from api.table_files.vtt.credits import AUTHOR, CREDITS, TITLE
from domain.core.chance.tables import Table

_PACKAGE_ID = "devils_dice"
_COLLECTION_ID = "oracles"
_RULE_SECTIONS = ("stats", "condition_meters", "impacts", "special_tracks", "tags")
# Programs go by this date to know whether their copy is stale, so move it whenever a built-in table changes.
_REVISION_DATE = "2026-12-25"


@dataclass(frozen=True)
class DataswornPackage:
    """This package holds the built-in tables in the format Datasworn 0.1.0, whose own schema describes it in full."""

    _id: str
    """The id of every table in the package includes this name, which is `devils_dice`."""
    type: str
    """It is always `ruleset`, since an expansion would have to name another game as its base."""
    datasworn_version: str
    """The package follows this version of the Datasworn format."""
    title: str
    """The tables come from the game with this title."""
    description: str
    """This credits the authors of the game, and of the games that it is based on."""
    authors: list[dict[str, str]]
    """Each item gives the `name` of one author."""
    date: str
    """The built-in tables last changed on this date, so a program can tell whether its copy is stale."""
    url: str
    """The package can be downloaded again from this address."""
    license: str | None
    """It is always null, because the package names no licence. The credits are in `description`."""
    rules: dict[str, Any]
    """The format requires these sections, and each of them is empty."""
    oracles: dict[str, Any]
    """This holds one collection, whose `contents` are the tables."""
    moves: dict[str, Any]
    """It is always empty, because the package holds only tables."""
    assets: dict[str, Any]
    """It is always empty, because the package holds only tables."""


def build_package(tables: Iterable[Table], url: str) -> DataswornPackage:
    """Builds a package that holds the tables. `url` is where it can be downloaded.

    The package is a ruleset, since an expansion would have to name another game as its base.
    """
    authors = [{"name": AUTHOR}]
    source: dict[str, object] = {
        "title": TITLE,
        "authors": authors,
        "date": _REVISION_DATE,
        "url": url,
        "license": None,
    }
    collection = {
        "_id": f"oracle_collection:{_PACKAGE_ID}/{_COLLECTION_ID}",
        "type": "oracle_collection",
        "oracle_type": "tables",
        "name": "Devil's Dice",
        "description": CREDITS,
        "_source": source,
        "contents": {_make_key(table): _build_oracle(table, source) for table in tables},
        "collections": {},
    }
    return DataswornPackage(
        _id=_PACKAGE_ID,
        type="ruleset",
        datasworn_version="0.1.0",
        title=TITLE,
        description=CREDITS,
        authors=authors,
        date=_REVISION_DATE,
        url=url,
        license=None,
        rules={section: {} for section in _RULE_SECTIONS},
        oracles={_COLLECTION_ID: collection},
        moves={},
        assets={},
    )


def _make_key(table: Table) -> str:
    """Returns a table's key in the collection. A table whose key has a hyphen would be skipped without a warning."""
    return table.id.replace("-", "_")


def _build_oracle(table: Table, source: dict[str, object]) -> dict[str, object]:
    path = f"{_PACKAGE_ID}/{_COLLECTION_ID}/{_make_key(table)}"
    rows = [
        {"_id": f"oracle_rollable.row:{path}.{index}", "roll": {"min": row.min, "max": row.max}, "text": row.text}
        for index, row in enumerate(table.rows)
    ]
    return {
        "_id": f"oracle_rollable:{path}",
        "type": "oracle_rollable",
        "oracle_type": "table_text",
        "name": table.name,
        "dice": f"1d{table.highest_total}",
        "column_labels": {"roll": "Roll", "text": "Result"},
        "_source": source,
        "rows": rows,
    }
