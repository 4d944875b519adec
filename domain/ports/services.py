"""Bundles the ports into the one object that every use case is handed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from domain.core.errors import Unavailable
from domain.ports.repository import Repository, UnitOfWork
from domain.ports.system import System

T = TypeVar("T")


@dataclass(frozen=True)
class Services:
    """Holds everything that a use case needs from outside the domain."""

    repository: Repository
    system: System
    announce_change: Callable[[str], None]
    """This is called with a game's id after each commit that changes the game. It wakes the game's streams."""

    async def change_game(self, game_id: str, work: Callable[[UnitOfWork], T], *, uses_reserve: bool = False) -> T:
        """Waits for the game's earlier writes, runs `work` in a transaction, and announces the change."""
        async with self.repository.queue(game_id):
            result = await self.repository.write(work, uses_reserve=uses_reserve)
        self.announce_change(game_id)
        return result

    async def change_to_free_room(self, game_id: str, work: Callable[[UnitOfWork], T]) -> T:
        """Does the same as `change_game`, for a change that erases something and so must work on a full disk."""
        try:
            return await self.change_game(game_id, work)
        except Unavailable:
            await self.repository.make_room()
            return await self.change_game(game_id, work, uses_reserve=True)
