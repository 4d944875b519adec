"""Exports a table as a RollTable for Foundry VTT."""

from dataclasses import dataclass
from enum import IntEnum
from html import escape
from typing import Any

from api.table_files.vtt.credits import CREDITS
from domain.core.chance.tables import Row, Table


class FoundryVersion(IntEnum):
    """The major version of Foundry VTT that will import the file."""

    V12 = 12
    V13 = 13
    V14 = 14


# Foundry treats data without a version as older than version 10, and refuses data that is newer than itself.
_CORE_VERSIONS = {FoundryVersion.V12: "12.331", FoundryVersion.V13: "13.341", FoundryVersion.V14: "13.341"}


@dataclass(frozen=True)
class FoundryRollTable:
    """A RollTable that the Import Data command of Foundry VTT can load."""

    name: str
    description: str
    formula: str
    replacement: bool
    displayRoll: bool
    results: list[dict[str, Any]]
    _stats: dict[str, str]
    flags: dict[str, dict[str, str]]


def build_roll_table(table: Table, version: FoundryVersion) -> FoundryRollTable:
    """Builds the RollTable for a table that is rolled on one die."""
    return FoundryRollTable(
        name=table.name,
        # Foundry prints the description in every chat card, so the credits go in the flags.
        description="",
        formula=f"1d{table.highest_total}",
        replacement=True,
        displayRoll=True,
        results=[_build_result(row, version) for row in table.rows],
        _stats={"coreVersion": _CORE_VERSIONS[version]},
        flags={"world": {"credits": CREDITS}},
    )


def _build_result(row: Row, version: FoundryVersion) -> dict[str, object]:
    html = escape(row.text, quote=False)
    result: dict[str, object] = {"type": "text"}
    if version is FoundryVersion.V12:
        result["text"] = html
    else:
        result["name"] = ""
        result["description"] = html
    result["range"] = [row.min, row.max]
    # Foundry's "normalise" button rebuilds the ranges from the weights, so the two must agree.
    result["weight"] = row.max - row.min + 1
    result["drawn"] = False
    return result
