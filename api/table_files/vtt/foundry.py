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
    """The Import Data command of Foundry VTT can load this file as a RollTable."""

    name: str
    """Foundry lists the table under this name."""
    description: str
    """It is always empty, because Foundry would print it in the chat with every roll."""
    formula: str
    """Foundry rolls these dice on the table, such as `1d100`."""
    replacement: bool
    """It is always true, so a result can come up more than once."""
    displayRoll: bool
    """It is always true, so Foundry shows the dice in the chat."""
    results: list[dict[str, Any]]
    """Each row of the table is one result with its `range`, in the form that the chosen version of Foundry reads."""
    _stats: dict[str, str]
    """Its `coreVersion` tells Foundry which version the file was written for."""
    flags: dict[str, dict[str, str]]
    """The credits for the table are kept here, under `world.credits`."""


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
