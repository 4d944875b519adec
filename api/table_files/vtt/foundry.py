"""A RollTable for Foundry VTT."""

from dataclasses import dataclass
from enum import IntEnum
from html import escape
from typing import Any

from api.table_files.vtt.credits import CREDITS
from domain.core.tables import Row, Table


class FoundryVersion(IntEnum):
    V12 = 12
    V13 = 13
    V14 = 14


# Foundry takes unstamped data for older than version 10, and refuses data that is newer than itself.
_STAMPS = {FoundryVersion.V12: "12.331", FoundryVersion.V13: "13.341", FoundryVersion.V14: "13.341"}


@dataclass(frozen=True)
class FoundryRollTable:
    """A RollTable, for Import Data in Foundry VTT."""

    name: str
    description: str
    formula: str
    replacement: bool
    displayRoll: bool
    results: list[dict[str, Any]]
    _stats: dict[str, str]
    flags: dict[str, dict[str, str]]


def roll_table_of(table: Table, version: FoundryVersion) -> FoundryRollTable:
    return FoundryRollTable(
        name=table.name,
        # Foundry prints the description in every chat card, so the credits go in the flags.
        description="",
        formula=f"1d{table.die}",
        replacement=True,
        displayRoll=True,
        results=[_result(row, version) for row in table.rows],
        _stats={"coreVersion": _STAMPS[version]},
        flags={"world": {"credits": CREDITS}},
    )


def _result(row: Row, version: FoundryVersion) -> dict[str, Any]:
    html = escape(row.text, quote=False)
    wording = {"text": html} if version is FoundryVersion.V12 else {"name": "", "description": html}
    # Foundry's “normalise” rebuilds the ranges from the weights.
    return {"type": "text", **wording, "range": [row.min, row.max], "weight": row.max - row.min + 1, "drawn": False}
