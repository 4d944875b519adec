"""Defines how the MCP server asks its transport who is calling."""

from typing import Protocol

from api.shared.auth import Level
from domain.core.access import Caller


class Admit(Protocol):
    """Identifies the caller, or raises a refusal if they lack the level of access."""

    async def __call__(self, level: Level, game_id: str = "", token: object = None) -> Caller | None:
        """Returns the caller, who is None if they are anonymous. `token` is the `token` argument as it was sent."""
