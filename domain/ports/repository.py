"""Declares the transactions in which the use cases reach storage."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Protocol, TypeVar

from domain.ports.cards import CardStore
from domain.ports.erasure_steps import ErasureStepStore
from domain.ports.games import GameStore
from domain.ports.log import LogStore
from domain.ports.tables import TableStore
from domain.ports.tokens import TokenStore
from domain.ports.webhooks import WebhookStore

T = TypeVar("T")


@dataclass(frozen=True)
class UnitOfWork:
    """Gives access to everything that is stored, inside one transaction."""

    games: GameStore
    log: LogStore
    tables: TableStore
    tokens: TokenStore
    cards: CardStore
    webhooks: WebhookStore
    erasure_steps: ErasureStepStore


class Repository(Protocol):
    """Runs functions in transactions. It raises `Unavailable` while the database is down, full or locked."""

    async def read(self, work: Callable[[UnitOfWork], T]) -> T:
        """Runs `work` on one consistent snapshot."""

    async def look_up(self, work: Callable[[UnitOfWork], T]) -> T:
        """Runs a read that needs no snapshot, which is cheaper."""

    async def write(self, work: Callable[[UnitOfWork], T], *, uses_reserve: bool = False) -> T:
        """Runs `work` all or nothing, and returns only once its changes are on disk.

        With `uses_reserve`, it may take the room that is kept back for erasing.
        """

    def queue(self, game_id: str) -> AbstractAsyncContextManager[object]:
        """Makes one game's writes wait for each other, so that while they wait they hold nothing that others need."""

    async def make_room(self) -> None:
        """Frees the room that is kept back so that a full database can still erase."""

    async def scrub(self) -> None:
        """Drops, as far as it can, the copies that the database keeps of data that has been overwritten or removed."""
