"""Defines how the MCP server asks its transport who is calling, and for the database."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Protocol

from domain.core.access import Caller
from domain.ports import Services

if TYPE_CHECKING:
    from api.shared.auth import Level

LoadServices = Callable[[], Awaitable[Services]]
"""Returns the services once the database is open, or raises a refusal that says why it cannot be opened."""


class Admit(Protocol):
    """Identifies the caller, or raises a refusal if they lack the level of access."""

    async def __call__(self, level: "Level", game_id: str = "", token: object = None) -> Caller | None:
        """Returns the caller, who is None if they are anonymous. `token` is the `token` argument as it was sent."""
