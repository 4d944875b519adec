"""Tables in other tools' JSON: Foundry's RollTable and packs, and Datasworn's oracles."""

from typing import Any

from api.table_files.found import Found
from api.table_files.json import datasworn, foundry
from api.table_files.json.rollables import settled


def foreign_tables(document: Any) -> Found | None:
    """None if it is in neither format."""
    rollables = foundry.rollables_in(document) or datasworn.rollables_in(document)
    return None if rollables is None else settled(rollables)


def packed_tables(content: bytes) -> Found | None:
    """None unless it is JSON Lines, as Foundry's packs are."""
    rollables = foundry.rollables_in_pack(content)
    return None if rollables is None else settled(rollables)
