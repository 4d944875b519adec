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
    """A Datasworn 0.1.0 package. That format's own schema describes it in full."""

    _id: str
    type: str
    datasworn_version: str
    title: str
    description: str
    authors: list[dict[str, str]]
    date: str
    url: str
    license: str | None
    rules: dict[str, Any]
    oracles: dict[str, Any]
    moves: dict[str, Any]
    assets: dict[str, Any]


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
