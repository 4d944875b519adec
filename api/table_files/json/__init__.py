"""Tables in other tools' JSON: Foundry's RollTable, and Datasworn's oracles."""

from typing import Any

from api.table_files.found import FoundTable
from api.table_files.json import datasworn, foundry
from api.table_files.json.drafts import settled


def foreign_tables(document: Any) -> list[FoundTable] | None:
    """None if it is in neither format."""
    drafts = foundry.drafts_in(document) or datasworn.drafts_in(document)
    return None if drafts is None else settled(drafts)
