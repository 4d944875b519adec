"""Tables in other tools' JSON: Foundry's RollTable, and Datasworn's oracles."""

from typing import Any

from schemas.found_tables import FoundTable
from schemas.table_json import _datasworn, _foundry
from schemas.table_json._drafts import settled


def foreign_tables(document: Any) -> list[FoundTable] | None:
    """None if it is in neither format."""
    drafts = _foundry.drafts_in(document) or _datasworn.drafts_in(document)
    return None if drafts is None else settled(drafts)
