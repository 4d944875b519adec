"""Looking up tokens. Those that are waiting share one query, so a flood of bad ones takes up one connection."""

import asyncio
from collections.abc import Mapping

from api.storage.database import Database
from domain.ports import TokenGrant


class TokenLookups:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._one_at_a_time = asyncio.Lock()
        self._wanted: set[str] = set()
        self._next: asyncio.Task[Mapping[str, TokenGrant]] | None = None

    async def find(self, digest: str) -> TokenGrant | None:
        self._wanted.add(digest)
        self._next = self._next or asyncio.create_task(self._query())
        return (await asyncio.shield(self._next)).get(digest)

    async def _query(self) -> Mapping[str, TokenGrant]:
        async with self._one_at_a_time:
            # Whoever asks from here on waits for the next query, so that no answer is older than its question.
            wanted = self._wanted
            self._wanted = set()
            self._next = None
            return await self._database.look_up(lambda uow: uow.tokens.find_all(wanted))
