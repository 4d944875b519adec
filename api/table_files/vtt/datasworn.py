"""A Datasworn package, as Iron Vault loads it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from api.table_files.vtt.credits import AUTHOR, CREDITS, TITLE
from domain.core.tables import Table

_PACKAGE, _COLLECTION = "devils_dice", "oracles"
# Readers tell by this date whether their copy is stale: move it when a built-in table changes.
_REVISED = "2026-12-25"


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


def package_of(tables: Iterable[Table], url: str) -> DataswornPackage:
    """A ruleset, since an expansion would have to name another game as its base. `url` is where it can be had."""
    source: dict[str, Any] = {
        "title": TITLE,
        "authors": [{"name": AUTHOR}],
        "date": _REVISED,
        "url": url,
        "license": None,
    }
    collection = {
        "_id": f"oracle_collection:{_PACKAGE}/{_COLLECTION}",
        "type": "oracle_collection",
        "oracle_type": "tables",
        "name": "Devil's Dice",
        "description": CREDITS,
        "_source": source,
        "contents": {_key(table): _rollable(table, source) for table in tables},
        "collections": {},
    }
    return DataswornPackage(
        _id=_PACKAGE,
        type="ruleset",
        datasworn_version="0.1.0",
        description=CREDITS,
        rules={part: {} for part in ("stats", "condition_meters", "impacts", "special_tracks", "tags")},
        oracles={_COLLECTION: collection},
        moves={},
        assets={},
        **source,
    )


def _key(table: Table) -> str:
    """A table under a key with a hyphen is skipped without a word."""
    return table.id.replace("-", "_")


def _rollable(table: Table, source: dict[str, Any]) -> dict[str, Any]:
    path = f"{_PACKAGE}/{_COLLECTION}/{_key(table)}"
    return {
        "_id": f"oracle_rollable:{path}",
        "type": "oracle_rollable",
        "oracle_type": "table_text",
        "name": table.name,
        "dice": f"1d{table.die}",
        "column_labels": {"roll": "Roll", "text": "Result"},
        "_source": source,
        "rows": [
            {"_id": f"oracle_rollable.row:{path}.{index}", "roll": {"min": row.min, "max": row.max}, "text": row.text}
            for index, row in enumerate(table.rows)
        ],
    }
