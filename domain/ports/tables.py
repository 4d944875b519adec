"""Declares how a game's own oracle tables are stored."""

from collections.abc import Mapping
from typing import Protocol

from domain.core.chance.tables import Table


class TableStore(Protocol):
    """Stores each game's own tables. A table's slug is its id."""

    def get(self, game_id: str, slug: str) -> Table | None:
        """Loads one table."""

    def load_all(self, game_id: str) -> list[Table]:
        """Loads all of a game's tables."""

    def load_sizes(self, game_id: str) -> Mapping[str, int]:
        """Returns the size of each table in bytes, by slug."""

    def load_names(self, game_id: str) -> Mapping[str, str]:
        """Returns the name of each table, by slug."""

    def load_upload_seqs(self, game_id: str) -> Mapping[str, int]:
        """Returns the seq of the entry that uploaded each table, by slug."""

    def put(self, game_id: str, table: Table, seq: int) -> int:
        """Adds or replaces a table that the entry `seq` uploaded, and returns the table's size in bytes."""

    def remove(self, game_id: str, slug: str) -> None:
        """Removes a table."""
