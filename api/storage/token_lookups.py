"""Looks up tokens in batches, so that a flood of bad tokens takes up only one connection."""

import asyncio
from collections.abc import Mapping

from domain.ports import Repository, TokenGrant


class TokenLookups:
    """Runs one query at a time. All the lookups that arrive during a query share the next one."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._query_lock = asyncio.Lock()
        self._waiting_digests: set[str] = set()
        self._next_query: asyncio.Task[Mapping[str, TokenGrant]] | None = None

    async def find(self, digest: str) -> TokenGrant | None:
        """Returns the grant of the token whose secret has this digest, or None if there is no such token."""
        self._waiting_digests.add(digest)
        if self._next_query is None:
            self._next_query = asyncio.create_task(self._run_query())
        # The shield keeps a caller who is cancelled from cancelling the query for the others.
        grants = await asyncio.shield(self._next_query)
        return grants.get(digest)

    async def _run_query(self) -> Mapping[str, TokenGrant]:
        async with self._query_lock:
            # Whoever asks from here on waits for the next query, so that no answer is older than its question.
            digests = self._waiting_digests
            self._waiting_digests = set()
            self._next_query = None
            return await self._repository.look_up(lambda uow: uow.tokens.find_all(digests))
